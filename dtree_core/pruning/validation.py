"""Pruning by rows that the tree has not seen: after growing (reduced-error), or during it.

A node's answer always comes from the training rows. Its errors are counted on the held-out rows
that reach it; for regression they are squared errors.
"""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.data.table import Table
from dtree_core.pruning.events import Action, Event, Outcome, cut_if
from dtree_core.tree import TIE, Tree, batches, losses


@dataclass(frozen=True, eq=False)
class ValidationEvent(Event):
    rows: float  # held-out rows that reach the node
    parts: tuple[float, ...]  # the errors under each branch
    elsewhere: float  # the errors of the rest of the tree, as it stands

    @property
    def is_tie(self) -> bool:
        return _compare(self.as_leaf, self.as_subtree) == 0


def reduced_error(tree: Tree, table: Table, held_out: Ints, prune_ties: bool) -> Outcome:
    """Deepest level first, as Zhou does: cut a subtree if a leaf would make fewer errors."""
    reach, as_leaf = _errors_as_leaves(tree, table, held_out)
    standing = list(as_leaf)
    total = sum(as_leaf[node.id] for node in tree if node.is_leaf)
    events = []
    for node in tree.deepest_first:
        parts = tuple(standing[child.id] for child in tree[node].children)
        order = _compare(as_leaf[node], sum(parts))
        action = cut_if(order < 0 or (order == 0 and prune_ties))
        elsewhere = total - sum(parts)
        event = ValidationEvent(
            node, action, as_leaf[node], sum(parts), reach[node], parts, elsewhere
        )
        events.append(event)
        if action is Action.CUT:
            total += as_leaf[node] - sum(parts)
        else:
            standing[node] = sum(parts)
    return Outcome(tree, tuple(events))


def pre_prune(tree: Tree, table: Table, held_out: Ints) -> Outcome:
    """Make a split only if, with its children as leaves, it makes strictly fewer errors.

    A split does not depend on what grows below it, so this can be a pass over the grown tree.
    """
    reach, as_leaf = _errors_as_leaves(tree, table, held_out)
    total, events, gone_until = as_leaf[tree.root.id], [], 0
    for node in tree.inner:
        if node < gone_until:
            continue
        parts = tuple(as_leaf[child.id] for child in tree[node].children)
        action = cut_if(_compare(sum(parts), as_leaf[node]) >= 0)
        elsewhere = total - as_leaf[node]
        event = ValidationEvent(
            node, action, as_leaf[node], sum(parts), reach[node], parts, elsewhere
        )
        events.append(event)
        if action is Action.CUT:
            gone_until = tree.ends[node]
        else:
            total += sum(parts) - as_leaf[node]
    return Outcome(tree, tuple(events), grows=True)


def _errors_as_leaves(tree: Tree, table: Table, rows: Ints) -> tuple[list[float], list[float]]:
    """For each node: how many of `rows` reach it, and its errors on them if it were a leaf."""
    reach, errors = [0.0] * len(tree.ends), [0.0] * len(tree.ends)
    for _, unsorted in batches(tree, table.matrix[:, rows]):
        reached = unsorted.by_node()
        actual = table.target.values[rows[reached.row]]
        firsts = np.searchsorted(reached.node, np.arange(len(tree.ends)))
        lasts = np.searchsorted(reached.node, tree.ends)
        for node in tree.ids[(lasts > firsts)[tree.ids]].tolist():
            under = slice(firsts[node], lasts[node])
            wrong = losses(table.task, tree.predictions[node : node + 1], actual[under])
            reach[node] += float(reached.share[under].sum())
            errors[node] += float(reached.share[under] @ wrong)
    return reach, errors


def _compare(a: float, b: float) -> int:
    """−1, 0 or 1. Parts of rows add up differently in different orders, so near is equal."""
    return 0 if abs(a - b) <= TIE * max(a, b) else -1 if a < b else 1
