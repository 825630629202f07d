"""Which pruning a lesson uses."""

import math
from dataclasses import dataclass
from enum import StrEnum

from dtree_core.growing.settings import check_range
from dtree_core.pruning.costs import Cost


class Method(StrEnum):
    NONE = "none"
    ALPHA = "alpha"


@dataclass(frozen=True)
class Pruning:
    method: Method = Method.NONE
    alpha: float | None = None  # None keeps even the splits that α = 0 would remove
    cost: Cost | None = None  # None follows the growing criterion

    def __post_init__(self) -> None:
        check_range("alpha", self.alpha, 0, math.inf)
