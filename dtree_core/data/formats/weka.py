"""From Weka's ARFF to a grid, and the kinds that it declares for its columns."""

import csv
import io
import re
from collections.abc import Iterator

import arff

from dtree_core.data import limits
from dtree_core.data.formats import java_dates
from dtree_core.data.formats.grid import Declared, Grid, LoadedFile
from dtree_core.data.inference.header import distinct_names
from dtree_core.data.table import Kind
from dtree_core.errors import DataError
from dtree_core.locale import Message

OPENING = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)
DATA_LINE = re.compile(r"^[ \t]*+[^%@\s]", re.MULTILINE)
QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"\s*@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = rf"""{QUOTED}|[^\s,'"{{}}]++"""
LIST_OF_VALUES = re.compile(rf"\{{((?:[\s,]++|{VALUE})*+)\}}\s*(?:%.*)?")
COMMA_SEPARATED = re.compile(rf"\s*+(?:{VALUE})?+\s*+(?:,\s*+(?:{VALUE})?+\s*+)*+")
# For Weka, any run of commas and white space parts two values, and % starts a comment.
TOKEN = re.compile(rf"""{QUOTED}|%.*|[{{}}]|[^\s,%{{}}]+""")
NUMERIC_TYPE = re.compile(r"(?:numeric|real|integer)\b", re.IGNORECASE)
TEXT_TYPE = re.compile(rf"string\b|date\b\s*(?P<format>{QUOTED}|[^\s%]*)", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return OPENING.match(text) is not None


def load(text: str, use_date_formats: bool) -> LoadedFile:
    """Return a grid whose first row is the names. Strings and dates get no declared kind.

    With `use_date_formats`, dates are read by their declared formats and written as ISO text.
    """
    lines = _Lines(text)
    try:
        relation = arff.load(lines, return_type=arff.DENSE_GEN)
        names = distinct_names([name for name, _ in relation["attributes"]])
        limits.check_shape(len(DATA_LINE.findall(text)), len(names))
        formats = lines.date_formats if use_date_formats else {}
        rows, line_numbers = [names], [lines.number]
        for values in relation["data"]:
            row = list(map(_text, values))
            for index, format in formats.items():
                row[index] = java_dates.as_iso(row[index], format)
            rows.append(row)
            line_numbers.append(lines.number)
    except DataError:
        raise
    except (arff.ArffException, csv.Error, ValueError, OverflowError) as error:
        raise DataError(Message("reading.bad_arff", line=lines.number)) from error
    kinds = {
        name: Kind.NUMERIC if declared == "NUMERIC" else Kind.CATEGORICAL
        for name, (_, declared) in zip(names, relation["attributes"], strict=True)
        if declared != "STRING"
    }
    return LoadedFile(Grid(rows, line_numbers), declared=Declared(kinds))


class _Lines:
    """Iterates over the lines, rewritten for liac-arff. `number` is that of the latest line.

    liac-arff has no dates, drops the fraction of an integer, takes no range after a number and
    no comment after a row, and parts values only at commas. On a malformed list of values it
    backtracks for hours, so it is shown only well-formed ones.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.number = 0
        self.width = 0  # the attributes so far
        self.date_formats: dict[int, str] = {}  # for `strptime`, by attribute
        self.may_hold_percent = False  # whether a value such as 5% would be valid without quotes

    def __iter__(self) -> Iterator[str]:
        for line in map(str.strip, io.StringIO(self.text)):
            self.number += 1
            yield self._declaration(line) if line.startswith("@") else self._row(line)

    def _declaration(self, line: str) -> str:
        if line.lower().startswith("@relation"):
            return "@relation unused"
        if not line.lower().startswith("@attribute"):
            return line
        if not (attribute := ATTRIBUTE.fullmatch(line)):
            raise arff.BadAttributeType
        name, declared = attribute.groups()
        plain_type = self._plain_type(declared)
        self.width += 1
        return f"@attribute {name} {plain_type}"

    def _plain_type(self, declared: str) -> str:
        if NUMERIC_TYPE.match(declared):
            return "numeric"
        if text_type := TEXT_TYPE.match(declared):
            if pattern := text_type["format"]:
                pattern = pattern[1:-1] if pattern[0] in "'\"" else pattern
                self.date_formats[self.width] = java_dates.strptime_format(
                    pattern.replace("\\", "")
                )
            self.may_hold_percent = True
            return "string"
        if listed := LIST_OF_VALUES.fullmatch(declared):
            self.may_hold_percent |= "%" in listed[1]
            return "{" + ",".join(re.findall(VALUE, listed[1])) + "}"
        raise arff.BadAttributeType

    def _row(self, line: str) -> str:
        if self._is_plain(line):
            return line
        tokens = [token for token in TOKEN.findall(line) if not token.startswith("%")]
        if tokens[:1] == ["{"] and tokens[-1] == "}":  # a sparse row: index, value, index, value…
            pairs = zip(tokens[1:-1:2], tokens[2:-1:2], strict=True)
            return "{" + ",".join(map(" ".join, pairs)) + "}"
        return ",".join(tokens)

    def _is_plain(self, line: str) -> bool:
        """Whether `line` is one value for each attribute, with commas between and no comment."""
        unquoted = re.sub(QUOTED, "", line) if "'" in line or '"' in line else line
        if unquoted.count(",") + 1 != self.width or ("%" in unquoted and not self.may_hold_percent):
            return False
        return COMMA_SEPARATED.fullmatch(line) is not None


def _text(value: str | float | None) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value or ""
