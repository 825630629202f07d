"""Puts a threshold into its column's units after a step such as a logarithm, by bisection."""

from collections.abc import Callable

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.estimators.importing.replay import BentCut

HALVINGS = 30
DIGITS = 7  # that an input has in single precision


def own_thresholds(cuts: list[BentCut], input_for: Callable[[Floats], Floats]) -> dict[int, float]:
    """Return, by node, the value at which `input_for` passes the cut's threshold.

    A step that takes only the values that it has seen gives no answer, and its cuts are left out.
    """
    _, first, last, thresholds = map(np.array, zip(*cuts, strict=True))
    low, high, is_sound = first, last, np.ones(len(cuts), np.bool_)
    try:
        least, most = input_for(first), input_for(last)
        for _ in range(HALVINGS):
            middle = low / 2 + high / 2
            values = input_for(middle)
            is_sound &= (least <= values) & (values <= most)
            goes_left = values <= thresholds
            low, high = np.where(goes_left, middle, low), np.where(goes_left, high, middle)
    except (TypeError, ValueError):
        return {}
    found = {}
    for cut, value, sound in zip(cuts, low.tolist(), is_sound, strict=True):
        rounded = float(f"{value:.{DIGITS}g}")
        if sound:
            found[cut.node] = rounded if cut.low <= rounded < cut.high else value
    return found
