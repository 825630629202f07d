"""What share of some rows each node holds, and how the target turns out in them.

Every row counts once here, whatever its class's weight in training.
"""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.tree import TIE, Node, Tree, arrivals
from dtree_core.tree.prediction import rows_at


@dataclass(frozen=True, eq=False)
class Rates:
    """Both arrays are indexed by node id. A row with a gap counts in each branch by its share."""

    shares: Floats  # of all the rows
    outcomes: Floats  # [node, class]: each class's share of the node's rows; or [node, 0]: the mean

    def has_minority_answer(self, tree: Tree) -> bool:
        """Whether some leaf answers a class that is not its commonest, as under class weights."""
        leaves = np.flatnonzero(tree.is_leaf)
        answered = self.outcomes[leaves, tree.predictions[leaves].astype(np.int64)]
        return bool((answered < self.outcomes[leaves].max(axis=1) - TIE).any())


def rates_of(tree: Tree, table: Table, rows: Ints) -> Rates:
    reached = arrivals(tree, table.matrix, rows)
    targets = table.target.values[reached.row]

    def sum_under_each_node(amounts: Floats) -> Floats:
        return tree.sum_leaves(np.bincount(reached.node, amounts, len(tree.parents)).astype(float))

    amounts = [targets == k for k in range(len(table.classes))] or [targets]
    totals = np.stack([sum_under_each_node(reached.share * each) for each in amounts], axis=1)
    counts = sum_under_each_node(reached.share)
    return Rates(counts / len(rows), totals / np.where(counts > 0, counts, 1)[:, np.newaxis])


def targets_at(node: Node, table: Table, rows: Ints) -> Floats:
    """Return the targets of those `rows` that answer every question on the way to `node`."""
    reached, shares = rows_at(node, table, rows)
    return table.target.values[reached[shares >= 1 - TIE]]
