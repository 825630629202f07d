"""One tree of a boosted model, with the rows' numbers before and after its round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.data.table import Table
from dtree_core.ensembles.boosting import adaboost, gradient
from dtree_core.ensembles.boosting.model import Boosting, Member, Round
from dtree_core.ensembles.boosting.problem import Problem
from dtree_core.ensembles.boosting.settings import Booster
from dtree_core.explaining.formula import subscript
from dtree_core.tree import Node, Tree


class Step(Enum):
    START = "start"  # before the first tree
    FIT = "fit"  # a tree is grown
    UPDATE = "update"  # it is added to the score


def n_steps(model: Boosting) -> int:
    return 1 + 2 * len(model.trees)


def step_at(frame: int) -> tuple[int, Step]:
    """Return the index of the tree that a frame is about, and what happens to it there."""
    if frame == 0:
        return 0, Step.START
    return (frame - 1) // 2, Step.FIT if frame % 2 else Step.UPDATE


def frame_at(tree_index: int, step: Step) -> int:
    return {Step.START: 0, Step.FIT: 2 * tree_index + 1, Step.UPDATE: 2 * tree_index + 2}[step]


@dataclass(frozen=True, eq=False)
class Stage:
    """Its arrays have an entry for every row of the table, held-out ones included."""

    model: Boosting
    index: int  # of its round
    output: int  # which of the round's trees
    before: Floats  # the scores at the start of the round, as [row, output]

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def method(self) -> Booster:
        return self.model.plan.method

    @property
    def table(self) -> Table:
        return self.model.table

    @property
    def rows(self) -> Ints:
        return self.model.training.rows

    @property
    def round(self) -> Round:
        return self.model.rounds[self.index]

    @property
    def member(self) -> Member:
        return self.round.members[self.output]

    @property
    def tree_index(self) -> int:
        return self.index * len(self.round.members) + self.output

    @property
    def ends_round(self) -> bool:
        return self.output == len(self.round.members) - 1

    @property
    def class_name(self) -> str:
        """The class that a high score of this tree stands for."""
        return self.table.classes[self.model.objective.class_of(self.output)]

    @property
    def symbol(self) -> str:
        """G₂ for a tree that votes, and T₂ for one that gives a number."""
        return ("G" if self.method.reweighs else "T") + subscript(self.number)

    @cached_property
    def grown(self) -> Tree:
        """Its tree before γ, to show: one that gives numbers is named by its `symbol`."""
        tree = self.member.grown
        if self.method.reweighs:
            return tree
        target = replace(tree.schema.target, name=self.symbol, distinct=np.unique(tree.predictions))
        return replace(tree, schema=replace(tree.schema, target=target))

    @cached_property
    def tree(self) -> Tree:
        """`grown`, after γ."""
        return replace(self.grown, arrays=self.member.tree.arrays)

    @property
    def one_class_is_better(self) -> bool:
        """Whether, in the books' AdaBoost, one class for every row beats the best stump."""
        return self.method is Booster.ADABOOST and adaboost.one_class_is_better(self.grown)

    @cached_property
    def problem(self) -> Problem:
        problems = adaboost.problems if self.method.reweighs else gradient.problems
        return problems(self.model, self.before)[self.output]

    @cached_property
    def after(self) -> Floats:
        scores = self.before
        for member in self.round.members:
            scores = scores + member.additions[member.leaves(self.table.matrix)]
        return scores

    @cached_property
    def _grown_leaves(self) -> Ints:
        return replace(self.member, tree=self.grown).leaves(self.table.matrix)

    def rows_at(self, node: Node) -> Ints:
        """Return the training rows that reach a node."""
        leaves = self._grown_leaves[self.rows]
        return self.rows.compress((node.id <= leaves) & (leaves < self.grown.ends[node.id]))

    @cached_property
    def answers(self) -> Floats:
        """What its tree says of each row: a class's index, or a leaf's value."""
        return self.tree.predictions[self.member.leaves(self.table.matrix)]

    @property
    def weights(self) -> Floats:
        """Each row's weight as the tree was grown."""
        return self.problem.data.weight if self.method.reweighs else self.model.training.weights

    @cached_property
    def next_weights(self) -> Floats:
        return adaboost.weights_at(self.model, self.after)

    @property
    def wrong_rows(self) -> Ints:
        """The training rows whose class its tree gets wrong."""
        return self.rows.compress((self.answers != self.table.target.values)[self.rows])

    @cached_property
    def residuals(self) -> Floats:
        return gradient.residuals(self.model, self.before)[:, self.output]

    @cached_property
    def next_residuals(self) -> Floats:
        return gradient.residuals(self.model, self.after)[:, self.output]

    @cached_property
    def curvatures(self) -> Floats:
        return gradient.curvatures(self.model, self.before)[:, self.output]

    @property
    def n_wrong_after(self) -> int:
        """How many training rows all the rounds up to this one get wrong."""
        predicted = self.model.objective.predictions(self.after[self.rows])
        return int(np.count_nonzero(predicted != self.table.target.values[self.rows]))

    @property
    def loss_before(self) -> float:
        losses = self.model.objective.losses(self.table.target.values, self.before)
        return float((self.model.training.weights * losses).sum())


def stage_at(model: Boosting, tree_index: int, near: Stage | None = None) -> Stage:
    """Return a tree's stage. One that is `near` it spares going through every earlier round."""
    index, output = divmod(tree_index, len(model.rounds[0].members))
    if near and near.model is model and index == near.index:
        return near if output == near.output else Stage(model, index, output, near.before)
    if near and near.model is model and index == near.index + 1:
        return Stage(model, index, output, near.after)
    return Stage(model, index, output, model.up_to(index).scores(model.table.matrix))


def stages(model: Boosting, tree_indexes: list[int] | None = None) -> Iterator[Stage]:
    """Yield the stage of each of these trees, or of every tree."""
    stage = None
    for tree_index in range(len(model.trees)) if tree_indexes is None else tree_indexes:
        stage = stage_at(model, tree_index, stage)
        yield stage
