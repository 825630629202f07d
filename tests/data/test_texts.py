"""The quick ways through a large file give what the slow ones do."""

import csv
import io
import random

import numpy as np
import pytest

from dtree_core import progress
from dtree_core.data.formats import delimited
from dtree_core.data.inference import numerals
from dtree_core.data.options import DecimalMark, ReadOptions
from dtree_core.data.reading import read_table
from dtree_core.data.texts import TextRows, Texts
from dtree_core.locale import Language
from tests.data import writers

CELLS = ["", "a", " a", "a ", "是", '"a"', ' "a"', '" a"', '""', "\u3000", "5'"]
AWKWARD = ['"a,b"', '"a;b"', '"a\nb"', '"a""b"', 'a"b', '"a" ']


@pytest.mark.parametrize("seed", range(4))
def test_cells_are_those_that_pythons_parser_finds(seed):
    draw = random.Random(seed)
    for _ in range(100):
        separator, cells = draw.choice(",;\t|，"), CELLS + draw.sample(AWKWARD, draw.randrange(2))
        lines = [separator.join(draw.choices(cells, k=draw.randint(1, 3))) for _ in range(5)]
        text = "\n".join(lines)
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        filled = [tuple(row) for row in rows if "".join(row).strip()]
        assert list(delimited.split(text, separator).rows) == filled, text


def test_arrow_reads_a_number_as_python_does_or_not_at_all():
    draw = random.Random(0)
    for _ in range(3000):
        text = "".join(draw.choices("0123456789" * 2 + "+-eE..", k=draw.choice([1, 2, 3, 5, 19])))
        try:
            expected = float(text)
        except ValueError:
            expected = numerals.number(text, ".")
        np.testing.assert_equal(numerals.numbers([text], DecimalMark.POINT), [expected], text)


def test_texts_and_rows_are_sequences_like_any_other():
    cells = ["a", "", "是否", "b" * 50] * 1200
    texts = Texts.of(cells)
    for part in (slice(None), slice(3, 4001), slice(None, None, 7), slice(9, 2), slice(-2, None)):
        assert list(texts[part]) == cells[part]
        assert texts[part].utf8 == "".join(cells[part]).encode()
    assert (texts[-2], len(texts)) == ("是否", 4800)
    rows = TextRows.joined([TextRows.of([["a", "b"], ["c"]])[::-1], TextRows.of([["d", "是"]])])
    assert list(rows) == [("c",), ("a", "b"), ("d", "是")]
    assert list(rows.column(1)) == ["", "b", "是"]


def test_a_long_column_of_measurements_may_still_have_repeats_gaps_and_typos():
    numbers = np.random.default_rng(0).normal(size=6000).round(4)
    numbers[3000:] = numbers[:3000]
    columns = [list(map(str, numbers)) for _ in range(3)]
    columns[1][5000], columns[2][5000] = "NA", "oops"
    raw = "\n".join(["a,b,c,y", *(",".join([*row, "x"]) for row in zip(*columns, strict=True))])
    a, b, c = read_table(raw.encode()).table.features
    np.testing.assert_equal(a.values, numbers)
    for column in (b, c):
        np.testing.assert_equal(column.values, np.where(np.arange(6000) == 5000, np.nan, numbers))
    as_words = read_table(raw.encode(), ReadOptions(categorical=("a",))).table.features[0]
    assert as_words.categories == tuple(dict.fromkeys(columns[0]))


class CancelledError(BaseException):
    pass


@pytest.mark.parametrize("form", ["plain", "quoted", "workbook"])
def test_reading_can_be_abandoned(monkeypatch, form):
    def cancel(doing, share):
        assert doing.text(Language.EN) == "Reading the file…"
        raise CancelledError

    raw = {
        "plain": b"x,y\n5,a\n6,b",
        "quoted": b'x,y\n5,"a,b"\n6,b\n7,c,ragged and never reached',
        "workbook": writers.xlsx({"s": [["x"], [5]]}),  # too narrow, which is never found out
    }[form]
    monkeypatch.setattr(progress, "SHOW_EVERY", 0)
    monkeypatch.setattr(delimited, "BLOCK_ROWS", 2)
    with progress.watching(cancel), pytest.raises(CancelledError):
        read_table(raw)
