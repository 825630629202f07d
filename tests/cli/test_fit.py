"""`dtree fit` and `dtree inspect`, against the trees of Mitchell, Li Hang and Zhou."""

import pytest
from pytest import approx

PLAY_TENNIS = """\
Outlook = Sunny
  Humidity = High: No (3)
  Humidity = Normal: Yes (2)
Outlook = Overcast: Yes (4)
Outlook = Rain
  Wind = Weak: Yes (3)
  Wind = Strong: No (2)
"""

WATERMELON = """\
纹理 = 清晰
  根蒂 = 蜷缩: 是 (5)
  根蒂 = 稍蜷
    色泽 = 青绿: 是 (1)
    色泽 = 乌黑
      触感 = 硬滑: 是 (1)
      触感 = 软粘: 否 (1)
    色泽 = 浅白: 是 (0)
  根蒂 = 硬挺: 否 (1)
纹理 = 稍糊
  触感 = 硬滑: 否 (4)
  触感 = 软粘: 是 (1)
纹理 = 模糊: 否 (3)
"""


def leaves(document):
    return [node for node in document["nodes"] if node["feature"] is None]


def test_text_is_the_books_tree(dtree):
    outcome = dtree("fit play_tennis.csv")
    assert (outcome.status, outcome.out, outcome.err) == (0, PLAY_TENNIS, "")
    assert dtree("fit watermelon_2.csv --empty-branches").out == WATERMELON


def test_a_lone_leaf_is_still_printed(dtree):
    assert dtree("fit play_tennis.csv --max-depth 0").out == "All rows: Yes (14, 5 wrong)\n"


def test_details_give_the_ids_that_explain_takes(dtree):
    lines = dtree("fit play_tennis.csv --details").out.splitlines()
    assert lines[1] == "  Outlook = Sunny  [node 1 · entropy 0.971 · No: 3 · Yes: 2]"


def test_json_lists_the_nodes_in_pre_order(dtree):
    document = dtree("fit play_tennis.csv --format json").json
    nodes = document["nodes"]
    assert (document["format"], document["classes"]) == (1, ["No", "Yes"])
    assert [node["parent"] for node in nodes] == [None, 0, 1, 1, 0, 0, 5, 5]
    assert [node["branch"] for node in nodes[1:5]] == ["Sunny", "High", "Normal", "Overcast"]
    root = {"weight": 14, "counts": {"No": 5, "Yes": 9}, "prediction": "Yes", "threshold": None}
    assert nodes[0].items() >= root.items()


def test_regression_json(dtree):
    document = dtree("fit regression_lihang_8_2.csv --max-depth 1 --format json").json
    root, *sides = document["nodes"]
    assert (document["classes"], root["counts"], root["threshold"]) == (None, None, 6.5)
    assert [side["prediction"] for side in sides] == approx([6.236667, 8.9125])


@pytest.mark.parametrize(("alpha", "n_leaves"), [(0, 6), (1.2, 4), (1.25, 3), (4, 1)])
def test_alpha_prunes_and_ids_survive(dtree, alpha, n_leaves):
    grown = dtree("fit credit_card.csv --format json").json["nodes"]
    document = dtree(f"fit credit_card.csv --alpha {alpha} --format json").json
    assert document["alphas"] == approx([1.174258, 1.245112, 3.090405])
    assert len(leaves(document)) == n_leaves
    assert all(node["counts"] == grown[node["id"]]["counts"] for node in document["nodes"])


@pytest.mark.parametrize(("cost", "alphas"), [("gini", [2 / 3, 4 / 3]), ("errors", [0.5, 1])])
def test_cost_sets_the_units_of_alpha(dtree, folder, cost, alphas):
    (folder / "t.csv").write_text("x,y\n1,A\n2,A\n3,A\n4,B\n5,A\n6,B\n")
    document = dtree(f"fit t.csv --preset cart --cost {cost} --format json").json
    assert document["alphas"] == approx(alphas)


def test_held_out_rows_are_scored_last(dtree):
    # Zhou's split of the rows: the root alone gets 3 of the 7 right.
    out = dtree("fit watermelon_2.csv --holdout-rows 4,5,8,9,11,12,13 --max-depth 0").out
    assert out.endswith("accuracy: 50.0% on 10 rows\nHeld-out accuracy: 42.9% on 7 rows\n")


def test_held_out_rows_can_come_from_a_second_file(dtree, folder):
    (folder / "first.csv").write_text("x,y\n4,A\n6,B")
    (folder / "second.csv").write_text("y;x\nA;3\nB;7\nB;8\nC;9")
    outcome = dtree("fit first.csv --holdout-file second.csv --format json")
    assert (outcome.json["nodes"][0]["weight"], outcome.json["scores"]["held_out"]) == (2, 3 / 4)
    assert "second.csv" in outcome.err
    assert dtree("fit first.csv --holdout-file second.csv --holdout 0.5").status == 2
    assert dtree("fit first.csv --holdout-file second.csv --format text -o second.csv").status == 2


def test_no_rows_are_held_out_unless_asked(dtree):
    assert dtree("fit iris.csv --format json").json["nodes"][0]["weight"] == 150
    assert dtree("fit iris.csv --holdout 0.3 --format json").json["nodes"][0]["weight"] == 105


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("t.PNG", b"\x89PNG"),
        ("t.pdf", b"%PDF"),
        ("t.svg", b"<?xml"),
        ("t.gv", b"digraph"),
        ("t.json", b"{"),
        ("t.txt", b"Outlook"),
        ("t", b"Outlook"),
    ],
)
def test_the_ending_names_the_format(dtree, folder, name, start):
    outcome = dtree(f"fit play_tennis.csv -o {name}")
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    assert (folder / name).read_bytes().startswith(start)


def test_format_overrules_the_ending(dtree, folder):
    dtree("fit play_tennis.csv -o t.png --format text")
    assert (folder / "t.png").read_text() == PLAY_TENNIS


def test_inspect_reports_kinds_roles_and_gaps(dtree, folder):
    (folder / "t.csv").write_text("y\ta\tb\tc\nP\t1.5\tu\tk\nQ\t\tv\tk\nP\t2.5\tu\tm\n\t3\tu\tm\n")
    outcome = dtree("inspect t.csv --separator tab --target y --ignore c --format json")
    document = outcome.json
    assert (document["rows"], document["target"], document["task"]) == (3, "y", "classification")
    assert document["columns"] == [
        {"name": "y", "kind": "categorical", "role": "target", "missing": 0},
        {"name": "a", "kind": "numeric", "role": "feature", "missing": 1},
        {"name": "b", "kind": "categorical", "role": "feature", "missing": 0},
        {"name": "c", "kind": "categorical", "role": "ignored", "missing": 0},
    ]
    assert outcome.err, "the row with no target deserves a notice"
