"""Orange's header of three lines: the columns' names, their types, and their roles."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_core.data.formats.grid import Declared, Grid, LoadedFile
from dtree_core.data.inference.cells import tidy
from dtree_core.data.inference.header import distinct_names
from dtree_core.data.table import Kind
from dtree_core.data.texts import TextRows
from dtree_core.locale import Message

TYPE_WORDS = frozenset({"discrete", "continuous", "string", "time"})
TYPE_LETTERS = frozenset("dcst")
TARGET_FLAGS = frozenset({"class", "c"})
IGNORED_FLAGS = frozenset({"meta", "m", "ignore", "i", "weight", "w"})
ANNOTATION = re.compile(r"\S+=(?:\\ |\S)*")  # `key=value`, which may stand among the flags


def with_header_read(file: LoadedFile) -> LoadedFile:
    """Return `file` without its lines of types and roles, which become `declared`.

    A file that has no such lines comes back as it is.
    """
    rows, lines = file.grid.rows, file.grid.lines
    if len(rows) < 3:
        return file
    names, types = distinct_names(rows[0]), [tidy(cell).lower() for cell in rows[1]]
    flags = [set(ANNOTATION.sub("", cell).lower().split()) for cell in rows[2]]
    has_roles = all(each <= TARGET_FLAGS | IGNORED_FLAGS for each in flags)
    is_third_blank = lines[2] > lines[1] + 1  # a grid has no blank rows
    if not (has_roles or is_third_blank) or not _are_types(types, flags if has_roles else []):
        return file

    roles = dict(zip(names, flags, strict=False)) if has_roles else {}
    declared = Declared(
        kinds={
            name: kind for name, text in zip(names, types, strict=False) if (kind := _kind(text))
        },
        target=next((name for name in roles if roles[name] & TARGET_FLAGS), None),
        ignored=tuple(name for name in roles if roles[name] & IGNORED_FLAGS),
    )
    first = 3 if has_roles else 2
    notices = (*file.grid.notices, Message("reading.orange_header"))
    grid = Grid(TextRows.of(rows)[np.r_[0, first : len(rows)]], [lines[0], *lines[first:]], notices)
    return replace(file, grid=grid, declared=declared)


def _are_types(cells: Sequence[str], flags: Sequence[set[str]]) -> bool:
    """Whether each cell is a type or a list of values, and the lines cannot well be data."""
    named = {cell for cell in cells if cell and " " not in cell}
    if not named <= TYPE_WORDS | TYPE_LETTERS:
        return False
    words = set().union(named, *flags)
    has_blank_flag = not all(flags) or len(flags) < len(cells)
    return bool(words & {"discrete", "continuous", "class"}) or (bool(named) and has_blank_flag)


def _kind(declared: str) -> Kind | None:
    if declared in ("continuous", "c"):
        return Kind.NUMERIC
    return Kind.CATEGORICAL if declared in ("discrete", "d") or " " in declared else None
