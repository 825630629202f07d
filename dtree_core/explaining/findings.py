"""What a tree says, in two or three plain sentences.

The groups are chosen by the training rows, and every figure comes from the held-out ones.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.evaluation.rates import rates_of, targets_at
from dtree_core.explaining.rules import condition_texts, conditions_at
from dtree_core.lesson import Lesson
from dtree_core.locale import Message, numbers
from dtree_core.tree import Node, Schema

DEEPEST = 3  # a group with more conditions is no plain finding
MOST_WORDS = 6
LEAST_SHARE = 0.05  # of the training rows, in a group below the first question
FEWEST_ROWS = 5  # held out, to give a figure for
LONG_CONDITION = 20  # characters: a longer one is not repeated for the other branch
MOST_BRANCHES = 12  # of the first question, the largest: a column of names has thousands
MOST_GROUPS = 2  # after the first sentence


@dataclass(frozen=True, eq=False)
class Group:
    """The rows at a node. An outcome is a class's index or, for regression, 0."""

    node: Node
    in_training: Floats  # by outcome: the class's share of the training rows, or their mean
    held_out: Floats  # the targets of the held-out rows

    @property
    def where(self) -> tuple[str, ...]:
        """Its conditions. One that is a sentence, as a form's question is, stands in quotes."""
        texts = condition_texts(self.node.tree, conditions_at(self.node))
        return tuple(map(_set_off, texts))

    def tested(self, outcome: int) -> float:
        """Return the class's share of the held-out rows, or their mean."""
        has_classes = bool(self.node.tree.schema.classes)
        return float((self.held_out == outcome if has_classes else self.held_out).mean())

    def figure(self, outcome: int) -> str:
        write = numbers.whole_percent if self.node.tree.schema.classes else numbers.rounded
        return write(self.tested(outcome))


def findings(lesson: Lesson) -> list[Message]:
    """Return what the first question does, and then the groups that stand out most."""
    tree, schema = lesson.tree, lesson.tree.schema
    if tree.root.is_leaf:
        key = "answer.no_pattern" if lesson.method.chooses_alpha else "answer.no_question"
        return [Message(key)]
    if len(tested := _groups(lesson)) < 2:
        return []
    root, *groups = tested
    branches = [group for group in groups if group.node.depth == 1]
    deeper = [group for group in groups if group.node.depth > 1]
    if len(schema.classes) == 2:
        outcome = int(root.in_training.argmin())
    else:  # the class that the first question parts most
        outcome = int(np.ptp([group.in_training for group in branches or groups], axis=0).argmax())

    def level(group: Group) -> float:
        return float(group.in_training[outcome])

    if len(branches) < 2:  # the others have too few held-out rows
        extremes = dict.fromkeys([max(groups, key=level), min(groups, key=level)])
        return [_alone(group, outcome) for group in extremes]
    high, low = max(branches, key=level), min(branches, key=level)
    is_rest = len(high.held_out) + len(low.held_out) == len(root.held_out)
    is_long = len(low.where[0]) > LONG_CONDITION
    first = Message(
        f"answer.rest_{schema.task}" if is_rest and is_long else f"answer.first_{schema.task}",
        outcome=_name(schema, outcome),
        high=high.figure(outcome),
        where_high=high.where,
        low=low.figure(outcome),
        where_low=low.where,
    )
    if len(schema.classes) > 2:
        return [first, *_purest_for_other_classes(deeper, outcome)]
    if not deeper:
        return [first]
    return [first, *_beyond(max(deeper, key=level), high, min(deeper, key=level), low, outcome)]


def _groups(lesson: Lesson) -> list[Group]:
    """Return the root and the large nodes near it, if they have enough held-out rows."""
    tree, table = lesson.tree, lesson.table
    rates = rates_of(tree, table, lesson.training.rows)
    is_near = (tree.depths <= DEEPEST) & (rates.shares >= LEAST_SHARE)
    branches = sorted(tree.root.children, key=lambda node: -rates.shares[node.id])[:MOST_BRANCHES]
    nodes = [tree[node] for node in sorted({*np.flatnonzero(is_near), *(n.id for n in branches)})]
    groups = [
        Group(node, rates.outcomes[node.id], targets_at(node, table, lesson.held_out))
        for node in nodes
    ]
    return [group for group in groups if len(group.held_out) >= FEWEST_ROWS]


def _beyond(
    highest: Group, high: Group, lowest: Group, low: Group, outcome: int
) -> Iterator[Message]:
    """Describe the groups that go further than `high` and `low`, held-out rows included."""
    for key, sign, group, branch in (
        ("answer.rises", 1, highest, high),
        ("answer.falls", -1, lowest, low),
    ):
        in_training = group.in_training[outcome] - branch.in_training[outcome]
        in_held_out = group.tested(outcome) - branch.tested(outcome)
        is_further = sign * in_training > 0 and sign * in_held_out > 0
        if is_further and (figure := group.figure(outcome)) != branch.figure(outcome):
            yield Message(key, where=group.where, figure=figure, n=len(group.held_out))


def _purest_for_other_classes(groups: list[Group], outcome: int) -> list[Message]:
    purest: dict[int, Group] = {}
    for group in sorted(groups, key=lambda group: -group.in_training.max()):
        purest.setdefault(int(group.in_training.argmax()), group)
    purest.pop(outcome, None)
    return [_alone(group, index) for index, group in purest.items()][:MOST_GROUPS]


def _alone(group: Group, outcome: int) -> Message:
    schema = group.node.tree.schema
    return Message(
        f"answer.group_{schema.task}",
        outcome=_name(schema, outcome),
        figure=group.figure(outcome),
        n=len(group.held_out),
        where=group.where,
    )


def _name(schema: Schema, outcome: int) -> str:
    name = schema.target.name
    return _set_off(f"{name} = {schema.classes[outcome]}" if schema.classes else name)


def _set_off(text: str) -> str:
    return f"“{text}”" if len(text.split()) > MOST_WORDS else text
