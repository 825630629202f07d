"""The records that the kernels pass each other. numba reads named tuples, not dataclasses."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Mask, RowIds
from dtree_core.kernels import kernel
from dtree_core.tree import NONE, Shape, Split, StopReason


class Data(NamedTuple):
    """The training table. Rows are indexed as in the whole table, held-out ones included."""

    x: Floats  # [column, row]; NaN is a gap
    y: Floats  # a class's index, or the number to predict
    weight: Floats  # by class, or by bootstrap draws
    order: RowIds  # for each column, the training rows in order of value, gaps last
    is_numeric: Mask
    seen: Mask  # [column, category]: whether some training row has it
    many_valued: Mask  # the columns that J48 leaves out of the average gain
    n_classes: int  # 0 for regression
    logs: Floats  # i·log₂ i for whole numbers i


class KernelSettings(NamedTuple):
    """`Settings` as plain numbers, with every limit in force and in absolute terms."""

    impurity: int  # an `ImpurityCode`
    is_regression: bool
    by_ratio: bool
    cut_by_ratio: bool
    multiway: bool
    subsets: bool
    tries_partitions: bool  # see `search_for`
    average_filter: bool
    empty_branches: bool
    fill_gaps: bool
    ignore_slivers: bool
    release8: bool
    min_objects: float
    classes_seen: int
    min_score: float
    max_depth: int
    min_rows_split: float
    min_rows_leaf: float
    min_weight_leaf: float
    max_leaves: int
    min_decrease: float
    min_impurity: float
    min_variation: float
    max_features: int
    gaps_take_side: bool = False  # see `gap_sides.py`
    # Only boosting sets these.
    reg_lambda: float = 0.0  # XGBoost's λ
    cost_tie: float = 0.0  # how close two of XGBoost's costs must be to tie


class Rows(NamedTuple):
    """The rows at a node. One whose value was missing further up is here only in part."""

    order: RowIds  # as in `Data`
    share: Floats  # how much of each row is here, in the sequence of order[0]


class Summary(NamedTuple):
    """What a node's rows add up to."""

    tally: Floats
    weight: float
    rows: float
    cost: float
    mean: float  # of the target, for regression
    is_pure: bool


class Known(NamedTuple):
    """The part of a node where one column is known, which is what that column is scored on."""

    weight: float
    rows: float
    cost: float
    node_weight: float


class Search(IntEnum):
    """How a column's candidates are listed, and so what a candidate's `side` means."""

    THRESHOLDS = 0  # the branch that gaps take, if they take one
    MULTIWAY = 1  # there is one candidate
    SINGLES = 2  # the index of the category that goes left
    PREFIXES = 3  # how many of the ordered categories go left
    PARTITIONS = 4  # a bit for each category that goes left
    PREFIXES_FIRST = 5  # the same bits, of the ordered categories, starting with the prefixes


class Rejection(IntEnum):
    """Why a candidate cannot win."""

    NONE = 0
    NOT_DRAWN = 1
    ALL_MISSING = 2
    ONE_VALUE = 3
    ONE_TARGET = 4  # the rows where it is known all share one target value
    MIN_SAMPLES_LEAF = 5
    MIN_WEIGHT_FRACTION_LEAF = 6
    MIN_OBJECTS = 7
    NO_GAIN_LEFT = 8  # J48's correction took all its gain
    BELOW_AVERAGE = 9


# One way to split on a column.
CANDIDATE = np.dtype(
    [
        ("low", "f8"),  # the neighbouring values that a threshold separates
        ("high", "f8"),
        ("side", "i8"),  # see `Search`
        ("cost", "f8"),  # summed over the branches
        ("gain", "f8"),
        ("split_info", "f8"),
        ("rejection", "i4"),
        ("swapped", "i4"),  # whether the categories that `side` names go right instead
    ]
)


class Cut(NamedTuple):
    """Where a candidate divides its column. The other fields are as in `CANDIDATE`."""

    number: int  # its index among the column's candidates; NONE if there are none
    low: float
    high: float
    side: int
    swapped: bool


class ColumnScore(NamedTuple):
    """One column at one node: its best candidate, and how that scored."""

    rejection: Rejection
    gain: float  # the decrease in impurity, whichever impurity it is
    score: float  # what the columns are ranked by
    correction: float  # what J48 took off the gain
    known: Known
    fill: float  # as in `Split`
    search: Search
    n_candidates: int
    n_thresholds: int  # those that the limits allow; only J48 reads it
    best: Cut


class Position(NamedTuple):
    """Where a node is in the tree."""

    parent: int
    depth: int
    seed: int
    manual_entry: int  # in `ManualSplits.entries`; NONE if no manual split is here or below


class GrownNode(NamedTuple):
    position: Position
    summary: Summary
    stop_reason: StopReason
    split: Split
    cost_decrease: float  # its split's gain times its weight
    is_manual: bool


@kernel
def leaf(position: Position, node: Summary, reason: StopReason) -> GrownNode:
    no_split = Split(NONE, Shape.THRESHOLD, np.nan, np.empty(0, np.int64), np.nan)
    is_manual = reason == StopReason.MANUAL
    return GrownNode(position, node, reason, no_split, cost_decrease=0.0, is_manual=is_manual)
