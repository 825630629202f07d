"""Filling a column's gaps with its median or its most common value. `cells` are in order."""

import numpy as np

from dtree_core.arrays import Records
from dtree_core.tree import TIE


def fill_gaps(cells: Records, known: int, fill: float) -> None:
    """Give the cells after the `known` ones the value `fill`, and move them into order."""
    cells["value"][known:] = fill
    cells[:] = cells[np.argsort(cells["value"], kind="stable")]


def median(cells: Records) -> float:
    """Return the weighted median; where the halves meet between two values, their mean."""
    values, below = cells["value"], cells["weight"].cumsum()
    half = below[-1] / 2
    middle = np.searchsorted(below, half * (1 - TIE))
    if middle == len(cells) - 1 or below[middle] > half * (1 + TIE):
        return float(values[middle])
    low, high = values[middle], values[middle + 1]
    return float(max(low, low / 2 + high / 2))


def most_common(cells: Records) -> float:
    """Return the heaviest category; of equals, the first."""
    weights = np.bincount(cells["value"].astype(np.int64), cells["weight"])
    best, most = cells[0]["value"], 0.0
    for category, weight in enumerate(weights.tolist()):
        if weight > most * (1 + TIE):
            best, most = category, weight
    return float(best)
