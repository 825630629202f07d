"""What a tree is made of: flat arrays indexed by node id, and a schema of its table."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, Records
from dtree_core.data.table import ColumnSchema, Task
from dtree_core.kernels import kernel
from dtree_core.tree.split import TIE, Shape, Split

GONE = -2  # the parent of a node that pruning removed
SIMILARITY = "similarity"  # in place of an impurity, in an XGBoost tree: its costs are minus that


class StopReason(IntEnum):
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
    MANUAL = 18
    PRUNED = 19
    MIN_VARIATION = 20
    UNSTATED = 21  # the tree was fitted elsewhere


NODE = np.dtype(
    [
        ("parent", "i8"),
        ("end", "i8"),
        ("stop_reason", "i1"),
        ("is_manual", "?"),
        ("shape", "i1"),
        ("column", "i4"),
        ("threshold", "f8"),
        ("fill", "f8"),
        ("first_value", "i8"),  # its split's categories, in `NodeArrays.values`
        ("n_values", "i8"),
        ("weight", "f8"),
        ("rows", "f8"),
        ("mean", "f8"),
        ("cost", "f8"),  # weight × the impurity that the tree was grown by
    ]
)


class NodeArrays(NamedTuple):
    nodes: Records  # NODE
    counts: Floats  # [node, class]
    values: Ints


@kernel
def split_at(arrays: NodeArrays, node: int) -> Split:
    record = arrays.nodes[node]
    shape = Shape.THRESHOLD
    if record["shape"] != Shape.THRESHOLD.value:
        shape = Shape.MULTIWAY if record["shape"] == Shape.MULTIWAY.value else Shape.SUBSET
    values = arrays.values[record["first_value"] : record["first_value"] + record["n_values"]]
    return Split(int(record["column"]), shape, record["threshold"], values, record["fill"])


@dataclass(frozen=True, eq=False)
class Schema:
    features: tuple[ColumnSchema, ...]
    target: ColumnSchema
    seen: Mask  # [column, category]: whether some training row has it
    impurity: str  # the `key` of the `Impurity` that the nodes' costs are in
    slack: float = 0.0  # J48 takes numbers this close as equal, at thresholds and between classes
    is_weighted: bool = False  # some training row weighs other than 1: by class, or by its draws
    is_boosted: bool = False  # its weights are a round's, and say little of a node's size

    @property
    def task(self) -> Task:
        return Task.REGRESSION if self.target.is_numeric else Task.CLASSIFICATION

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for regression."""
        return self.target.categories

    @property
    def tie(self) -> float:
        """How close two classes' shares must be to tie."""
        return self.slack or TIE
