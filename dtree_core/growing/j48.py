"""The rules that set C4.5 release 8, and so Weka's J48, apart from the textbook's C4.5.

Each function has no effect unless `settings.release8` is on. The constants are Quinlan's or Weka's.
"""

import math

import numpy as np

from dtree_core.arrays import Amount, Floats, Ints, Mask, RowIds
from dtree_core.growing.records import Cut, Data, KernelSettings, Known, Summary
from dtree_core.kernels import inline_kernel, lean_kernel
from dtree_core.tree import Tree

EPSILON = 1e-6  # "greater" means greater by more than this
DISTINCT = 1e-5  # two values closer than this have no threshold between them
SIDE_SHARE = 0.1  # each side of a threshold needs this share of the rows per class…
SIDE_CAP = 25  # …but never more rows than this
MANY_VALUED = 0.3  # categories per training row that keep a column out of the average gain
AVERAGE_SLACK = 1e-3  # how far below the average gain a column may be
COLLAPSE_SLACK = 1e-3  # the errors that a split must save, or be undone


@inline_kernel
def slack(settings: KernelSettings) -> float:
    """Return how close two numbers must be to count as equal."""
    return EPSILON if settings.release8 else 0.0


@inline_kernel
def is_negligible(settings: KernelSettings, amount: float) -> bool:
    return settings.release8 and amount < EPSILON


@inline_kernel
def has_too_few_rows(settings: KernelSettings, node: Summary) -> bool:
    """A node needs a weight of 2M in order to split."""
    return 2 * settings.min_objects - node.weight > EPSILON


@inline_kernel
def is_too_light(weight: Amount, least: float) -> Amount:
    """Whether a branch falls short of the `least` weight: M, or `min_side_weight`."""
    return least - weight >= EPSILON


@inline_kernel
def min_side_weight(settings: KernelSettings, known_weight: float) -> float:
    """s = max(M, min(25, 0.1·W / classes)): the least weight on either side of a threshold."""
    if not settings.release8:
        return 0.0
    side = SIDE_SHARE * known_weight / settings.classes_seen
    if side - settings.min_objects < EPSILON:
        return settings.min_objects
    return float(SIDE_CAP) if side - SIDE_CAP > EPSILON else side


@inline_kernel
def side_weight_needed(settings: KernelSettings, known_weight: float, n_cells: int) -> float:
    """`min_side_weight`, or ∞ if there are not twice that many rows: Weka checks both."""
    least = min_side_weight(settings, known_weight)
    return math.inf if 2 * least - n_cells > EPSILON else least


@inline_kernel
def min_distance(settings: KernelSettings) -> float:
    """Return how far apart two values must be to have a threshold between them."""
    return DISTINCT if settings.release8 else 0.0


@inline_kernel
def score_to_beat(settings: KernelSettings) -> float:
    """J48 wants a score above 0, where the textbook takes the best, however low."""
    return 0.0 if settings.release8 else -math.inf


@inline_kernel
def threshold_correction(settings: KernelSettings, n_thresholds: int, node: Summary) -> float:
    """log₂(c) / W: the bits it takes to name one of c thresholds, shared among the rows."""
    if not settings.release8 or n_thresholds == 0:
        return 0.0
    return math.log2(n_thresholds) / node.weight


@inline_kernel
def weight_in_split_information(settings: KernelSettings, known: Known) -> float:
    """J48 counts the rows with gaps as one more branch, where the textbook leaves them out."""
    return known.node_weight if settings.release8 else known.weight


@inline_kernel
def average_slack(settings: KernelSettings) -> float:
    return AVERAGE_SLACK if settings.release8 else 0.0


def many_valued(settings: KernelSettings, n_categories: Ints, n_rows: int) -> Mask:
    """Return the columns to leave out of the average gain: none, if that would be all of them."""
    has_few = MANY_VALUED * n_rows - n_categories > EPSILON
    has_many: Mask = ~has_few & (n_categories > 0)
    return has_many if settings.release8 and not has_many.all() else np.zeros_like(has_many)


def collapse(tree: Tree, settings: KernelSettings) -> Tree:
    """Undo every split whose leaves make no fewer errors than the node itself.

    J48 does this last of all in growing, even for its "unpruned" tree.
    """
    if not settings.release8:
        return tree
    useless = tree.is_split & (tree.sum_leaves(tree.errors) >= tree.errors - COLLAPSE_SLACK)
    return tree.cut(np.flatnonzero(useless).tolist())


@lean_kernel
def move_threshold(
    data: Data, settings: KernelSettings, column: int, midpoint: float, cut: Cut, fill: float
) -> float:
    """Move a threshold down from the midpoint to a value that occurs in the training set."""
    if not settings.release8:
        return midpoint
    threshold = snap(midpoint, data.x[column], data.order[column])
    if threshold < fill <= cut.low:  # a filled-in value need not be in the training set
        threshold = fill
    if cut.number == 0 and cut.low >= threshold + EPSILON:
        threshold = cut.low  # or no row need go left, and the split would repeat for ever
    return threshold


@lean_kernel
def snap(midpoint: float, x: Floats, order: RowIds) -> float:
    """Return the largest value in the whole training set that does not exceed `midpoint`."""
    low, high = 0, len(order)
    while low < high:  # gaps sort last and compare false, so they count as too large
        middle = (low + high) // 2
        if x[order[middle]] - midpoint < EPSILON:
            low = middle + 1
        else:
            high = middle
    # Weka goes through the rows in file order, and moves on only for a value that is greater
    # by more than EPSILON. Among near-duplicates of the largest value, that order decides.
    first = high - 1
    while first > 0 and x[order[first]] - x[order[first - 1]] <= EPSILON:
        first -= 1
    if x[order[first]] == x[order[high - 1]]:
        return float(x[order[first]])
    threshold, after = -math.inf, -1
    while True:
        row = len(x)  # the next row, in file order, that moves the threshold on
        for index in range(first, high):
            if after < order[index] < row and x[order[index]] - threshold > EPSILON:
                row = order[index]
        if row == len(x):
            return threshold
        threshold, after = x[row], row
