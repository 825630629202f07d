"""Sends the rows down scikit-learn's tree, and writes each of its nodes as one of ours.

Nothing is fitted again. Each node's rows are checked against what scikit-learn recorded there.
"""

import math
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.data.table import Column, Quantity
from dtree_core.errors import DataError
from dtree_core.estimators.importing.columns import OwnColumn
from dtree_core.estimators.importing.nonlinear import NonlinearCut, own_thresholds
from dtree_core.growing.thresholds import midpoint
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.tree import NONE, Shape, Split, StopReason, Tree
from dtree_core.tree.nodes import NODE, NodeArrays
from dtree_core.tree.split import GAPS_LEFT, GAPS_RIGHT

TOLERANCE = 1e-6  # of a sum or a threshold, which scikit-learn may have had in single precision
NO_VALUES = np.zeros(0, np.int64)


def replay(
    model: Any, inputs: Floats, columns: list[OwnColumn], training: Training
) -> tuple[Tree, list[int]]:
    """Return scikit-learn's tree as ours, and its id for each node. `training` has the rows."""
    return _Replay(model, inputs, columns, training).run()


class _Replay:
    def __init__(
        self, model: Any, inputs: Floats, columns: list[OwnColumn], training: Training
    ) -> None:
        self.model, self.theirs, self.columns, self.training = model, model.tree_, columns, training
        self.column_of = {each: index for index, own in enumerate(columns) for each in own.inputs}
        self.inputs = np.asfortranarray(inputs, np.float32)  # it compares in single precision
        self.targets, self.weights = training.table.target.values, training.weights
        self.target_size = float(np.abs(self.targets).max())
        self.values, self.thresholds = self.theirs.value[:, 0], self.theirs.threshold
        self.nodes = np.zeros(self.theirs.node_count, NODE)
        self.counts = np.zeros((len(self.nodes), len(training.table.classes)))
        self.categories: list[int] = []
        self.nonlinear_cuts: dict[int, list[NonlinearCut]] = defaultdict(list)  # by column

    def run(self) -> tuple[Tree, list[int]]:
        theirs, their_ids = self.theirs, list[int]()
        waiting = [(0, NONE, 0, np.arange(len(self.targets)))]
        while waiting:
            their_id, parent, depth, rows = waiting.pop()
            node = len(their_ids)
            their_ids.append(their_id)
            self._count(node, their_id, rows)
            self.nodes[node]["parent"] = parent
            left, right = int(theirs.children_left[their_id]), int(theirs.children_right[their_id])
            if left == right:
                self.nodes[node]["stop_reason"] = self._why_leaf(rows, depth)
                self._write(node, Split(NONE, Shape.THRESHOLD, math.nan, NO_VALUES, math.nan))
                continue
            goes_left = self._goes_left(their_id, rows)
            if goes_left.all() or not goes_left.any():
                raise _other_rows(their_id)
            split, is_swapped = self._split(node, their_id, rows, goes_left)
            self._write(node, split)
            children = [(left, rows[goes_left]), (right, rows[~goes_left])]
            for child, part in children if is_swapped else reversed(children):
                waiting.append((child, node, depth + 1, part))
        for index, own in enumerate(self.columns):
            if own.input_for and (cuts := self.nonlinear_cuts[index]):
                for node, threshold in own_thresholds(cuts, own.input_for).items():
                    self.nodes[node]["threshold"] = threshold
        return self._tree(their_ids), their_ids

    def _goes_left(self, their_id: int, rows: Ints) -> Mask:
        values = self.inputs[rows, self.theirs.feature[their_id]].astype(np.float64)
        gaps_go_left = bool(self.theirs.missing_go_to_left[their_id])
        return np.where(np.isnan(values), gaps_go_left, values <= self.thresholds[their_id])

    def _count(self, node: int, their_id: int, rows: Ints) -> None:
        """Sum up a node's rows, or raise a `DataError` if scikit-learn had other sums."""
        record, weights, targets = self.nodes[node], self.weights[rows], self.targets[rows]
        record["rows"], record["weight"] = len(rows), (weight := float(weights.sum()))
        if len(rows) != self.theirs.n_node_samples[their_id]:
            raise _other_rows(their_id)
        if not math.isclose(
            weight, self.theirs.weighted_n_node_samples[their_id], rel_tol=TOLERANCE
        ):
            raise DataError(Message("importing.other_weights", node=str(their_id)))
        if n_classes := self.counts.shape[1]:
            self.counts[node] = np.bincount(targets.astype(np.int64), weights, n_classes)
            record["cost"] = self.training.settings.criterion.impurity.cost(
                self.counts[node], weight
            )
            error = np.abs(self.counts[node] / weight - self.values[their_id]).max()
        else:
            record["mean"] = mean = weights @ targets / weight if np.ptp(targets) else targets[0]
            record["cost"] = weights @ (targets - mean) ** 2
            error = abs(mean - self.values[their_id, 0]) / (self.target_size or 1)
        if error > TOLERANCE:
            raise DataError(Message("importing.other_targets", node=str(their_id)))

    def _why_leaf(self, rows: Ints, depth: int) -> StopReason:
        settings = self.training.settings
        if not np.ptp(self.targets[rows]):
            return StopReason.PURE
        if depth == settings.max_depth:
            return StopReason.MAX_DEPTH
        if len(rows) < settings.min_samples_split:
            return StopReason.MIN_SAMPLES_SPLIT
        return StopReason.UNSTATED

    def _split(self, node: int, their_id: int, rows: Ints, goes_left: Mask) -> tuple[Split, bool]:
        """Return the split on the own column, and whether its branches have changed sides."""
        index = self.column_of[self.theirs.feature[their_id]]
        column = self.training.table.features[index]
        if not column.is_numeric:
            return self._by_category(index, column, their_id)
        is_known = ~np.isnan(column.values[rows])
        left, right = rows[is_known & goes_left], rows[is_known & ~goes_left]
        if not len(left) or not len(right):  # known against missing
            return Split(index, Shape.THRESHOLD, math.inf, NO_VALUES, GAPS_RIGHT), not len(left)
        fill = math.nan
        if column.gaps:
            fill = GAPS_LEFT if self.theirs.missing_go_to_left[their_id] else GAPS_RIGHT
        last, first = left[column.values[left].argmax()], right[column.values[right].argmin()]
        threshold = self._threshold(node, their_id, column, last, first)
        return Split(index, Shape.THRESHOLD, threshold, NO_VALUES, fill), False

    def _by_category(self, index: int, column: Column, their_id: int) -> tuple[Split, bool]:
        """Put on the left the category that an indicator marks or, of only two, the first."""
        marked_row = self.inputs[:, self.theirs.feature[their_id]].argmax()
        marked = int(column.values[marked_row])  # scikit-learn has it on the right
        named = 0 if len(column.categories) == 2 else marked
        return Split(index, Shape.SUBSET, math.nan, np.array([named]), math.nan), named == marked

    def _threshold(self, node: int, their_id: int, column: Column, last: int, first: int) -> float:
        """Return the threshold in the column's units, between the rows `last` and `first`."""
        index, theirs = int(self.theirs.feature[their_id]), float(self.thresholds[their_id])
        low, high = column.values[[last, first]].tolist()
        ends = self.inputs[[last, first], index].astype(np.float64)
        is_drawn = self.model.splitter == "random"
        if not is_drawn and abs(ends.mean() - theirs) > TOLERANCE * np.abs(ends).max():
            raise _other_rows(their_id)  # it would have cut midway between these two
        if column.quantity is Quantity.RANK:  # also places the categories that are not at this node
            return float(column.values[self.inputs[:, index] <= np.float64(theirs)].max()) + 0.5
        if self.columns[self.column_of[index]].input_for:
            self.nonlinear_cuts[self.column_of[index]].append(NonlinearCut(node, low, high, theirs))
        elif is_drawn:
            return min(float(np.interp(theirs, ends, [low, high])), math.nextafter(high, low))
        return midpoint(low, high)

    def _write(self, node: int, split: Split) -> None:
        record = self.nodes[node]
        record["column"], record["shape"] = split.column, split.shape
        record["threshold"], record["fill"] = split.threshold, split.fill
        record["first_value"], record["n_values"] = len(self.categories), len(split.values)
        self.categories += split.values.tolist()

    def _tree(self, their_ids: list[int]) -> Tree:
        ends, parents = list(range(1, len(self.nodes) + 1)), self.nodes["parent"].tolist()
        for node in range(len(ends) - 1, 0, -1):
            ends[parents[node]] = max(ends[parents[node]], ends[node])
        self.nodes["end"] = ends
        arrays = NodeArrays(self.nodes, self.counts, np.array(self.categories, np.int64))
        tree = Tree(self.training.schema, arrays)
        if not tree.schema.classes:
            return tree
        # Between two classes of equal weight, scikit-learn's rounding decides.
        return replace(tree, answers=self.values[their_ids].argmax(axis=1).astype(np.float64))


def _other_rows(their_id: int) -> DataError:
    return DataError(Message("importing.other_rows", node=str(their_id)))
