"""New rows for an existing table, and held-out rows from a second file."""

from contextlib import suppress
from dataclasses import replace
from math import nan

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from dtree_core.data.catalogue import samples
from dtree_core.data.holdout import Holdout
from dtree_core.data.new_rows import encode_rows, read_rows
from dtree_core.data.options import ReadOptions
from dtree_core.data.source import Source
from dtree_core.errors import DataError
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, paragraph
from dtree_core.tree import predict, score
from tests.data import writers
from tests.data.checks import QUICK

WEATHER = "sky,heat,play / sunny,30.5,no / rain,18,yes / sunny,21,yes"


def lines(text):
    return text.replace(" / ", "\n").encode()


def source_of(text, **options):
    return Source("first.csv", lines(text), ReadOptions(**options))


def with_second(first, second):
    return replace(source_of(first), test_name="second.csv", test_raw=lines(second))


@pytest.mark.parametrize(
    "raw",
    [
        lines("sky,heat / rain,19.5"),
        lines("note;HEAT;Sky / any;19.5; Rain "),
        lines("New days / heat\tsky\tplay / 19.5\train\t"),
        writers.xlsx({"s": [["heat", "sky"], [19.5, "rain"]]}),
        lines("@relation r / @attribute sky {rain} / @attribute heat real / @data / rain,19.5"),
    ],
    ids=["plain", "reordered", "titled", "xlsx", "arff"],
)
def test_one_row_without_a_target(raw):
    rows = read_rows(raw, source_of(WEATHER))
    assert (rows.x.tolist(), rows.targets) == ([[1], [19.5]], None)


def test_gaps_new_categories_and_extra_columns():
    raw = lines("sky,heat,play,note / fog,NA,maybe, a  / ?,5,,b / FOG,,no,c")
    rows = read_rows(raw, source_of(WEATHER))
    assert_array_equal(rows.x, [[2, nan, 2], [nan, 5, nan]])
    assert_array_equal(rows.targets, [2, nan, 0])
    assert list(rows.cells["note"]) == ["a ", "b", "c"]
    assert [notice.key for notice in rows.notices] == ["reading.new_categories"] * 2


@pytest.mark.parametrize(
    ("first", "options", "cell", "value"),
    [
        ("x;y / 1,5;a / 2,5;b", {}, "1,234", 1.234),
        ("x;y / 1,5;a / 2,5;b", {}, "1.234", 1234),
        ("x,y / 1.5,a / 2.5,b", {}, "1.234", 1.234),
        ("x,y / 13/01/1970,a / 14/01/1970,b", {}, "01/02/1970", 31),
        ("x,y / 01/13/1970,a / 01/14/1970,b", {}, "01/02/1970", 1),
        ("x,y / 0,a / 1,b", {}, "1.0", 1),
        ("x,y / 0,a / 1,b", {}, "NA", nan),
        ("x,y / EU,a / NA,b / EU,a", {}, "NA", 1),
        ("x,y / 007,a / 010,b", {}, "7", 2),
        ("x,y / A,a / a,b / A,a", {"keep_case": True}, "a", 1),
        ("x,y / 5,a / 6,b", {"missing": ("-999",)}, "-999", nan),
        ("x,y / 5,a / unknown,b", {"numeric": ("x",)}, "unknown", nan),
        ("x,y / light rain,a / fog,b", {}, "light rain", 0),
    ],
)
def test_a_lone_cell_is_read_as_its_column_was(first, options, cell, value):
    source = source_of(first, header_row=1, **options)
    assert_array_equal(read_rows(lines(f"x / {cell}"), source).x, [[value]])
    assert_array_equal(encode_rows({"x": [cell]}, source).x, [[value]])


def test_a_workbooks_numbers_need_no_decimal_comma():
    raw = writers.xlsx({"s": [["x"], [1.234]]})
    assert read_rows(raw, source_of("x;y / 1,5;a / 2,5;b")).x.tolist() == [[1.234]]


@pytest.mark.parametrize("second", [",19,yes", ",19", ",19,,,", "column_2,column_1 / 19,"])
def test_without_a_header_columns_go_by_place(second):
    source = source_of(WEATHER.partition(" / ")[2])
    assert_array_equal(read_rows(lines(second), source).x, [[nan], [19]])


