"""How good a tree is: beside a baseline, and class by class.

Every row counts once here, whatever its class's weight in training.
"""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.data.new_rows import NewRows
from dtree_core.data.table import Table
from dtree_core.evaluation.cross_validation import cross_validated_score, lesson_cross_validated
from dtree_core.fitted import Part
from dtree_core.growing.training import Training
from dtree_core.lesson import Lesson
from dtree_core.tree import Tree, losses, predict, score, score_of


@dataclass(frozen=True, eq=False)
class Results:
    """Predictions for some rows of a table. A ratio with nothing to divide by is NaN."""

    table: Table
    rows: Ints
    predicted: Floats

    @classmethod
    def of(cls, tree: Tree, table: Table, rows: Ints) -> "Results":
        return cls(table, rows, predict(tree, table.matrix[:, rows]))

    @cached_property
    def actual(self) -> Floats:
        return self.table.target.values[self.rows]

    @cached_property
    def losses(self) -> Floats:
        return losses(self.table.task, self.predicted, self.actual)

    @property
    def score(self) -> float:
        """Accuracy, or RMSE."""
        return score_of(self.table.task, float(self.losses.mean()))

    @property
    def worst_first(self) -> Ints:
        """The indexes in `rows` of the wrong predictions."""
        return np.argsort(-self.losses, kind="stable")[: np.count_nonzero(self.losses)]

    def cell(self, actual: int, predicted: int) -> Ints:
        """The indexes in `rows` that one cell of the confusion matrix counts."""
        return np.flatnonzero((self.actual == actual) & (self.predicted == predicted))

    @cached_property
    def confusion(self) -> Ints:
        """Counts, indexed [actual class, predicted class]."""
        counts = np.zeros((len(self.table.classes),) * 2, np.int64)
        np.add.at(counts, (self.actual.astype(int), self.predicted.astype(int)), 1)
        return counts

    @cached_property
    def precision_and_recall(self) -> tuple[Floats, Floats]:
        """For each class, TP / (TP + FP) and TP / (TP + FN)."""
        right = self.confusion.diagonal()
        with np.errstate(invalid="ignore"):
            return right / self.confusion.sum(axis=0), right / self.confusion.sum(axis=1)

    @cached_property
    def r_squared(self) -> float:
        """1 − Σ(y − ŷ)² / Σ(y − ȳ)²."""
        from sklearn.metrics import r2_score

        return float(r2_score(self.actual, self.predicted)) if np.ptp(self.actual) else np.nan


@dataclass(frozen=True)
class Scores:
    """Accuracy or RMSE, of the tree and of the baseline on the same rows."""

    tree: float
    baseline: float


def new_rows_score(table: Table, rows: NewRows, predicted: Floats) -> tuple[int, float] | None:
    """How many of these rows came with their true answer, and the accuracy or RMSE on those."""
    if rows.targets is None:
        return None
    known = ~np.isnan(rows.targets)
    loss = losses(table.task, predicted[known], rows.targets[known])
    return len(loss), score_of(table.task, float(loss.mean()))


def baseline_answer(training: Training) -> float:
    """The best answer that looks at no column: the most common class, or the mean."""
    targets = training.table.target.values[training.rows]
    if training.table.classes:
        return float(np.bincount(targets.astype(int)).argmax())
    return float(targets.mean())


def scores_on(lesson: Lesson, rows: Ints) -> Scores:
    baseline = np.full(len(rows), baseline_answer(lesson.training))
    return Scores(
        score(lesson.tree, lesson.table, rows), Results(lesson.table, rows, baseline).score
    )


def scorecard(lesson: Lesson) -> dict[Part, Scores]:
    """Return the scores on the lesson's `scored_rows` and, rows permitting, cross-validated."""

    def baseline(training: Training, x: Floats) -> Floats:
        return np.full(x.shape[1], baseline_answer(training))

    card = {part: scores_on(lesson, rows) for part, rows in lesson.scored_rows.items()}
    of_tree = lesson_cross_validated(lesson)
    of_baseline = cross_validated_score(lesson.training, baseline)
    if of_tree is not None and of_baseline is not None:
        card[Part.CROSS_VALIDATED] = Scores(of_tree, of_baseline)
    return card
