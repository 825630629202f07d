"""What a person can say about a file, in place of our guesses."""

from dataclasses import dataclass, replace
from enum import StrEnum

from dtree_core.data.table import Kind, Role, Task

NO_HEADER = 0  # as `header_row`: the first row is already data


class DecimalMark(StrEnum):
    POINT = "."
    COMMA = ","


@dataclass(frozen=True)
class ReadOptions:
    """`None` means "guess". Columns are given by name, as the table shows them."""

    encoding: str | None = None
    separator: str | None = None  # one character
    header_row: int | None = None  # a line of the file, counted from 1, or NO_HEADER
    missing: tuple[str, ...] = ()  # further ways to write a gap, in any column
    keep_case: bool = False  # `A` and `a` are two categories
    target: str | None = None
    task: Task | None = None
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    use: tuple[str, ...] = ()  # features, even if they look like identifiers
    class_order: tuple[str, ...] = ()  # these classes come first, and so win ties
    decimal: DecimalMark | None = None
    day_first: bool | None = None  # whether 01/02/2024 is in February
    sheet: str | None = None  # of a workbook

    def with_kind(self, name: str, kind: Kind) -> "ReadOptions":
        return replace(
            self,
            categorical=_listing(self.categorical, name, kind is Kind.CATEGORICAL),
            numeric=_listing(self.numeric, name, kind is Kind.NUMERIC),
        )

    def with_role(self, name: str, role: Role) -> "ReadOptions":
        return replace(
            self,
            ignore=_listing(self.ignore, name, role is Role.IGNORED),
            use=_listing(self.use, name, role is Role.FEATURE),
        )


def _listing(names: tuple[str, ...], name: str, is_listed: bool) -> tuple[str, ...]:
    others = tuple(other for other in names if other != name)
    return (*others, name) if is_listed else others


GUESS_EVERYTHING = ReadOptions()
