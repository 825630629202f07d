"""ARFF files, whose declarations stand."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtree_core.data.options import ReadOptions
from dtree_core.data.reading import read_table
from dtree_core.data.table import Task
from dtree_core.errors import DataError
from tests.data.checks import QUICK, cells, check_sound, refusal

MELONS = r"""% 西瓜
@RELATION 'two melons'

@attribute '色 泽' {青绿, 'it\'s, dark'}  % a comment
@ATTRIBUTE	doors	{2,4}
@attribute flag integer [0,1]
@attribute weight INTEGER
@attribute picked date "yyyy-MM-dd"
@attribute grade{A,a}
@data
青绿,2,0,1.234,2024-03-05,A
% between rows
'it\'s, dark', 4, 1, ?, "2024-03-06", a
"""
NUMBERS = "@relation r\n@attribute x real\n@attribute z real\n@attribute y numeric\n@data\n"


def numeric(reading):
    return [column.name for column in reading.table.columns if column.is_numeric]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_values_and_kinds_are_as_declared(encoding):
    reading = read_table(MELONS.encode(encoding))
    assert cells(reading) == {
        "色 泽": ["青绿", "it's, dark"],
        "doors": ["2", "4"],
        "flag": ["0", "1"],
        "weight": ["1.234", ""],
        "picked": ["2024-03-05", "2024-03-06"],
        "grade": ["A", "a"],
    }
    assert numeric(reading) == ["flag", "weight", "picked"]
    assert (reading.separator, reading.sheets, reading.notices) == (None, (), ())


def test_options_overrule_declarations():
    raw = (NUMBERS + "1,?,0\n2,?,1").encode()
    assert read_table(raw).table.task is Task.REGRESSION
    assert numeric(read_table(raw, ReadOptions(task=Task.CLASSIFICATION, categorical=("x",)))) == []


def test_sparse_rows_leave_out_zeros():
    reading = read_table((NUMBERS + "{0 5, 2 1}\n{1 7}").encode())
    assert cells(reading) == {"x": ["5", "0"], "z": ["0", "7"], "y": ["1", "0"]}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("青绿,2,", "青绿,3,", 11),
        ("1.234", "heavy", 11),
        (", 4, 1,", ", 4,", 13),
        ("weight INTEGER", "weight relational", 7),
        ("weight INTEGER", "flag real", 7),
        ("{2,4}", "{" + "2," * 60 + "4 'or more}", 5),
    ],
)
def test_a_broken_line_is_named(old, new, line):
    assert refusal(MELONS.replace(old, new).encode()) == ("bad_arff", {"line": line})


@QUICK
@given(st.integers(0, len(MELONS)), st.integers(0, 9), st.text("{},'\"\\%@?\n 9u", max_size=4))
def test_a_mangled_file_gives_a_sound_table_or_a_data_error(place, lost, added):
    text = MELONS[:place] + added + MELONS[place + lost :]
    with suppress(DataError):
        check_sound(read_table(text.encode(), ReadOptions(encoding="utf-8")))


def test_values_are_parted_and_comments_dropped_as_weka_does():
    """The expected cells are what Weka 3.6.14's AllFilter prints for this file."""
    text = """@relation r
@attribute a {x\ty z}  % c
@attribute b numeric % c
@attribute s string
@attribute d date
@attribute e date "dd MMM yy h:mm a"
@attribute c {p,q}
@data % here
x 1 "50% off" 2024-03-05T10:00:00 "05 Mar 24 3:10 PM" p%no space
y,\t2,,ab,?,?,q,
z\t3\tab\t?\t?\tp % last
"""
    assert cells(read_table(text.encode())) == {
        "a": ["x", "y", "z"],
        "b": ["1", "2", "3"],
        "s": ["50% off", "ab", "ab"],
        "d": ["2024-03-05 10:00:00", "", ""],
        "e": ["2024-03-05 15:10:00", "", ""],
        "c": ["p", "q", "p"],
    }


@pytest.mark.parametrize(
    ("pattern", "cell", "meant"),
    [
        ("dd/MM/yyyy", "01/02/2024", "2024-02-01"),
        ("MM.dd.yyyy", "01.02.2024", "2024-01-02"),
        ("yyyyMMdd'T'HHmm", "20240102T0930", "2024-01-02 09:30:00"),
        ("HH:mm", "09:30", "9:30:00"),
    ],
)
def test_a_date_is_read_by_its_declared_format(pattern, cell, meant):
    text = f'@relation r\n@attribute d date "{pattern}"\n@attribute c {{p}}\n@data\n{cell},p'
    reading = read_table(text.encode())
    assert (cells(reading)["d"], numeric(reading)) == ([meant], ["d"])


def test_a_percent_sign_in_a_declared_value_starts_no_comment():
    text = "@relation r\n@attribute a {5%,9%}\n@attribute c {p,q}\n@data\n5%,p\n9%,q"
    assert cells(read_table(text.encode()))["a"] == ["5%", "9%"]
