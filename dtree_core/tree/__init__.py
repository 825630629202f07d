"""A tree as plain data, with no training rows, and what it predicts. Start at `tree.Tree`."""

from dtree_core.tree.nodes import Schema, StopReason
from dtree_core.tree.prediction import losses, predict, score, score_of
from dtree_core.tree.split import NONE, TIE, Shape, Split
from dtree_core.tree.tree import Node, Tree
from dtree_core.tree.walking import arrivals, batches

__all__ = [
    "NONE",
    "TIE",
    "Node",
    "Schema",
    "Shape",
    "Split",
    "StopReason",
    "Tree",
    "arrivals",
    "batches",
    "losses",
    "predict",
    "score",
    "score_of",
]
