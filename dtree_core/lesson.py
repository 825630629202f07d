"""A lesson: a table and every choice made about it, with a cache of the results."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.caching import Cache, cached_property
from dtree_core.data.holdout import Holdout
from dtree_core.data.source import Source
from dtree_core.data.table import Table
from dtree_core.ensembles.boosting.settings import BoostSettings
from dtree_core.ensembles.forest import ForestSettings
from dtree_core.fitted import FittedTree
from dtree_core.growing.grow import grow
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.settings import Settings
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.pruning.prune import Pruned, prune
from dtree_core.pruning.settings import Method, Pruning
from dtree_core.tree import Tree


@dataclass(frozen=True)
class Lesson(FittedTree):
    """A fitted tree whose parts are computed from the choices below, when first asked for."""

    source: Source
    settings: Settings = field(default_factory=Settings)
    holdout: Holdout = field(default_factory=Holdout)
    manual_splits: tuple[ManualSplit, ...] = ()
    pruning: Pruning = field(default_factory=Pruning)
    forest_settings: ForestSettings = field(default_factory=ForestSettings)
    boosting: BoostSettings = field(default_factory=BoostSettings)
    _cache: Cache = field(default_factory=Cache, init=False, compare=False, repr=False)

    def but(self, **changes: Any) -> "Lesson":
        """Return a changed lesson. It reuses each result whose inputs are still the same."""
        lesson = replace(self, **changes)
        if lesson.source is self.source:  # otherwise the old results would only take up memory
            lesson._cache.latest.update(self._cache.latest)
        return lesson

    @property
    def table(self) -> Table:
        return self.source.table

    @property
    def cost(self) -> Impurity:
        return self.pruning.cost_for(self.settings)  # without the work of making `training`

    @cached_property
    def held_out(self) -> Ints:
        if self.source.test_raw is not None:
            return self.source.test_rows
        return self._cache.call(Holdout.rows, self.holdout, self.table, self.source.last_number)

    @cached_property
    def training(self) -> Training:
        rows = np.delete(np.arange(len(self.table)), self.held_out)
        return self._cache.call(Training.of, self.table, self.settings, rows)

    @property
    def grown(self) -> Tree:
        return self._cache.call(grow, self.training, self.manual_splits)

    @cached_property
    def pruned(self) -> Pruned:
        self.pruning.check_suits(self.training, len(self.held_out))  # before the work of growing
        inputs = self.grown, self.training, self.pruning, self.held_out, self.manual_splits
        pruned = self._cache.call(prune, *inputs, cache=self._cache)
        tested = self.unpruned if self.method.uses_held_out else pruned.tree
        self.source.check_test_columns(tested.asked_names)
        return pruned

    def obstacle(self, method: Method) -> Message | None:
        """Return why this lesson cannot be pruned by `method`, if it cannot."""
        return method.obstacle(self.table.task, len(self.training.rows), len(self.held_out))
