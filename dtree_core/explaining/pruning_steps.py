"""A node-by-node pruner's decisions: each one's arithmetic, its inequality and its verdict."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dtree_core.explaining.formula import Formula, equation, series
from dtree_core.explaining.labels import edge_condition, leaves_label, node_name
from dtree_core.growing.release8 import EPSILON
from dtree_core.lesson import Lesson
from dtree_core.locale import Message, numbers
from dtree_core.pruning import error_based
from dtree_core.pruning.bottom_up import BottomUpEvent
from dtree_core.pruning.choice import Method
from dtree_core.pruning.error_based import ErrorBasedEvent
from dtree_core.pruning.events import Action, Event, Outcome
from dtree_core.pruning.pessimistic import PessimisticEvent
from dtree_core.pruning.validation import ValidationEvent
from dtree_core.tree import Node


@dataclass(frozen=True)
class Judgement:
    node: Node  # as it was before the decision
    formulas: tuple[Formula, ...]
    inequality: Formula  # filled in, and written the way that it came out
    sentences: tuple[Message, ...]


def verdict(outcome: Outcome, event: Event) -> Message:
    """One word: keep, prune, raise; or for pre-pruning, split or stop."""
    if isinstance(event, BottomUpEvent) and event.is_shielded:
        return Message("methods.verdict_shielded")
    return Message(f"methods.verdict_{'grow_' * outcome.grows}{event.action.value}")


def judgement(lesson: Lesson, outcome: Outcome, index: int, decimals: int) -> Judgement:
    event = outcome.events[index]
    node = (outcome.start if outcome.grows else outcome.after(index))[event.node]
    match event:
        case PessimisticEvent():
            return _pessimistic(node, event, decimals)
        case ErrorBasedEvent():
            return _error_based(node, event, decimals)
        case BottomUpEvent():
            return _bottom_up(node, event, decimals)
        case _:
            assert isinstance(event, ValidationEvent)
            return _validation(lesson, node, event, outcome.grows, decimals)


def opening(lesson: Lesson, outcome: Outcome) -> list[Message]:
    """Before the first decision."""
    if not outcome.events:
        return [Message("weakest_link.nothing_to_prune")]
    said = [Message(f"methods.{lesson.pruning.method.name.lower()}_opening")]
    if undone := len(lesson.grown.inner) - len(lesson.unpruned.inner):
        said.append(Message("methods.collapsed", n=undone))
    return said


def closing(lesson: Lesson, outcome: Outcome, decimals: int) -> list[Message]:
    """After the last."""
    tree, write = outcome.tree, partial(numbers.measure, decimals=decimals)
    said = [Message("methods.done", now=leaves_label(tree), before=leaves_label(outcome.start))]
    if lesson.pruning.method is Method.BOTTOM_UP:
        path, alpha = lesson.path, lesson.pruning.alpha or 0.0
        stop = path.stop_for(alpha)
        reached, least = path.cost_of(tree, alpha), path.cost_of(path.tree_at(stop), alpha)
        key = "methods.optimal" if np.isclose(reached, least, atol=0) else "methods.not_optimal"
        said.append(Message(key, cost=write(reached), least=write(least), n=int(path.leaves[stop])))
    return said


def _pessimistic(node: Node, event: PessimisticEvent, decimals: int) -> Judgement:
    write = partial(numbers.measure, decimals=decimals)
    e, w, se = write(event.corrected), write(event.weight), write(event.standard_error)
    formulas = (
        Formula(
            equation("e + ½", f"{write(event.errors)} + ½", write(event.as_leaf)),
            Message("methods.pessimistic_leaf"),
        ),
        Formula(
            equation("E", f"{write(event.leaf_errors)} + {event.leaves}·½", e),
            Message("methods.pessimistic_subtree", n=event.leaves),
        ),
        Formula(
            equation(
                "SE",
                "√[E(W − E) / W]",
                f"√[max(0, {e}·({w} − {e}) / {w})]"
                if event.corrected > event.weight
                else f"√[{e}·({w} − {e}) / {w}]",
                se,
            )
        ),
    )
    sign = "≤" if event.action is Action.CUT else ">"
    inequality = Formula(f"{write(event.as_leaf)} {sign} {e} + {se} = {write(event.as_subtree)}")
    return Judgement(node, formulas, inequality, (_said("pessimistic", node, event, decimals),))


def _error_based(node: Node, event: ErrorBasedEvent, decimals: int) -> Judgement:
    write, slack = partial(numbers.measure, decimals=decimals), error_based.SLACK
    leaf, subtree = write(event.as_leaf), write(event.as_subtree)
    branch = edge_condition(node.tree[event.heaviest])
    formulas = [
        Formula(
            equation("L", f"U({write(event.weight)}, {write(event.errors)})", leaf),
            Message("methods.error_based_leaf"),
        ),
        Formula(
            equation("T", series(map(write, event.parts)), subtree),
            Message("methods.error_based_subtree"),
        ),
    ]
    rival = event.as_subtree
    if event.as_raised is not None:
        note = Message("methods.error_based_raised", branch=branch)
        formulas.append(Formula(f"R = {write(event.as_raised)}", note))
        if not node.tree[event.heaviest].is_leaf:  # a raised leaf is only L again
            rival = min(rival, event.as_raised)
    formulas += _upper_errors(event, decimals)
    if event.action is Action.CUT:
        inequality = f"L = {leaf} ≤ {write(rival)} + {slack}"
    elif event.action is Action.RAISE:
        inequality = f"R = {write(event.as_raised or 0)} ≤ {subtree} + {slack}"
    else:
        name, simpler = "L", event.as_leaf
        if event.as_raised is not None and event.as_raised < simpler - EPSILON:
            name, simpler = "R", event.as_raised
        inequality = f"{name} = {write(simpler)} > {subtree} + {slack}"
    said = _said(
        "error_based", node, event, decimals, branch=branch, raised=write(event.as_raised or 0)
    )
    return Judgement(node, tuple(formulas), Formula(inequality), (said,))


def _upper_errors(event: ErrorBasedEvent, decimals: int) -> list[Formula]:
    """How U(W, e) comes about, in whichever of its three cases applies."""
    write, cf = partial(numbers.measure, decimals=decimals), numbers.exact(event.confidence)
    w, e, result = write(event.weight), write(event.errors), write(event.as_leaf)
    name, note = f"U({w}, {e})", Message("methods.upper_errors", confidence=cf)
    if event.errors < 1:
        if_none, if_one = (
            error_based.upper_errors(event.weight, n, event.confidence) for n in (0, 1)
        )
        between = f"{write(if_none)} + {e}·({write(if_one)} − {write(if_none)})"
        return [
            Formula(equation(name, f"U({w}, 0) + e·(U({w}, 1) − U({w}, 0))", between, result), note)
        ]
    if event.errors + 0.5 >= event.weight:
        return [Formula(equation(name, "W", result), note)]
    z, f = write(error_based.z_of(event.confidence)), write((event.errors + 0.5) / event.weight)
    bound = "W·(f + z² / 2W + z·√[f(1 − f) / W + z² / 4W²]) / (1 + z² / W)"
    return [
        Formula(f"W = {w}, f = ({e} + ½) / {w} = {f}, z = {z}", note),
        Formula(equation(name, bound, result)),
    ]


def _bottom_up(node: Node, event: BottomUpEvent, decimals: int) -> Judgement:
    write = partial(numbers.measure, decimals=decimals)
    alpha, leaf, subtree = write(event.alpha), write(event.as_leaf), write(event.as_subtree)
    formulas = (
        Formula(
            equation("R(t) + α", f"{write(event.leaf_cost)} + {alpha}", leaf),
            Message("methods.bottom_up_leaf"),
        ),
        Formula(
            equation(
                "R(Tₜ) + α·|Tₜ|", f"{write(event.subtree_cost)} + {alpha}·{event.leaves}", subtree
            ),
            Message("methods.bottom_up_subtree", n=event.leaves),
        ),
    )
    is_cheaper = event.action is Action.CUT or event.as_leaf <= event.as_subtree
    inequality = Formula(f"{leaf} {'≤' if is_cheaper else '>'} {subtree}")
    said = _said("bottom_up", node, event, decimals)
    if event.is_shielded:
        key = "methods.shielded_but_cheaper" if is_cheaper else "methods.shielded"
        said = Message(key, node=node_name(node), leaf=leaf, subtree=subtree)
    return Judgement(node, formulas, inequality, (said,))


def _validation(
    lesson: Lesson, node: Node, event: ValidationEvent, grows: bool, decimals: int
) -> Judgement:
    write, task = partial(numbers.measure, decimals=decimals), lesson.table.task
    leaf, subtree = write(event.as_leaf), write(event.as_subtree)
    formulas = [
        Formula(f"E(t) = {leaf}", Message(f"methods.validation_leaf_{task}", n=event.rows)),
        Formula(
            equation("E(Tₜ)", series(map(write, event.parts)), subtree),
            Message("methods.validation_subtree"),
        ),
    ]
    is_tie = np.isclose(event.as_leaf, event.as_subtree, atol=0)
    sign = "=" if is_tie else "<" if event.as_leaf < event.as_subtree else ">"
    method = "pre_validation" if grows else "reduced_error"
    said = [_said(f"{method}_tie" if is_tie else method, node, event, decimals)]
    wrong = [event.elsewhere + errors for errors in (event.as_leaf, event.as_subtree)]
    if lesson.table.classes and np.allclose(wrong, np.rint(wrong), rtol=0):
        n = len(lesson.held_out)
        without, kept = (f"{n - round(w)}/{n} = {numbers.percent(1 - w / n)}" for w in wrong)
        said.append(Message("methods.whole_tree", without=without, kept=kept))
    return Judgement(
        node, tuple(formulas), Formula(f"E(t) = {leaf} {sign} {subtree} = E(Tₜ)"), tuple(said)
    )


def _said(method: str, node: Node, event: Event, decimals: int, **facts: str) -> Message:
    return Message(
        f"methods.{method}_{event.action.value}",
        node=node_name(node),
        question=node.feature.name if node.feature else "",
        leaf=numbers.measure(event.as_leaf, decimals),
        subtree=numbers.measure(event.as_subtree, decimals),
        **facts,
    )
