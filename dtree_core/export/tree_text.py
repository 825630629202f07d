"""A tree as indented text, a branch to a line, as the textbooks print it."""

from collections.abc import Sequence

from dtree_core.drawing.node_card import SEPARATOR, node_card
from dtree_core.explaining.labels import edge_condition, prediction_label, score_label
from dtree_core.explaining.rules import rules_of
from dtree_core.fitted import Part
from dtree_core.growing.training import Training
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, Message, numbers
from dtree_core.locale.monospace import INDENT, printable
from dtree_core.tree import Node, Tree

# A deeper line states its depth, or a chain of 5,000 splits would be 50 MB of spaces.
DEEPEST_INDENT = 40


def tree_text(
    tree: Tree,
    language: Language,
    *,
    details: bool = False,
    decimals: int = numbers.DECIMALS,
    ids: Sequence[int] | None = None,
) -> str:
    """Write a branch to a line. `details` adds the root, and ids, impurities and class counts.

    `ids` gives each node another id to go by.
    """
    lines = []
    for node in tree:
        if node.parent is None and not (details or node.is_leaf):
            continue
        line = edge_condition(node) or Message("export.all_rows").text(language)
        if node.is_leaf:
            line += f": {prediction_label(node, decimals)} ({_size(node).text(language)})"
        if details:
            facts = (
                fact.text(language)
                for fact in _facts(node, ids[node.id] if ids else node.id, decimals)
            )
            line += f"  [{SEPARATOR.join(facts)}]"
        level = node.depth if details else max(0, node.depth - 1)
        depth = f"[{node.depth}] " if level > DEEPEST_INDENT else ""
        lines.append(INDENT * min(level, DEEPEST_INDENT) + depth + printable(line))
    return "\n".join(lines)


def scores_text(lesson: Lesson, language: Language, decimals: int = numbers.DECIMALS) -> str:
    """The tree's accuracy, or RMSE, on the training rows and on the held-out ones."""
    lines = []
    table = lesson.table
    for part, score in lesson.scores(lesson.tree).items():
        key = f"export.{part}_{table.task}"
        if part is Part.HELD_OUT and lesson.method.uses_held_out:
            key = f"export.validation_{table.task}"
        value, n = score_label(table, score, decimals), len(lesson.scored_rows[part])
        lines.append(Message(key, value=value, n=n).text(language))
    return "\n".join(lines)


def _size(leaf: Node) -> Message:
    """Give a leaf's weight, and how much of that it gets wrong. A boosted one gives its rows."""
    if leaf.tree.schema.is_boosted:
        return Message("labels.rows", n=leaf.rows)
    counts = zip(leaf.tree.schema.classes, leaf.counts, strict=False)
    if wrong := sum(n for name, n in counts if name != leaf.prediction):
        return Message("export.impure_leaf", n=leaf.weight, wrong=wrong)
    return Message("labels.verbatim", text=leaf.weight)


def _facts(node: Node, node_id: int, decimals: int) -> list[Message]:
    facts = [Message("export.node_id", id=str(node_id))]
    card = node_card(node, decimals)
    if node.weight > 0:
        facts.append(card.impurity)
    counts = card.counts.items()
    return facts + [Message("export.class_count", name=name, n=count) for name, count in counts]


def rules_text(
    tree: Tree, training: Training, language: Language, decimals: int = numbers.DECIMALS
) -> str:
    lines = (printable(rule.text(language, decimals)) for rule in rules_of(tree, training))
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
