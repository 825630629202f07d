"""A tree as if-then rules, one to a leaf. Conditions on one column are merged."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from dtree_core.data.table import ColumnSchema, Quantity
from dtree_core.explaining.labels import GAP, MOST_RANKS, prediction_label
from dtree_core.growing.training import Training
from dtree_core.locale import Language, Message, numbers
from dtree_core.tree import Node, Shape, Tree, batches, losses
from dtree_core.tree.split import branch_of
from dtree_core.turns import give_way


@dataclass(frozen=True)
class Interval:
    """low < value ≤ high"""

    low: float = -math.inf
    high: float = math.inf
    takes_gaps: bool = False  # or the value is missing

    @property
    def is_empty(self) -> bool:
        return self.low >= self.high

    def text(self, feature: ColumnSchema) -> str:
        if feature.quantity is Quantity.RANK:
            ranks = range(len(feature.categories))
            codes = frozenset(k for k in ranks if self.low < k <= self.high)
            if 0 < min(len(codes), len(ranks) - len(codes)) <= MOST_RANKS:
                return Among(codes).text(feature)
        name, shown, (left, right) = feature.name, feature.threshold_text, feature.relations
        if self.high == math.inf:
            return (
                f"{name} ≠ {GAP}" if self.low == -math.inf else f"{name} {right} {shown(self.low)}"
            )
        below = f"{name} {left} {shown(self.high)}"
        from_low = "≤" if feature.is_strict else "<"
        return below if self.low == -math.inf else f"{shown(self.low)} {from_low} {below}"


@dataclass(frozen=True)
class Among:
    """The value is one of these categories."""

    codes: frozenset[int]
    takes_gaps: bool = False  # or it is missing

    @property
    def is_empty(self) -> bool:
        return not self.codes

    def text(self, feature: ColumnSchema) -> str:
        """Name the categories that are in, or those that are out if they are fewer."""
        others = frozenset(range(len(feature.categories))) - self.codes
        is_negated = 0 < len(others) < len(self.codes)
        names = [feature.categories[k] for k in sorted(others if is_negated else self.codes)]
        if len(names) == 1:
            return f"{feature.name} {'≠' if is_negated else '='} {names[0]}"
        return f"{feature.name} {'∉' if is_negated else '∈'} {{{', '.join(names)}}}"


Conditions: TypeAlias = dict[int, Interval | Among]  # by feature, in the order first asked


@dataclass(frozen=True)
class Rule:
    leaf: Node
    conditions: Conditions
    support: float  # the training rows that reach the leaf, a divided one by its share
    error: float  # how many of them it gets wrong; for regression, their RMSE

    def text(self, language: Language, decimals: int = numbers.DECIMALS) -> str:
        schema = self.leaf.tree.schema
        if not self.support:
            record = Message("rules.no_rows")
        elif schema.classes:
            record = Message("rules.wrong", n=self.support, wrong=self.error)
        else:
            rmse = numbers.measure(self.error, decimals)
            record = Message("rules.rmse", n=self.support, rmse=rmse)
        key = "rules.rule" if self.conditions else "rules.always"
        when = premise(self.leaf.tree, self.conditions, language)
        answer = prediction_label(self.leaf, decimals)
        rule = Message(key, premise=when, target=schema.target.name, answer=answer, record=record)
        return rule.text(language)


def rules_of(tree: Tree, training: Training) -> list[Rule]:
    """Return each leaf's rule, from left to right. An empty branch has one too, for new rows."""
    table, size = training.table, len(tree.parents)
    targets, support, error = table.target.values[training.rows], np.zeros(size), np.zeros(size)
    for _, reached in batches(tree, table.matrix[:, training.rows]):
        loss = losses(table.task, tree.predictions[reached.node], targets[reached.row])
        support += np.bincount(reached.node, reached.share, size)
        error += np.bincount(reached.node, reached.share * loss, size)
    if not table.classes:
        error = np.sqrt(error / np.where(support > 0, support, 1))

    rules = []
    pending: list[tuple[Node, Conditions]] = [(tree.root, {})]
    while pending:
        give_way()
        node, conditions = pending.pop()
        if node.is_leaf:
            rules.append(Rule(node, conditions, float(support[node.id]), float(error[node.id])))
        pending += [(child, _narrowed(conditions, child)) for child in reversed(node.children)]
    return rules


def describe_rule(node: Node, is_leaf: bool, language: Language, decimals: int) -> Message | None:
    """Give the conditions leading to a node, and its answer if it `is_leaf`. The root has none."""
    when = premise(node.tree, conditions_at(node), language)
    if not when:
        return None
    if not is_leaf:
        return Message("rules.leads_here", premise=when)
    target, answer = node.tree.schema.target.name, prediction_label(node, decimals)
    return Message("rules.leads_to_answer", premise=when, target=target, answer=answer)


def conditions_at(node: Node) -> Conditions:
    conditions: Conditions = {}
    for child in node.lineage[1:]:
        conditions = _narrowed(conditions, child)
    return conditions


def condition_texts(tree: Tree, conditions: Conditions) -> Iterable[str]:
    for index, each in conditions.items():
        feature = tree.schema.features[index]
        if not each.takes_gaps:
            yield each.text(feature)
        else:
            yield f"{feature.name} = {GAP}" if each.is_empty else f"({each.text(feature)}, {GAP})"


def premise(tree: Tree, conditions: Conditions, language: Language) -> str:
    return f" {Message('rules.and').text(language)} ".join(condition_texts(tree, conditions))


def _narrowed(conditions: Conditions, child: Node) -> Conditions:
    """The conditions of a node, with those of the branch into its `child` merged in."""
    parent, branch = child.parent, child.branch
    assert parent is not None and parent.feature is not None and parent.split is not None
    split = parent.split
    before = conditions.get(split.column)
    has_gaps = parent.feature.marks_gaps if before is None else before.takes_gaps
    takes_gaps = has_gaps and branch_of(split, math.nan, 0.0) == branch
    if split.shape is Shape.THRESHOLD:
        bounds = before if isinstance(before, Interval) else Interval()
        if branch == 0:
            bounds = replace(bounds, high=min(bounds.high, split.threshold))
        else:
            bounds = replace(bounds, low=max(bounds.low, split.threshold))
        return conditions | {split.column: replace(bounds, takes_gaps=takes_gaps)}
    everything = range(len(parent.feature.categories))
    codes = before.codes if isinstance(before, Among) else frozenset(everything)
    if split.shape is Shape.MULTIWAY:
        codes &= {int(split.values[branch])}
    else:
        named = frozenset(split.values.tolist())
        codes = codes & named if branch == 0 else codes - named
    return conditions | {split.column: Among(codes, takes_gaps)}
