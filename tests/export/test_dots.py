"""Which rows are drawn as dots, and a split's histogram."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from dtree_core.data.source import Source
from dtree_core.defaults import first_lesson, sample_lesson
from dtree_core.drawing.axis import axis_for
from dtree_core.drawing.distribution import MOST_BARS, distribution
from dtree_core.drawing.dots import MOST_DOTS, dots_of
from dtree_core.drawing.palette import VALUE_COLOURS, class_colour, value_colour
from dtree_core.drawing.picture import PictureFormat, picture
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.lesson import Lesson
from dtree_core.locale import Language
from dtree_core.tree.prediction import rows_at


def lesson_of(lines):
    return Lesson(Source("t.csv", "\n".join(lines).encode()))


@pytest.mark.parametrize(("sample", "step"), [("iris", 1), ("diabetes", 2), ("car", 5)])
def test_every_node_has_its_share_of_each_class_to_within_one_dot(sample, step):
    lesson = sample_lesson(sample)
    dots, targets = dots_of(lesson.grown, lesson.training), lesson.table.target.values
    assert (dots.rows_per_dot, len(dots.rows) <= MOST_DOTS) == (step, True)
    for node in lesson.grown:
        drawn = Counter(targets[dots.at(node.id)[0]].tolist())
        assert all(abs(drawn[k] - n / step) < 1 for k, n in enumerate(node.counts))


def test_a_nodes_own_dots_include_those_that_it_has_in_the_tree():
    lesson = sample_lesson("car")
    tree, training = lesson.grown, lesson.training
    for node in map(tree.__getitem__, tree.inner):
        rows, _ = rows_at(node, lesson.table, training.rows)
        own = dots_of(tree, training, rows)
        assert set(dots_of(tree, training).at(node.id)[0]) <= set(own.rows) <= set(rows)
        assert own.rows_per_dot == (1 if len(rows) <= MOST_DOTS else 5)


def test_a_row_with_a_gap_is_a_part_of_a_dot_in_each_branch():
    lesson = sample_lesson("watermelon_2_missing")
    dots, eighth = dots_of(lesson.grown, lesson.training), 7
    parts = [dict(zip(*dots.at(child.id), strict=True)) for child in lesson.grown.root.children]
    assert [part[eighth] for part in parts] == pytest.approx([7 / 15, 5 / 15, 3 / 15])  # Zhou's


def test_a_numeric_histogram_has_each_side_of_the_cut_whole():
    lesson = sample_lesson("iris")
    node = lesson.grown.root.children[1]  # petal length ≤ 4.75, among the two later species
    found = distribution(node, lesson.training)
    rows = pd.read_csv(SAMPLE_FOLDER / "iris.csv").iloc[lesson.training.rows]
    rows = rows[rows["petal length (cm)"] > 2.45]
    sides = rows.groupby([rows["petal length (cm)"] > 4.75, "species"]).size() / len(rows)

    (cut,), heights = found.cuts, Counter()
    for index, bar in enumerate(found.bars):
        for colour, height in bar:
            heights[index >= cut, colour] += height
    drawn = [heights[side, class_colour(k)] / heights.total() for side in (0, 1) for k in (1, 2)]
    assert drawn == pytest.approx(sides.tolist())
    assert (found.ends, len(found.bars) <= MOST_BARS + 1) == (("3", "6.7"), True)


def test_a_category_has_a_bar():
    lesson = sample_lesson("play_tennis")
    found = distribution(lesson.grown.root, lesson.training)
    no, yes = class_colour(0), class_colour(1)
    assert found.bars == [[(no, 3 / 5), (yes, 2 / 5)], [(yes, 4 / 5)], [(no, 2 / 5), (yes, 3 / 5)]]
    assert found.cuts == [1, 2]


@pytest.mark.parametrize(
    "lines",
    [
        ["x,y", "-1e300,A", "1e300,B"],
        ["x,y", "1,A", "1.0000000000000002,B"],
        ["x,y", "2020-01-01,A", "2021-06-01,B", ",A"],
        ["x,y", *(f"shop {i % 45},{'AB'[i % 45 % 2]}" for i in range(90))],
        ["x,y", *(f"{i},{i * 1.5}" for i in range(30))],
    ],
    ids=["huge", "close", "dates", "many values", "regression"],
)
def test_any_split_can_be_drawn_with_its_histogram(lines):
    lesson = first_lesson(lesson_of(lines).source)
    found = distribution(lesson.grown.root, lesson.training)
    assert all(0 < cut < len(found.bars) <= MOST_BARS + 1 for cut in found.cuts)
    assert found.cuts
    plain, with_histogram = (
        picture(lesson.grown, PictureFormat.SVG, Language.EN, distributions_of=rows).count(b"<poly")
        for rows in (None, lesson.training)
    )
    assert with_histogram > plain


def test_a_value_is_shaded_by_its_place_in_the_targets_range():
    target = sample_lesson("regression_lihang_5_2").table.target
    values = np.linspace(target.values.min(), target.values.max(), len(VALUE_COLOURS))
    assert tuple(value_colour(target.schema, each).upper() for each in values) == VALUE_COLOURS


def test_an_exported_histograms_bars_stand_on_one_floor():
    lesson = lesson_of(["x,y", *["1,A"] * 9, "2,A", *["3,B"] * 4])
    svg = picture(lesson.grown, PictureFormat.SVG, Language.EN, distributions_of=lesson.training)
    root = svg.decode().split('class="node"')[1]
    bars = re.findall(r'<polygon fill="#(?:e69f00|2b8ccb)"[^>]* points="[\d.]+,(-[\d.]+)', root)
    assert (len(bars), len(set(bars))) == (3, 1)


def test_far_values_do_not_crowd_the_others_on_an_axis():
    even, skewed = np.arange(41.0), np.array([*range(40), 1e6])
    assert not axis_for(even).is_by_rank
    assert axis_for(even[::-1] ** 2).places(np.array([400.0])) == pytest.approx(0.25)
    assert axis_for(skewed).places(skewed) == pytest.approx(even / 40)
