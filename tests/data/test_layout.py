"""Finding the table in a grid. In these files, ` / ` ends a line."""

import pytest

from dtree_core.data.formats.delimited import split
from dtree_core.data.inference.header import distinct_names
from dtree_core.data.inference.layout import find_table
from dtree_core.data.options import NO_HEADER, ReadOptions
from dtree_core.data.reading import read_table

TABLE = {"a": ["p", "q"], "x": ["1", "2"], "y": ["Y", "N"]}


def find(text, header_row=None):
    layout = find_table(split(text.replace(" / ", "\n"), ","), ReadOptions(header_row=header_row))
    columns = {name: list(cells) for name, cells in layout.columns.items()}
    return columns, layout.header_row, [n.key.removeprefix("reading.") for n in layout.notices]


@pytest.mark.parametrize(
    ("text", "header_row", "notices"),
    [
        ("a,x,y / p,1,Y / q,2,N", 1, []),
        ("a,x,y, / p,1,Y, / q,2,N,", 1, []),
        ("a,x,y / p,1,Y, / q,2,N,", 1, []),
        ("a,x,y, / p,1,Y / q,2,N", 1, []),
        (",,, / ,a,x,y / ,p,1,Y / ,,, / ,q,2,N", 2, []),
        ("a,,x,y / p,,1,Y / q,,2,N", 1, []),
        ("Homework /  / a,x,y / p,1,Y / q,2,N", 3, ["skipped_titles"]),
        ("Homework,, / Week 3,, / a,x,y / p,1,Y / q,2,N", 3, ["skipped_titles"]),
        ("Homework, week 3 / a,x,y / p,1,Y / q,2,N", 2, ["skipped_titles"]),
        ("a,x,y / p,1,Y / q,2,N /  / Source: a book", 1, ["skipped_footnotes"]),
    ],
)
def test_the_table_is_found(text, header_row, notices):
    assert find(text) == (TABLE, header_row, notices)


def test_two_files_joined_end_to_end():
    one = "x,y" + " / 5,A" * 10
    assert find(f"{one} / {one}") == ({"x": ["5"] * 20, "y": ["A"] * 20}, 1, ["repeated_header"])


def test_group_names_above_the_header_are_skipped():
    columns, header_row, _ = find("Inputs,,,Output / a,b,x,y / p,r,1,Y / q,s,2,N")
    assert (list(columns), header_row) == (["a", "b", "x", "y"], 2)


def test_a_first_row_with_many_gaps_is_not_a_title():
    columns, header_row, _ = find("1,,,,Y / 2,3,4,5,N / 6,7,8,9,Y")
    assert (columns["column_1"], header_row) == (["1", "2", "6"], NO_HEADER)


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("1.5,A / 2,B / 3,B", False),
        ("?,1,A / 2,2,B / 3,3,B", False),
        ("2024-01-01,A / 2024-01-02,B", False),
        ("p,Y / q,Y / p,N", False),
        (",Y / q,Y / p,N", False),
        ("P,Y / q,Y / p,N", True),
        ("a,Y / p,Y / q,N", True),
        ("x,2024,y / 1,2,A / 3,4,B", True),
        (",y / 0,A / 1,B", True),
        ("0,1,2,3,target / 5,6,7,8,A / 4,3,2,1,B", True),
        ("0,1,2,3,A / 5,6,7,8,A / 4,3,2,1,B", False),
    ],
)
def test_whether_there_is_a_header(text, has_header):
    _, header_row, notices = find(text)
    assert header_row == (1 if has_header else NO_HEADER)
    assert ("no_header" in notices) != has_header


def test_a_stated_header_row_is_obeyed_without_remark():
    assert find("one,two,three / a,x,y / p,1,Y / q,2,N", 2) == (TABLE, 2, [])
    assert find("1,2 / 3,4", 1) == ({"1": ["3"], "2": ["4"]}, 1, [])
    assert find("x,y / 3,4", NO_HEADER) == ({"column_1": ["x", "3"], "column_2": ["y", "4"]}, 0, [])


def test_row_names_as_r_writes_them():
    columns, _, notices = find('"a","x","y" / "1","p",1,"Y" / "2","q",2,"N"')
    assert columns == {"column_1": ["1", "2"], **TABLE}
    assert "row_names" in notices


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Group,Body,,Result / ,Height,Weight,", "Group Height Weight Result"),
        ("Group,Body,Body,Result / Group,Height,Weight,Result", "Group Height Weight Result"),
        ("1,2,3,Result / Group,Height,Weight,", "Group Height Weight Result"),
        ("Group,Height,Weight,Result / 1,2,3,4", "Group Height Weight Result"),
        ("Group,Height,Weight,Result / ,cm,kg,", "Group Height Weight Result"),
        ("Q1,Q2,Q3,Q4 / Which?,How tall?,How heavy?,Well? / {i1},{i2},{i3},{i4}", "Q1 Q2 Q3 Q4"),
        ("Group,Before,After,Result / Group,kg,kg,Result", "Group Before_kg After_kg Result"),
    ],
)
def test_no_line_of_a_long_header_becomes_a_row(header, names):
    rows = [f"{'ab'[n % 2]},{150 + n},{50 + n},{'YN'[n // 3]}" for n in range(6)]
    columns, header_row, notices = find(" / ".join([header, *rows]))
    assert [name.replace(" ", "_") for name in columns] == names.split()
    assert [",".join(row) for row in zip(*columns.values(), strict=True)] == rows
    assert (header_row, notices) == (1, ["long_header"])


def test_names_merged_down_beside_a_wide_group_are_kept():
    rows = " / ".join(f"{'ab'[n % 2]},1,2,3,4,{n},{'YN'[n // 3]}" for n in range(6))
    assert list(find(f"Group,Marks,,,,,Result / ,p,q,r,s,t, / {rows}")[0]) == [
        *("Group", "p", "q", "r", "s", "t", "Result")
    ]


@pytest.mark.parametrize("first", ["a,unknown,Y", "A,n.a.,y", "c,12kg,M", "c,,M", "c,?,M"])
def test_an_odd_first_row_is_not_taken_for_more_header(first):
    rows = " / ".join(f"{'ab'[n % 2]},{n},{'YN'[n // 3]}" for n in range(6))
    columns, _, notices = find(f"g,x,y / {first} / {rows}")
    assert (len(columns["x"]), notices) == (7, [])


def test_made_up_names_never_take_one_that_the_file_uses():
    assert distinct_names(["a", " a ", "", "a_2"]) == ["a", "a_3", "column_3", "a_2"]


@pytest.mark.parametrize(
    ("ending", "n_rows"),
    [
        ("Total,,$30", 2),
        ("\n合计：,3,30\n\nSource: a book", 2),
        ("Total,3,cured", 3),
        ("Total,3,30\nTotal,4,40", 4),
    ],
)
def test_a_last_row_of_totals_is_skipped_but_a_category_named_total_is_not(ending, n_rows):
    reading = read_table(f"kind,size,cost\nPartial,1,10\nNone,2,20\n{ending}".encode())
    assert len(reading.table) == n_rows
    assert ("reading.skipped_totals" in [n.key for n in reading.notices]) == (n_rows == 2)
