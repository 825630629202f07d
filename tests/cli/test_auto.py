"""`--auto`, and the notices that stand in for it."""

import re

import pytest

from tests.data import writers
from tests.data.checks import fault
from tests.data.passengers import passengers

ASIDE = "--ignore Ticket --ignore Cabin"


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "train.csv").write_bytes(passengers())
    (folder / "pay.csv").write_bytes(fault("pay_by_grade.csv"))


def test_without_it_the_last_column_is_predicted_and_each_suggestion_names_its_flag(dtree):
    outcome = dtree("inspect train.csv --format json")
    flags = " ".join(re.findall("Suggested: (.*)", outcome.err))
    assert outcome.json["target"] == "Embarked"
    assert "The target is “Embarked”" in outcome.err
    assert flags == f"--target Survived {ASIDE}"
    followed = dtree(f"inspect train.csv {flags} --format json")
    auto = dtree("inspect train.csv --auto --format json")
    assert [c["role"] for c in followed.json["columns"]] == [
        c["role"] for c in auto.json["columns"]
    ]
    assert "Suggested" not in followed.err


def test_a_clean_table_gets_no_notice(dtree):
    assert dtree("fit play_tennis.csv").err == ""


def test_it_holds_out_and_prunes_as_the_app_does(dtree):
    spelt_out = "--preset cart --max-leaf-nodes 20 --prune cv --holdout 0.3 --ignore-slivers"
    auto = dtree("fit train.csv --auto")
    assert auto.out == dtree(f"fit train.csv --target Survived {ASIDE} {spelt_out}").out
    assert auto.out.startswith("Sex = ")
    assert "To undo: --use Ticket" in auto.err
    assert "rows held out (95% interval" in auto.err
    assert "% of rows" in dtree("fit train.csv --auto --format svg").out


def test_flags_overrule_it_and_leave_the_other_suggestions(dtree):
    columns = dtree("inspect train.csv --auto --ignore Age --use Cabin --format json").json[
        "columns"
    ]
    ignored = [column["name"] for column in columns if column["role"] == "ignored"]
    assert ignored == ["PassengerId", "Name", "Age", "Ticket"]
    assert dtree("fit pay.csv --auto --format json").json["task"] == "regression"
    assert dtree("fit pay.csv --auto --task classification --format json").json["classes"]


def test_new_rows_need_only_the_columns_that_the_tree_asks_about(dtree, folder):
    (folder / "new.csv").write_text("Sex,Age,Pclass\nfemale,30,1\nmale,thirty,1\n")
    outcome = dtree("predict train.csv new.csv --auto")
    assert outcome.out.splitlines()[1:] == ["female,30,1,1", "male,thirty,1,0"]
    assert "1 gap in place of “thirty”" in outcome.err
    (folder / "new.csv").write_text("Sex,Age\nfemale,30\n")
    assert "asks about “Pclass”" in dtree("predict train.csv new.csv --auto").err


def test_a_sheet_can_hold_the_held_out_or_the_new_rows(dtree, folder):
    header = ["x", "y"]
    sheets = {"a": [header, [1, "p"], [9, "q"]], "b": [header, [2, "p"]], "c": [header, [8, "p"]]}
    (folder / "book.xlsx").write_bytes(writers.xlsx(sheets))
    assert dtree("fit book.xlsx --holdout-sheet c --format json").json["scores"]["held_out"] == 0
    assert dtree("predict book.xlsx book.xlsx --rows-sheet c").out.splitlines()[1] == "8,p,q"
