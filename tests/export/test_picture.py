"""Pictures, read back from their SVG."""

import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dtree_core.defaults import sample_lesson
from dtree_core.drawing import picture as pictures
from dtree_core.drawing.picture import PictureFormat, caveats, lacks_font, picture
from dtree_core.drawing.running import PICTURES
from dtree_core.locale import Language
from tests.needs import needs
from tests.reference.tables import table_of, tree_of

MARKUP = ["R&D <5", "<low>", "9:30", "C:\\", "Master's", "$$$", "a_b%", "![i](x)", "=1+1"]
GRAPHVIZ_MARKUP = [r"\N \n", '"q" &amp;', "]", "</font>", "charset="]
TOOLTIP = "{http://www.w3.org/1999/xlink}title"


def svg_of(tree, language=Language.EN, **options):
    return ElementTree.fromstring(picture(tree, PictureFormat.SVG, language, **options))


def texts(svg):
    return [element.text for element in svg.findall(".//{*}text")]


def tooltips(svg):
    return [element.get(TOOLTIP) for element in svg.findall(".//{*}a")]


def test_play_tennis_has_its_questions_branches_and_legend():
    shown = texts(svg_of(sample_lesson("play_tennis").tree))
    assert {"Outlook", "14 rows", "Sunny", "Overcast", "Strong", "PlayTennis"} <= set(shown)
    assert (shown.count("Yes"), shown.count("No")) == (3 + 1, 2 + 1)
    assert "Temperature" not in shown


def test_a_node_that_has_yet_to_be_decided_is_not_drawn_as_a_leaf():
    tree = sample_lesson("play_tennis").tree
    waiting = frozenset(child.id for child in tree.root.children)
    shown = texts(svg_of(tree.cut(waiting), waiting=waiting))
    assert (shown.count("?"), shown.count("Yes"), shown.count("No")) == (3, 1, 1)  # the legend's


def test_long_names_that_begin_alike_get_different_labels(lesson_of):
    question, answer = "How do you rate this part of the course?", "Would recommend it to a friend"
    header = [f"{question} [Lectures]", f"{question} [Labs]", "y"]
    rows = [["poor", "poor", "no"], ["good", "poor", "no"], ["poor", "good", "no"]]
    rows = [[*row[:2], f"{answer}: {row[2]}"] for row in [*rows, ["good", "good", "yes"]]]
    shown = texts(svg_of(lesson_of(header, rows * 2).tree))
    ends = [text.partition("…")[2] for text in shown if "…" in text]
    assert sorted(ends) == ["[Labs]", "[Lectures]", "no", "no", "no", "yes", "yes"]


def test_details_add_impurity_and_named_counts():
    shown = texts(svg_of(sample_lesson("play_tennis").tree, details=True, decimals=4))
    assert {"entropy 0.9403", "No: 5 · Yes: 9"} <= set(shown)


def test_branches_keep_their_order():
    svg = svg_of(sample_lesson("play_tennis").tree)
    x = {element.text: float(element.get("x")) for element in svg.findall(".//{*}text")}
    assert x["Sunny"] < x["Overcast"] < x["Rain"]


def test_empty_branches_and_own_choices_are_marked():
    svg = svg_of(sample_lesson("watermelon_2_pruning").tree, Language.ZH)
    assert {"脐部", "自选", "0 行"} <= set(texts(svg))
    assert svg.findall(".//{*}path[@stroke-dasharray]")


def test_a_regression_leaf_shows_its_mean():
    tree = sample_lesson("regression_lihang_8_2").tree
    stump = tree.cut(child.id for child in tree.root.children)
    assert {"≤ 6.5", "6.237", "8.913"} <= set(texts(svg_of(stump)))


@pytest.mark.parametrize("text", MARKUP + GRAPHVIZ_MARKUP)
def test_users_text_stays_text(lesson_of, text):
    tree = lesson_of([text, "y"], [[text, text], ["other", "N"]]).tree
    svg = svg_of(tree)
    from_dot = PICTURES.run_dot(picture(tree, PictureFormat.DOT, Language.EN).decode(), "svg")
    for drawn in (svg, ElementTree.fromstring(from_dot)):
        assert texts(drawn).count(text) == 4  # the question, the branch, the leaf, the legend
    assert f"{text} = {text}" in tooltips(svg)


