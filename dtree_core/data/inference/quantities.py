"""A column read as numbers, dates or times, in whichever notation fits most of its cells."""

import math
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import filterfalse

import numpy as np

from dtree_core.arrays import Floats, Mask
from dtree_core.caching import cached_property
from dtree_core.data.inference import dates, numerals, times
from dtree_core.data.inference.cells import Cells
from dtree_core.data.options import DecimalMark, ReadOptions
from dtree_core.data.table import Quantity

POINT, COMMA = DecimalMark.POINT, DecimalMark.COMMA
PLAIN_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?")  # most are, and need no closer look
FIRST_FEW = 4  # spellings, which mostly settle the notation
PROBED_SPELLINGS = 200  # if none of these is a quantity, the rest are not worth parsing


@dataclass(frozen=True)
class Notation:
    """How a column's numbers, dates or times are written."""

    decimal: DecimalMark = POINT
    quantity: Quantity = Quantity.NUMBER
    day_first: bool = False  # of dates
    minutes_first: bool = False  # of times
    unit: str = ""  # written after every number, as in `39.1 mm`
    accounting: bool = field(default=False, compare=False)  # whether `$(300)` and `$-` are read

    def read(self, spellings: Sequence[str]) -> Floats:
        """Return each spelling's value, or NaN."""
        if self.quantity is Quantity.DATE:
            return dates.day_numbers(spellings, self.day_first)
        if self.quantity is Quantity.TIME:
            return times.all_minutes(spellings, self.minutes_first)
        if self.unit:
            spellings = [text.removesuffix(self.unit).rstrip() for text in spellings]
        values = numerals.numbers(spellings, self.decimal)
        if self.accounting and len(unread := np.flatnonzero(np.isnan(values))):
            amounts = [numerals.from_accounting(spellings[index]) for index in unread.tolist()]
            values[unread] = numerals.numbers(amounts, self.decimal)
        return values


@dataclass(frozen=True, eq=False)
class Quantities:
    """A column read in one notation: a value for each spelling, which is not finite if invalid.

    An `alternative` fits as many cells but gives other values, as with `1,234` or `01/02/2024`.
    `is_unambiguous` says that the column could only have been read in this notation.
    """

    cells: Cells
    notation: Notation
    values: Floats
    alternative: "Quantities | None" = None
    is_unambiguous: bool = False

    @cached_property
    def invalid(self) -> Mask:
        return ~np.isfinite(self.values)

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values[~self.invalid])

    @cached_property
    def share(self) -> float:
        """The fraction of the cells, not counting gaps, that are written as quantities."""
        n_known = self.cells.n_known
        return (n_known - self.cells.rows_with(np.isnan(self.values))) / max(n_known, 1)

    @property
    def are_majority(self) -> bool:
        return self.share > 1 / 2

    @cached_property
    def are_whole(self) -> bool:
        are_numbers = self.notation.quantity is Quantity.NUMBER
        return are_numbers and bool(((np.floor(self.values) == self.values) | self.invalid).all())

    def preferring(self, notations: Iterable[Notation]) -> "Quantities":
        """Return this reading or its alternative, whichever comes first in `notations`."""
        for notation in notations:
            notation = replace(notation, unit=self.notation.unit)
            if notation == self.notation:
                break
            if self.alternative is not None and notation == self.alternative.notation:
                return replace(self.alternative, alternative=replace(self, alternative=None))
        return self


def is_quantity(text: str) -> bool:
    """Whether `text` is a number or a date, in any notation."""
    if PLAIN_NUMBER.fullmatch(text):
        return True
    if any(not math.isnan(numerals.number(text, mark)) for mark in DecimalMark):
        return True
    return any(not math.isnan(dates.day_number(text, day_first)) for day_first in (True, False))