def test_a_sample_in_english_takes_either_labels():
    chinese = Source.of_sample(samples()["watermelon_2"])
    english = replace(chinese, in_english=True)
    in_english = {c.name: list(map(c.cell_text, c.values)) for c in english.table.columns}
    for rows in (read_rows(chinese.raw, english), encode_rows(in_english, english)):
        assert_array_equal(rows.x, chinese.table.matrix)
        assert_array_equal(rows.targets, chinese.table.target.values)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (WEATHER, "rain,19,no", "needs “sky” and “heat”"),
        (WEATHER, "sky,heat / rain,5 / rain,warm / rain,hot / rain,cold", "Row 2 has “warm”"),
        (WEATHER, "sky,heat", "no rows"),
        (WEATHER, "", "empty"),
        (WEATHER, "sky,heat / rain,5", "nothing to test"),
        ("5,6,a / 7,8,b", "5,6,7,a", "4 cells each"),
        ("5,6,a / 7,8,b", "5,6 / 5,6,a", "Line 2 has 3 cells"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(first, second, words):
    with pytest.raises(DataError, match=f"In “second.csv”: .*{words}") as caught:
        len(with_second(first, second).table)
    assert "second.csv" in caught.value.message.text(Language.ZH)


def test_odd_cells_become_gaps_as_in_the_first_file_but_not_in_a_typed_row():
    rows = read_rows(lines("sky,heat / rain,5 / rain,warm / rain,#DIV/0!"), source_of(WEATHER))
    assert_array_equal(rows.x[1], [5, nan, nan])
    assert "2 gaps in place of “warm” and “#DIV/0!”" in paragraph(rows.notices, Language.EN)
    with pytest.raises(DataError, match="“warm” for “heat”"):
        encode_rows({"heat": ["warm"]}, source_of(WEATHER))


def test_percentages_keep_the_first_files_scale():
    as_text, as_workbook = (
        "x,y / 85%,a / 7%,b",
        writers.xlsx({"s": [["x", "y"], [0.85, "a"], [0.07, "b"]]}),
    )
    rows = read_rows(as_workbook, source_of(as_text))
    assert (rows.x.tolist(), rows.notices[0].key) == ([[85, 7]], "reading.to_percent")
    assert read_rows(lines(as_text), Source("a.xlsx", as_workbook).template).x.tolist() == [
        [0.85, 0.07]
    ]
    assert read_rows(lines("x / 85 / 0.5"), source_of(as_text)).x.tolist() == [[85, 0.5]]


def test_a_second_file_needs_only_the_columns_that_the_tree_asks_about():
    assert Lesson(with_second(WEATHER, "heat,play / 19,yes")).tree.asked_names == ["heat"]
    with pytest.raises(DataError, match=r"second\.csv.*asks about “heat”"):
        _ = Lesson(with_second(WEATHER, "sky,play / rain,yes")).tree


def test_any_sheet_can_hold_the_new_rows():
    header = ["sky", "heat", "play"]
    sheets = {
        "About": [["Weather, 2024"]],
        "train": [header, ["sunny", 30, "no"], ["rain", 18, "yes"]],
        "test": [header, ["rain", 7, "yes"]],
        "later": [header, ["rain", 9, "yes"]],
    }
    raw = writers.xlsx(sheets)
    assert read_rows(raw, source_of(WEATHER)).x[1].tolist() == [30, 18]
    same_workbook = Source("book.xlsx", raw, ReadOptions(sheet="train")).template
    assert read_rows(raw, same_workbook).x[1].tolist() == [7]
    assert read_rows(raw, same_workbook, "later").x[1].tolist() == [9]


def test_a_second_file_may_have_the_first_ones_long_header():
    text = "Group,Body,,Result / ,Height,Weight, / a,150,50,no / b,160,60,no / a,170,70,yes"
    assert read_rows(lines(text), source_of(text)).x[1].tolist() == [150, 160, 170]


def test_a_second_files_rows_are_the_held_out_ones(plain):
    second = "play,heat,sky / yes,19,rain / ,20,rain / maybe,31,fog"
    source = with_second(WEATHER + " / rain,5,", second)
    lesson = Lesson(source, holdout=Holdout(0.5))
    assert source.table.row_numbers.tolist() == [1, 2, 3, 5, 7]
    assert source.table.classes == ("no", "yes", "maybe")
    assert source.table.features[0].categories == ("sunny", "rain", "fog")
    assert (lesson.training.rows.tolist(), lesson.held_out.tolist()) == ([0, 1, 2], [3, 4])
    assert score(lesson.tree, lesson.table, lesson.held_out) == 1 / 2
    assert "Left out 1 row" in paragraph(source.test_notices, Language.EN)


def test_an_unseen_category_is_predicted_by_every_branch(plain):
    source = source_of("c,y / red,Y / red,Y / blue,N")
    assert predict(Lesson(source).tree, encode_rows({"c": ["green"]}, source).x).tolist() == [0]


CELLS = st.sampled_from(["", "sky", "heat", "play", "rain", "5", "NA", "1,5", '"', "column_1"])


@QUICK
@given(
    st.sampled_from([source_of(WEATHER), source_of("5,6,a / 7,8,b")]),
    st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=4).map("\n".join),
)
def test_any_rows_fit_the_table_or_give_a_data_error(source, text):
    with suppress(DataError):
        rows = read_rows(text.encode(), source)
        assert len(rows) and rows.x.shape == (2, len(rows))
