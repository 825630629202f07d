"""Prediction, on tables small enough to do by hand."""

import gc
import weakref

import numpy as np
import pytest
from pytest import approx

from dtree_core.data.holdout import Holdout
from dtree_core.defaults import sample_lesson
from dtree_core.drawing.picture import PictureFormat, picture
from dtree_core.evaluation.rates import rates_of
from dtree_core.explaining.rules import rules_of
from dtree_core.export.tree_text import tree_text
from dtree_core.growing.grow import grow
from dtree_core.growing.settings import Branching, Gaps
from dtree_core.lesson import Lesson
from dtree_core.locale import Language
from dtree_core.pruning.settings import Method, Pruning
from dtree_core.tree import prediction, walking
from tests.reference.tables import table_of, training_of, tree_of

GAP = np.nan


@pytest.fixture(autouse=True, params=["plain", "compiled"])
def either_way(request):
    request.getfixturevalue(request.param)


def answer(tree, *cells):
    return prediction.outputs(tree, np.array([cells], float).T)[0].tolist()


@pytest.mark.parametrize(
    ("values", "threshold"), [([4, 6], 5), ([0.1, 0.7], 0.4), ([-0.7, -0.1], -0.4)]
)
def test_a_value_on_the_threshold_goes_left(values, threshold):
    tree = tree_of(table_of(x=values, y="AB"))
    assert answer(tree, threshold) == [1, 0]
    assert answer(tree, np.nextafter(threshold, np.inf)) == [0, 1]


@pytest.mark.parametrize("preset", ["id3", "cart"])
@pytest.mark.parametrize("code", [GAP, 2, 3, 10**12, -2], ids=str)
def test_a_gap_or_an_unseen_category_follows_every_branch(preset, code):
    """Green, code 2, is in the table but not among the training rows; the rest are in neither."""
    table = table_of(c=["red", "red", "blue", "green"], y="YYNN")
    assert answer(tree_of(table, preset, rows=np.arange(3)), code) == approx([2 / 3, 1 / 3])


def test_a_gap_is_shared_out_and_the_other_answers_still_count():
    tree = tree_of(table_of(a="ppppqqqq", b="uuuvuuuv", y="YYYNNNNN"))
    assert answer(tree, GAP, 0) == approx([1 / 2, 1 / 2])
    assert answer(tree, GAP, 1) == approx([0, 1])
    assert answer(tree, GAP, GAP) == approx([3 / 8, 5 / 8])


def test_a_category_absent_from_a_node():
    """Under a = p, b is u three times and v once; w occurs only under a = q."""
    table = table_of(a="ppppqqqqqq", b="uuuvuuuvww", y="YYYNZZZZZZ")
    assert answer(tree_of(table), 0, 2) == approx([3 / 4, 1 / 4, 0])
    assert answer(tree_of(table, empty_branches=True), 0, 2) == approx([3 / 4, 1 / 4, 0])
    # "b = u?" is answered no; of two subsets, the heavier takes it, as in rpart.
    assert answer(tree_of(table, "cart"), 0, 2) == [0, 1, 0]
    assert answer(tree_of(table, "cart", branching=Branching.SUBSET), 0, 2) == [1, 0, 0]


def test_the_most_common_strategy_fills_a_new_rows_gap_too():
    tree = tree_of(table_of(x=[1, 8, 9], y="ABB"), gaps=Gaps.MOST_COMMON)
    assert answer(tree, GAP) == [0, 1]


def test_a_tie_between_classes_goes_to_the_first():
    tree = tree_of(table_of(x=range(6), y="BBAAAB"))
    assert prediction.predict(tree, np.array([[GAP]])).tolist() == [0]


def test_regression_mixes_means_and_scores_by_rmse():
    table = table_of(x=[1, 2, 3, 4], y=[1, 2, 3, 10])
    tree = tree_of(table, "cart", max_depth=1)
    assert prediction.predict(tree, np.array([[0, 9, GAP]])) == approx([2, 10, 4])
    assert prediction.score(tree, table, np.arange(4)) == approx(0.5**0.5)


def test_accuracy():
    table = table_of(x=range(1, 7), y="AAABAB")
    tree = tree_of(table, "cart", max_depth=1)
    assert prediction.score(tree, table, np.arange(6)) == approx(5 / 6)


def test_a_tree_predicts_prints_and_draws_after_its_rows_are_gone():
    training = training_of(table_of(x=[4, 6], y="AB"))
    tree = grow(training)
    watched = [weakref.ref(each) for each in (training, training.table, *training.table.columns)]
    del training
    gc.collect()
    assert [each() for each in watched] == [None] * 4
    assert answer(tree, 6) == [0, 1]
    assert tree_text(tree, Language.EN) == "x ≤ 5: A (1)\nx > 5: B (1)"
    assert "≤ 5" in picture(tree, PictureFormat.SVG, Language.EN).decode()


def test_no_rows_have_no_predictions():
    assert prediction.predict(tree_of(table_of(x=[1, 2], y="AB")), np.empty((1, 0))).tolist() == []


def test_the_rows_at_a_node_come_with_their_shares():
    table = table_of(a=[*"pppq", None], y="YYYNN")
    rows, shares = prediction.rows_at(tree_of(table).root.children[1], table, np.arange(5))
    assert (rows.tolist(), shares.tolist()) == ([3, 4], [1, 0.25])


def test_rows_that_reach_every_leaf_are_sent_a_few_at_a_time(monkeypatch):
    """Each new value enters all 200 branches, 50 of which say A."""
    tree = tree_of(table_of(x=[f"v{i}" for i in range(200)], y="ABBB" * 50))
    x = np.resize([0, 1, 999.0], (1, 300))
    monkeypatch.setattr(walking, "BATCH_NUMBERS", 2_000)
    sizes = [len(reached.row) for _, reached in walking.batches(tree, x)]
    assert sum(sizes) == 200 + 100 * 200
    assert max(sizes) <= 1_000 + 201 + 300
    expected = np.resize([[1, 0], [0, 1], [0.25, 0.75]], (300, 2))
    np.testing.assert_allclose(prediction.outputs(tree, x), expected)


@pytest.mark.parametrize("method", [Method.CV, Method.REDUCED_ERROR])
def test_batches_change_no_score(monkeypatch, method):
    def results():
        lesson = Lesson(sample_lesson("labor").source, holdout=Holdout(0.4))
        lesson = lesson.but(pruning=Pruning(method, folds=3))
        risks, rates = lesson.pruned.risks, rates_of(lesson.grown, lesson.table, lesson.held_out)
        events = [] if risks else lesson.pruned.outcome.events
        return np.concatenate(
            [
                risks.risk if risks else [event.as_leaf for event in events],
                rates.outcomes.ravel(),
                [rule.support for rule in rules_of(lesson.grown, lesson.training)],
                *lesson.path_scores.values(),
            ]
        )

    at_once = results()
    monkeypatch.setattr(walking, "BATCH_NUMBERS", 0)
    lesson = sample_lesson("labor")
    assert len(list(walking.batches(lesson.tree, lesson.table.matrix))) > 1
    np.testing.assert_allclose(results(), at_once)
