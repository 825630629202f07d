"""The growth of a tree as steps to click through, depth first as in the books."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.growing.records import Stop
from dtree_core.tree import Node, Tree


class Phase(Enum):
    SCORE = "score"
    SPLIT = "split"
    LEAF = "leaf"


@dataclass(frozen=True, eq=False)
class Steps:
    """A node that splits takes two steps, a leaf one, and an empty branch none."""

    tree: Tree
    nodes: Ints  # by step
    decided: Ints  # by node: the step at which it splits or becomes a leaf

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, step: int) -> tuple[Node, Phase]:
        node = self.tree[self.nodes[step]]
        if node.is_leaf:
            return node, Phase.LEAF
        return node, Phase.SPLIT if step == self.decided[node.id] else Phase.SCORE


def textbook_steps(node: Node, phase: Phase) -> tuple[int, ...]:
    """Which of the six steps in `growing/loop.py` this is."""
    if phase is not Phase.LEAF:
        return (3,) if phase is Phase.SCORE else (5, 6)
    if node.stop is Stop.PURE:
        return (1,)
    return (4,) if node.stop in (Stop.MIN_SCORE, Stop.MIN_IMPURITY_DECREASE, Stop.NO_GAIN) else (2,)


def steps_of(tree: Tree) -> Steps:
    taken = 2 * tree.is_split + tree.is_leaf
    decided = np.cumsum(taken) - 1
    empty = np.flatnonzero(taken == 0)
    decided[empty] = decided[tree.parents[empty]]
    return Steps(tree, np.repeat(np.arange(len(taken)), taken), decided)
