"""How one column depends on others, where the choice of a target needs to know."""

from collections.abc import Sequence

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.data.suggesting.profile import Profile

BINS = 5  # of equal size, for a column with more different numbers than that
STRONGEST = 3  # columns
MANY_ZEROS = 0.1  # of the rows


def dependence(column: Profile, others: Sequence[Profile]) -> float:
    """Return the share of its entropy that a split removes, averaged over the best few splits."""
    classes = _groups(column)
    gains = sorted(_gain(classes, _groups(other)) for other in others)
    entropy = _entropy(classes)
    return float(np.mean(gains[-STRONGEST:])) / entropy if entropy else 0.0


def is_zero_for_one_class(amount: Profile, event: Profile) -> bool:
    """Whether many amounts are 0 for "does not apply", as a salary is in the rows not hired."""
    if not amount.is_numeric or event.n_values != 2:
        return False
    is_zero, classes = amount.values == 0, event.cells.codes
    return bool(
        is_zero.mean() >= MANY_ZEROS and (is_zero == (classes == classes[is_zero][0])).all()
    )


def _groups(column: Profile) -> Ints:
    """Return a number for each row: that of its category, or of its bin."""
    groups = column.cells.codes
    if column.is_quantitative and column.n_values > BINS:
        edges = np.nanquantile(column.values, np.arange(1, BINS) / BINS, method="lower")
        groups = np.searchsorted(edges, column.values)
    return np.unique(groups, return_inverse=True)[1]


def _gain(classes: Ints, branches: Ints) -> float:
    pairs = classes * (branches.max() + 1) + branches
    return _entropy(classes) + _entropy(branches) - _entropy(pairs)


def _entropy(groups: Ints) -> float:
    shares = np.unique(groups, return_counts=True)[1] / len(groups)
    return float(-(shares * np.log2(shares)).sum())
