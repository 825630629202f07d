"""A table with the rows of a second file after its own, to be held out."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_core.data import limits
from dtree_core.data.matching import NewRows
from dtree_core.data.quoting import quoted
from dtree_core.data.table import Table
from dtree_core.errors import DataError
from dtree_core.locale import Message


@dataclass(frozen=True)
class Appended:
    table: Table
    notices: tuple[Message, ...]  # about the second file


def append(table: Table, rows: NewRows, last_number: int) -> Appended:
    """The new rows that have a target are numbered on from `last_number`."""
    target = rows.target
    if rows.targets is None:
        raise DataError(Message("reading.nothing_to_test", column=quoted(target.name)))
    limits.check_shape(len(table) + len(rows), len(table.columns))
    limits.check_classes(target.name, len(target.categories))
    kept = np.flatnonzero(~np.isnan(target.values))
    columns = tuple(
        replace(new, values=np.concatenate([old.values, new.values[kept]]))
        for old, new in zip(table.columns, rows.columns, strict=True)
    )
    numbers = np.concatenate([table.row_numbers, last_number + 1 + kept])
    notices = list(rows.notices)
    if target.gaps:
        notices.append(Message("reading.no_target", n=target.gaps, column=quoted(target.name)))
    return Appended(Table(columns, numbers), tuple(notices))
