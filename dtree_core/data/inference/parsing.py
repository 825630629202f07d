"""Columns read both as text and as quantities, before their kinds and roles are decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_core.caching import cached_property
from dtree_core.data.inference import numerals
from dtree_core.data.inference.cells import Cells
from dtree_core.data.inference.quantities import PLAIN_NUMBER, Notation, Quantities, read_quantities
from dtree_core.data.options import DecimalMark, ReadOptions
from dtree_core.data.table import Quantity
from dtree_core.turns import give_way

NUMERIC_SHARE = 0.9  # with a larger share of numbers, the other cells are taken for typos
FEW_VALUES = 12  # up to here, whole numbers may well be labels or levels
NOTATION_ROWS = 200  # searched for a cell that can be read in only one notation
LONG_COLUMN = 5_000  # rows; more than a column's `Profile` has, whose rules do count spellings


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    name: str
    cells: Cells
    quantities: Quantities

    @cached_property
    def is_quantitative(self) -> bool:
        """Whether the cells are numbers or dates, but for a few typos."""
        quantities = self.quantities
        if quantities.share <= NUMERIC_SHARE or quantities.invalid.all():
            return False
        # In 0, 1, 2, 3+ the last is one more level, however rare: a typo would not recur.
        are_words = np.isnan(quantities.values)
        recurs = quantities.cells.rows_with(are_words) > np.count_nonzero(are_words)
        if recurs and len(quantities.distinct) <= FEW_VALUES:
            return False
        return not self.has_leading_zeros

    @cached_property
    def has_leading_zeros(self) -> bool:
        return self.quantities.are_whole and numerals.has_leading_zeros(self.cells.spellings)


@dataclass(frozen=True, eq=False)
class ColumnParser:
    """Parses the columns of one table.

    A file seldom mixes notations, so a column that could be read in two ways follows the columns
    that cannot and, failing those, `likely_decimal`.
    """

    columns: Mapping[str, Sequence[str]]
    options: ReadOptions
    likely_decimal: DecimalMark

    def parse(self, name: str, texts: Sequence[str]) -> ParsedColumn:
        give_way()
        # Finding a column's distinct cells takes longer than reading them as numbers. A long
        # column of measurements has hardly any repeats, and no rule asks how many it has.
        if len(texts) > LONG_COLUMN and _look_like_measurements(list(texts[:NOTATION_ROWS])):
            parsed = self._parse(name, Cells.of(texts, self.options.missing, merge=False))
            quantities = parsed.quantities
            are_numbers = quantities.notation.quantity is Quantity.NUMBER
            if are_numbers and not (quantities.are_whole or quantities.invalid.any()):
                return parsed
        return self._parse(name, Cells.of(texts, self.options.missing))

    def _parse(self, name: str, cells: Cells) -> ParsedColumn:
        options, preferred = self.options, self._unambiguous_notations
        if b"," in cells.spellings.utf8:
            preferred = [*preferred, Notation(self.likely_decimal)]
        elif not self._hints_at_decimal_commas:
            # Nothing suggests decimal commas, so 1.234 is not reported as ambiguous.
            options = replace(options, decimal=options.decimal or DecimalMark.POINT)
        return ParsedColumn(name, cells, read_quantities(cells, options).preferring(preferred))

    @property
    def _hints_at_decimal_commas(self) -> bool:
        comma = DecimalMark.COMMA
        return self.likely_decimal is comma or Notation(comma) in self._unambiguous_notations

    @cached_property
    def _unambiguous_notations(self) -> list[Notation]:
        notations = []
        for name, texts in self.columns.items():
            cells = Cells.of(texts[:NOTATION_ROWS], self.options.missing)
            first_rows = ParsedColumn(name, cells, read_quantities(cells, self.options))
            if first_rows.quantities.is_unambiguous and first_rows.is_quantitative:
                notations.append(first_rows.quantities.notation)
        return notations


def _look_like_measurements(cells: Sequence[str]) -> bool:
    """Whether nearly all of these cells are different numbers with a fraction. Gaps aside."""
    known = list(filter(None, cells))
    fractions = {cell for cell in known if (found := PLAIN_NUMBER.fullmatch(cell)) and found[1]}
    return len(fractions) > NUMERIC_SHARE * len(known)
