"""How much of a large lesson a file holds. The page says which of these it has reached."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Mask
from dtree_core.drawing.folding import unfolded
from dtree_core.tree import Tree
from dtree_core.views.canvas.payload import MOST_LEVELS


@dataclass(frozen=True)
class Limits:
    nodes: int = 300  # that are grown step by step: as many as a picture draws
    columns: int = 30  # in a node's table of candidates
    rivals: int = 300  # candidates that lost, and yet have their working
    prunings: int = 100  # trees of the α path, or a pruner's decisions
    boosted_trees: int = 24


# A notebook shows a tree unasked, as soon as it is fitted, so that must not take long.
IN_NOTEBOOK = Limits(nodes=63, rivals=120, prunings=25)


def largest_nodes(tree: Tree, most: int) -> Mask:
    """Mark the top of the tree: about `most` nodes, those with the most rows."""
    is_kept = np.zeros(len(tree.parents), np.bool_)
    is_kept[unfolded(tree, most, levels=MOST_LEVELS)] = True
    return is_kept


class Allowance:
    """How many more losing candidates may have their working written into the page."""

    def __init__(self, limits: Limits) -> None:
        self.left, self.has_refused = limits.rivals, False

    def take(self, n: int, most_share: float = 1.0) -> bool:
        """Use up `n` and return True, unless that is more than `most_share` of what is left."""
        fits = n <= most_share * self.left
        if fits:
            self.left -= n
        else:
            self.has_refused = True
        return fits
