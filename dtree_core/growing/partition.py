"""Step 5 of the textbook: send the rows down a split's branches."""

import math

import numpy as np

from dtree_core.arrays import Floats, Ints, RowIds
from dtree_core.growing import j48
from dtree_core.growing.impurity import add_up
from dtree_core.growing.records import Data, KernelSettings, Rows
from dtree_core.growing.runtime.scratch import count_known
from dtree_core.kernels import kernel
from dtree_core.tree import NONE, Split
from dtree_core.tree.split import branches_taken, n_branches


@kernel
def occupied_branches(shares: Floats) -> Ints:
    return np.array([branch for branch in range(len(shares)) if shares[branch] > 0])


@kernel
def branch_shares(data: Data, settings: KernelSettings, rows: Rows, split: Split) -> Floats:
    """Wᵢ / Wₖ: each branch's share of the rows whose value is known."""
    slack = j48.slack(settings)
    shares, known = branch_weights(data, rows, split, slack)
    for branch in range(len(shares)):
        shares[branch] = shares[branch] / known if known > 0 else 0.0
        if shares[branch] <= slack:
            shares[branch] = 0.0
    return shares


def branch_weights(data: Data, rows: Rows, split: Split, slack: float) -> tuple[Floats, float]:
    """Return Wᵢ, the weight of the rows that take each branch, and Wₖ, that of them all."""
    ids = rows.order[0]
    branches = branches_taken(split, data.x[split.column, ids], slack)
    is_known = branches != NONE
    weights = (rows.share * data.weight[ids])[is_known]
    by_branch = np.bincount(branches[is_known], weights, n_branches(split))
    return by_branch.astype(np.float64), add_up(weights)


def partition(
    data: Data, settings: KernelSettings, rows: Rows, split: Split, shares: Floats, branch: RowIds
) -> list[Rows]:
    """Return the rows of each branch. A row with a gap enters them all, in proportion to `shares`.

    Each column is divided in its own order, so it stays sorted and is never sorted again.
    `branch` is scratch space, with an entry for each row of the table.
    """
    ids = rows.order[0]
    branch[ids] = branches_taken(split, data.x[split.column, ids], j48.slack(settings))
    taken = branch.take(rows.order)  # [column, place in that column's order]
    is_gap = taken == NONE
    parts = []
    for index, share in enumerate(shares.tolist()):
        enters = (taken == index) | is_gap if share > 0 else taken == index
        order = rows.order.compress(enters.ravel()).reshape(len(rows.order), -1)
        parts.append(Rows(order, np.where(is_gap[0], rows.share * share, rows.share)[enters[0]]))
    return parts


@kernel
def cells_in_branches(data: Data, rows: Rows, split: Split, n_occupied: int) -> int:
    """Return the size of what `partition` would make, in which every branch has the gaps."""
    ids = rows.order[split.column]
    n_gaps = len(ids) - count_known(data.x[split.column], ids) if math.isnan(split.fill) else 0
    return len(rows.order) * (len(ids) + n_gaps * (n_occupied - 1))


def add_up_classes(data: Data, rows: Rows, out: Floats) -> float:
    """Add the weight of each class among `rows` to `out`, and return how many rows there are."""
    ids = rows.order[0]
    out += np.bincount(data.y[ids].astype(np.int64), rows.share * data.weight[ids], len(out))
    return add_up(rows.share)
