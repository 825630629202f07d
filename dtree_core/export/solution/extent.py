"""How much of a lesson a document shows. Whatever is left out, the document says so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtree_core.defaults import is_textbook
from dtree_core.export.rendering.figures import depth_within
from dtree_core.lesson import Lesson

# These keep homework whole, and any other lesson to a few dozen pages.
MOST_SPLITS = 12
MOST_NODES = 60
HOMEWORK_FEATURES = 8
PREVIEW_ROWS = 20  # of a table that nobody would work by hand
PREVIEW_FEATURES = 3

# In ems of a table's text, as `page.css` sets it on A4.
PAGE_WIDTH = 52
WIDEST_CELL = 18
CELL_PADDING = 1.4


@dataclass(frozen=True)
class Extent:
    depth: int  # nodes above this depth are worked through, and those at it are only named
    rows: int  # of the training rows, and of the held-out ones
    worked: int  # the features at a node whose arithmetic is written out
    decimals: int
    details: bool

    @classmethod
    def of(
        cls, lesson: Lesson, depth: int | None, rows: int | None, decimals: int, details: bool
    ) -> "Extent":
        tree, table = lesson.grown, lesson.table
        if depth is None:
            by_splits = depth_within(tree, tree.is_split, MOST_SPLITS) + 1
            depth = max(1, min(by_splits, depth_within(tree, tree.weights > 0, MOST_NODES)))
        is_short = is_textbook(table)
        is_homework = is_short and len(table.features) <= HOMEWORK_FEATURES
        rows = rows or (table.n_lines if is_short else PREVIEW_ROWS)
        worked = HOMEWORK_FEATURES if is_homework else PREVIEW_FEATURES
        return cls(depth, rows, worked, decimals, details)


def around(index: int, total: int, most: int) -> range:
    """Return at most `most` of the indexes below `total`, with `index` near their middle."""
    first = max(0, min(index - most // 2, total - most))
    return range(first, min(total, first + most))


def across(widths: Sequence[float], repeated: Sequence[float]) -> Iterator[slice]:
    """The columns of a wide table, in groups that fit the page beside the `repeated` ones."""

    def total(columns: Sequence[float]) -> float:
        return sum(min(width, WIDEST_CELL) + CELL_PADDING for width in columns)

    first = 0
    for last in range(1, len(widths)):
        if total([*repeated, *widths[first : last + 1]]) > PAGE_WIDTH:
            yield slice(first, last)
            first = last
    yield slice(first, len(widths))
