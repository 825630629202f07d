"""How a tree's scores change with its depth: overfitting, as a curve."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.evaluation.cross_validation import FOLDS
from dtree_core.evaluation.scores import Results
from dtree_core.fitted import Part
from dtree_core.growing import j48
from dtree_core.growing.grow import grow
from dtree_core.growing.training import fold_trainings
from dtree_core.lesson import Lesson
from dtree_core.progress import tracked
from dtree_core.tree import Tree, score_of

MOST_DEPTHS = 25  # a deeper tree is scored at this many depths, closest together near the root


@dataclass(frozen=True, eq=False)
class DepthCurve:
    """The scores of the unpruned tree, cut off at each depth."""

    depths: Ints
    scores: dict[Part, Floats]
    best: tuple[int, float] | None  # the least depth with the best cross-validated score, and that


def depth_curve(lesson: Lesson) -> DepthCurve:
    deepest = lesson.unpruned.depth
    depths = np.arange(deepest + 1)
    if deepest > MOST_DEPTHS:
        depths = np.unique(np.geomspace(1, deepest + 1, MOST_DEPTHS).round().astype(int)) - 1

    def total_losses(tree: Tree, rows: Ints) -> Floats:
        trees = (tree.cut(np.flatnonzero(tree.depths == depth).tolist()) for depth in depths)
        return np.array([Results.of(each, lesson.table, rows).losses.sum() for each in trees])

    mean_losses = {
        name: total_losses(lesson.unpruned, rows) / len(rows)
        for name, rows in lesson.scored_rows.items()
    }
    if (n_rows := len(lesson.training.rows)) > 1:
        folds = fold_trainings(lesson.training, FOLDS)
        by_fold = [
            total_losses(
                j48.collapse(grow(others, lesson.manual_splits), others.kernel_settings), fold
            )
            for others, fold in tracked(folds, len(folds))
        ]
        mean_losses[Part.CROSS_VALIDATED] = np.sum(by_fold, axis=0) / n_rows
    scores = {
        name: np.array([score_of(lesson.table.task, loss) for loss in by_depth])
        for name, by_depth in mean_losses.items()
    }
    if Part.CROSS_VALIDATED not in scores:
        return DepthCurve(depths, scores, None)
    best = mean_losses[Part.CROSS_VALIDATED].argmin()
    return DepthCurve(
        depths, scores, (int(depths[best]), float(scores[Part.CROSS_VALIDATED][best]))
    )
