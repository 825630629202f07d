"""A node-by-node pruner's decisions: each one's arithmetic, its inequality and its verdict."""

from dataclasses import replace
from functools import partial

from dtree_core.explaining.judgements import (
    bottom_up,
    chi_square,
    error_based,
    penalties,
    pessimistic,
    validation,
)
from dtree_core.explaining.judgements.common import Judgement, enough_decimals
from dtree_core.explaining.labels import leaves_label
from dtree_core.fitted import FittedTree
from dtree_core.locale import Message, numbers
from dtree_core.pruning.bottom_up import BottomUpEvent
from dtree_core.pruning.chi_square import ChiSquareEvent
from dtree_core.pruning.error_based import ErrorBasedEvent
from dtree_core.pruning.events import Event, Outcome
from dtree_core.pruning.penalties import PenaltyEvent
from dtree_core.pruning.pessimistic import PessimisticEvent
from dtree_core.pruning.settings import Method
from dtree_core.pruning.validation import ValidationEvent
from dtree_core.tree import TIE, Node


def decision_headings(method: Method) -> list[Message]:
    """Return the headings of a list of decisions: the node, its two `sides`, and the verdict."""
    compared = ["prune.leaf_side", "prune.subtree_side"]
    if method is Method.CHI_SQUARE:
        compared = ["prune.critical_side", "prune.deviation_side"]
    return list(map(Message, ["prune.node", *compared, "prune.verdict"]))


def sides(event: Event) -> tuple[float, float]:
    """Return the two numbers that a decision compares, as its working gives them."""
    if isinstance(event, ErrorBasedEvent) and not event.continuity:
        event = error_based.as_rates(event)
    return event.as_leaf, event.as_subtree


def verdict(outcome: Outcome, event: Event) -> Message:
    """One word: keep, prune, raise; or for pre-pruning, split or stop."""
    if event.is_shielded:
        return Message("methods.verdict_shielded")
    if outcome.grows:
        return Message(f"methods.verdict_grow_{event.action.value}")
    return Message(f"methods.verdict_{event.action.value}")


def judged_node(outcome: Outcome, index: int) -> Node:
    """Return the node that a decision is about, in its new position if it has been raised."""
    node, raisings = outcome.events[index].node, (e.raising for e in outcome.events[:index])
    has_moved = any(raising and raising.ids[0] == node for raising in raisings)
    return (outcome.after(index) if has_moved else outcome.start)[node]


def judgement(fitted: FittedTree, outcome: Outcome, index: int, decimals: int) -> Judgement:
    event = outcome.events[index]
    node = (outcome.start if outcome.grows else outcome.after(index))[event.node]
    match event:
        case PessimisticEvent():
            return pessimistic.judge(node, event, decimals)
        case ErrorBasedEvent(continuity=True):
            return error_based.judge(node, event, decimals)
        case ErrorBasedEvent():
            return error_based.judge_as_printed(node, event, decimals)
        case BottomUpEvent():
            alpha = fitted.alpha_path.label(event.alpha, decimals)
            return bottom_up.judge(node, event, alpha, decimals)
        case ChiSquareEvent():
            return chi_square.judge(node, event, decimals)
        case PenaltyEvent() if fitted.method is Method.MDL:
            return penalties.judge_description_length(node, event, decimals)
        case PenaltyEvent():
            return penalties.judge_leaf_penalty(node, event, fitted.pruning.penalty, decimals)
        case _:
            assert isinstance(event, ValidationEvent)
            judged = validation.judge(node, event, outcome.grows, decimals)
            totals = validation.whole_tree(fitted, outcome, index, event)
            return replace(judged, sentences=(*judged.sentences, *totals))


def opening(fitted: FittedTree, outcome: Outcome) -> list[Message]:
    """Return the sentences shown before the first decision."""
    if not outcome.events:
        return nothing_to_prune(fitted)
    return [Message(f"methods.{fitted.method.name.lower()}_opening"), *collapsed(fitted)]


def collapsed_count(fitted: FittedTree) -> int:
    """Return how many splits J48 undid before pruning began."""
    return len(fitted.grown.inner) - len(fitted.unpruned.inner)


def collapsed(fitted: FittedTree) -> list[Message]:
    """Say so if J48 undid any splits before pruning began."""
    undone = collapsed_count(fitted)
    return [Message("methods.collapsed", n=undone)] if undone else []


def nothing_to_prune(fitted: FittedTree) -> list[Message]:
    """Say why the tree to be pruned is a single leaf."""
    if said := collapsed(fitted):
        return [*said, Message("methods.collapsed_to_leaf")]
    return [Message("weakest_link.nothing_to_prune")]


def closing(fitted: FittedTree, outcome: Outcome, decimals: int) -> list[Message]:
    """Return the sentences shown after the last decision."""
    tree = outcome.tree
    if len(tree) == len(outcome.start):
        done = "methods.done_unchanged"
    else:
        done = "methods.done_early" if outcome.grows else "methods.done"
    said = [Message(done, now=leaves_label(tree), before=leaves_label(outcome.start))]
    if fitted.pruning.method is Method.BOTTOM_UP:
        path, alpha = fitted.alpha_path, fitted.pruning.alpha or 0.0
        alpha_index = path.index_for(alpha)
        reached, least = path.cost_of(tree, alpha), path.cost_of(path.tree_at(alpha_index), alpha)
        key = "methods.optimal"
        if reached > least * (1 + TIE):
            key, decimals = "methods.not_optimal", enough_decimals(decimals, reached, ">", least)
        write = partial(numbers.measure, decimals=decimals)
        n_leaves = int(path.leaves_with_empty[alpha_index])
        said.append(Message(key, cost=write(reached), least=write(least), n=n_leaves))
    return said
