"""How much of a large lesson a file holds. The page says which of these it has reached."""

import numpy as np

from dtree_core.arrays import Mask
from dtree_core.data.table import Table
from dtree_core.defaults import REAL_DATA_ROWS
from dtree_core.drawing.folding import unfolded
from dtree_core.tree import Tree
from dtree_core.views.canvas.payload import MOST_LEVELS

MOST_NODES = 300  # that are grown step by step: as many as a picture draws
MOST_COLUMNS = 30  # in a node's table of candidates
MOST_RIVALS = 300  # candidates that lost, and yet have their working
MOST_CELLS_REGROUPED = 400  # a table of up to so many has its rows listed under every rival
MOST_PRUNINGS = 100  # trees of the α path, or a pruner's decisions
MOST_BOOSTED_TREES = 24


def is_textbook(table: Table) -> bool:
    """Whether the table is small enough to be an exercise, whose every row is worth listing."""
    return table.n_lines < REAL_DATA_ROWS


def largest_nodes(tree: Tree, most: int) -> Mask:
    """Mark the top of the tree: about `most` nodes, those with the most rows."""
    is_kept = np.zeros(len(tree.parents), np.bool_)
    is_kept[unfolded(tree, most, levels=MOST_LEVELS)] = True
    return is_kept


class Allowance:
    """Counts the rivals that have had their working written."""

    def __init__(self) -> None:
        self.left, self.has_run_out = MOST_RIVALS, False

    def take(self, n: int) -> bool:
        """Return whether there is room for `n` more, and if so count them."""
        self.has_run_out = self.has_run_out or n > self.left
        self.left -= n
        return not (self.has_run_out and n)