def test_a_long_label_is_whole_in_its_tooltip_and_in_dot(lesson_of):
    long = "a value that runs on and on " * 3 + "to its end"
    tree = lesson_of(["c", "y"], [[long, "Y"], ["short\x1b", "N"]]).tree
    svg = svg_of(tree)
    assert any(text.endswith("…") for text in texts(svg))
    assert f"c = {long}" in tooltips(svg)
    assert f">{long}<".encode() in picture(tree, PictureFormat.DOT, Language.EN)


@pytest.mark.parametrize("shape", ["deep", "wide"])
def test_a_large_tree_folds_and_its_stubs_count_the_rest(lesson_of, chain, shape):
    wide = lesson_of(["c", "y"], [[f"v{n}", "AB"[n % 2]] for n in range(1_000)])
    tree = (chain if shape == "deep" else wide).tree
    shown = texts(svg_of(tree))
    cards = sum(bool(re.fullmatch(r"[\d,]+ rows?", text)) for text in shown)
    folded = sum(int(re.sub(r"\D", "", text)) for text in shown if text.startswith("+"))
    assert cards <= pictures.MAX_DRAWN_NODES
    assert cards + folded == len(tree)
    assert [each.key for each in caveats(tree, PictureFormat.SVG, Language.EN)] == ["export.folded"]
    assert picture(tree, PictureFormat.DOT, Language.EN).count(b" -> ") == len(tree) - 1


@pytest.mark.parametrize(("limit", "value"), [("MAX_PNG_SIDE", 500), ("MAX_PNG_PIXELS", 90_000)])
def test_a_png_stays_within_its_limits(monkeypatch, limit, value):
    monkeypatch.setattr(pictures, limit, value)
    png = picture(sample_lesson("play_tennis").tree, PictureFormat.PNG, Language.EN)
    width, height = struct.unpack(">II", png[16:24])
    assert max(width, height) <= pictures.MAX_PNG_SIDE
    assert width * height <= pictures.MAX_PNG_PIXELS


def test_chinese_has_a_font_where_one_is_installed():
    fonts = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])
    needs(bool(fonts), "a Chinese font")
    assert not lacks_font(sample_lesson("watermelon_2").tree, Language.ZH)


@pytest.mark.skipif(sys.platform != "linux", reason="only fontconfig can be told to hide fonts")
def test_a_missing_font_is_noticed(tmp_path):
    (tmp_path / "fonts.conf").write_text(
        "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir>"
        f"<cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    script = (
        "from dtree_core.defaults import sample_lesson as s; "
        "from dtree_core.drawing.picture import lacks_font as f, Language as L; "
        "t = s('play_tennis').tree; print(f(t, L.EN), f(t, L.ZH), f(s('loan').tree, L.EN))"
    )
    answers = subprocess.check_output(
        [sys.executable, "-c", script],
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        cwd=Path(__file__).parents[2],
    )
    assert answers.split() == [b"False", b"True", b"True"]


def test_a_graphviz_without_cairo_is_taken_to_have_fonts(monkeypatch):
    """That is how macOS's wheel is built."""
    monkeypatch.setattr(pictures, "OUTLINES", "svg:no_such_renderer")
    assert caveats(sample_lesson("loan").tree, PictureFormat.PNG, Language.ZH) == []


@pytest.mark.parametrize(
    "text", ["x" * 17_000, "长" * 6_000, '"' * 6_000], ids=["x", "zh", "quote"]
)
@pytest.mark.parametrize("place", ["category", "class", "name"])
def test_text_past_graphvizs_limit_is_drawn_shortened(text, place):
    long = {place: f"begin{text}end"}
    columns = {long.get("name", "x"): [long.get("category", "a"), "b"]}
    tree = tree_of(table_of(**columns, y=[long.get("class", "A"), "B"]))
    dot = picture(tree, PictureFormat.DOT, Language.EN).decode()
    for svg in (picture(tree, PictureFormat.SVG, Language.EN), PICTURES.run_dot(dot, "svg")):
        assert re.search("begin[^<>]+…[^<>]+end", svg.decode())
