"""The forest, against direct calculations on its trees and against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

from dtree_core.defaults import sample_lesson
from dtree_core.ensembles.forest import Bootstrap, ForestSettings, grow_forest
from dtree_core.errors import SettingsError
from dtree_core.explaining.candidates import score_node
from dtree_core.growing.records import Rejection
from dtree_core.growing.training import Training
from dtree_core.tree import predict
from dtree_core.tree.tree import importances
from tests.reference.outline import outline
from tests.reference.tables import sample_table, settings_for, table_of, tree_of

pytestmark = pytest.mark.usefixtures("compiled")


def forest_of(table, n_trees, *, rows=None, workers=1, max_features=None, seed=0, **limits):
    training = Training.of(table, settings_for(table, "cart", **limits), rows)
    return grow_forest(training, ForestSettings(n_trees, max_features, seed), workers)


def outlines(forest):
    return [outline(tree.root) for tree in forest.trees]


def verdict(table, votes):
    """The first of the most voted classes, or the mean."""
    return (
        max(range(len(table.classes)), key=list(votes).count) if table.classes else np.mean(votes)
    )


def test_the_trees_depend_on_the_seed_and_their_place_alone():
    table = sample_table("penguins")
    trees = outlines(forest_of(table, 6))
    assert outlines(forest_of(table, 6, workers=2)) == trees
    assert outlines(forest_of(table, 3)) == trees[:3]
    others = outlines(forest_of(table, 6, seed=1))
    assert len({str(tree) for tree in trees + others}) == 12


def test_repeated_draws_count_once_as_distinct_and_the_rest_are_out_of_bag():
    bootstrap = Bootstrap(np.arange(1, 7), np.array([1, 1, 2, 4, 4, 6]))
    assert bootstrap.distinct.tolist() == [1, 2, 4, 6]
    assert bootstrap.out_of_bag.tolist() == [3, 5]


def test_a_tree_grows_on_its_draws_which_are_as_many_as_the_training_rows():
    table, rows = sample_table("car"), np.arange(0, 1728, 2)
    forest = forest_of(table, 5, rows=rows, max_depth=1)
    assert len(forest.trees) == 5
    for place, tree in enumerate(forest.trees):
        draws = forest.bootstrap(place).draws
        assert len(draws) == len(rows)
        assert set(draws) <= set(rows)
        assert len(set(draws)) / len(rows) == approx(1 - 1 / np.e, abs=0.04)
        assert (
            list(tree.root.counts) == np.bincount(table.target.values[draws].astype(int)).tolist()
        )


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
def test_the_forest_answers_with_its_trees_majority_or_mean(sample):
    table = sample_table(sample)
    forest = forest_of(table, 4, max_depth=2)
    votes = np.array([predict(tree, table.matrix) for tree in forest.trees])
    assert np.array_equal(list(forest.votes(table.matrix)), votes)
    assert forest.predict(table.matrix) == approx([verdict(table, row) for row in votes.T])


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
@pytest.mark.parametrize("out_of_bag", [False, True])
def test_the_curve_is_the_loss_of_each_smaller_forest(sample, out_of_bag):
    table, rows = sample_table(sample), np.arange(0, 340, 3)
    forest = forest_of(table, 5, max_depth=3)
    votes = [predict(tree, table.matrix) for tree in forest.trees]
    barred = [set(forest.bootstrap(place).draws) if out_of_bag else () for place in range(5)]
    expected = []
    for size in range(1, 6):
        heard = {row: [votes[t][row] for t in range(size) if row not in barred[t]] for row in rows}
        misses = [verdict(table, v) - table.target.values[row] for row, v in heard.items() if v]
        expected.append(np.mean(np.not_equal(misses, 0) if table.classes else np.square(misses)))
    assert forest.losses_by_size(rows, out_of_bag) == approx(expected)


def test_the_curve_has_a_gap_while_no_row_is_out_of_bag():
    forest = forest_of(table_of(x=[1], y=["a"]), 2)
    assert np.isnan(forest.losses_by_size(np.arange(1), out_of_bag=True)).tolist() == [True] * 2


def test_importances_are_scikit_learns_on_the_same_draws():
    x = np.random.default_rng(0).normal(size=(4, 300)).astype(np.float32)
    y = x[0] + x[1] * x[2]
    forest = forest_of(table_of(**dict(zip("abcd", x, strict=True)), y=y), 3, min_samples_leaf=20)
    expected = []
    for place, tree in enumerate(forest.trees):
        weights = np.bincount(forest.bootstrap(place).draws, minlength=300)
        theirs = DecisionTreeRegressor(min_samples_leaf=20).fit(x.T, y, weights)
        expected.append(theirs.feature_importances_)
        assert importances(tree) == approx(expected[-1])
    assert forest.importances() == approx(np.mean(expected, axis=0))


def test_a_tree_that_never_splits_finds_nothing_important():
    assert importances(tree_of(table_of(x=[1, 2], y=["a", "a"]))).tolist() == [0]


@pytest.mark.parametrize(("max_features", "n_drawn"), [(None, 3), (5, 5), (99, 10)])
def test_every_node_draws_its_own_columns_and_splits_on_one_of_them(max_features, n_drawn):
    random = np.random.default_rng(0)
    table = table_of(**{f"x{i}": random.random(200) for i in range(10)}, y=["a", "b"] * 100)
    forest = forest_of(table, 1, max_features=max_features, max_depth=4)
    (tree,), (training,) = forest.trees, forest.trainings
    draws = set()
    for node in map(tree.__getitem__, tree.inner):
        columns = score_node(node, training).columns
        drawn = tuple(c.index for c in columns if c.rejection is Rejection.NONE)
        assert len(drawn) == n_drawn
        assert node.split.column in drawn
        draws.add(drawn)
    assert (len(draws) > 1) == (n_drawn < 10)


def test_a_node_draws_on_until_some_column_can_split():
    table = table_of(**{f"x{i}": [0] * 40 for i in range(8)}, x=range(40), y="a" * 20 + "b" * 20)
    assert {tree.n_leaves for tree in forest_of(table, 10, max_features=1).trees} == {2}


def test_a_forest_past_its_memory_is_refused():
    training = sample_lesson("car").training
    with pytest.raises(SettingsError, match="Ask for fewer"):
        grow_forest(training, ForestSettings(), most_bytes=100_000)  # a tree's weights take 14 kB
