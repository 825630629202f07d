"""What a file holds before we look for the table in it, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dtree_core.data.table import Kind
from dtree_core.data.texts import TextRow
from dtree_core.locale import Message

READING = Message("frame.reading")  # what a loader reports as its progress


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, as untouched strings. They may differ in length.

    `lines[i]` is where a person will find `rows[i]` in the file, counting from 1.
    """

    rows: Sequence[TextRow]
    lines: Sequence[int]
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Declared:
    """What a file says of its own columns, as Weka's and Orange's do."""

    kinds: Mapping[str, Kind] = field(default_factory=dict)
    target: str | None = None
    ignored: tuple[str, ...] = ()


NOTHING_DECLARED = Declared()


@dataclass(frozen=True)
class LoadedFile:
    """A file's grid, and how it was read. What does not apply to the format is None or empty."""

    grid: Grid
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    declared: Declared = NOTHING_DECLARED
    is_ascii: bool = False  # then a guess at the encoding cannot be wrong, or matter
    words: tuple[str, ...] = ()  # a few that depend on the encoding

    @property
    def is_arff(self) -> bool:
        return self.separator is None and self.sheet is None
