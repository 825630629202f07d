"""A decision that the held-out rows make, after growing or during it."""

import math
from dataclasses import replace
from functools import partial

from dtree_core.explaining.formula import Formula, equation, series
from dtree_core.explaining.judgements.common import (
    Judgement,
    enough_decimals,
    sentence,
)
from dtree_core.fitted import FittedTree
from dtree_core.locale import Message, numbers
from dtree_core.pruning.events import Action, Outcome
from dtree_core.pruning.validation import ValidationEvent
from dtree_core.tree import Node, score


def judge(node: Node, event: ValidationEvent, grows: bool, decimals: int) -> Judgement:
    relation = "<" if event.as_leaf < event.as_subtree else ">"
    if event.is_tie:
        relation = "="
    decimals = enough_decimals(decimals, event.as_leaf, relation, event.as_subtree)
    write, task = partial(numbers.measure, decimals=decimals), node.tree.schema.task
    leaf, subtree = write(event.as_leaf), write(event.as_subtree)
    subtree_sum = equation("E(Tₜ)", series(map(write, event.parts)), subtree)
    formulas = (
        Formula(f"E(t) = {leaf}", Message(f"methods.validation_leaf_{task}", n=event.rows)),
        Formula(subtree_sum, Message("methods.validation_subtree")),
    )
    action = event.action.value
    if grows and event.is_tie:
        key = f"methods.pre_validation_tie_{action}"
    elif grows:
        key = f"methods.pre_validation_{action}"
    elif event.is_tie:
        key = f"methods.reduced_error_tie_{action}"
    else:
        key = f"methods.reduced_error_{action}"
    inequality = Formula(f"E(t) = {leaf} {relation} {subtree} = E(Tₜ)")
    if event.is_tie:
        inequality = Formula(f"E(t) = E(Tₜ) = {leaf}")
    return Judgement(node, formulas, inequality, (sentence(key, node, event, decimals),))


def whole_tree(
    fitted: FittedTree, outcome: Outcome, index: int, event: ValidationEvent
) -> list[Message]:
    """Give the whole tree's accuracy without the split and with it, as Zhou gives them.

    A row with a gap is charged leaf by leaf, but is predicted by all its leaves together. Where
    that makes a difference, the accuracies would not explain the decision, and are left out.
    """
    if not fitted.table.classes:
        return []
    n, accuracies = len(fitted.held_out), []
    for action, errors in ((Action.CUT, event.as_leaf), (Action.KEEP, event.as_subtree)):
        events = (*outcome.events[:index], replace(event, action=action))
        accuracy = score(replace(outcome, events=events).tree, fitted.table, fitted.held_out)
        if not math.isclose(accuracy * n + event.elsewhere + errors, n):
            return []
        accuracies.append(f"{round(accuracy * n)}/{n} = {numbers.percent(accuracy)}")
    return [Message("methods.whole_tree", without=accuracies[0], kept=accuracies[1])]
