"""What a page holds, and where it is cut short."""

import json
import re

import numpy as np
import pytest

from dtree_core import TreeClassifier, TreeRegressor
from dtree_core.cli import main
from dtree_core.data.catalogue import samples
from dtree_core.data.holdout import Holdout
from dtree_core.defaults import is_textbook, sample_lesson, with_preset
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.growing.settings import Preset
from dtree_core.locale import Language
from dtree_core.webpage import site
from dtree_core.webpage.chapter import Options
from dtree_core.webpage.limits import Limits
from dtree_core.webpage.page import lesson_page
from tests.reference.frames import sample_frame
from tests.webpage.reading import chapters_of, left_out, text_of

TEXTBOOK = [name for name in samples() if is_textbook(sample_lesson(name).table)]


@pytest.fixture
def write(tmp_path):
    def write(*arguments):
        assert main([*map(str, arguments), "-o", str(tmp_path / "page.html")]) == 0
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return write


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_textbook_lesson_is_small_opens_on_step_one_and_asks_for_no_other_file(name):
    page = site.site_page(name, Language.ZH).html()
    assert len(page.encode()) < 500_000
    assert 'data-opens-on="0"' in page
    assert next(iter(chapters_of(page).values()))["start"] == {"frame": 0, "selected": None}
    assert set(re.findall(r' (?:src|href)="([^"]*)"', page)) == {
        "data:,",
        "index.zh.html",
        f"{name}.html",
    }


def test_the_same_lesson_gives_the_same_file(write):
    assert write("fit", SAMPLE_FOLDER / "golf.csv") == write("fit", SAMPLE_FOLDER / "golf.csv")


def test_a_large_table_opens_on_its_finished_tree(write):
    page = write("fit", SAMPLE_FOLDER / "iris.csv", "--preset", "cart")
    grow = chapters_of(page)["grow"]
    assert ('data-opens-on="0"' in page, grow["start"]["frame"]) == (True, len(grow["views"]) - 1)

    page = write("fit", SAMPLE_FOLDER / "iris.csv", "--preset", "cart", "--alpha", "10")
    prune = chapters_of(page)["prune"]
    assert 'data-opens-on="1"' in page
    assert "now has 3 leaves" in prune["views"][prune["start"]["frame"]]["sentence"]


@pytest.mark.parametrize(
    "command",
    [["fit"], ["fit", "--prune", "reduced-error", "--holdout", "0.3"], ["boost", "--rounds", "2"]],
)
def test_without_rows_no_value_of_a_row_is_in_the_file(write, tmp_path, capsys, command):
    random = np.random.default_rng(0)
    x, y = np.sort(random.integers(10_000, 99_999, (2, 24)) / 8 + 0.001, axis=1)
    table = tmp_path / "pay.csv"
    table.write_text("x,y\n" + "".join(f"{a:.3f},{b:.3f}\n" for a, b in zip(x, y, strict=True)))
    arguments = [command[0], table, *command[1:], "--task", "regression", "--max-depth", "1"]
    secrets = [f"{value:.3f}" for value in (*x, *y)]

    def quoted(page):
        text = text_of(page) + page
        return [secret for secret in secrets if secret in text]

    assert quoted(write(*arguments))
    assert "holds rows of the table" in capsys.readouterr().err
    page = write(*arguments, "--no-rows")
    assert quoted(page) == []
    assert "holds no rows" in page
    for chapter in chapters_of(page).values():
        assert all(
            json.loads(canvas["timeline"])["answers"] == {} for canvas in chapter["canvases"]
        )


@pytest.mark.parametrize("command", [["fit"], ["boost", "--rounds", "1", "--start", "zero"]])
def test_without_rows_a_rival_does_not_single_one_out(write, tmp_path, command):
    table = tmp_path / "cars.csv"
    rows = [
        f"{age},{'blue' if age == 3 else 'red'},{10_000.5 + 9_000 * (age < 10) + age}"
        for age in range(20)
    ]
    table.write_text("\n".join(["age,colour,price", *rows]))
    arguments = [command[0], table, *command[1:], "--max-depth", "1"]
    assert "19003.5" in text_of(write(*arguments))
    assert "19003.5" not in text_of(write(*arguments, "--no-rows"))


