"""The few words that stand on a node or a branch, the same on screen and in every export."""

import math

import numpy as np

from dtree_core.data.lines import Line
from dtree_core.data.table import ColumnSchema, Quantity, Table
from dtree_core.locale import Message, numbers
from dtree_core.tree import Node, Schema, Shape, Split, Tree
from dtree_core.tree.split import branch_of

SHORT_NAME = 10  # characters, of a target that is named on every leaf
MOST_CONDITIONS = 4  # in the name of a node's path
MOST_RANKS = 5  # of ranked categories, that a condition lists; with more, it reads "≤ M"
GAP = "?"


def condition(feature: ColumnSchema, split: Split, branch: int) -> tuple[str, str]:
    """A branch's relation and value: ("=", "Sunny"), ("≤", "2.45") or ("∉", "{low, med}").

    If the column's gaps all take this branch, the value ends in ", ?".
    """
    takes_gaps = math.isinf(split.fill) and branch_of(split, math.nan, 0.0) == branch
    if is_known_against_missing(split):
        return "=" if takes_gaps else "≠", GAP
    relation, value = _known_condition(feature, split, branch)
    return relation, f"{value}, {GAP}" if takes_gaps and feature.marks_gaps else value


def is_known_against_missing(split: Split) -> bool:
    """Whether one branch has every value, and the other only the gaps."""
    return math.isinf(split.threshold) if split.shape is Shape.THRESHOLD else not len(split.values)


def by_categories(feature: ColumnSchema, split: Split) -> Split:
    """Return a threshold on ranked categories as the set of those up to it, and any other as is."""
    if feature.quantity is not Quantity.RANK or is_known_against_missing(split):
        return split
    return split._replace(shape=Shape.SUBSET, values=np.arange(int(split.threshold) + 1))


def _known_condition(feature: ColumnSchema, split: Split, branch: int) -> tuple[str, str]:
    if feature.quantity is Quantity.RANK:
        n_left, n = int(split.threshold) + 1, len(feature.categories)
        if n_left <= min(MOST_RANKS, n / 2 + 1):
            split = by_categories(feature, split)
        elif n - n_left <= MOST_RANKS:  # name the few on the right instead
            split = split._replace(shape=Shape.SUBSET, values=np.arange(n_left, n))
            branch = 1 - branch
    if split.shape is Shape.THRESHOLD:
        return feature.relations[branch], feature.threshold_text(split.threshold)
    if split.shape is Shape.MULTIWAY:
        return "=", feature.categories[split.values[branch]]
    if len(split.values) > 1:
        names = ", ".join(feature.categories[value] for value in split.values)
        return "∉" if branch else "∈", "{" + names + "}"
    if len(feature.categories) == 2:  # "not this one" is better said by naming the other
        return "=", feature.categories[(split.values[0] + branch) % 2]
    return "≠" if branch else "=", feature.categories[split.values[0]]


def has_branch_per_value(feature: ColumnSchema, split: Split) -> bool:
    """Whether each branch stands for one category, so that its name is all the label it needs."""
    is_one_of_two = len(feature.categories) == 2 and len(split.values) == 1
    return split.shape is Shape.MULTIWAY or is_one_of_two


def branch_text(feature: ColumnSchema, split: Split, branch: int) -> str:
    """What an edge says: "Sunny", "≤ 2.45", "≠ 青年"."""
    relation, value = condition(feature, split, branch)
    return value if has_branch_per_value(feature, split) else f"{relation} {value}"


def condition_text(feature: ColumnSchema, split: Split, branch: int) -> str:
    """A branch on its own: "Outlook = Sunny"."""
    return " ".join((feature.name, *condition(feature, split, branch)))


def edge_label(node: Node) -> str:
    """`branch_text` of the edge into this node; empty for the root."""
    parent = node.parent
    if parent is None or parent.feature is None or parent.split is None:
        return ""
    return branch_text(parent.feature, parent.split, node.branch)


def edge_condition(node: Node) -> str:
    """`condition_text` of the edge into this node; empty for the root."""
    parent = node.parent
    if parent is None or parent.feature is None or parent.split is None:
        return ""
    return condition_text(parent.feature, parent.split, node.branch)


def answer_label(table: Table | Schema, answer: float, decimals: int = numbers.DECIMALS) -> str:
    """A class's name, from its index; or a predicted number."""
    return table.classes[int(answer)] if table.classes else numbers.measure(answer, decimals)


def counted_answers(table: Table, line: Line) -> str:
    """What a line of a table of counts says of the target: "C1 × 5, C2 × 40"."""
    text = table.target.cell_text
    return ", ".join(f"{text(value)} × {numbers.count(n)}" for value, n in line.counts.items())


def prediction_label(node: Node, decimals: int = numbers.DECIMALS) -> str:
    return answer_label(node.tree.schema, float(node.tree.predictions[node.id]), decimals)


def class_mention(table: Table | Schema, index: int) -> str:
    """Name a class after a percentage. "74% 1" would be unreadable, so it is "74% Survived = 1"."""
    name, target = table.classes[index], table.target.name
    if name[:1].isalpha():
        return name
    is_short_word = target[0].isalpha() and len(target) <= SHORT_NAME
    return f"{target} = {name}" if is_short_word and name[-1].isdigit() else f"“{name}”"


def score_label(table: Table | Schema, score: float, decimals: int = numbers.DECIMALS) -> str:
    """An accuracy or an error rate as a percentage; for regression, a plain number."""
    return numbers.percent(score) if table.classes else numbers.measure(score, decimals)


def wrong_count(accuracy: float, n_rows: int) -> int:
    """Return how many of `n_rows` rows are predicted wrongly, at this accuracy."""
    return round(n_rows * (1 - accuracy))


def leaf_count(tree: Tree) -> int:
    """Count the leaves as users are told them: with empty ones, as Zhou and Weka do, unlike C_α."""
    return tree.n_leaves + tree.n_empty


def leaves_label(tree: Tree) -> Message:
    """`leaf_count` with its noun: "5 leaves", or "9 leaves (1 empty)"."""
    if tree.n_empty:
        return Message("labels.leaves_with_empty", n=leaf_count(tree), empty=tree.n_empty)
    return Message("labels.leaves", n=tree.n_leaves)


def node_name(node: Node) -> Message:
    """How a heading or a table refers to a node: "the root", or the branch that leads to it."""
    if node.parent is None:
        return Message("labels.root")
    return Message("labels.verbatim", text=edge_condition(node))


def node_mention(node: Node) -> Message:
    """`node_name` inside a sentence. Chinese has no spaces to end a name, so it quotes it."""
    if node.parent is None:
        return node_name(node)
    return Message("labels.quoted", text=edge_condition(node))


def path_name(node: Node) -> Message:
    """Name a node by the last few branches to it: "Outlook = Sunny › Humidity = High"."""
    if node.parent is None:
        return Message("sentences.root")
    conditions = [edge_condition(above) for above in node.lineage[1:][-MOST_CONDITIONS:]]
    if node.depth > len(conditions):
        conditions.insert(0, "…")
    return Message("labels.verbatim", text=" › ".join(conditions))


def split_name(node: Node) -> Message:
    """Name a split by its column and where it is: "Humidity, at Outlook = Sunny"."""
    question = node.feature.name if node.feature else ""
    return Message("prune.link_name", question=question, node=node_name(node))
