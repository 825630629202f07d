"""Where a numeric column's values lie along an axis."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats

FEWEST_TO_CROWD = 20  # rows
LEAST_SPREAD = 0.1  # of the axis, for the middle four fifths of the rows


@dataclass(frozen=True, eq=False)
class Axis:
    distinct: Floats  # ascending; at least two
    is_by_rank: bool  # the values are evenly spaced, whatever their differences

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.distinct[0]), float(self.distinct[-1])

    def places(self, values: Floats) -> Floats:
        """Return where each value lies, from 0 to 1."""
        if self.is_by_rank:
            return np.interp(values, self.distinct, np.linspace(0, 1, len(self.distinct)))
        low, high = self.ends
        return (values / 2 - low / 2) / (high / 2 - low / 2)  # halved, so that nothing overflows


def axis_for(values: Floats) -> Axis:
    """Return an axis to scale or, if a few far values would crowd the rest together, by rank.

    A cut depends only on the values' order, so it divides the same rows on either.
    """
    to_scale = Axis(np.unique(values), is_by_rank=False)
    low, high = np.quantile(to_scale.places(values), [0.1, 0.9])
    is_crowded = len(values) >= FEWEST_TO_CROWD and high - low < LEAST_SPREAD
    return Axis(to_scale.distinct, is_by_rank=bool(is_crowded))
