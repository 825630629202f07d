"""A random forest (Breiman 2001): unpruned trees, each on its own draw of the rows.

A tree sees n rows drawn with replacement, and at each node only a few random columns. Every
tree's seed comes from the forest's seed and the tree's index, so the result does not depend on
how many cores grow it, and a larger forest begins with the trees of a smaller one.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from dtree_core import progress
from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table, Task
from dtree_core.errors import SettingsError
from dtree_core.growing.feature_sampling import next_seed
from dtree_core.growing.grow import grow
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.options import LARGEST_COUNT, LARGEST_SEED, check_ranges, option
from dtree_core.tree import Tree, losses, predict
from dtree_core.tree.tree import decide, importances

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_TREES = 500


@dataclass(frozen=True)
class ForestSettings:
    n_trees: int = option(100, name="trees", range=(1, MAX_TREES), step=10)
    # None draws ⌊√p⌋ of p columns for classes, and all of them for regression.
    max_features: int | None = option(None, name="forest_features", range=(1, LARGEST_COUNT))
    seed: int = option(42, name="forest_seed", range=(0, LARGEST_SEED))

    def __post_init__(self) -> None:
        check_ranges(self)

    def columns_drawn(self, table: Table) -> int:
        p = len(table.features)
        usual = p if table.task is Task.REGRESSION else math.isqrt(p)
        return min(p, self.max_features or usual)


@dataclass(frozen=True)
class Bootstrap:
    """One tree's draws from the training rows."""

    rows: Ints
    draws: Ints  # in the order that they were drawn

    @property
    def distinct(self) -> Ints:
        return np.unique(self.draws)

    @property
    def out_of_bag(self) -> Ints:
        return np.setdiff1d(self.rows, self.draws)


@dataclass(frozen=True, eq=False)
class Ballot:
    """The forest's vote on one row."""

    votes: Floats  # by tree
    tally: Ints  # by class; empty for regression
    answer: float

    @property
    def is_tied(self) -> bool:
        return bool(np.count_nonzero(self.tally == self.tally.max(initial=0)) > 1)


@dataclass(frozen=True, eq=False)
class Forest:
    training: Training
    settings: ForestSettings
    trees: tuple[Tree, ...]
    trainings: tuple[Training, ...]  # what each tree was grown from
    workers: int | None = None

    def bootstrap(self, index: int) -> Bootstrap:
        return _bootstrap(self.training, self.settings.seed, index)

    def votes(self, x: Floats) -> Iterator[Floats]:
        """Each tree's predictions for `x` ([feature, row])."""
        return _in_threads(lambda tree: predict(tree, x), self.trees, self.workers)

    def outputs(self, x: Floats) -> Floats:
        """For each row, each class's share of the votes, or [the mean of the trees' numbers]."""
        tally = self._empty_tally(x.shape[1])
        for vote in self.votes(x):
            self._count(tally, np.arange(len(vote)), vote)
        return tally / len(self.trees)

    def predict(self, x: Floats) -> Floats:
        return decide(self.training.table.task, self.outputs(x))

    def ballot(self, row: Floats) -> Ballot:
        x, n_classes = row[:, np.newaxis], len(self.training.table.classes)
        votes = np.concatenate(list(self.votes(x)))
        tally = np.array([np.count_nonzero(votes == k) for k in range(n_classes)], np.int64)
        return Ballot(votes, tally, float(self.predict(x)[0]))

    def importances(self) -> Floats:
        """The mean of the trees' importances."""
        total = np.sum([importances(tree) for tree in self.trees], axis=0)
        return np.asarray(total / (total.sum() or 1))

    def losses_by_size(self, rows: Ints, out_of_bag: bool = False) -> Floats:
        """The mean loss on `rows` of the first 1, 2, 3… trees; NaN while no tree has voted.

        With `out_of_bag`, a tree votes only on the rows that it did not draw.
        """
        table, curve = self.training.table, []
        for judged, predicted in self.predictions_by_size(rows, out_of_bag):
            loss = losses(table.task, predicted, table.target.values[judged])
            curve.append(loss.mean() if len(judged) else math.nan)
        return np.array(curve)

    def predictions_by_size(
        self, rows: Ints, out_of_bag: bool = False
    ) -> Iterator[tuple[Ints, Floats]]:
        """After each tree: those of `rows` that have had a vote, and what is predicted for them."""
        table = self.training.table
        tally, voters = self._empty_tally(len(rows)), np.zeros(len(rows))
        for drawn, vote in zip(self.trainings, self.votes(table.matrix[:, rows]), strict=True):
            may_vote = (drawn.row_weights[rows] == 0) | (not out_of_bag)
            self._count(tally, np.flatnonzero(may_vote), vote[may_vote])
            voters += may_vote
            judged = voters > 0
            yield rows[judged], decide(table.task, tally[judged] / voters[judged, np.newaxis])

    def _empty_tally(self, n_rows: int) -> Floats:
        return np.zeros((n_rows, len(self.training.table.classes) or 1))

    def _count(self, tally: Floats, rows: Ints, vote: Floats) -> None:
        if self.training.table.classes:
            tally[rows, vote.astype(np.int64)] += 1
        else:
            tally[rows, 0] += vote


def grow_forest(
    training: Training,
    settings: ForestSettings,
    workers: int | None = None,
    most_bytes: float = math.inf,
) -> Forest:
    """Grow trees on draws from the rows of `training`. `workers` defaults to every core."""
    table, columns = training.table, settings.columns_drawn(training.table)

    def grow_tree(index: int) -> tuple[Tree, Training]:
        draws = np.bincount(_bootstrap(training, settings.seed, index).draws, minlength=len(table))
        seed = next_seed(settings.seed, index)
        tree_settings = replace(training.settings, max_features=columns, seed=seed)
        sample = Training(table, tree_settings, draws * training.row_weights)
        return grow(sample), replace(sample)  # a copy lets go of the sorted rows

    growing = _in_threads(grow_tree, range(settings.n_trees), workers)
    trees, samples = [], []
    with closing(growing):
        for tree, sample in progress.tracked(growing, settings.n_trees):
            trees.append(tree)
            samples.append(sample)
            most_bytes -= sum(part.nbytes for part in (*tree.arrays, sample.row_weights))
            if most_bytes < 0:
                raise SettingsError(Message("forest.too_large", n=len(trees) - 1))
    return Forest(training, settings, tuple(trees), tuple(samples), workers)


def _bootstrap(training: Training, seed: int, index: int) -> Bootstrap:
    rows = training.rows
    return Bootstrap(rows, np.random.default_rng([seed, index]).choice(rows, len(rows)))


def _in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int | None
) -> Generator[Result, None, None]:
    """`map` in threads, as compiled kernels release the GIL. Closing it drops the work left."""
    pool = progress.workers(workers)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
