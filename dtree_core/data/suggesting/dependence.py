"""Measures of how one column depends on others, used in choosing a target."""

from collections.abc import Sequence

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.data.suggesting.profile import Profile
from dtree_core.turns import give_way

BINS = 5  # of equal size, for a column with more different numbers than that
STRONGEST = 3  # so many of the largest gains are averaged
MANY_ZEROS = 0.1  # of the rows


def dependence(column: Profile, others: Sequence[Profile]) -> float:
    """Return how well `others` predict `column`, from 0 to 1.

    This is the mean of the largest information gains, as a share of the column's entropy.
    """
    classes = _groups(column)
    gains = sorted(_gain(classes, _groups(other)) for other in others)
    entropy = _entropy(classes)
    return float(np.mean(gains[-STRONGEST:])) / entropy if entropy else 0.0


def is_zero_for_one_class(amount: Profile, event: Profile) -> bool:
    """Whether `amount` is 0 in exactly the rows of one of `event`'s two classes.

    Such zeros mean "does not apply", as in the salary of someone who was not hired.
    """
    if not amount.is_numeric or event.n_values != 2:
        return False
    is_zero, classes = amount.values == 0, event.cells.codes
    if is_zero.mean() < MANY_ZEROS:
        return False
    class_of_first_zero = classes[is_zero][0]
    return np.array_equal(is_zero, classes == class_of_first_zero)


def _groups(column: Profile) -> Ints:
    """Return a number for each row: that of its category, or of its bin."""
    groups = column.cells.codes
    if column.is_quantitative and column.n_values > BINS:
        edges = np.nanquantile(column.values, np.arange(1, BINS) / BINS, method="lower")
        groups = np.searchsorted(edges, column.values)
    return np.unique(groups, return_inverse=True)[1]


def _gain(classes: Ints, branches: Ints) -> float:
    give_way()
    pairs = classes * (branches.max() + 1) + branches
    return _entropy(classes) + _entropy(branches) - _entropy(pairs)


def _entropy(groups: Ints) -> float:
    shares = np.unique(groups, return_counts=True)[1] / len(groups)
    return float(-(shares * np.log2(shares)).sum())
