"""Tables that stand side by side in one grid, with an empty column between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from dtree_core.data.formats.grid import Grid
from dtree_core.data.inference.cells import tidy
from dtree_core.data.inference.quantities import is_quantity

EXAMINED_ROWS = 200  # a table's shape is judged from these
SMALLEST_TABLE = 2  # columns: a feature and a target; and rows: a header and one more


@dataclass(frozen=True)
class Block:
    """A run of columns with an empty one on each side, without the rows that it leaves blank."""

    grid: Grid

    @property
    def size(self) -> int:
        """The number of cells that are not empty."""
        return sum(len(row) - row.count("") for row in self.grid.rows)

    @property
    def names(self) -> list[str]:
        """The cells of its first row that has more than a title."""
        filled = (list(filter(None, map(tidy, row))) for row in self.grid.rows)
        return next((cells for cells in filled if len(cells) >= SMALLEST_TABLE), [])


def blocks_of(grid: Grid) -> list[Block]:
    """Return the runs of columns that could each be a table, or none if there are not two."""
    # Most files are settled by their first rows, and are spared the search through all.
    if len(_runs_of_columns(list(grid.rows[:EXAMINED_ROWS]))) < 2:
        return []
    grid = replace(grid, rows=list(grid.rows))  # they are gone through many times
    runs = _runs_of_columns(grid.rows)
    blocks = [_block(grid, run[0], run[-1] + 1) for run in runs]
    blocks = [block for block in blocks if len(block.grid.rows) >= SMALLEST_TABLE and block.names]
    return blocks if len(blocks) >= 2 else []


def are_plainly_separate(blocks: Sequence[Block]) -> bool:
    """Whether two neighbours end on different lines or share a name, unlike parts of one table."""
    for left, right in pairwise(blocks):
        shared = set(left.names) & set(right.names)
        in_rows = {tidy(cell) for row in left.grid.rows[-SMALLEST_TABLE:] for cell in row}
        if any(not is_quantity(name) for name in shared - in_rows):
            return True
        if left.grid.lines[-1] != right.grid.lines[-1]:
            return True
    return False


def largest(blocks: Sequence[Block]) -> int:
    """Return the number, from 1, of the block with the most cells; the first, on a tie."""
    sizes = [block.size for block in blocks]
    return sizes.index(max(sizes)) + 1


def _runs_of_columns(rows: Sequence[Sequence[str]]) -> list[list[int]]:
    """Return the indexes of each run of two or more columns that are not empty."""
    width = max(map(len, rows), default=0)
    is_used = [any(tidy(row[at]) for row in rows if at < len(row)) for at in range(width)]
    runs = [list(run) for used, run in groupby(range(width), is_used.__getitem__) if used]
    return [run for run in runs if len(run) >= SMALLEST_TABLE]


def _block(grid: Grid, start: int, end: int) -> Block:
    width = end - start
    rows = [(*row[start:end], *[""] * width)[:width] for row in grid.rows]
    kept = [index for index, row in enumerate(rows) if any(map(tidy, row))]
    lines = [grid.lines[index] for index in kept]
    return Block(Grid([rows[index] for index in kept], lines, grid.notices))
