"""From bytes to a table: encodings, separators, refusals and limits."""

import csv
import io
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_core.data import limits
from dtree_core.data.options import ReadOptions
from dtree_core.data.reading import read_table
from dtree_core.errors import DataError
from dtree_core.folders import APP_FOLDER
from dtree_core.locale import Language, paragraph
from tests.data.checks import QUICK, cells, check_sound, refusal

WEATHER = "sky,heat,play\nsunny,30.5,no\nrain,18,yes\nsunny,21,yes\n"
WEATHER_CELLS = {
    "sky": ["sunny", "rain", "sunny"],
    "heat": ["30.5", "18", "21"],
    "play": ["no", "yes", "yes"],
}
MELONS = "纹理,好瓜\n清晰,是\n模糊,否\n"


def test_a_clean_file_has_a_summary_and_no_notices():
    reading = read_table(WEATHER.encode())
    assert cells(reading) == WEATHER_CELLS
    assert (reading.separator, reading.header_row, reading.notices) == (",", 1, ())
    assert paragraph(reading.summary, Language.EN) == (
        "ASCII, separated by commas: 3 rows, 3 columns."
    )


def test_the_summary_counts_gaps_and_names_identifiers():
    rows = "".join(f"{row},{'清晰' if row > 2 else ''},是\n" for row in range(1, 9))
    reading = read_table(f"编号,纹理,好瓜\n{rows}".encode())
    assert reading.identifiers == ("编号",)
    assert paragraph(reading.summary, Language.ZH) == (
        "UTF-8 编码，以逗号分隔，共 8 行、3 列。“编号”是标识列，未使用。有 2 个缺失值。"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_in_any_encoding(encoding):
    reading = read_table(MELONS.encode(encoding))
    assert cells(reading) == {"纹理": ["清晰", "模糊"], "好瓜": ["是", "否"]}
    expected = ["reading.guessed_encoding"] if encoding == "gbk" else []
    assert [notice.key for notice in reading.notices] == expected


def test_a_named_encoding_is_obeyed():
    reading = read_table("sex,y\n男,a\n女,b\n".encode("gbk"), ReadOptions(encoding="gbk"))
    assert cells(reading)["sex"] == ["男", "女"]
    assert reading.notices == ()


@pytest.mark.parametrize("encoding", ["ascii", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["BMI", "ID3", "MZ", "OTTO"])
def test_a_first_word_that_is_also_a_file_signature(name, encoding):
    reading = read_table(WEATHER.replace("sky", name).encode(encoding))
    assert cells(reading)[name] == WEATHER_CELLS["sky"]


@pytest.mark.parametrize(
    "text",
    [
        *(WEATHER.replace(",", mark) for mark in [";", "\t", "|", " ", "   ", ", ", "，"]),
        WEATHER.replace("\n", "\r\n"),
        WEATHER.replace("\n", "\r"),
        WEATHER.replace("\n", "\n\n"),
        WEATHER.replace("sunny", '"sunny"'),
        WEATHER.replace(",", ";").replace(".", ","),
        WEATHER.rstrip(),
        "sep=;\n" + WEATHER.replace(",", ";"),
        f"```csv\n{WEATHER}```\n",
        "| sky | heat | play |\n|---|--:|---|\n| sunny | 30.5 | no |\n"
        "| rain | 18 | yes |\n| sunny | 21 | yes |\n",
    ],
)
def test_other_ways_to_write_the_same_table(text):
    reading = read_table(text.encode())
    assert cells(reading) == WEATHER_CELLS
    assert reading.notices == ()


def test_cells_are_kept_as_they_were_written():
    reading = read_table(b"x,y\n1.50 ,A\n?,a\n3,\n")
    assert {name: list(cells) for name, cells in reading.cells.items()} == {
        "x": ["1.50 ", "?", "3"],
        "y": ["A", "a", ""],
    }


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("'a, b',A\n'it''s',B", ["a, b", "it's"]),
        ("'80s,A\n'90s,B", ["'80s", "'90s"]),
        ("'a',A\n\"b, c\",B", ["'a'", "b, c"]),
    ],
)
def test_single_quotes_count_only_if_they_always_enclose_a_cell(rows, expected):
    assert cells(read_table(f"x,y\n{rows}".encode(), ReadOptions(separator=",")))["x"] == expected


@pytest.mark.parametrize(("cell", "expected"), [("12.50-", "-12.5"), ("60-", "60-")])
def test_a_minus_may_follow_an_amount_but_not_a_bare_whole_number(cell, expected):
    assert cells(read_table(f"x,y\n{cell},A\n5,B".encode()))["x"][0] == expected


def test_categories_that_differ_by_a_full_stop_are_pointed_out():
    reading = read_table(b"wind,y\nWeak.,A\nWeak,B\nStrong,A")
    assert "“Weak” and “Weak.” were read as two" in paragraph(reading.notices, Language.EN)


def test_a_named_separator_is_obeyed():
    reading = read_table(WEATHER.replace(",", ":").encode(), ReadOptions(separator=":"))
    assert cells(reading) == WEATHER_CELLS


def test_the_end_of_file_mark_of_dos_is_dropped():
    assert len(read_table(b"x,y\r\n" + b"5,A\r\n" * 50 + b"\x1a").table) == 50


def test_markup_stays_verbatim():
    values = ["R&D <5", "<low>", "9:30", "C:\\", "Master's", "$$$", "a_b%", "![i](x)", "=1+1"]
    text = "<b>,y\n" + "".join(f"{value},A\n{value},B\n" for value in values)
    assert read_table(text.encode()).table.features[0].categories == tuple(values)


def test_stray_quotes_that_swallow_rows_are_pointed_out():
    reading = read_table(b'x,y\n1,A\n2,"B\n3,A\n4,B"\n5,A\n')
    assert dict(reading.notices[0].arguments) == {"first": 3, "last": 5}


