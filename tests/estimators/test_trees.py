"""The tree estimators: against the books, scikit-learn and the command line's defaults."""

from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import LabError, TreeClassifier, TreeRegressor
from dtree_core.locale import Language
from tests.reference.frames import sample_frame

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def untied():
    """Uneven weights keep any two splits from scoring the same, while nodes are large."""
    random = np.random.default_rng(0)
    X = random.normal(size=(400, 5)).astype(np.float32)
    return X, X[:, 0] + X[:, 1] * X[:, 2] + random.normal(size=400), random.uniform(0.5, 2, 400)


@pytest.mark.parametrize(
    "parameters",
    [
        {"max_depth": 3},
        {"criterion": "entropy", "max_leaf_nodes": 7},
        {"min_samples_leaf": 0.051},
        {"min_samples_split": 0.301},
        {"min_weight_fraction_leaf": 0.08},
        {"min_impurity_decrease": 0.01},
        {"ccp_alpha": 0.01},
        {"max_depth": 3, "class_weight": "balanced"},
        {"max_depth": 3, "class_weight": {0: 5, 2: 0.5}},
    ],
    ids=str,
)
def test_scikit_learns_parameters_give_scikit_learns_tree(untied, parameters):
    X, signal, weights = untied
    y = np.digitize(signal, [-1, 0.5])
    ours = TreeClassifier(preset="cart", **parameters).fit(X, y, weights)
    theirs = DecisionTreeClassifier(random_state=0, **parameters).fit(X, y, weights)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())
    assert ours.predict_proba(X) == approx(theirs.predict_proba(X))
    assert ours.feature_importances_ == approx(theirs.feature_importances_)


def test_a_regression_tree_and_its_pruning_path_are_scikit_learns(untied):
    parameters = {"criterion": "squared_error", "min_samples_leaf": 20}
    ours, theirs = TreeRegressor(**parameters), DecisionTreeRegressor(**parameters)
    path, their_path = (each.cost_complexity_pruning_path(*untied) for each in (ours, theirs))
    assert path.ccp_alphas == approx(their_path.ccp_alphas)
    assert path.impurities == approx(their_path.impurities)
    assert ours.fit(*untied).predict(untied[0]) == approx(theirs.fit(*untied).predict(untied[0]))


@pytest.mark.parametrize(("max_features", "drawn"), [("sqrt", 6), ("log2", 5), (0.1, 3), (7, 7)])
def test_max_features_is_rounded_down(max_features, drawn):
    X = np.random.default_rng(0).random((20, 39))
    tree = TreeClassifier(max_features=max_features).fit(X, [0, 1] * 10)
    assert tree.candidates().query("eligible")["feature"].nunique() == drawn


def test_the_scale_of_the_weights_does_not_matter():
    X, y = sample_frame("iris")
    plain, tiny = (TreeClassifier().fit(X, y, np.full(150, w)) for w in (1, 1e-6))
    assert tiny.get_n_leaves() == plain.get_n_leaves()
    assert tiny.feature_importances_ == approx(plain.feature_importances_)


def test_the_default_is_id3_with_mitchells_gains():
    tree = TreeClassifier().fit(*sample_frame("play_tennis"))
    root, sunny = tree.candidates(), tree.candidates(1).set_index("feature")
    assert root["gain"].tolist() == approx([0.246750, 0.029223, 0.151836, 0.048127], abs=1e-6)
    assert root["score"].equals(root["gain"])
    assert root["chosen"].tolist() == [True, False, False, False]
    assert sunny.loc["Humidity", "gain"] == approx(0.970951, abs=1e-6)
    assert str(tree).splitlines()[:2] == ["Outlook = Sunny", "  Humidity = High: No (3)"]


def test_a_node_without_candidates_has_the_same_columns():
    tree = TreeRegressor().fit([[1], [2]], [1, 2])
    assert tree.candidates(1).empty
    assert list(tree.candidates(1)) == list(tree.candidates(0))


@pytest.mark.parametrize("node", [-1, 3, 0.5])
def test_a_node_that_is_not_there_is_refused(node):
    with pytest.raises(LabError, match="node must be"):
        TreeRegressor().fit([[1], [2]], [1, 2]).candidates(node)


@pytest.mark.parametrize(("prune", "leaves"), [(None, 131), ("none", 134)])
def test_j48_prunes_unasked_to_wekas_size(prune, leaves):
    tree = TreeClassifier(preset="j48", prune=prune).fit(*sample_frame("car"))
    assert str(tree).count(":") == leaves  # Weka counts empty branches too


