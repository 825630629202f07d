"""The same table, saved as other people and programs would save it, grows the same tree."""

import csv
import io
import re
import unicodedata

import pytest

from dtree_core.data.source import Source
from dtree_core.export.tree_text import tree_text
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.lesson import Lesson
from dtree_core.locale import Language
from tests.data import writers

NUMBER = re.compile(r"\d+(\.\d+)?")


def text(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def respelt(rows, number=str, word=str, gap=""):
    def respell(cell):
        return number(cell) if NUMBER.fullmatch(cell) else word(cell) if cell else gap

    return [rows[0], *(list(map(respell, row)) for row in rows[1:])]


def titled(rows):
    padding = [None] * (len(rows[0]) - 1)
    return [["Field notes", *padding], [None, *padding], *rows]


def shouting(rows):
    """Later rows in capitals, wherever an earlier one has shown the usual spelling."""
    seen = set()
    for row in rows:
        yield [cell.upper() if (place, cell) in seen else cell for place, cell in enumerate(row)]
        seen.update(enumerate(row))


def arff(rows):
    lines = ["@relation r"]
    for name, *values in zip(*rows, strict=True):
        known = sorted(set(values) - {""})
        kind = "real" if all(map(NUMBER.fullmatch, known)) else "{" + ",".join(known) + "}"
        lines.append(f"@attribute '{name}' {kind}")
    return "\n".join([*lines, "@data", text(respelt(rows, gap="?")[1:])])


TEXTS = {
    "crlf": lambda rows: text(rows, lineterminator="\r\n"),
    "cr": lambda rows: text(rows, lineterminator="\r"),
    "tabs": lambda rows: text(rows, delimiter="\t"),
    "quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "single quotes": lambda rows: text(rows, quoting=csv.QUOTE_ALL, quotechar="'"),
    "decimal commas": lambda rows: text(
        respelt(rows, lambda cell: cell.replace(".", ",")), delimiter=";"
    ),
    "title": lambda rows: text(titled(rows)),
    "empty rows": lambda rows: text(rows).replace("\n", "\n,,\n\n"),
    "empty columns": lambda rows: text(["", *row, ""] for row in rows),
    "spaces": lambda rows: text([f" {cell}\u00a0" for cell in row] for row in rows),
    "capitals": lambda rows: text(shouting(rows)),
    "decomposed": lambda rows: unicodedata.normalize("NFD", text(rows)),
    "exponents": lambda rows: text(respelt(rows, lambda cell: f"{float(cell):E}")),
    "thousands": lambda rows: text(respelt(rows, lambda cell: f"${float(cell):,}")),
    "NA": lambda rows: text(rows).replace(",,,,,", ",NA,NA,NA,NA,"),
    "arff": arff,
}


@pytest.fixture(scope="module", params=["play_tennis", "loan", "watermelon_3", "penguins"])
def rows(request):
    with (SAMPLE_FOLDER / f"{request.param}.csv").open(encoding="utf-8") as file:
        return list(csv.reader(file))


@pytest.fixture(scope="module")
def original(rows):
    return grown(text(rows).encode())


def grown(raw):
    return tree_text(Lesson(Source("table", raw)).tree, Language.EN)


@pytest.mark.parametrize("variant", TEXTS)
def test_as_other_text(rows, original, variant):
    assert grown(TEXTS[variant](rows).encode()) == original


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gbk"])
def test_in_another_encoding(rows, original, encoding):
    assert grown(text(rows).encode(encoding)) == original


@pytest.mark.parametrize("form", writers.WORKBOOKS)
def test_as_a_workbook(rows, original, form):
    sheets = {"blank": [], "data": titled(respelt(rows, float, gap=None))}
    assert grown(writers.WORKBOOKS[form](sheets)) == original


@pytest.mark.parametrize(
    "form",
    ["2024-03-{:02}", "{}/3/2024", "3/{}/24", "{:02}.03.2024", "{} Mar 2024", "2024年3月{}日"],
)
def test_dates_in_any_spelling(form):
    rows = [["sown", "y"], *([form.format(day), y] for day, y in [(9, "a"), (2, "a"), (21, "b")])]
    assert grown(text(rows).encode()) == "sown ≤ 2024-03-15: a (2)\nsown > 2024-03-15: b (1)"
