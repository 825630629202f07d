"""The rows' dots in the form that `dots.js` reads. A dot goes by its row's number."""

from typing import TypeAlias

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.drawing.dots import Dots
from dtree_core.drawing.palette import class_colour, value_colour
from dtree_core.locale import Language, Message
from dtree_core.tree import TIE

LEAST_RADIUS = 0.3  # of the heaviest dot's; a smaller one could not be seen

# A row's number. The rows of a table of counts share theirs, so each adds its index: "3.57".
DotId: TypeAlias = int | str
# A dot's id or, if only a part of its row is here, its id and that share.
DotPart: TypeAlias = DotId | tuple[DotId, float]


def _ids(table: Table, rows: Ints) -> list[DotId]:
    numbers = table.row_numbers[rows].tolist()
    if table.has_counts:
        return [f"{number}.{row}" for number, row in zip(numbers, rows, strict=True)]
    return list(numbers)


def dot_parts(dots: Dots, rows: Ints, shares: Floats) -> list[DotPart]:
    numbered = zip(_ids(dots.training.table, rows), shares.tolist(), strict=True)
    return [n if share > 1 - TIE else (n, round(share, 2)) for n, share in numbered]


def dot_answers(dots: Dots) -> dict[DotId, tuple[str, int | str]]:
    """Return each dot's colour, and its class's index or its target's value as text."""
    table = dots.training.table
    targets = zip(_ids(table, dots.rows), table.target.values[dots.rows].tolist(), strict=True)
    if table.classes:
        return {n: (class_colour(int(k)), int(k)) for n, k in targets}
    target = table.target.schema
    return {n: (value_colour(target, value), target.cell_text(value)) for n, value in targets}


def dot_sizes(dots: Dots, weights: Floats | None) -> dict[DotId, float]:
    """Return each dot's radius beside the heaviest one's, so that its area follows its weight."""
    if weights is None or not len(dots.rows):
        return {}
    radii = (weights[dots.rows] / weights[dots.rows].max()) ** 0.5
    ids = _ids(dots.training.table, dots.rows)
    return dict(zip(ids, radii.clip(LEAST_RADIUS).round(2).tolist(), strict=True))


def dot_scale(dots: Dots, language: Language) -> str:
    """Say how many rows a dot stands for."""
    if dots.rows_per_dot == 1:
        return Message("canvas.dot_is_row").text(language)
    return Message("canvas.dot_is_rows", n=dots.rows_per_dot).text(language)
