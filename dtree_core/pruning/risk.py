"""Choosing α by its risk: the mean loss on rows that the tree was not grown from."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.growing import j48
from dtree_core.growing.grow import grow
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.training import Training, fold_trainings
from dtree_core.progress import tracked
from dtree_core.pruning.alpha import AlphaPath, alpha_path
from dtree_core.tree import TIE


@dataclass(frozen=True, eq=False)
class Risks:
    """For each tree of the α path: risk = mean(l), and its SE = √Σ(l − risk)² / n."""

    risk: Floats
    standard_error: Floats
    n_rows: int
    n_folds: int | None = None  # None for held-out rows
    is_weighted: bool = False  # whether each loss was multiplied by its row's relative weight

    @property
    def minimum(self) -> int:
        """The index of the tree with the least risk; of equals, the smallest."""
        return self._last_within(0.0)

    @property
    def ceiling(self) -> float:
        """The least risk plus its standard error."""
        return float(self.risk[self.minimum] + self.standard_error[self.minimum])

    @property
    def one_se(self) -> int:
        """The smallest tree whose risk is under the `ceiling` (Breiman et al. 1984)."""
        return self._last_within(float(self.standard_error[self.minimum]))

    def choice(self, one_se: bool) -> int:
        return self.one_se if one_se else self.minimum

    def _last_within(self, margin: float) -> int:
        return int(np.flatnonzero(self.risk <= (self.risk.min() + margin) * (1 + TIE))[-1])


def on_held_out(path: AlphaPath, table: Table, rows: Ints) -> Risks:
    return _risks(_moments(path, table, rows), _scale(table), len(rows), None)


def cross_validate(
    path: AlphaPath,
    training: Training,
    manual_splits: tuple[ManualSplit, ...],
    n_folds: int,
    weighted: bool = False,
) -> Risks:
    """Grow a tree without each fold, prune it to match each tree of `path`, and test it there.

    If `weighted`, a row's loss counts in proportion to its weight, so that a rare class that was
    given more weight is not pruned away again.
    """
    weights = training.weights / training.weights[training.rows].mean()
    is_weighted = weighted and training.settings.class_weight is not None
    folds, moments = fold_trainings(training, n_folds), np.zeros((len(path), 2))
    for others, fold in tracked(folds, len(folds)):
        unpruned = j48.collapse(grow(others, manual_splits), others.kernel_settings)
        fold_path = alpha_path(unpruned, path.cost)
        # Costs are sums over rows, so α shrinks with the training set.
        share = fold_path.tree.root.weight / path.tree.root.weight
        alphas = [None if beta is None else beta * share for beta in betas(path)]
        of_fold = _moments(fold_path, training.table, fold, weights if is_weighted else None)
        moments += of_fold[list(map(fold_path.index_for, alphas))]
    risks = _risks(moments, _scale(training.table), len(training.rows), len(folds))
    return replace(risks, is_weighted=is_weighted)


def betas(path: AlphaPath) -> list[float | None]:
    """A typical α for each tree: the geometric mean of its range, and ∞ for the root alone."""
    found: list[float | None] = [a**0.5 * b**0.5 for a, b in pairwise([0.0, *path.alphas])]
    if path.alphas and path.alphas[0] == 0:
        found[0] = None  # no α leaves this tree unpruned
    return [*found, np.inf]


def _scale(table: Table) -> float:
    """The size of a typical loss. In its units, the square of a squared error cannot overflow."""

    return 1.0 if table.classes else float(np.var(table.target.values)) or 1.0


def _moments(path: AlphaPath, table: Table, rows: Ints, weights: Floats | None = None) -> Floats:
    """Σ l and Σ l² for each tree, where l is a row's loss times its entry in `weights`."""
    scale, moments = _scale(table), np.zeros((len(path), 2))
    for batch, by_tree in path.losses(table, rows):
        weight = 1.0 if weights is None else weights[batch]
        scaled = (weight * loss / scale for loss in by_tree)
        moments += [(loss.sum(), loss @ loss) for loss in scaled]
    return moments


def _risks(moments: Floats, scale: float, n_rows: int, n_folds: int | None) -> Risks:
    risk = moments[:, 0] / n_rows
    spread = np.sqrt(np.maximum(0, moments[:, 1] - n_rows * risk**2)) / n_rows
    return Risks(risk * scale, spread * scale, n_rows, n_folds)
