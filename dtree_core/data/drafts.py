"""Columns read both as text and as quantities, before their kinds and roles are decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtree_core.data import numerals
from dtree_core.data.cells import Cells
from dtree_core.data.options import DecimalMark, ReadOptions
from dtree_core.data.quantities import Notation, Quantities, read_quantities

NUMERIC_SHARE = 0.9  # with more numbers than this, the other cells are slips
FEW_VALUES = 12  # up to here, whole numbers may well be labels or levels
WITNESS_ROWS = 200  # searched for a cell that proves the file's notation


@dataclass(frozen=True, eq=False)
class Draft:
    name: str
    cells: Cells
    quantities: Quantities

    @property
    def is_quantitative(self) -> bool:
        """Whether the cells are numbers or dates, but for a few slips."""
        quantities = self.quantities
        if quantities.share <= NUMERIC_SHARE or not len(quantities.distinct):
            return False
        # In 0, 1, 2, 3+ the last is one more level, however rare: a slip would not recur.
        recurs = (quantities.cells.counts[np.isnan(quantities.values)] > 1).any()
        if recurs and len(quantities.distinct) <= FEW_VALUES:
            return False
        return not self.holds_codes

    @property
    def holds_codes(self) -> bool:
        return self.quantities.are_whole and numerals.has_codes(self.cells.spellings)


@dataclass(frozen=True, eq=False)
class Drafter:
    """Drafts the columns of one table. A file seldom mixes notations, so a column that could be
    read two ways follows the columns that cannot, and failing those, `likely_decimal`.
    """

    columns: Mapping[str, Sequence[str]]
    options: ReadOptions
    likely_decimal: DecimalMark

    def draft(self, name: str, texts: Sequence[str]) -> Draft:
        draft = self._unsettled(name, texts)
        if draft.quantities.rival is None:
            return draft
        return replace(draft, quantities=self._settled(draft.quantities))

    def _unsettled(self, name: str, texts: Sequence[str]) -> Draft:
        cells = Cells.of(texts, self.options.missing)
        return Draft(name, cells, read_quantities(cells, self.options))

    def _settled(self, quantities: Quantities) -> Quantities:
        if quantities.notation.is_date or "," in "".join(quantities.cells.spellings):
            return quantities.preferring([*self._proven, Notation(self.likely_decimal)])
        # Nobody wonders what 1.234 means, unless the file hints at decimal commas.
        if self.likely_decimal is DecimalMark.COMMA or Notation(DecimalMark.COMMA) in self._proven:
            return quantities.preferring(self._proven)
        return replace(quantities, rival=None)

    @cached_property
    def _proven(self) -> list[Notation]:
        heads = (
            self._unsettled(name, texts[:WITNESS_ROWS]) for name, texts in self.columns.items()
        )
        return [
            head.quantities.notation
            for head in heads
            if head.quantities.is_proof and head.is_quantitative
        ]
