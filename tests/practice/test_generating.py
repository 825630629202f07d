import numpy as np
import pytest

from dtree_core.growing.settings import Preset, Settings, preset_settings
from dtree_core.locale import Language
from dtree_core.practice import generating
from dtree_core.practice.exercise import obstacle
from dtree_core.practice.generating import Difficulty, generated_lesson
from tests.reference import naive


def table_of(number, difficulty, preset=Preset.ID3, language=Language.EN):
    return generated_lesson(number, difficulty, preset_settings(preset), language).table


def cells(table):
    return np.nan_to_num([column.values for column in table.columns], nan=-1).tolist()


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_number_gives_one_table_under_every_algorithm_and_language(difficulty):
    first = cells(table_of(7, difficulty))
    generating._cells.cache_clear()
    assert cells(table_of(7, difficulty, Preset.CART, Language.ZH)) == first
    assert cells(table_of(8, difficulty)) != first


@pytest.mark.parametrize("difficulty", [Difficulty.EASY, Difficulty.MEDIUM])
@pytest.mark.parametrize("number", range(1, 7))
def test_the_root_has_a_clear_winner(number, difficulty):
    table = table_of(number, difficulty)
    classes, after = table.target.values, []
    for column in table.features:
        sides = [classes[column.values == value] for value in set(column.values)]
        counts = (np.unique(side, return_counts=True)[1] for side in sides)
        after.append(sum(n.sum() * naive.information(n.tolist()) for n in counts) / len(table))
    best, second = sorted(after)[:2]
    assert second - best >= 0.02


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("number", range(1, 4))
def test_a_table_is_small_and_fully_named(number, difficulty, language):
    lesson = generated_lesson(number, difficulty, Settings(max_depth=0), language)
    assert obstacle(lesson) is None
    assert 2 <= len(lesson.grown.inner) <= 4
    for column in lesson.table.columns:
        assert column.is_numeric or len(column.categories) == np.nanmax(column.values) + 1


def test_a_hard_table_has_a_number_and_gaps():
    features = table_of(1, Difficulty.HARD).features
    assert (sum(c.is_numeric for c in features), sum(c.gaps for c in features)) == (1, 2)
