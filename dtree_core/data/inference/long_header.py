"""A header of several lines: names under group names or numbers, or units under names."""

from collections.abc import Sequence

from dtree_core.data.inference.cells import GAP_MARKS, is_doubtful, tidy
from dtree_core.data.inference.header import holds_numbers
from dtree_core.data.inference.quantities import is_quantity, plain
from dtree_core.data.texts import TextRow

MOST_LINES = 3
FEWEST_ROWS = 3  # under a line, to judge it by
FEWEST_COLUMNS = 3  # whose cells may all be new, or be 1, 2, 3, only in a header
ROWS_PER_VALUE = 2  # from here on, a column's values recur as a rule


def count_header_lines(rows: Sequence[TextRow]) -> int:
    """Return how many of these rows, all of one length, are the header. The first always is."""
    tidied = [[plain(tidy(cell)).lower() for cell in row] for row in rows]
    for count in range(min(MOST_LINES, len(rows) - FEWEST_ROWS), 1, -1):
        columns = list(zip(*tidied[count:], strict=True))
        if all(_is_header(tidied[line], tidied[line - 1], columns) for line in range(1, count)):
            return count
    return 1


def joined_header(lines: Sequence[TextRow]) -> list[str]:
    """Return a name for each column, from the lines of a header.

    A first line that names every column is enough: what follows it are units or descriptions.
    Otherwise a column has its lowest name, after its group's if another column has that too.
    """
    top, *_ = tidied = [list(map(tidy, line)) for line in lines]
    is_numbered = sum(map(is_quantity, top)) > len(top) / 2
    if all(top[1:]) and len(set(top)) == len(top) and not is_numbered and not _has_merged(tidied):
        return top
    lowest = [next(filter(None, reversed(cells)), "") for cells in zip(*tidied, strict=True)]
    groups = list(top)
    for index in range(1, len(groups)):  # a cell merged across is blank after its first column
        groups[index] = groups[index] or groups[index - 1]
    return [
        f"{group} {name}".strip() if lowest.count(name) > 1 and group != name else name
        for group, name in zip(groups, lowest, strict=True)
    ]


def _has_merged(lines: Sequence[TextRow]) -> bool:
    """Whether a cell is merged down over the first two lines, which repeats it."""
    return any(top and top == under for top, under in zip(lines[0], lines[1], strict=True))


def _is_header(line: TextRow, above: TextRow, columns: Sequence[Sequence[str]]) -> bool:
    """Whether `line`, under the header line `above`, is unlike the `columns` of data below it."""
    # A survey's tick box repeats its label in the ticked rows, so it is no evidence either way.
    filled = [
        (cell, column)
        for cell, column in zip(line, columns, strict=True)
        if cell not in GAP_MARKS and not is_doubtful(cell) and set(column) != {cell, ""}
    ]
    is_numbered = list(line) == [str(number) for number in range(1, len(line) + 1)]
    has_value = any(cell in column or _starts_with_number(cell) for cell, column in filled)
    if has_value and not is_numbered:
        return False
    over_numbers = [cell for cell, column in filled if holds_numbers(column)]
    over_words = [(cell, column) for cell, column in filled if not holds_numbers(column)]
    if any(cell in column for cell, column in over_words):
        return False
    if is_numbered:
        return len(line) >= FEWEST_COLUMNS and bool(over_words)
    fills_blanks = any(cell and not upper for cell, upper in zip(line[1:], above[1:], strict=True))
    is_merged = any(cell in ("", upper) for cell, upper in zip(line, above, strict=True) if upper)
    recurring = [
        column for _, column in over_words if ROWS_PER_VALUE * len(set(column)) <= len(column)
    ]
    if len(over_numbers) == 1:  # a typo, unless something else is odd too
        return fills_blanks or is_merged or bool(recurring)
    return bool(over_numbers) or (fills_blanks and is_merged) or len(recurring) >= FEWEST_COLUMNS


def _starts_with_number(cell: str) -> bool:
    """Whether `cell` is like `12`, `$5`, `12kg` or `<0.1`, and so is a value and not a name."""
    return is_quantity(cell) or cell.lstrip("<>≤≥=~$( ")[:1].isdigit()
