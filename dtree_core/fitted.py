"""A tree with its rows and its pruning: all that it takes to explain it."""

from abc import ABC, abstractmethod
from enum import StrEnum

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import Cache, cached_property
from dtree_core.data.table import Table
from dtree_core.growing import j48
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.training import Training
from dtree_core.pruning.alpha import AlphaPath, alpha_path
from dtree_core.pruning.prune import Pruned, prune
from dtree_core.pruning.settings import Method, Pruning
from dtree_core.tree import Tree, score


class Part(StrEnum):
    """The rows that a score is measured on."""

    TRAINING = "training"
    HELD_OUT = "held_out"
    CROSS_VALIDATED = "cross_validated"  # the training rows, each predicted without its fold


class FittedTree(ABC):
    """A tree, the rows that it was grown on, and its pruning.

    A `Lesson` grows its own tree from a file. A `GivenTree` is handed one that is already grown.
    """

    pruning: Pruning
    _cache: Cache

    @property
    @abstractmethod
    def training(self) -> Training: ...

    @property
    @abstractmethod
    def held_out(self) -> Ints: ...

    @property
    @abstractmethod
    def grown(self) -> Tree:
        """The tree as the builder leaves it."""

    @property
    @abstractmethod
    def pruned(self) -> Pruned: ...

    @property
    def table(self) -> Table:
        return self.training.table

    @property
    def method(self) -> Method:
        return self.pruning.method

    @property
    def cost(self) -> Impurity:
        return self.pruning.cost_for(self.training.settings)

    @property
    def unpruned(self) -> Tree:
        """What every pruning method starts from."""
        return self._cache.call(j48.collapse, self.grown, self.training.kernel_settings)

    @property
    def alpha_path(self) -> AlphaPath:
        return self._cache.call(alpha_path, self.unpruned, self.cost)

    @property
    def tree(self) -> Tree:
        """The tree after its pruning."""
        return self.pruned.tree

    @property
    def alpha(self) -> float | None:
        """The α that was picked by hand, if that is how the tree is pruned."""
        return self.pruning.alpha if self.method is Method.ALPHA else None

    @property
    def alpha_index(self) -> int:
        """The index of its tree in `alpha_path`."""
        if risks := self.pruned.risks:
            return risks.choice(self.pruning.one_se)
        return self.alpha_path.index_for(self.alpha)

    @property
    def scored_rows(self) -> dict[Part, Ints]:
        """The training rows and, if there are any, the held-out ones."""
        return _scored_rows(self.training, self.held_out)

    def scores(self, tree: Tree) -> dict[Part, float]:
        """Return a tree's accuracy, or RMSE, on each of `scored_rows`."""
        return {part: score(tree, self.table, rows) for part, rows in self.scored_rows.items()}

    @property
    def path_scores(self) -> dict[Part, Floats]:
        """The `scores` of every tree in `alpha_path`."""
        return self._cache.call(_path_scores, self.alpha_path, self.training, self.held_out)


class GivenTree(FittedTree):
    """A tree that an estimator has grown, or that was fitted elsewhere."""

    def __init__(self, grown: Tree, training: Training, pruning: Pruning) -> None:
        self._grown, self._training, self.pruning, self._cache = grown, training, pruning, Cache()

    @property
    def training(self) -> Training:
        return self._training

    @property
    def held_out(self) -> Ints:
        if not self.method.uses_held_out:  # a forest's tree leaves out rows that it did not draw
            return np.zeros(0, np.int64)
        return np.flatnonzero(self.training.row_weights == 0)

    @property
    def grown(self) -> Tree:
        return self._grown

    @cached_property
    def pruned(self) -> Pruned:
        return prune(self.grown, self.training, self.pruning, self.held_out, cache=self._cache)


def _scored_rows(training: Training, held_out: Ints) -> dict[Part, Ints]:
    parts = {Part.TRAINING: training.rows, Part.HELD_OUT: held_out}
    return {part: rows for part, rows in parts.items() if len(rows)}


def _path_scores(path: AlphaPath, training: Training, held_out: Ints) -> dict[Part, Floats]:
    parts = _scored_rows(training, held_out)
    return {part: path.scores(training.table, rows) for part, rows in parts.items()}
