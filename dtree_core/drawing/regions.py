"""Decision regions: what a tree answers over two numeric columns, with the others held still."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.growing.training import Training
from dtree_core.tree import Tree, batches, predict
from dtree_core.tree.tree import importances

OVERHANG = 0.05  # of a column's range, beyond the outermost rows
MOST_CUTS = 120  # along one column; beyond this an even grid stands in for the thresholds


@dataclass(frozen=True, eq=False)
class Regions:
    """The tree's thresholds cut the plane into cells, and it has one answer in each."""

    x_edges: Floats
    y_edges: Floats
    answers: Floats  # [y, x]
    leaves: Ints  # [y, x]; neighbouring cells differ exactly where a cut runs between them


def plottable(tree: Tree, table: Table) -> list[int]:
    """The numeric features that hold some value, those that matter most to the tree first."""
    ranked = np.argsort(-importances(tree), kind="stable").tolist()
    usable = [column.is_numeric and column.gaps < len(table) for column in table.features]
    return [index for index in ranked if usable[index]]


def asked_features(tree: Tree, besides: Container[int] = ()) -> list[int]:
    """The features that the tree asks about, from the root down."""
    asked = tree.arrays.nodes["column"][sorted(tree.inner, key=tree.depths.__getitem__)]
    return [index for index in dict.fromkeys(asked.tolist()) if index not in besides]


def typical_values(training: Training) -> list[float]:
    """Each feature's median, or its most common category."""
    typical = []
    for column in training.table.features:
        values = column.values[training.rows]
        known = np.sort(values[~np.isnan(values)])
        if not len(known):
            typical.append(np.nan)
        elif column.is_numeric:
            typical.append(float(known[(len(known) - 1) // 2]))
        else:
            typical.append(float(np.bincount(known.astype(int)).argmax()))
    return typical


def regions(tree: Tree, table: Table, axes: tuple[int, int], held: Sequence[float]) -> Regions:
    """Return the regions over two features. The others are as in `held`, a point kept in view."""
    x_edges, y_edges = (_edges(tree, table, index, held[index]) for index in axes)
    x, y = np.meshgrid(*(edges[:-1] / 2 + edges[1:] / 2 for edges in (x_edges, y_edges)))
    points = np.repeat(np.array(held)[:, np.newaxis], x.size, axis=1)
    points[axes[0]], points[axes[1]] = x.ravel(), y.ravel()
    leaves = np.zeros(x.size, np.int64)
    for _, reached in batches(tree, points):
        # A divided point has several leaves, and the sum of their squared ids names the set.
        np.add.at(leaves, reached.row, reached.node**2)
    answers = predict(tree, points)
    return Regions(x_edges, y_edges, answers.reshape(x.shape), leaves.reshape(x.shape))


def _edges(tree: Tree, table: Table, index: int, held: float) -> Floats:
    values, splits = np.append(table.matrix[index], held), tree.arrays.nodes[tree.is_split]
    low, high = np.nanmin(values), np.nanmax(values)
    margin = OVERHANG * high - OVERHANG * low or 1.0
    cuts = np.unique(splits["threshold"][splits["column"] == index])
    if len(cuts) > MOST_CUTS:
        cuts = np.linspace(cuts[0], cuts[-1], MOST_CUTS)
    return np.concatenate([[low - margin], cuts, [high + margin]])