def test_without_rows_a_lone_gap_does_not_single_one_out():
    x, y = np.arange(40.0)[:, np.newaxis], np.repeat([10.0, 20.0], 20)
    x[7], y[7] = np.nan, 123.4
    tree = TreeRegressor(max_depth=1, min_samples_leaf=10).fit(x, y)
    assert "123.4" in text_of(tree.to_html())
    assert "123.4" not in text_of(tree.to_html(rows=False))


def test_without_rows_a_caution_does_not_quote_an_extreme_value(write, tmp_path):
    table = tmp_path / "pay.csv"
    rows = (f"{n % 13},{987_654 if n % 150 == 0 else n % 13 + n % 7 / 2}" for n in range(300))
    table.write_text("\n".join(["grade,price", *rows]))
    assert "A few extreme values" in text_of(write("fit", table, "--auto"))
    assert not re.search("987,?654", text_of(write("fit", table, "--auto", "--no-rows")))


def test_no_rows_is_refused_for_another_format(capsys):
    assert main(["fit", str(SAMPLE_FOLDER / "golf.csv"), "--no-rows"]) == 2
    assert "--no-rows is for a web page" in capsys.readouterr().err


def shown_at(timeline, frame):
    lives = zip(timeline["appears"], timeline["gone"], strict=True)
    return {node for node, (appears, gone) in enumerate(lives) if appears <= frame < gone}


def test_a_large_lesson_is_cut_says_where_and_ends_on_the_whole_tree():
    lesson = sample_lesson("diabetes")
    options = Options(limits=Limits(nodes=15, columns=3, rivals=4, prunings=5))
    page, path = lesson_page(lesson, options).html(), lesson.alpha_path
    assert left_out(page) == (
        f"Of {len(lesson.grown)} nodes, the 15 largest are stepped through; the rest are folded, as"
        " “+n nodes”. Each node lists its best 3 of 8 columns. Every chosen split has its working,"
        f" but not every rival. Of {len(path)} trees, the slider has 5: it skips among the"
        " larger ones."
    )
    grow, prune = (
        json.loads(each["canvases"][0]["timeline"]) for each in chapters_of(page).values()
    )
    assert len(grow["nodes"]) == 15
    assert shown_at(grow, len(grow["focus"]) - 1) == set(lesson.grown.ids)
    slider = chapters_of(page)["prune"]
    indexes = [0, *(1 + path.labels().index(at) for at in slider["canvases"][0]["alpha"]["labels"])]
    assert indexes[-2:] == [len(path) - 2, len(path) - 1]
    for frame, index in enumerate(indexes):
        assert shown_at(prune, frame) == set(path.tree_at(index).ids)
    assert slider["views"][1]["sentence"].startswith(
        f"The slider has skipped {indexes[1] - 1} trees."
    )


def test_many_decisions_are_cut_and_still_end_on_the_pruned_tree():
    lesson = with_preset(sample_lesson("diabetes"), Preset.J48).but(holdout=Holdout())
    page = lesson_page(lesson, Options(limits=Limits(nodes=3, prunings=4))).html()
    assert "at the largest nodes are shown" in left_out(page)
    decisions = chapters_of(page)["decisions"]
    timeline = json.loads(decisions["canvases"][0]["timeline"])
    assert len(shown_at(timeline, decisions["start"]["frame"])) == 39  # the size of Weka's tree


def test_many_rounds_are_cut_to_the_first_and_the_last(write, capsys):
    page = write(
        "boost", SAMPLE_FOLDER / "regression_lihang_8_2.csv", "--rounds", "30", "--max-depth", "1"
    )
    assert left_out(page) == "Of 30 trees, the first 23 and the last are shown."
    assert left_out(page) in capsys.readouterr().err
    sentences = [view["sentence"] for view in chapters_of(page)["boost"]["views"]]
    assert [int(re.search(r"Round (\d+)", each)[1]) for each in sentences[1::2]] == [
        *range(1, 24),
        30,
    ]


def test_a_notebook_shows_less_of_a_large_tree_than_its_file_has():
    X, y = sample_frame("car")
    shown = TreeClassifier().fit(X, y)._repr_mimebundle_()["text/html"]
    assert int(re.search(r"the (\d+) largest are stepped through", shown)[1]) <= 63
