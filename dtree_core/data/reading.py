"""A file's bytes in, a table out, with an account of every guess on the way.

bytes → text (`decoding`) → grid (`delimited`) → named columns (`layout`) → table (`tabulating`)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from dtree_core.data import decoding, delimited, limits
from dtree_core.data.layout import find_table
from dtree_core.data.options import GUESS_EVERYTHING, DecimalMark, ReadOptions
from dtree_core.data.quoting import quoted, some
from dtree_core.data.table import Table
from dtree_core.data.tabulating import Tabulation, tabulate
from dtree_core.locale import Message

# Spreadsheets switch to semicolons in the countries where the comma is the decimal mark.
DECIMAL_COMMA_SEPARATOR = ";"


@dataclass(frozen=True)
class Reading:
    """`encoding`, `separator` and `header_row` are as in `ReadOptions`, guessed or given."""

    table: Table
    summary: tuple[Message, ...]
    notices: tuple[Message, ...]
    encoding: str
    separator: str
    header_row: int
    identifiers: tuple[str, ...]  # the columns set aside because they only name their rows


def read_table(raw: bytes, options: ReadOptions = GUESS_EVERYTHING) -> Reading:
    """Read delimited text, or raise a `DataError` that says why it cannot be used."""
    limits.check_file_size(len(raw))
    encoding = options.encoding or decoding.guess_encoding(raw)
    text = decoding.decode(raw, encoding)
    separator = options.separator or delimited.guess_separator(text)
    layout = find_table(delimited.split(text, separator), options.header_row)
    likely = DecimalMark.COMMA if separator == DECIMAL_COMMA_SEPARATOR else DecimalMark.POINT
    tabulation = tabulate(layout.columns, options, likely)

    # Many encodings agree on plain ASCII, so there the guess cannot be wrong, or matter.
    is_ascii = raw.isascii() and text.isascii() and b"\0" not in raw
    encoding_name = "ASCII" if is_ascii else encoding.upper().removesuffix("-SIG")
    notices = [*layout.notices, *tabulation.notices]
    if not (options.encoding or is_ascii or encoding.lower().startswith("utf")):
        notices.insert(0, Message("reading.guessed_encoding", encoding=encoding))
    return Reading(
        table=tabulation.table,
        summary=tuple(_summary(encoding_name, separator, tabulation)),
        notices=tuple(notices),
        encoding=encoding,
        separator=separator,
        header_row=layout.header_row,
        identifiers=tabulation.identifiers,
    )


def _summary(encoding: str, separator: str, tabulation: Tabulation) -> Iterator[Message]:
    table = tabulation.table
    yield Message(
        "reading.summary",
        encoding=encoding,
        separator=delimited.SEPARATORS.get(separator, quoted(separator)),
        rows=len(table),
        columns=len(table.columns),
    )
    if tabulation.identifiers:
        yield Message("reading.summary_identifiers", columns=some(tabulation.identifiers))
    if gaps := sum(column.gaps for column in table.features):
        yield Message("reading.summary_gaps", n=gaps)
