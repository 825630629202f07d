"""A lesson: a table and every choice made about it. Its trees are pure functions of these."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.holdout import Holdout
from dtree_core.data.source import Source
from dtree_core.data.table import Table
from dtree_core.growing.grower import grow
from dtree_core.growing.own import OwnChoice
from dtree_core.growing.settings import Settings
from dtree_core.growing.training import Training
from dtree_core.pruning.alpha import AlphaPath, alpha_path
from dtree_core.pruning.choice import Method, Pruning
from dtree_core.pruning.collapse import collapse
from dtree_core.pruning.costs import Cost, default_cost
from dtree_core.tree import Tree

# What each result depends on, so that changing a lesson recomputes no more than it must.
_GROWING = ("source", "holdout", "settings", "choices")
_INPUTS = {
    "held_out": ("source", "holdout"),
    "training": ("source", "holdout", "settings"),
    "grown": _GROWING,
    "unpruned": _GROWING,
    "path": (*_GROWING, "cost"),
    "path_scores": (*_GROWING, "cost"),
    "tree": (*_GROWING, "pruning"),
}


@dataclass(frozen=True)
class Lesson:
    source: Source
    settings: Settings = field(default_factory=Settings)
    holdout: Holdout = field(default_factory=Holdout)
    choices: tuple[OwnChoice, ...] = ()
    pruning: Pruning = field(default_factory=Pruning)

    def but(self, **changes: Any) -> "Lesson":
        """A changed lesson, which keeps the results that the change leaves valid."""
        lesson = replace(self, **changes)
        for result, inputs in _INPUTS.items():
            if result in vars(self) and all(getattr(self, i) == getattr(lesson, i) for i in inputs):
                vars(lesson)[result] = vars(self)[result]
        return lesson

    @property
    def table(self) -> Table:
        return self.source.table

    @property
    def cost(self) -> Cost:
        return self.pruning.cost or default_cost(self.settings.criterion)

    @cached_property
    def held_out(self) -> Ints:
        return self.holdout.rows(self.table)

    @cached_property
    def training(self) -> Training:
        rows = np.delete(np.arange(len(self.table)), self.held_out)
        return Training.of(self.table, self.settings, rows)

    @cached_property
    def grown(self) -> Tree:
        """The tree as the grow loop leaves it."""
        return grow(self.training, self.choices)

    @cached_property
    def unpruned(self) -> Tree:
        """What every pruning method starts from."""
        return collapse(self.grown)

    @cached_property
    def path(self) -> AlphaPath:
        return alpha_path(self.unpruned, self.cost)

    @property
    def scored_rows(self) -> dict[str, Ints]:
        """The "training" rows and, if there are any, the "held_out" ones."""
        parts = {"training": self.training.rows, "held_out": self.held_out}
        return {name: rows for name, rows in parts.items() if len(rows)}

    @cached_property
    def path_scores(self) -> dict[str, Floats]:
        """The accuracy, or RMSE, on each of `scored_rows` at each stop of α."""
        return {name: self.path.scores(rows) for name, rows in self.scored_rows.items()}

    @cached_property
    def tree(self) -> Tree:
        """The tree after the lesson's pruning."""
        if self.pruning.method is Method.ALPHA:
            return self.path.tree_at(self.path.stop_for(self.pruning.alpha))
        return self.unpruned
