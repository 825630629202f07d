"""A column of text, held as its distinct spellings so that each is examined only once."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.caching import cached_property
from dtree_core.data.texts import Texts

GAP = -1  # the index of a missing cell, which has no spelling
GAP_MARKS = frozenset({"", "?", "？"})
# Gaps among numbers, but real categories among words: NA is also North America.
DOUBTFUL_MARKS = frozenset(
    "".join(letters)
    for mark in ("na", "n/a", "#n/a", "null", "nan", "-", "--", "–", "—")
    for letters in product(*zip(mark, mark.upper(), strict=True))  # in any case
)
INVISIBLE = "\ufeff\u200b\u200e\u200f"  # byte-order mark, zero-width space, direction marks
LAST_SPACE = 0x3000  # in Unicode
BLANKS = INVISIBLE + "".join(filter(str.isspace, map(chr, range(LAST_SPACE + 1))))


def tidy(cell: str) -> str:
    """Strip surrounding spaces and invisible marks, and normalise the Unicode to NFC."""
    return unicodedata.normalize("NFC", cell.strip().strip(INVISIBLE).strip())


def is_doubtful(spelling: str) -> bool:
    return spelling in DOUBTFUL_MARKS


@dataclass(frozen=True, eq=False)
class Cells:
    """Row `i` is `spellings[codes[i]]`, or a gap. Spellings are in order of first appearance."""

    spellings: Texts
    codes: Ints

    @classmethod
    def of(cls, cells: Sequence[str], missing: Collection[str] = (), merge: bool = True) -> "Cells":
        """Without `merge`, a spelling may be listed again for each row that has it."""
        texts = Texts.of(cells)
        spellings, codes = texts.distinct() if merge else (texts, np.arange(len(texts)))
        if not spellings.are_visible_ascii:  # which are tidy already
            spellings, merged = Texts.of(list(map(tidy, spellings))).distinct()
            codes = merged[codes]
        gaps = spellings.are_in(GAP_MARKS.union(map(tidy, missing)))
        return cls(spellings, codes).without(gaps)

    @cached_property
    def counts(self) -> Ints:
        """How many rows have each spelling."""
        return np.bincount(self.codes - GAP, minlength=len(self.spellings) + 1)[1:]

    @cached_property
    def n_known(self) -> int:
        """How many rows are not gaps."""
        return int(np.count_nonzero(self.codes != GAP))

    def rows_with(self, chosen: Mask) -> int:
        """Return how many rows have one of the chosen spellings."""
        return int(self.counts[chosen].sum()) if chosen.any() else 0

    @property
    def doubtful(self) -> Mask:
        """`is_doubtful` for each spelling."""
        return self.spellings.are_in(DOUBTFUL_MARKS)

    def spread(self, values: Floats) -> Floats:
        """Given a value for each spelling, return a value for each row; NaN in the gaps."""
        return np.append(values, np.nan)[self.codes]

    def spellings_where(self, chosen: Mask) -> Texts:
        return self.spellings.take(np.flatnonzero(chosen))

    def without(self, unwanted: Mask) -> "Cells":
        """Return the same rows, with the unwanted spellings turned into gaps."""
        if not unwanted.any():
            return self
        new_indexes = np.where(unwanted, GAP, np.cumsum(~unwanted) - 1)
        return Cells(self.spellings_where(~unwanted), np.append(new_indexes, GAP)[self.codes])
