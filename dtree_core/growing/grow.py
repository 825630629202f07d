"""The way into the engine."""

import numpy as np

from dtree_core import kernels, progress
from dtree_core.errors import SettingsError
from dtree_core.growing.manual import ManualSplit, pack_manual_splits
from dtree_core.growing.runtime.bookkeeping import PROGRESS
from dtree_core.growing.runtime.packing import build_arrays
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.tree import Tree
from dtree_core.tree.nodes import NodeArrays


def grow(training: Training, manual_splits: tuple[ManualSplit, ...] = ()) -> Tree:
    """Return the tree for these rows, settings and manual splits: always the same one."""
    state = np.zeros(1, PROGRESS)

    def work() -> NodeArrays:
        data, settings, seed = training.data, training.kernel_settings, training.settings.seed
        manual = pack_manual_splits(manual_splits)
        return kernels.run(build_arrays, data, settings, manual, seed, state)

    def share_done() -> float:
        return min(1.0, float(state["in_leaves"][0] / training.weights.sum()))

    def cancel() -> None:
        state["is_cancelled"] = 1

    arrays = progress.polled(work, Message("frame.growing"), share_done, cancel)
    if state["is_too_large"][0]:
        raise SettingsError(Message("settings.tree_too_large"))
    return Tree(training.schema, arrays)
