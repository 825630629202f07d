"""What a tree predicts for rows, and how well. `walking.py` finds the leaves that they reach."""

import math

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table, Task
from dtree_core.tree.tree import Node, Tree
from dtree_core.tree.walking import arrivals, batches


def rows_at(node: Node, table: Table, rows: Ints) -> tuple[Ints, Floats]:
    """Return which of these rows of `table` reach `node`, and how much of each."""
    passable = np.zeros_like(node.tree.is_split)
    passable[[above.id for above in node.lineage[:-1]]] = True
    reached = arrivals(node.tree, table.matrix, rows, passable)
    here = reached.node == node.id
    return reached.row[here], reached.share[here]


def outputs(tree: Tree, x: Floats) -> Floats:
    """For each row of `x` ([feature, row]), its class shares or [its predicted number]."""
    mixed = np.zeros((x.shape[1], tree.outputs.shape[1]))
    for _, reached in batches(tree, x):
        np.add.at(mixed, reached.row, reached.share[:, np.newaxis] * tree.outputs[reached.node])
    return mixed


def predict(tree: Tree, x: Floats) -> Floats:
    """For each row of `x` ([feature, row]), its class's index or its number."""
    return tree.decide(outputs(tree, x))


def losses(task: Task, predicted: Floats, actual: Floats) -> Floats:
    """For each row, 1 for a wrong class and 0 for a right one; or its squared error."""
    if task is Task.REGRESSION:
        return (predicted - actual) ** 2
    return np.asarray(predicted != actual, np.float64)


def score_of(task: Task, mean_loss: float) -> float:
    """Accuracy, or the root of the mean squared error."""
    return math.sqrt(max(0.0, mean_loss)) if task is Task.REGRESSION else 1 - mean_loss


def score(tree: Tree, table: Table, rows: Ints) -> float:
    """Return the accuracy, or RMSE, on these rows of `table`."""
    loss = losses(table.task, predict(tree, table.matrix[:, rows]), table.target.values[rows])
    return score_of(table.task, float(loss.mean()))
