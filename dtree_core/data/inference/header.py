"""Decide whether the first row is a header, and give each column a distinct name."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from dtree_core.data.inference.cells import GAP_MARKS, is_doubtful, tidy
from dtree_core.data.inference.parsing import NUMERIC_SHARE
from dtree_core.data.inference.quantities import is_quantity

EXAMINED_ROWS = 50  # enough to tell numbers from words
FEWEST_NUMBERED = 4  # a row of data may well be 0, 1, 2
MADE_UP_NAME = "column_{}"
UNNAMED = re.compile(r"column_\d+|Unnamed: \d+")  # ours, and pandas'


def is_unnamed(name: str) -> bool:
    return UNNAMED.fullmatch(name) is not None


def looks_like_data(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the row `first` is like the columns `below` it, and so is no header.

    It is if it has a number over every numeric column or, where there is no such column, if
    each of its cells turns up again further down.
    """
    if _is_numbered_header(first, below):
        return False
    known = [
        (cell, column)
        for cell, column in zip(map(tidy, first), below, strict=True)
        if cell not in GAP_MARKS
    ]
    over_numbers = [cell for cell, column in known if holds_numbers(column)]
    if over_numbers:
        return any(map(is_quantity, over_numbers)) and all(
            is_quantity(cell) or is_doubtful(cell) for cell in over_numbers
        )
    return all(cell in map(tidy, column) for cell, column in known)


def distinct_names(header: Sequence[str]) -> list[str]:
    """Return unique names: a blank third one is `column_3`, and a second `age` is `age_2`."""
    given = [" ".join(tidy(cell).splitlines()) for cell in header]
    names: dict[str, None] = {}
    for number, wanted in enumerate(given, 1):
        name = stem = wanted or MADE_UP_NAME.format(number)
        suffixes = count(2)
        while name in names or (name != wanted and name in given):
            name = f"{stem}_{next(suffixes)}"
        names[name] = None
    return list(names)


def _is_numbered_header(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether `first` is like `0,1,2,3,target`, as pandas heads the columns of a bare array."""
    numbers = [cell for cell in first if is_quantity(cell)]
    words = [(cell, column) for cell, column in zip(first, below, strict=True) if cell.isalpha()]
    return (
        len(numbers) >= FEWEST_NUMBERED
        and numbers == [str(index) for index in range(len(numbers))]
        and not any(cell in column for cell, column in words)
    )


def holds_numbers(column: Sequence[str]) -> bool:
    """Whether the first cells of a column are numbers or dates, but for gaps and a few typos."""
    cells = map(tidy, column[:EXAMINED_ROWS])
    known = [cell for cell in cells if cell not in GAP_MARKS and not is_doubtful(cell)]
    n_numbers = sum(n for cell, n in Counter(known).items() if is_quantity(cell))
    return bool(known) and n_numbers > NUMERIC_SHARE * len(known)
