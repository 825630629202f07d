"""Compiles every kernel ahead of need, by calling each entry point once on a made-up table."""

import sys

import numpy as np

from dtree_core import compiler, progress
from dtree_core.compiler import IfNotLoaded
from dtree_core.data.table import Column, Kind, Role, Table
from dtree_core.explaining.candidates import score_node
from dtree_core.growing.grow import grow
from dtree_core.growing.runtime import loops  # noqa: F401 (importing declares its kernels)
from dtree_core.growing.settings import Settings
from dtree_core.growing.training import Training
from dtree_core.pruning import error_based
from dtree_core.pruning.settings import Pruning


def warm_up(policy: IfNotLoaded = IfNotLoaded.COMPILE) -> None:
    """Load every compiled kernel. Those not in the cache are compiled, if `policy` allows."""
    values = np.array([0.0, 1.0, 0.0, 1.0])
    features = [Column(name, Kind.NUMERIC, Role.FEATURE, values) for name in ("a", "b")]
    target = Column("y", Kind.CATEGORICAL, Role.TARGET, values, ("even", "odd"))
    training = Training.of(Table((*features, target), np.arange(4) + 1), Settings(max_features=1))
    with compiler.policy(policy):
        tree = grow(training)
        _ = score_node(tree.root, training).winner
        error_based.prune(tree, training, Pruning.confidence, raising=True)


if __name__ == "__main__":
    if "--background" in sys.argv:
        progress.lower_priority()
    warm_up()
