"""A lesson, from a file's bytes to its pruned tree."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import train_test_split

from dtree_core.data.catalogue import samples
from dtree_core.data.holdout import Holdout
from dtree_core.data.source import Source
from dtree_core.defaults import first_lesson, sample_lesson, with_preset
from dtree_core.errors import SettingsError
from dtree_core.explaining.candidates import score_node
from dtree_core.explaining.measures import GAIN
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.settings import Preset, Settings
from dtree_core.lesson import Lesson
from dtree_core.pruning.prune import prune
from dtree_core.pruning.settings import Method, Pruning
from tests.reference.outline import outline
from tests.reference.tables import table_of

pytestmark = pytest.mark.usefixtures("compiled")


def source_of(rows, encoding="utf-8"):
    return Source("table.csv", rows.replace(" / ", "\n").encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_in_either_encoding(encoding):
    lesson = Lesson(source_of("纹理,好瓜 / 清晰,是 / 模糊,否", encoding))
    assert outline(lesson.tree.root) == "纹理(清晰: 是 1, 模糊: 否 1)"


def test_none_and_na_can_be_categories():
    lesson = Lesson(source_of("p,y / None,N / None,N / NA,Y / NA,Y / Full,Y / Full,Y"))
    root = lesson.tree.root
    assert outline(root) == "p(None: N 2, NA: Y 2, Full: Y 2)"
    assert GAIN.at(score_node(root, lesson.training).chosen) == approx(0.918296, abs=1e-6)


@pytest.mark.parametrize(("alpha", "leaves"), [(None, 6), (0, 6), (1.2, 4), (1.25, 3), (3.1, 1)])
def test_alpha_prunes_and_leaves_the_grown_tree_alone(alpha, leaves):
    lesson = sample_lesson("credit_card").but(pruning=Pruning(Method.ALPHA, alpha))
    assert (lesson.tree.n_leaves, lesson.grown.n_leaves) == (leaves, 6)
    assert all(node.counts == lesson.grown[node.id].counts for node in lesson.tree)


def test_j48_collapses_a_split_that_saves_no_errors():
    source = source_of("a,y / p,Y / p,Y / p,Y / q,Y / q,Y / q,N")
    lesson = with_preset(Lesson(source), Preset.J48)
    assert (lesson.grown.n_leaves, lesson.unpruned.n_leaves) == (2, 1)
    assert Lesson(source).unpruned.n_leaves == 2


def test_j48_on_car_has_wekas_134_leaves_and_186_nodes():
    tree = with_preset(sample_lesson("car"), Preset.J48).but(holdout=Holdout()).unpruned
    assert (sum(node.is_leaf for node in tree), len(tree)) == (134, 186)


def test_real_data_holds_out_the_rows_that_scikit_learn_would():
    lesson = sample_lesson("car")
    train, test = train_test_split(np.arange(1728), test_size=0.3, random_state=42)
    assert lesson.held_out.tolist() == sorted(test)
    assert lesson.training.rows.tolist() == sorted(train)
    assert lesson.grown.root.weight == 1209


@pytest.mark.parametrize(("rows", "trained"), [(99, 99), (100, 70)])
def test_homework_trains_on_every_row(rows, trained):
    source = source_of(" / ".join(["a,y", *(["p,Y", "q,N"] * 50)[:rows]]))
    assert first_lesson(source).grown.root.weight == trained


@pytest.mark.parametrize("sample", samples())
def test_every_sample_grows_and_prunes_to_its_root(sample):
    leaves = sample_lesson(sample).alpha_path.leaves
    assert leaves[0] > leaves[-1] == 1
    assert (np.diff(leaves) < 0).all()


@pytest.mark.parametrize(
    "change",
    [
        {"source": Source.of_sample(samples()["loan"])},
        {"settings": Settings(max_depth=1)},
        {"settings": Settings(criterion=Criterion.GINI)},
        {"holdout": Holdout(numbers=(1, 2, 3))},
        {"manual_splits": (ManualSplit((), 2),)},
        {"pruning": Pruning(Method.ALPHA, 3.5)},
        {"pruning": Pruning(Method.ALPHA, 1.2, Impurity.ERRORS)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_changed_lesson_keeps_no_stale_result(change):
    def results(lesson):
        trees = (lesson.grown, lesson.unpruned, lesson.tree)
        return (
            [outline(tree.root) for tree in trees],
            lesson.alpha_path.alphas,
            lesson.held_out.tolist(),
        )

    lesson = sample_lesson("credit_card").but(pruning=Pruning(Method.ALPHA, 1.2))
    before = results(lesson)
    assert results(lesson.but(**change)) == results(replace(lesson, **change)) != before


def test_lessons_on_different_tables_in_memory_are_unequal():
    table, other = table_of(x=[1, 2], y="AB"), table_of(x=[1, 2], y="BA")
    assert Lesson(Source.of_table(table)) == Lesson(Source.of_table(table))
    assert Lesson(Source.of_table(table)) != Lesson(Source.of_table(other))


def test_moving_alpha_grows_nothing_again():
    lesson = sample_lesson("credit_card")
    path, moved = lesson.alpha_path, lesson.but(pruning=Pruning(Method.ALPHA, 2))
    assert moved.alpha_path is path
    assert moved.grown is lesson.grown


@pytest.mark.parametrize(
    ("sample", "change"),
    [
        ("loan", {"settings": Settings(criterion=Criterion.SQUARED_ERROR)}),
        ("loan", {"settings": Settings(class_weight=(1.0, 2.0, 3.0))}),
        ("loan", {"settings": Settings(criterion=Criterion.GINI, release8=True)}),
        ("loan", {"holdout": Holdout(numbers=tuple(range(1, 16)))}),
        ("loan", {"holdout": Holdout(numbers=(16,))}),
        ("regression_lihang_8_2", {"settings": Settings()}),
    ],
)
def test_settings_that_do_not_suit_the_table_are_refused(sample, change):
    with pytest.raises(SettingsError):
        _ = sample_lesson(sample).but(**change).tree


def test_one_lessons_work_does_not_hold_up_anothers(monkeypatch):
    both_at_work = threading.Barrier(2, timeout=30)

    def prune_together(*inputs, **options):
        both_at_work.wait()
        return prune(*inputs, **options)

    lessons = [Lesson(sample_lesson(name).source) for name in ("play_tennis", "loan")]
    monkeypatch.setattr("dtree_core.lesson.prune", prune_together)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda lesson: lesson.tree.n_leaves, lessons)) == [5, 3]