@pytest.mark.parametrize(
    ("raw", "cause", "line"),
    [
        (b"", "empty", None),
        (b" \n,,\n", "empty", None),
        ("\u200b\n\u200b".encode(), "empty", None),
        (b"x,y\n", "header_only", None),
        (b"x\n1\n2\n", "one_column", None),
        (b"x,y\n1,A\n\n2,B,C\n3,A\n", "ragged", 4),
        (b"x;y;z\n1;A;p\n2;B\n3;A;q\n", "ragged", 3),
        (b'x,y\n1,"two\nlines"\n2\n', "ragged", 4),
        (b'x,y\n1,A\n2,"B\n3,A\n', "open_quote", 3),
        (b"x,y\n1,A\n2," + b"B" * 200_000, "long_cell", 3),
        (WEATHER.replace("rain", "rain\0").encode() * 9, "binary_line", 3),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not_text", None),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "bad_workbook", None),
        (b"<!DOCTYPE html>\n<html><body>a, b</body></html>", "other_format", None),
        (b'[{"x": 1, "y": "A"},\n {"x": 2, "y": "B"}]', "other_format", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause_and_line(raw, cause, line):
    key, facts = refusal(raw)
    assert (key, facts.get("line")) == (cause, line)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "ascii"}, "wrong_encoding"),
        ({"encoding": "klingon"}, "unknown_encoding"),
        ({"encoding": "hex"}, "unknown_encoding"),
        ({"separator": "::"}, "bad_separator"),
        ({"header_row": 9}, "no_such_line"),
    ],
)
def test_options_that_do_not_suit_the_file(options, cause):
    assert refusal(MELONS.encode(), **options)[0] == cause


def test_the_limits_on_bytes_and_columns():
    assert refusal(b"a" * (50 * 1024 * 1024 + 1)) == ("too_many_bytes", {"limit": 50})
    widest = ",".join(f"c{place}" for place in range(1000)) + "\n" + "5," * 999 + "A\n"
    assert len(read_table(widest.encode(), ReadOptions(separator=",")).table.columns) == 1000
    too_wide = widest.replace("\n", ",B\n").encode()
    assert refusal(too_wide, separator=",") == ("too_many_columns", {"limit": 1000})


@pytest.mark.parametrize(
    ("limit", "size", "cause"),
    [("MAX_ROWS", 20, "too_many_rows"), ("MAX_CELLS", 40, "too_many_cells")],
)
def test_the_limits_on_rows_and_cells(monkeypatch, limit, size, cause):
    monkeypatch.setattr(limits, limit, size)
    assert len(read_table(b"Title\nx,y\n" + b"5,A\n" * 20).table) == 20
    assert refusal(b"x,y\n" + b"5,A\n" * 21)[0] == cause
    # Reading stops early: it never comes to the open quote.
    assert refusal(b"x,y\n" + b"5,A\n" * 5000 + b'5,"A')[0] == cause


def test_millions_of_blank_lines_are_not_read_one_by_one():
    assert refusal(WEATHER.encode() + b"\n" * 2_000_000)[0] == "too_many_rows"


def test_reading_imports_no_heavy_library():
    script = (
        "import sys; from dtree_core.data.reading import read_table; read_table(b'x,y\\n1,A');"
        "sys.exit(bool({'pandas', 'sklearn', 'numba', 'streamlit'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=APP_FOLDER)


AWKWARD_CELLS = st.sampled_from(
    [
        *("", "?", "NA", "a", "A", "是", "id", '"', "\ufeff", "²", ".", ",", "0", "1", "1.0"),
        *("007", "1,234", "1.234", "12,34,567", "inf", "1e999", "(3)", "01/02/2024"),
    ]
)
AWKWARD_FILES = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.integers(1, 3).flatmap(
        lambda width: st.lists(st.lists(AWKWARD_CELLS, min_size=width, max_size=width))
    ),
    st.sampled_from(",;\t"),
)


@QUICK
@given(st.binary() | AWKWARD_FILES)
def test_any_bytes_give_a_sound_table_or_a_data_error(raw):
    with suppress(DataError):
        check_sound(read_table(raw))


@QUICK
@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.sampled_from(["a b", "a,b", "a;b", 'say "a"', "是", "it's"]),
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t|"),
)
def test_what_python_writes_is_read_back_exactly(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("x", "y"), *rows])
    options = ReadOptions(encoding="utf-8", separator=separator, numeric=("x",))
    reading = read_table(file.getvalue().encode(), options)
    assert reading.table.features[0].values.tolist() == [x for x, _ in rows]
    assert cells(reading)["y"] == [y for _, y in rows]


def measured(*cells):
    reading = read_table("\n".join(["x;y", *(f"{cell};a" for cell in cells)]).encode())
    return reading.table.features[0], [notice.key for notice in reading.notices]


@pytest.mark.parametrize("form", ["{}.5 mm", "{}.5kg", "{},5 °C", "{}.5岁", "{}.5 km/h"])
def test_numbers_that_share_a_unit_are_numbers(form):
    column, notices = measured(*(form.format(n) for n in (1, 2, 3, 4, 5, 6, 6)))
    assert column.values.tolist() == [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 6.5]
    assert "reading.unit" in notices


def test_differing_units_are_pointed_out_and_ranks_are_not():
    column, notices = measured("1 kg", "2 kg", "3 kg", "4 kg", "500 g", "600 g", "1 kg")
    assert not column.is_numeric
    assert "reading.mixed_units" in notices
    column, notices = measured("1st", "2nd", "3rd", "4th", "5th", "6th", "1st")
    assert not column.is_numeric
    assert "reading.mixed_units" not in notices
