"""The records that the kernels pass each other. numba reads named tuples, not dataclasses."""

from enum import IntEnum
from typing import NamedTuple, cast

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, Records, RowIds

NONE = -1  # no parent, no column, no branch
TIE = 1e-9  # scores this close are equal: rounding must not decide a tie


class Impurity(IntEnum):
    ENTROPY = 0
    GINI = 1
    SQUARES = 2


class Shape(IntEnum):
    """The question a split asks."""

    THRESHOLD = 0  # A ≤ t?
    MULTIWAY = 1  # which value has A?
    SUBSET = 2  # is A one of these values?


class Search(IntEnum):
    """How a column's candidates are listed, and so what a trial's `cut` means."""

    THRESHOLDS = 0  # `cut` is unused
    WHOLE = 1  # the one multiway split
    SINGLES = 2  # the place of the value that goes left
    PREFIXES = 3  # how many of the ordered values go left
    PARTITIONS = 4  # a bit for each value that goes left


class Unfit(IntEnum):
    """Why a candidate cannot win."""

    FIT = 0
    NOT_DRAWN = 1
    ALL_MISSING = 2
    ONE_VALUE = 3
    ONE_TARGET = 4  # the rows where it is known all share one target value
    MIN_SAMPLES_LEAF = 5
    MIN_WEIGHT_FRACTION_LEAF = 6
    MIN_OBJECTS = 7
    NO_GAIN_LEFT = 8  # release 8's correction took all its gain
    BELOW_AVERAGE = 9


class Stop(IntEnum):
    """Why a node is a leaf."""

    NOT_STOPPED = 0
    EMPTY = 1
    PURE = 2
    NO_CANDIDATE = 3
    MIN_SCORE = 4
    MAX_DEPTH = 5
    MIN_SAMPLES_SPLIT = 6
    MIN_SAMPLES_LEAF = 7
    MIN_WEIGHT_FRACTION_LEAF = 8
    MAX_LEAF_NODES = 9
    MIN_IMPURITY_DECREASE = 10
    MIN_IMPURITY = 11
    UNDER_ONE_ROW = 12
    SLIVER = 13
    UNDER_TWO_M = 14
    MIN_OBJECTS = 15
    NO_GAIN = 16
    ONLY_MANY_VALUED = 17
    OWN = 18
    PRUNED = 19


class Data(NamedTuple):
    """The training table. Rows are indexed as in the whole table, held-out ones included."""

    x: Floats  # [column, row]; NaN is a gap
    y: Floats  # a class's place, or the number to predict
    weight: Floats  # by class, or by bootstrap draws
    order: RowIds  # [column, place]: the training rows in order of value, gaps last
    is_numeric: Mask
    seen: Mask  # [column, category]: whether some training row has it
    many_valued: Mask  # the columns that release 8 leaves out of the average gain
    n_classes: int  # 0 for regression
    logs: Floats  # i·log₂ i for whole numbers i


class Rules(NamedTuple):
    """`Settings` as plain numbers, with every limit in force and in absolute terms."""

    impurity: Impurity
    by_ratio: bool
    cut_by_ratio: bool
    multiway: bool
    subsets: bool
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
    max_features: int

    def plain(self) -> "Rules":
        """Without the enum, which numba takes 0.1 ms to recognise at every call."""
        return self._replace(impurity=cast(Impurity, int(self.impurity)))


class Rows(NamedTuple):
    """The rows at a node. One whose value was missing further up is here only in part."""

    order: RowIds  # [column, place], as in `Data`
    share: Floats  # how much of each row is here, in the sequence of order[0]


class Summary(NamedTuple):
    """What a node's rows add up to."""

    tally: Floats  # see `impurity.py`
    weight: float
    rows: float
    cost: float
    mean: float  # of the target, for regression
    pure: bool


class Split(NamedTuple):
    column: int
    shape: Shape
    threshold: float  # for THRESHOLD
    values: Ints  # ascending: a category per branch for MULTIWAY, the left side for SUBSET
    fill: float  # what a gap counts as; NaN sends it down every branch


class Known(NamedTuple):
    """The part of a node where one column is known, which is what that column is scored on."""

    weight: float
    rows: float
    cost: float
    node_weight: float


class Verdict(NamedTuple):
    """One column at one node: its best candidate, and how that scored.

    It holds no array, so scoring a column allocates nothing.
    """

    unfit: Unfit
    gain: float  # the fall in impurity, whichever impurity it is
    split_info: float
    score: float  # what the columns are ranked by
    correction: float  # what release 8 took off the gain
    known: Known
    fill: float  # as in `Split`
    search: Search
    n_values: int  # how many of `Bench.values` it left there
    n_trials: int  # and how many of `Bench.trials`
    best: int  # its place among the trials; NONE if there are none
    neighbours: tuple[float, float]  # the values that its threshold parts


class Tried(NamedTuple):
    """What scoring one column left on the bench, kept to explain it."""

    verdict: Verdict
    values: Ints
    trials: Records
    start: int  # the place of the first trial kept


class Bench(NamedTuple):
    """Scratch space, made once and reused at every node."""

    cells: Records  # CELL by row, for the node being decided
    line: Records  # CELL in order of the column being scored
    tally: Floats  # of the rows where that column is known
    left: Floats  # a tally for each side of a candidate, then its weight and rows
    right: Floats
    values: Ints  # the categories present, in the order that the search goes through them
    groups: Floats  # for each of them, its tally, then its weight and rows
    trials: Records  # TRIAL
    branch: RowIds  # the branch that each row takes
    keeps_trials: bool  # if not, a threshold that cannot win is not written down


class OwnSplits(NamedTuple):
    """The user's choices, as a tree of the paths that lead to them. Step 0 is the root."""

    steps: Records  # OWN_STEP
    values: Ints


CELL = np.dtype([("value", "f8"), ("target", "f8"), ("weight", "f8"), ("share", "f8")])

TRIAL = np.dtype(
    [
        ("low", "f8"),  # the neighbouring values that a threshold parts
        ("high", "f8"),
        ("cut", "i8"),  # see `Search`
        ("cost", "f8"),  # summed over the branches
        ("gain", "f8"),
        ("split_info", "f8"),
        ("unfit", "i4"),
        ("swapped", "i4"),  # whether the side that `cut` names goes right
    ]
)

OWN_STEP = np.dtype(
    [
        ("parent", "i8"),
        ("asked", "i8"),  # the column that the parent splits on
        ("answer", "i8"),  # see `dividing.answer_of`
        ("chosen", "i8"),  # whether there is a choice here, or the path only passes through
        ("column", "i8"),  # NONE stops here
        ("shape", "i8"),
        ("threshold", "f8"),
        ("start", "i8"),  # the left side, in `OwnSplits.values`
        ("stop", "i8"),
    ]
)

# Shared with another thread, which watches a tree grow and may ask for it to stop.
METER = np.dtype([("settled", "f8"), ("abandoned", "i8")])  # the weight that has reached a leaf
