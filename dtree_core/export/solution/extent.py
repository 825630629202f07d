"""How much of a lesson a document shows. Whatever is left out, the document says so."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Mask
from dtree_core.tree import Tree

# These keep the textbooks' examples whole, and any other lesson to a few dozen pages.
MOST_ROWS = 50
MOST_SPLITS = 12
MOST_NODES = 60


@dataclass(frozen=True)
class Extent:
    depth: int  # nodes above this depth are worked through, and those at it are only named
    rows: int  # of the training rows, and of the held-out ones
    decimals: int
    details: bool

    @classmethod
    def of(cls, tree: Tree, depth: int | None, rows: int, decimals: int, details: bool) -> "Extent":
        if depth is None:
            by_splits = depth_within(tree, tree.is_split, MOST_SPLITS) + 1
            depth = max(1, min(by_splits, depth_within(tree, tree.weights > 0, MOST_NODES)))
        return cls(depth, rows, decimals, details)


def depth_within(tree: Tree, counted: Mask, most: int) -> int:
    """The greatest depth down to which the tree has at most this many `counted` nodes."""
    by_level = np.bincount(tree.depths[tree.ids], counted[tree.ids])
    return int(np.searchsorted(by_level.cumsum(), most, side="right")) - 1


def around(place: int, total: int, most: int) -> range:
    """At most this many of `total` places, with the given one near their middle."""
    first = max(0, min(place - most // 2, total - most))
    return range(first, min(total, first + most))
