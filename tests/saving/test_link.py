from dataclasses import replace
from unittest.mock import Mock
from urllib.parse import parse_qsl, urlencode

import pytest

from dtree_core.changing.table import with_test_file
from dtree_core.data.catalogue import samples
from dtree_core.data.source import Source
from dtree_core.defaults import first_lesson, sample_lesson
from dtree_core.growing.criterion import Criterion
from dtree_core.pruning import prune
from dtree_core.pruning.settings import Method
from dtree_core.saving.link import has_link, link_of, open_link, text_of, value_of
from tests.saving.lessons import random_lesson


def opened(query):
    return open_link(dict(parse_qsl(query, keep_blank_values=True)), "play_tennis")


@pytest.mark.parametrize("seed", range(120))
def test_a_link_restores_its_lesson(seed):
    lesson = random_lesson(seed)
    assert opened(urlencode(link_of(lesson))) == (lesson, [])


@pytest.mark.parametrize("sample", samples())
def test_an_untouched_sample_has_a_short_link(sample):
    assert link_of(sample_lesson(sample)).keys() - {"splits"} == {"sample", "preset"}


def test_alpha_alone_means_pruning_by_it():
    lesson, _ = opened("sample=credit_card&alpha=1.2")
    assert (lesson.method, lesson.alpha) == (Method.ALPHA, 1.2)
    assert link_of(lesson) == {"sample": "credit_card", "preset": "id3", "alpha": "1.2"}


def test_splits_are_read_as_documented():
    tree = opened("splits=3,3.0/2,3.1/stop")[0].tree
    weak, strong = tree.root.children
    assert (tree.root.feature.name, weak.feature.name) == ("Wind", "Humidity")
    assert strong.is_leaf


@pytest.mark.parametrize(
    "bad",
    [
        *("max_depth=-1", "max_depth=deep", "holdout=2", "holdout_rows=99", "holdout_seed=-1"),
        *("target=Nope", "ignore=Nope", "class_weight=1,2,3", "trees=501", "encoding=nope"),
        *("splits=9", "splits=0v7", "splits=0.x/1", "splits=0tinf", "splits=1.2.3/stop"),
        *("prune=reduced-error", "criterion=squared-error", "min_score=nan", "separator=%00%00"),
        *(f"{name}={10**400}" for name in ("forest_features", "header_row", "trees")),
        *(f"forest_features={10**100}", "alpha=1e308"),
    ],
)
def test_a_bad_parameter_is_left_out_and_the_rest_kept(bad):
    lesson, unusable = opened(f"preset=c45&{bad}&min_samples_leaf=2")
    assert unusable == [bad.split("=")[0]]
    assert lesson == opened("preset=c45&min_samples_leaf=2")[0]


def test_parameters_that_need_each_other_survive_a_bad_one():
    lesson, unusable = opened("preset=j48&criterion=gini&release8=0&folds=1")
    assert (lesson.settings.criterion, unusable) == (Criterion.GINI, ["folds"])


@pytest.mark.parametrize("names", [(), ("a",), ("a, b", 'say "c"', "编号"), ("",)])
def test_a_list_of_names_survives_commas_and_quotes(names):
    assert value_of(text_of(names), tuple[str, ...]) == names


def test_a_file_of_ones_own_has_no_link():
    sample = sample_lesson("play_tennis")
    assert has_link(sample.but(settings=replace(sample.settings, max_depth=1)))
    assert not has_link(first_lesson(Source("play_tennis", sample.source.raw)))
    assert not has_link(with_test_file(sample, "more.csv", sample.source.raw))


def test_a_bad_parameter_does_not_repeat_the_long_work(monkeypatch):
    runs = Mock(wraps=prune.cross_validate)
    monkeypatch.setattr(prune, "cross_validate", runs)
    lesson, unusable = opened("prune=cv&folds=3&max_depth=-1&min_samples_leaf=2&one_se=0")
    assert (lesson.pruning.folds, unusable, runs.call_count) == (3, ["max_depth"], 1)