@pytest.mark.parametrize(("alpha", "leaves"), [(None, 6), (1.2, 4), (1.25, 3), (3.1, 1)])
def test_alpha_is_in_the_textbooks_units(alpha, leaves):
    X, y = sample_frame("credit_card")
    assert TreeClassifier(alpha=alpha).fit(X.astype("category"), y).get_n_leaves() == leaves


def test_validation_rows_are_kept_out_of_the_growing():
    X, y = sample_frame("diabetes")
    tree = TreeClassifier(prune="reduced-error", validation_fraction=0.25, random_state=3).fit(X, y)
    X_rest, _, y_rest, _ = train_test_split(X, y, test_size=0.25, random_state=3)
    unpruned = TreeClassifier().fit(X_rest, y_rest)
    assert tree.candidates()["gain"].tolist() == approx(unpruned.candidates()["gain"].tolist())
    assert tree.get_n_leaves() < unpruned.get_n_leaves()


def test_classes_are_sorted_but_a_tie_goes_to_the_first_seen():
    tree = TreeClassifier().fit([[0], [0], [1]], ["pear", "apple", "fig"])
    assert tree.classes_.tolist() == ["apple", "fig", "pear"]
    assert tree.predict_proba([[0], [1]]).tolist() == [[0.5, 0, 0.5], [0, 1, 0]]
    assert tree.predict([[0]]).tolist() == ["pear"]


def test_a_class_without_weight_keeps_its_column():
    tree = TreeClassifier().fit([[0], [1], [2]], ["b", "a", "c"], [1, 0, 1])
    assert tree.predict_proba([[2]]).tolist() == [[0, 0, 1]]


def test_a_notebook_gets_the_tree_once_there_is_one():
    tree = TreeClassifier()
    assert "text/html" in tree._repr_mimebundle_()
    assert hasattr(tree, "_repr_html_")
    bundle = tree.fit(*sample_frame("play_tennis"))._repr_mimebundle_(include=None, exclude=None)
    assert "<iframe" in bundle["text/html"]
    assert not hasattr(tree, "_repr_html_")
    assert "Outlook" in "".join(ElementTree.fromstring(bundle["image/svg+xml"]).itertext())


@pytest.mark.parametrize(
    ("parameters", "complaint"),
    [
        ({"preset": "c50"}, "preset must be one of id3, c45, cart and j48, but is 'c50'"),
        ({"max_depth": 2.5}, "max_depth must be a whole number"),
        ({"min_score": "low"}, "min_score must be a number"),
        ({"release8": "no"}, "release8 must be True or False"),
        ({"min_samples_leaf": 1.5}, "min_samples_leaf must be a whole number of rows"),
        ({"max_features": "auto"}, "max_features must be a whole number of columns"),
        ({"random_state": -1}, "random_state must be"),
        ({"ccp_alpha": -1}, "ccp_alpha must be"),
        ({"class_weight": {"a": -1}}, "Every weight in class_weight"),
        ({"prune": "bottom-up"}, "needs alpha"),
        ({"prune": "cv", "alpha": 1}, "takes no α"),
        ({"alpha": 1, "ccp_alpha": 1}, "only one of them"),
        ({"prune": "held-out", "validation_fraction": 1}, "validation_fraction must be"),
    ],
    ids=str,
)
def test_a_bad_parameter_is_named_in_both_languages(parameters, complaint):
    with pytest.raises(LabError, match=complaint) as refusal:
        TreeClassifier(**parameters).fit([[0], [1]], ["a", "b"])
    assert refusal.value.message.text(Language.ZH) != str(refusal.value)


@pytest.mark.parametrize("parameters", [{"preset": "j48"}, {"prune": "pessimistic"}])
def test_adaboosts_first_tree_is_the_unweighted_one(parameters):
    X, y = (part.to_numpy() for part in sample_frame("iris"))
    boosted = AdaBoostClassifier(TreeClassifier(**parameters), n_estimators=3).fit(X, y)
    alone = TreeClassifier(**parameters).fit(X, y)
    assert alone.get_n_leaves() > 2
    assert boosted.estimators_[0].to_text() == alone.to_text()


def test_j48_warns_of_weights_too_small_for_any_split():
    X, y = sample_frame("iris")
    with pytest.warns(UserWarning, match="needs 4 to split, but the weights add up to 1.5"):
        TreeClassifier(preset="j48").fit(X, y, np.full(150, 0.01))


def test_a_number_too_large_for_a_float_is_refused():
    with pytest.raises(LabError, match="alpha must be at most"):
        TreeClassifier(alpha=10**400).fit(*sample_frame("play_tennis"))


def test_a_tree_that_was_pickled_without_its_pruning_still_shows_it():
    tree = TreeClassifier(preset="j48").fit(*sample_frame("golf"))
    page = tree.to_html()
    del tree._pruned_by
    assert tree.to_html() == page
    assert 'id="decisions"' in page
