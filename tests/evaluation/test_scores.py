from dataclasses import replace

import numpy as np
import pytest

from dtree_core.data.holdout import Holdout
from dtree_core.data.source import Source
from dtree_core.defaults import sample_lesson
from dtree_core.drawing.regions import asked_features, plottable, regions, typical_values
from dtree_core.evaluation.depth import depth_curve
from dtree_core.evaluation.scores import Results, scorecard
from dtree_core.fitted import Part
from dtree_core.lesson import Lesson
from dtree_core.tree import predict


def test_the_stump_of_play_tennis_class_by_class():
    """Sunny says No (3 of 5), Overcast Yes (4 of 4) and Rain Yes (3 of 5)."""
    lesson = sample_lesson("play_tennis")
    results = Results.of(lesson.tree.cut([1, 5]), lesson.table, np.arange(14))
    assert results.confusion.tolist() == [[3, 2], [2, 7]]
    assert np.array(results.precision_and_recall) == pytest.approx(np.array([[3 / 5, 7 / 9]] * 2))
    assert (results.cell(0, 1) + 1).tolist() == [6, 14]
    assert (results.worst_first + 1).tolist() == [6, 9, 11, 14]


def test_a_class_that_is_never_predicted_has_no_precision():
    lesson = sample_lesson("play_tennis")
    results = Results.of(lesson.tree.cut([0]), lesson.table, np.arange(14))
    precision, recall = results.precision_and_recall
    assert precision == pytest.approx([np.nan, 9 / 14], nan_ok=True)
    assert recall.tolist() == [0, 1]


def test_li_hangs_first_regression_stump():
    lesson = sample_lesson("regression_lihang_8_2")
    stump = lesson.unpruned.cut([child.id for child in lesson.unpruned.root.children])
    results = Results.of(stump, lesson.table, np.arange(10))
    assert results.score**2 * 10 == pytest.approx(1.93, abs=0.005)
    assert results.r_squared == pytest.approx(1 - 1.93 / 19.114, abs=0.001)


def test_the_baseline_learns_from_the_training_rows_only():
    source = Source("t.csv", b"a,y\np,Y\np,Y\nq,N\nq,N\nq,N\n")
    card = scorecard(Lesson(source, holdout=Holdout(numbers=(4, 5))))
    assert (card["training"].tree, card["training"].baseline) == pytest.approx((1, 2 / 3))
    assert (card["held_out"].tree, card["held_out"].baseline) == (1, 0)
    assert card[Part.CROSS_VALIDATED].tree == pytest.approx(2 / 3)  # only the lone N is missed


def test_play_tennis_depth_by_depth():
    curve = depth_curve(sample_lesson("play_tennis"))
    assert curve.scores["training"] * 14 == pytest.approx([9, 10, 14])


def test_cutting_a_tree_off_scores_as_growing_it_to_that_depth_does():
    lesson = sample_lesson("iris")
    curve = depth_curve(lesson)
    card = scorecard(lesson.but(settings=replace(lesson.settings, max_depth=2)))
    assert {name: by_depth[2] for name, by_depth in curve.scores.items()} == pytest.approx(
        {name: scores.tree for name, scores in card.items()}
    )


def test_regions_of_a_corner():
    lesson = Lesson(Source("t.csv", b"a,b,y\n2,2,N\n2,6,N\n6,2,N\n6,6,Y\n"))
    tree, table = lesson.tree, lesson.table
    found = regions(tree, table, (0, 1), [2, 2])
    assert (found.x_edges[1], found.y_edges[1]) == (4, 4)
    assert found.answers.tolist() == [[0, 0], [0, 1]]
    assert found.leaves[0, 0] == found.leaves[1, 0] != found.leaves[0, 1]
    assert asked_features(tree, (0, 1)) == []


@pytest.mark.parametrize("sample", ["iris", "penguins", "auto_mpg"])
def test_each_point_gets_the_answer_of_its_region(sample):
    lesson = sample_lesson(sample)
    tree, table = lesson.tree, lesson.table
    (across, up), held = plottable(tree, table)[:2], typical_values(lesson.training)
    found = regions(tree, table, (across, up), held)
    x, y = table.matrix[[across, up]][:, ~np.isnan(table.matrix[[across, up]]).any(0)]
    points = np.tile(np.array(held)[:, np.newaxis], len(x))
    points[across], points[up] = x, y
    cells = np.searchsorted(found.y_edges, y) - 1, np.searchsorted(found.x_edges, x) - 1
    assert found.answers[cells] == pytest.approx(predict(tree, points))
