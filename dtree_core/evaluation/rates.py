"""What share of some rows each node holds, and how the target turns out in them.

Every row counts once here, whatever its class's weight in training.
"""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.tree import TIE, Node, Tree, batches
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
    n_nodes = len(tree.parents)
    at_leaves = np.zeros((1 + (len(table.classes) or 1), n_nodes))  # the rows, then each outcome
    for _, reached in batches(tree, table.matrix[:, rows]):
        targets = table.target.values[rows[reached.row]]
        amounts = [targets == k for k in range(len(table.classes))] or [targets]
        for total, amount in zip(at_leaves, [1, *amounts], strict=True):
            total += np.bincount(reached.node, reached.share * amount, n_nodes)
    counts, *outcomes = map(tree.sum_leaves, at_leaves)
    totals = np.stack(outcomes, axis=1)
    return Rates(counts / len(rows), totals / np.where(counts > 0, counts, 1)[:, np.newaxis])


def targets_at(node: Node, table: Table, rows: Ints) -> Floats:
    """Return the targets of those `rows` that answer every question on the way to `node`."""
    reached, shares = rows_at(node, table, rows)
    return table.target.values[reached[shares >= 1 - TIE]]
