"""Columns that can teach a tree nothing about new rows, and why."""

from enum import StrEnum

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.inference.header import is_unnamed
from dtree_core.data.suggesting.names import Hint
from dtree_core.data.suggesting.profile import Profile

FEWEST_ROWS = 5  # in a smaller table, any column may be all different by chance
MOSTLY = 0.9
NEARLY_EMPTY = 0.05  # the share of the rows that are filled
# A column of categories memorises its rows if it has (this many values, under this many rows each).
MEMORISING = ((10, 2), (50, 5))
COMMON_ROWS, COMMON_SHARE = 3, 0.05  # a value that has both is a common one
MANY_CODES = 20  # values of a column that is named as an id, but repeats
ROWS_PER_CODE = 10
LONG_RUN = 100  # rows: no measurement rises by exactly 1 for so long
SURELY_REPEATED = 20  # so many repeats are expected that having next to none is no chance
SMALL_STEP = 10  # between one id and the next, where some rows were deleted
LONG_CODE = 500_000  # few measurements are so large, and most prices that are get rounded
YEARS = range(1800, 2100)


class Flaw(StrEnum):
    NEARLY_EMPTY = "nearly_empty"
    NUMBERS_ROWS = "numbers_rows"
    ORDERS_ROWS = "orders_rows"
    MEMORISES = "memorises"


def flaw_of(column: Profile) -> Flaw | None:
    """Return why the column should be set aside, if it should."""
    is_stray = (
        is_unnamed(column.name) and column.filled_share < 1 / 2 and column.n_known < FEWEST_ROWS
    )
    if column.filled_share < NEARLY_EMPTY or is_stray:
        return Flaw.NEARLY_EMPTY
    if column.n_known < FEWEST_ROWS:
        return None
    if column.is_date:
        is_timestamp = column.hint is Hint.IDENTIFIER or _is_timestamp(column)
        return Flaw.ORDERS_ROWS if is_timestamp else None
    if column.is_whole and _numbers_rows(column):
        return Flaw.NUMBERS_ROWS
    if column.is_whole and column.hint is Hint.IDENTIFIER and column.n_values >= MANY_CODES:
        return Flaw.MEMORISES if column.n_known < ROWS_PER_CODE * column.n_values else None
    if not column.is_quantitative and not has_numbers_among_words(column) and _memorises(column):
        return Flaw.MEMORISES
    return None


def has_numbers_among_words(column: Profile) -> bool:
    """Whether it is read as categories only because a few words, such as "unknown", recur in it."""
    parsed, quantities = column.parsed, column.parsed.quantities
    if column.is_quantitative or column.declared or parsed.has_leading_zeros:
        return False
    n_numbers, n_words = len(quantities.distinct), int(quantities.invalid.sum())
    are_few = n_words <= max(2, (1 - MOSTLY) * n_numbers)
    is_code = column.hint is Hint.IDENTIFIER
    return quantities.are_majority and n_numbers >= MANY_CODES and are_few and not is_code


def _memorises(column: Profile) -> bool:
    """Whether so few rows share a value that a branch for it would only look them up."""

    def are_rare(n_values: int, n_known: int) -> bool:
        return any(n_values >= many and n_known < each * n_values for many, each in MEMORISING)

    repeats = column.n_known - column.n_values
    if column.index == 0 and repeats == 0:
        return True
    if column.hint in (Hint.IDENTIFIER, Hint.DESCRIPTION) and repeats <= column.n_known / 5:
        return column.n_values >= FEWEST_ROWS
    counts = column.cells.counts
    if counts[counts >= max(COMMON_ROWS, COMMON_SHARE * column.n_known)].sum() > column.n_known / 4:
        return False  # typed answers: many are odd, but the common ones say something
    return are_rare(column.n_values, column.n_known) and are_rare(*column.counted_in_full)


def _numbers_rows(column: Profile) -> bool:
    """Whether these whole numbers were handed out to the rows, rather than measured."""
    is_known = ~np.isnan(column.values)
    values, rows = column.values[is_known], column.rows[is_known]
    is_first, is_long = column.index == 0, len(values) >= LONG_RUN
    if is_first and is_long and is_unnamed(column.name) and _counts_up(values, rows):
        return True  # pandas' index, which may start again for each group
    repeats = len(values) - column.n_values
    if repeats > max(1, (1 - MOSTLY) * len(values)):
        return False
    if column.hint is Hint.IDENTIFIER:
        return True

    ends_in_id = column.name.lower().endswith("id")  # clientid and Tid, but also "paid"
    if ends_in_id and (np.diff(values) >= 0).all() and _is_dense(values):
        return True
    if is_long and (is_first or ends_in_id) and _repeats_too_seldom(values, repeats):
        return True
    if is_long and is_first and column.hint is Hint.NONE and _are_long_codes(values):
        return True
    return _counts_up(values, rows) and (is_long or (is_first and _starts_like_counter(values[0])))


def _is_dense(values: Floats) -> bool:
    """Whether most of the ascending values are close to the one before."""
    return bool(np.median(np.diff(values)) <= SMALL_STEP)


def _repeats_too_seldom(values: Floats, repeats: int) -> bool:
    """Whether measurements would have repeated far more often.

    Drawn at random from a range of R whole numbers, n values repeat n − R(1 − e^(−n/R)) times.
    """
    span = float(np.ptp(np.quantile(values, [0.05, 0.95]))) / MOSTLY + 1  # outliers aside
    expected = len(values) + span * np.expm1(-len(values) / span)
    return bool(expected >= SURELY_REPEATED and repeats <= (1 - MOSTLY) * expected)


def _are_long_codes(values: Floats) -> bool:
    """Whether the numbers are long and, unlike most amounts, alike in size and not rounded."""
    low, high = np.quantile(values, [1 / 4, 3 / 4])
    return bool(low >= LONG_CODE and high < 2 * low and (values % 10 == 0).mean() < 1 / 4)


def _starts_like_counter(first: float) -> bool:
    """Whether a short run from here is like 1, 2, 3 or 1001, 1002, and not like ages or years."""
    return first in (0, 1) or (first >= LONG_RUN and first % 100 in (0, 1) and first not in YEARS)


def _counts_up(values: Floats, rows: Ints) -> bool:
    """Whether the values rise by one from row to row, but for a few slips."""
    slips = int((np.diff(values) != np.diff(rows)).sum())
    return slips <= min(len(values) / 4, max(2, (1 - MOSTLY) * len(values)))


def _is_timestamp(column: Profile) -> bool:
    """Whether these dates say when each row was made: to the minute, or one at regular steps."""
    values = column.values[~np.isnan(column.values)]
    steps = np.diff(values)
    is_sorted = bool(max((steps >= 0).mean(), (steps <= 0).mean()) >= MOSTLY)
    if (values % 1 != 0).mean() > 1 / 2:  # they have a time of day
        return is_sorted
    if not is_sorted or column.n_values < MOSTLY * column.n_known:
        return False
    per_row = np.abs(steps) / np.diff(column.rows[~np.isnan(column.values)])
    return bool(np.isclose(per_row, np.median(per_row), rtol=0.5).mean() > 2 / 3)
