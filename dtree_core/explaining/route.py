"""One row's way down a tree, with the reason for each turn."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.caching import cached_property
from dtree_core.data.table import Column, Quantity, Role, Table
from dtree_core.explaining import labels
from dtree_core.explaining.weights import worded_for
from dtree_core.locale import Message, numbers
from dtree_core.tree import Node, Shape, Tree, arrivals
from dtree_core.tree.prediction import outputs
from dtree_core.tree.walking import Arrivals

MOST_BRANCHES_NAMED = 6


@dataclass(frozen=True)
class InputRow:
    """A value for each feature. NaN is a blank, and a code past the last category is a new one."""

    values: tuple[float, ...]
    texts: tuple[str, ...]
    index: int | None = None  # its index in the table, if it is one of the table's rows

    @classmethod
    def of_table(cls, table: Table, index: int) -> "InputRow":
        return replace(cls.of_columns(table.features, index), index=index)

    @classmethod
    def of_columns(cls, columns: Iterable[Column], index: int) -> "InputRow":
        features = [column for column in columns if column.role is Role.FEATURE]
        values = tuple(float(column.values[index]) for column in features)
        return cls(values, tuple(map(Column.cell_text, features, values)))

    def but(self, column: int, value: float, text: str) -> "InputRow":
        before, after = slice(column), slice(column + 1, None)
        return InputRow(
            (*self.values[before], value, *self.values[after]),
            (*self.texts[before], text, *self.texts[after]),
        )

    @property
    def x(self) -> Floats:
        """Indexed [feature, row], as `predict` takes it."""
        return np.array(self.values)[:, np.newaxis]


@dataclass(frozen=True, eq=False)
class Route:
    """The nodes that one row passes through, worked back from the leaves that it reaches."""

    tree: Tree
    row: InputRow

    @cached_property
    def shares(self) -> dict[int, float]:
        """How much of the row passes through each node that it reaches, in pre-order."""
        passing = np.zeros(len(self.tree.parents))
        passing[self._arrivals.node] = self._arrivals.share
        for node in self.tree.ids[:0:-1].tolist():
            passing[self.tree.parents[node]] += passing[node]
        return {int(node): float(passing[node]) for node in np.flatnonzero(passing)}

    @property
    def leaves(self) -> list[int]:
        """Where the row ends, the largest share first."""
        return list(self._arrivals.node[np.argsort(-self._arrivals.share, kind="stable")].tolist())

    @cached_property
    def output(self) -> Floats:
        """The class shares, or [the predicted number]."""
        return np.asarray(outputs(self.tree, self.row.x)[0])

    @property
    def prediction(self) -> float:
        return float(self.tree.decide(self.output[np.newaxis])[0])

    def taken(self, node: Node) -> list[Node]:
        return [child for child in node.children if child.id in self.shares]

    def reason(self, node: Node, decimals: int = numbers.DECIMALS) -> Message:
        """What happens to the row at one of the nodes that it reaches."""
        split, feature = node.split, node.feature
        if split is None or feature is None:
            return _at_leaf(node, decimals)
        taken, text = self.taken(node), self.row.texts[split.column]
        doubt = self._why_unknown(node)
        if doubt is None:
            branch = self._branch_taken(node)
            return Message("route.follows", column=feature.name, value=text, branch=branch)
        if len(taken) == 1 and not math.isnan(split.fill):
            fill, branch = feature.cell_text(split.fill), labels.edge_label(taken[0])
            return Message("route.filled", doubt=doubt, fill=fill, branch=branch)
        parts = []
        for child in taken[:MOST_BRANCHES_NAMED]:
            share = numbers.percent(child.weight / node.weight)
            parts.append(Message("route.part", branch=labels.edge_label(child), share=share))
        if others := len(taken) - len(parts):
            parts.append(Message("route.other_branches", n=others))
        return worded_for(self.tree.schema, "route.divides", doubt=doubt, parts=tuple(parts))

    def summary(self, table: Table, decimals: int = numbers.DECIMALS) -> list[Message]:
        """The prediction, how it came about and, for a row of the table, the true answer."""
        answer = labels.answer_label(table, self.prediction, decimals)
        said = [Message("route.predicts", target=table.target.name, answer=answer)]
        if len(self.leaves) > 1:
            nodes = (self.tree[node] for node in self.shares)
            fork = next(node for node in nodes if len(self.taken(node)) > 1)
            doubt = self._why_unknown(fork)
            assert doubt is not None, "only an unknown value divides a row"
            said.append(Message("route.mixes", doubt=doubt, n=len(self.leaves)))
        else:
            leaf = self.tree[self.leaves[0]]
            key = "route.one_leaf" if leaf.depth else "route.no_question"
            said.append(Message(key, n=leaf.depth, rows=leaf.rows))
        if self._is_tie:
            said.append(Message("route.tie"))
        if self.row.index is not None:
            said.append(self._true_answer(table, self.row.index, decimals))
        return said

    @cached_property
    def _arrivals(self) -> Arrivals:
        return arrivals(self.tree, self.row.x, np.arange(1)).by_node()

    @property
    def _is_tie(self) -> bool:
        """Whether classes tied for the largest share, so that their order decided."""
        last = len(self.output) - 1 - self.tree.decide(self.output[np.newaxis, ::-1])[0]
        return bool(self.tree.schema.classes) and last != self.prediction

    def _why_unknown(self, node: Node) -> Message | None:
        """Say why the row's value selects no branch; None if it selects one."""
        split, feature = node.split, node.feature
        assert split is not None and feature is not None
        value, text = self.row.values[split.column], self.row.texts[split.column]
        if math.isnan(value):
            return Message("route.blank", column=feature.name)
        if split.shape is Shape.THRESHOLD:
            return None
        is_listed = value < len(feature.categories)
        if not (is_listed and self.tree.schema.seen[split.column, int(value)]):
            key = "route.unseen" if text else "route.unseen_unnamed"
            return Message(key, column=feature.name, value=text)
        if split.shape is Shape.MULTIWAY and value not in split.values:
            return Message("route.no_branch", column=feature.name, value=text)
        return None

    def _branch_taken(self, node: Node) -> str:
        """The branch taken. A threshold gets all its digits if rounding would hide the reason."""
        split, feature, child = node.split, node.feature, self.taken(node)[0]
        assert split is not None and feature is not None
        if split.shape is Shape.THRESHOLD and feature.quantity is Quantity.NUMBER:
            relation, shown = labels.condition(feature, split, child.branch)
            if (self.row.values[split.column] > float(shown)) != bool(child.branch):
                return f"{relation} {numbers.exact(split.threshold)}"
        return labels.edge_label(child)

    def _true_answer(self, table: Table, index: int, decimals: int) -> Message:
        actual, number = float(table.target.values[index]), str(table.row_numbers[index])
        key = "route.actual"
        if table.classes:
            key = "route.right" if actual == self.prediction else "route.wrong"
        return Message(key, row=number, actual=labels.answer_label(table, actual, decimals))


def _at_leaf(leaf: Node, decimals: int) -> Message:
    table, answer = leaf.tree.schema, labels.prediction_label(leaf, decimals)
    if leaf.weight == 0:
        return Message("route.empty_leaf", answer=answer)
    if not table.classes:
        return worded_for(table, "route.leaf_mean", answer=answer, n=leaf.rows)
    share = labels.score_label(table, max(leaf.counts) / leaf.weight)
    return worded_for(table, "route.leaf", answer=answer, n=leaf.rows, share=share)
