"""What a file holds before we look for the table in it, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_core.locale import Message


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, as untouched strings. They may differ in length.

    `lines[i]` is where a person will find `rows[i]` in the file, counting from 1.
    """

    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    notices: tuple[Message, ...] = ()
