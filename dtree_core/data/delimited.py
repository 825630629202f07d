"""From delimited text (CSV, TSV and the like) to a grid."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from dtree_core.data import limits
from dtree_core.data.cells import tidy
from dtree_core.data.grid import Grid
from dtree_core.data.quoting import quoted
from dtree_core.errors import DataError
from dtree_core.locale import Message

SEPARATORS = {
    ",": Message("reading.commas"),
    ";": Message("reading.semicolons"),
    "\t": Message("reading.tabs"),
    "|": Message("reading.bars"),
    "，": Message("reading.chinese_commas"),
    " ": Message("reading.spaces"),
}
USUAL_SEPARATOR = ","
SNIFFED_CHARACTERS = 8_192  # the sniffer takes seconds on a whole large file
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)  # Excel's hint
OTHER_FORMAT = re.compile(
    r'\s*(<!doctype|<html|<\?xml|<table|\{\s*"|\[\s*[{\[]|\{\\rtf)',
    re.IGNORECASE,
)
# What comes along with a table pasted from Markdown: code fences, and the rule under the header.
MARKDOWN_LINE = re.compile(r"^(```\w*|\|? *:?-{3,}:? *\|[-:| ]*)$", re.MULTILINE)
MOST_LINES = 3 * limits.MAX_ROWS  # blank ones too: a spreadsheet may pad a file to 1,048,576
ROWS_BETWEEN_CHECKS = 1_000  # of the limits; also room for titles, which are not data rows


def guess_separator(text: str) -> str:
    if declared := SEPARATOR_LINE.match(text):
        return declared[1]
    # Importing the sniffer takes a third of a second, which a known separator need not pay.
    import clevercsv

    sample = text[:SNIFFED_CHARACTERS]
    if len(text) > SNIFFED_CHARACTERS:
        sample = sample.rsplit("\n", 1)[0]
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else USUAL_SEPARATOR


def split(text: str, separator: str) -> Grid:
    """Cut text into cells, giving up as soon as it is plainly over a limit."""
    if len(separator) != 1 or separator in '"\r\n':
        raise DataError(Message("reading.bad_separator", separator=quoted(separator)))
    if text.count("\n") > MOST_LINES:
        raise DataError(Message("reading.too_many_rows", limit=limits.MAX_ROWS))
    if OTHER_FORMAT.match(text):
        raise DataError(Message("reading.other_format"))
    if declared := SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    if MARKDOWN_LINE.search(text[:SNIFFED_CHARACTERS]):
        text = MARKDOWN_LINE.sub("", text)
    rows: list[list[str]] = []
    lines: list[int] = []
    notices: list[Message] = []
    for first_line, last_line, row in _records(text, separator):
        if not any(map(tidy, row)):
            continue
        if len(rows) % ROWS_BETWEEN_CHECKS == 0:
            limits.check_shape(len(rows) - ROWS_BETWEEN_CHECKS, len(row) - row.count(""))
        # Two stray quotes swallow the rows between them, and look just like this.
        if last_line > first_line and not notices:
            notices.append(Message("reading.long_row", first=first_line, last=last_line))
        rows.append(row)
        lines.append(first_line)
    return Grid(rows, lines, tuple(notices))


def _records(text: str, separator: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each row, after the lines on which it starts and ends."""
    # One more line is fed in. It comes back as an empty row, unless an open quote swallows it.
    extra_line = text.count("\n") + 2
    source = chain(io.StringIO(text + "\n"), ["\n"])
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row and reader.line_num == extra_line:
                raise DataError(Message("reading.open_quote", line=line))
            yield line, reader.line_num, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(Message("reading.long_cell", line=line)) from error
