"""Why an identifier wins on gain: a column that means nothing, with more and more values."""

from dataclasses import dataclass

import numpy as np

from dtree_core.concepts.roots import root_of, with_features
from dtree_core.data.table import Table
from dtree_core.explaining.candidates import Candidate

SAMPLE = "watermelon_2"
FEWEST_PILES = 2


@dataclass(frozen=True)
class Deal:
    """The rows dealt into piles in turn, like cards, against the best of the real columns."""

    piles: int
    dealt: Candidate
    rival: Candidate

    @property
    def wins_on_gain(self) -> bool:
        return self.dealt.classes.gain > self.rival.classes.gain

    @property
    def wins_on_ratio(self) -> bool:
        return self.dealt.classes.gain_ratio > self.rival.classes.gain_ratio


def deals(table: Table) -> list[Deal]:
    """The last has a pile for each row, and so is the row number itself."""
    piles, rival = range(FEWEST_PILES, len(table) + 1), root_of(table).winner
    assert rival is not None
    root = root_of(with_features(table, (np.arange(len(table)) % n for n in piles)))
    return [Deal(n, dealt, rival) for n, (dealt,) in zip(piles, root.columns, strict=True)]
