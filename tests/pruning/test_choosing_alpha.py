"""Cross-validation against rpart, and the matching ccp_alpha against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import progress
from dtree_core.defaults import sample_lesson
from dtree_core.explaining.weakest_link import matching_ccp_alpha
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.training import fold_trainings
from dtree_core.locale import Language
from dtree_core.pruning.settings import Method
from dtree_core.tree import predict
from tests.reference import rpart
from tests.reference.tables import lesson_of, sample_table, settings_for, table_of

pytestmark = pytest.mark.usefixtures("compiled")


def wave(seed):
    """One column and no ties, so that every tool grows the same tree."""
    random = np.random.default_rng(seed)
    x = random.random(60).astype(np.float32).astype(float)
    return x, np.sin(4 * x) + 2 * x + random.normal(0, 0.3, 60)


def test_risks_are_rparts_xerror_and_xstd():
    """Shallow trees, since rpart's cp values only approximate the path of a deeper one."""
    lessons, datasets = [], []
    for seed in range(12):
        x, y = wave(seed)
        table, folds = table_of(x=x, y=y), np.zeros(len(x))
        settings = settings_for(table, "cart", max_depth=2, seed=seed)
        lessons.append(lesson_of(table, method=Method.CV, settings=settings, folds=5))
        for number, (_, fold) in enumerate(fold_trainings(lessons[-1].training, 5), 1):
            folds[fold] = number
        datasets.append((x, y, folds))
    for lesson, (cp, xerror, xstd) in zip(lessons, rpart.cross_validate(datasets, 2), strict=True):
        variance = np.var(lesson.table.target.values)
        assert lesson.alpha_path.alphas == approx(cp[1:] * variance * 60)
        assert lesson.pruned.risks.risk == approx(xerror * variance)
        assert lesson.pruned.risks.standard_error == approx(xstd * variance)


def test_cross_validation_reports_each_fold(monkeypatch):
    heard = set()
    monkeypatch.setattr(progress, "SHOW_EVERY", 0)
    with progress.watching(lambda doing, share: heard.add((doing.text(Language.EN), share))):
        _ = lesson_of(sample_table("iris"), "cart", method=Method.CV, folds=3).tree
    assert heard >= {(f"{done} of 3 done…", done / 3) for done in range(3)}


@pytest.mark.parametrize("criterion", ["squared_error", "gini", "entropy"])
@pytest.mark.parametrize("seed", range(4))
def test_the_shown_ccp_alpha_gives_the_same_tree_in_sklearn(criterion, seed):
    x, y = wave(seed)
    is_regression = criterion == "squared_error"
    table = table_of(x=x, y=y if is_regression else np.where(y > 1.3, "high", "low").tolist())
    weights = (1.0, 3.0) if seed % 2 and not is_regression else None
    settings = settings_for(table, "cart", criterion=Criterion(criterion), class_weight=weights)
    lesson = lesson_of(table, settings=settings)
    path, row_weights = lesson.alpha_path, None
    if weights:
        row_weights = np.array(weights)[table.target.values.astype(int)]
    learner = DecisionTreeRegressor if is_regression else DecisionTreeClassifier
    for stop in range(len(path)):
        message = matching_ccp_alpha(path, lesson.training, stop)
        shown = dict(message.arguments)
        low, high = float(shown["low"]), float([*shown["high"], 100][0])
        for ccp_alpha in (low + 1e-12, high - 1e-12):
            theirs = learner(criterion=criterion, ccp_alpha=ccp_alpha)
            theirs.fit(x[:, np.newaxis], table.target.values, row_weights)
            assert path.leaves[stop] == theirs.get_n_leaves()
        assert "differ" not in message.text(Language.EN)
        assert predict(path.tree_at(stop), table.matrix) == approx(theirs.predict(x[:, np.newaxis]))


def test_no_ccp_alpha_is_promised_for_a_tree_that_sklearn_would_not_grow():
    iris = sample_table("iris")
    for lesson in (lesson_of(iris, "id3"), lesson_of(iris, "cart", cost=Impurity.ERRORS)):
        assert matching_ccp_alpha(lesson.alpha_path, lesson.training, 1) is None
    stopped = lesson_of(iris, "cart").but(
        manual_splits=(ManualSplit(lesson_of(iris, "cart").grown[2].address),)
    )
    for lesson in (stopped, sample_lesson("auto_mpg")):  # auto_mpg has gaps
        message = matching_ccp_alpha(lesson.alpha_path, lesson.training, 1)
        assert "would differ" in message.text(Language.EN)