def read_quantities(cells: Cells, options: ReadOptions) -> Quantities:
    """Return the best reading as quantities, however poor. `NA` and the like become gaps."""
    cells = cells.without(cells.doubtful)
    probe = list(cells.spellings[:: len(cells.spellings) // PROBED_SPELLINGS + 1])
    if not options.is_first_edition:
        if times.has_times(probe):
            minutes_first = times.has_minutes_first(cells.spellings)
            notation = Notation(quantity=Quantity.TIME, minutes_first=minutes_first)
            if (as_times := _best_reading(cells, [notation])).are_majority:
                return as_times
        probe += map(numerals.from_accounting, list(filterfalse(PLAIN_NUMBER.fullmatch, probe)))
    if not any(map(is_quantity, probe)):
        if len(units := numerals.units(cells.spellings, not options.is_first_edition)) == 1:
            plain = _number_notations(options)
            return _best_reading(cells, [replace(notation, unit=units[0]) for notation in plain])
        return Quantities(cells, Notation(POINT), np.full(len(cells.spellings), np.nan))
    as_numbers = _best_reading(cells, _number_notations(options))
    if as_numbers.are_majority:
        return as_numbers
    as_dates = _best_reading(cells, _date_notations(probe, options))
    return as_dates if as_dates.share > as_numbers.share else as_numbers


def _number_notations(options: ReadOptions) -> list[Notation]:
    marks = [POINT, COMMA] if options.decimal is None else [DecimalMark(options.decimal)]
    return [Notation(mark, accounting=not options.is_first_edition) for mark in marks]


def _date_notations(probe: Sequence[str], options: ReadOptions) -> list[Notation]:
    # Those who write 01.02.2024 put the day first; with slashes it is anybody's guess.
    likely = not any("/" in text for text in probe)
    orders = [likely, not likely] if options.day_first is None else [options.day_first]
    return [Notation(quantity=Quantity.DATE, day_first=day_first) for day_first in orders]


def _best_reading(cells: Cells, notations: Sequence[Notation]) -> Quantities:
    """Return the reading that fits more cells, of at most two notations; the first, on a tie."""

    @cache
    def reading(notation: Notation) -> Quantities:
        return Quantities(cells, notation, notation.read(cells.spellings))

    if len(notations) == 1:
        return reading(notations[0])
    # If one notation fails on more of the first spellings than the other does in the whole column,
    # it cannot be the better, and need not be tried on the rest.
    for n_first in (FIRST_FEW, PROBED_SPELLINGS):
        failures = [np.isnan(each.read(cells.spellings[:n_first])).sum() for each in notations]
        likely = reading(notations[int(np.argmin(failures))])
        if cells.rows_with(np.isnan(likely.values)) < max(failures):
            return replace(likely, is_unambiguous=True)
    first, second = map(reading, notations)
    if first.share != second.share:
        return replace(first if first.share > second.share else second, is_unambiguous=True)
    if np.array_equal(first.values, second.values, equal_nan=True):
        return first
    return replace(first, alternative=second)


@dataclass(frozen=True)
class Convention:
    notation: Notation | None = None  # None if the cells are compared as text
    keep_case: bool = False
    doubtful_are_gaps: bool = False  # NA and its like
    invalid: tuple[str, ...] = ()  # the other spellings that became gaps in a numeric column
    is_percent: bool = False  # whether its numbers were written like `85%`

    def cells(self, texts: Sequence[str], missing: Sequence[str]) -> Cells:
        cells = Cells.of(texts, (*missing, *self.invalid))
        return cells.without(cells.doubtful) if self.doubtful_are_gaps else cells

    def meanings(self, spellings: Sequence[str]) -> list[Hashable]:
        """Return each spelling's category key: equal for `Yes` and `yes`, or `1` and `1.0`."""
        texts = [plain(text) if self.keep_case else plain(text).lower() for text in spellings]
        if self.notation is None:
            return list(texts)
        values = self.notation.read(spellings).tolist()
        return [
            text if math.isnan(value) else value for text, value in zip(texts, values, strict=True)
        ]


def plain(text: str) -> str:
    """Replace full-width letters, no-break spaces and the like by their ordinary forms."""
    return unicodedata.normalize("NFKC", text)
