"""An input that keeps a numeric column's order, put back into that column's units."""

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.data.table import Column

DIGITS = 12  # that a filled-in value keeps, once its scaling is undone
LINEAR_TOLERANCE = 1e-6  # of an input's range: how far it may lie from a straight line


def restored(column: Column, values: Floats) -> Floats | None:
    """Return the column with its gaps as the input has them, or None if their orders differ."""
    is_known = ~np.isnan(column.values)
    if np.isnan(values[is_known]).any():
        return None
    if not is_known.any():
        return column.values if np.isnan(values).all() else None
    own, first = np.unique(column.values[is_known], return_index=True)
    theirs, found = values[is_known][first], column.values.copy()
    if (is_filled := ~is_known & ~np.isnan(values)).any():
        fills = np.interp(values[is_filled], theirs, own)
        if theirs[0] < theirs[-1]:  # a constant such as −1 may lie beyond every known value
            beyond = values[is_filled] - values[is_filled].clip(theirs[0], theirs[-1])
            fills += beyond * (own[-1] - own[0]) / (theirs[-1] - theirs[0])
        is_exact = np.isin(fills, own)
        found[is_filled] = np.where(is_exact, fills, _tidied(fills, np.abs(own).max()))
    order = np.argsort(found)[: np.count_nonzero(~np.isnan(found))]
    rises, own_rises = np.diff(values[order]), np.diff(found[order])
    return found if (rises >= 0).all() and not rises[own_rises == 0].any() else None


def _tidied(values: Floats, size: float) -> Floats:
    """Drop the rounding error from values that were worked out from numbers of about this size."""
    return values.round(DIGITS - int(np.ceil(np.log10(size or 1))))


def is_linear(own: Floats, theirs: Floats) -> bool:
    """Whether an input, plotted against its own column, lies on a straight line."""
    is_known = ~np.isnan(own)
    own, theirs = own[is_known], theirs[is_known]
    if not len(own):
        return True
    line = np.interp(own, [own.min(), own.max()], [theirs.min(), theirs.max()])
    return bool(np.abs(line - theirs).max() <= LINEAR_TOLERANCE * np.ptp(theirs))
