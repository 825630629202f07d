"""Which training rows are drawn as dots, and which nodes each of them reaches."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from weakref import WeakKeyDictionary

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.growing.training import Training
from dtree_core.tree import Tree, batches
from dtree_core.tree.walking import Arrivals, arrivals

MOST_DOTS = 300
LEAST_SHARE = 0.04  # a smaller part of a divided row would be too small to see

_RANKS: WeakKeyDictionary[Tree, Ints] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Dots:
    """The training rows that are drawn: one in every `rows_per_dot`."""

    tree: Tree
    training: Training
    rows: Ints  # by class, or by the target's value
    rows_per_dot: int

    def at(self, node_id: int) -> tuple[Ints, Floats]:
        """Return the dots' rows that reach a node, in order, and how much of each."""
        reached = self._arrivals
        start, end = np.searchsorted(reached.node, [node_id, self.tree.ends[node_id]])
        shares = np.bincount(reached.row[start:end], reached.share[start:end], len(self.rows))
        is_seen = shares >= LEAST_SHARE
        return self.rows[is_seen], shares[is_seen].astype(np.float64)

    @cached_property
    def _arrivals(self) -> Arrivals:
        """Where the dots end up. Each `row` is an index into `rows`."""
        x = self.training.table.matrix[:, self.rows]
        return arrivals(self.tree, x, np.arange(len(self.rows))).by_node()


def dots_of(tree: Tree, training: Training, rows: Ints | None = None) -> Dots:
    """Return at most about `MOST_DOTS` dots for the training rows, or for `rows` among them.

    The dots for fewer rows include those that the same rows have in the whole tree.
    """
    rows = training.rows if rows is None else rows
    whole_step = _round_step(len(training.rows))
    step = _round_step(len(rows), dividing=whole_step)
    if step > 1:
        rows = rows[_ranks(tree, training)[rows] % step == 0]
    by_target = np.argsort(training.table.target.values[rows], kind="stable")
    return Dots(tree, training, rows[by_target], step)


def _round_step(n_rows: int, dividing: int = 0) -> int:
    """Return the least of 1, 2, 5, 10, 20… that divides `dividing` and leaves few enough dots."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if n_rows <= step * MOST_DOTS and dividing % step == 0)


def _ranks(tree: Tree, training: Training) -> Ints:
    """Return each row's rank when the training rows are sorted by class, and then by leaf.

    The rows of one class under one node then have consecutive ranks. So taking every k-th rank
    gives each node its true number of dots of each class, to within one.
    """
    if tree not in _RANKS:
        table, rows = training.table, training.rows
        leaves = np.zeros(len(rows), np.int64)
        for _, reached in batches(tree, table.matrix[:, rows]):
            leaves[reached.row] = reached.node
        targets = table.target.values[rows]
        order = np.lexsort((leaves, targets) if table.classes else (targets, leaves))
        ranks = np.zeros(len(table), np.int64)
        ranks[rows[order]] = np.arange(len(rows))
        _RANKS[tree] = ranks
    return _RANKS[tree]
