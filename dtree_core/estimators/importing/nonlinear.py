"""Puts a threshold into its column's units after a step such as a logarithm, by bisection."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats

HALVINGS = 30
DIGITS = 7  # that an input has in single precision


class NonlinearCut(NamedTuple):
    """A threshold on an input that does not rise with its column in a straight line."""

    node: int
    low: float  # the neighbouring values in the column
    high: float
    threshold: float  # on the input


def own_thresholds(
    cuts: list[NonlinearCut], input_for: Callable[[Floats], Floats]
) -> dict[int, float]:
    """Return, by node, the value at which `input_for` passes the cut's threshold.

    A step that takes only the values that it has seen gives no answer, and its cuts are left out.
    """
    _, first, last, thresholds = map(np.array, zip(*cuts, strict=True))
    low, high, is_monotonic = first, last, np.ones(len(cuts), np.bool_)
    try:
        least, most = input_for(first), input_for(last)
        for _ in range(HALVINGS):
            middle = low / 2 + high / 2
            values = input_for(middle)
            is_monotonic &= (least <= values) & (values <= most)
            goes_left = values <= thresholds
            low, high = np.where(goes_left, middle, low), np.where(goes_left, high, middle)
        rounded = np.array([float(f"{value:.{DIGITS}g}") for value in low])
        can_round = (first <= rounded) & (rounded < last) & (input_for(rounded) <= thresholds)
    except (TypeError, ValueError):
        return {}
    found = np.where(can_round, rounded, low).tolist()
    return {cut.node: found[index] for index, cut in enumerate(cuts) if is_monotonic[index]}
