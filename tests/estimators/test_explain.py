"""`explain`, against what scikit-learn itself has recorded in the tree."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import preprocessing as pre
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_core import LabError, TreeClassifier, explain
from dtree_core.explaining.candidates import score_node
from dtree_core.explaining.sentences import describe
from dtree_core.explaining.steps import Phase
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.locale import Language, paragraph
from dtree_core.tree import predict
from tests.estimators.pipelines import LIMITS, LOSSY, PREPARATIONS, fitted, passengers
from tests.webpage.reading import text_of

SEEDS = range(3 * len(LIMITS))


def said(explanation, node):
    phase = Phase.LEAF if node.is_leaf else Phase.SCORE
    return paragraph(describe(score_node(node, explanation._given.training), phase), Language.EN)


def check_same_tree(model, X, y, weights):
    """Check each node's counts and impurity, and each row's prediction. Return the explanation."""
    explanation, theirs = explain(model, X, y, weights), model[-1].tree_
    tree, table, ids = explanation._final_tree, explanation._given.table, explanation._ids
    assert sorted(ids) == list(range(theirs.node_count))
    assert explanation.get_n_leaves() == model[-1].get_n_leaves()
    for node, their_id in zip(tree, ids, strict=True):
        children = {theirs.children_left[their_id], theirs.children_right[their_id]} - {-1}
        assert {ids[child.id] for child in node.children} == children
        assert node.rows == theirs.n_node_samples[their_id]
        assert node.weight == pytest.approx(theirs.weighted_n_node_samples[their_id])
        assert node.impurity == pytest.approx(theirs.impurity[their_id], abs=1e-9)
        if table.classes:
            assert np.divide(node.counts, node.weight) == pytest.approx(theirs.value[their_id, 0])
    # The rows now go by our own thresholds and categories, in the user's units.
    ours, expected = predict(tree, table.matrix), model.predict(X.copy())[table.row_numbers - 1]
    if table.classes:
        assert [table.classes[int(k)] for k in ours] == list(map(str, expected))
    else:
        assert ours == pytest.approx(expected)
    return explanation


@pytest.mark.parametrize("preparation", PREPARATIONS)
def test_it_has_scikit_learns_nodes_and_every_split_is_a_best_one(preparation):
    for seed in SEEDS:
        model, X, y, weights = fitted(preparation, seed)
        explanation, theirs = check_same_tree(model, X, y, weights), model[-1].tree_
        assert {each.name for each in explanation._given.table.features} <= set(X.columns)
        for node in [node for node in explanation._final_tree if not node.is_leaf][:4]:
            their_id = explanation._ids[node.id]
            costs = theirs.impurity * theirs.weighted_n_node_samples
            after = costs[theirs.children_left[their_id]] + costs[theirs.children_right[their_id]]
            decrease = pytest.approx((costs[their_id] - after) / node.weight, abs=1e-9)
            candidates = explanation.candidates(their_id).query("eligible")
            assert candidates.query("chosen").score.item() == decrease, seed
            assert candidates.score.max() == decrease, seed
        for node in explanation._final_tree:
            assert not re.search(r"by hand|scores|found no split", said(explanation, node)), seed


@pytest.mark.parametrize(
    ("preparation", "parameters", "reason"),
    [
        ("one-hot", {"max_features": 2}, "max_features"),
        ("filled and scaled", {"splitter": "random"}, "splitter"),
        ("logarithm", {"splitter": "random"}, "splitter"),
        ("ordinal", {"splitter": "random"}, "splitter"),
        *((name, {}, "did not offer") for name in LOSSY),
    ],
)
def test_a_better_rival_is_named_with_the_reason_that_it_lost(preparation, parameters, reason):
    sentences = []
    for seed in SEEDS[:9]:
        explanation = check_same_tree(*fitted(preparation, seed, **parameters))
        sentences += [said(explanation, node) for node in explanation._final_tree]
    passed_over = [each for each in sentences if "which scores" in each]
    assert passed_over
    assert all(reason in each for each in passed_over)


@pytest.mark.parametrize("preparation", ["filled and scaled", "logarithm"])
@pytest.mark.parametrize("splitter", ["best", "random"])
def test_a_threshold_in_own_units_also_divides_new_rows_as_the_tree_does(preparation, splitter):
    X, y, _ = passengers(1)
    X["age"] = X.age.fillna(30)
    tree = DecisionTreeClassifier(splitter=splitter, random_state=0)
    model = make_pipeline(PREPARATIONS[preparation](), tree).fit(X, y)
    explanation = explain(model, X, y)
    table, random = explanation._given.table, np.random.default_rng(0)
    rows = random.integers(0, len(X), 3000)
    numbers = random.uniform(1, [70, 99, 4], (3000, 3))
    new = X.iloc[rows].assign(age=numbers[:, 0], fare=numbers[:, 1], deck=numbers[:, 2])
    matrix = table.matrix[:, rows]
    matrix[:3] = numbers.T
    ours = [table.classes[int(k)] for k in predict(explanation._final_tree, matrix)]
    assert ours == model.predict(new).tolist()


def test_the_alpha_path_is_scikit_learns():
    for seed in (0, 1, 2):
        model, X, y, weights = fitted("one-hot", seed)
        path = explain(model, X, y, weights)._given.alpha_path
        theirs = model[-1].cost_complexity_pruning_path(model[0].transform(X), y, weights)
        ours = np.divide([0, *path.alphas], path.tree.root.weight)
        assert np.unique(ours.round(9)) == pytest.approx(np.unique(theirs.ccp_alphas.round(9)))


@pytest.fixture(scope="module")
def titanic():
    X = pd.read_csv(SAMPLE_FOLDER / "titanic.csv", na_values="?")
    return X.drop(columns="survived"), X.survived


def titanic_model(encoder):
    prepare = make_column_transformer(
        (encoder, ["sex", "passenger_class"]), (pre.StandardScaler(), ["age"])
    )
    return make_pipeline(prepare, DecisionTreeClassifier(max_depth=2, random_state=0))


def test_it_speaks_in_the_users_columns_and_units(titanic):
    X, y = titanic
    explanation = explain(titanic_model(pre.OneHotEncoder()).fit(X, y), X, y)
    boys = (X.sex == "male") & (X.age <= 9.5)
    assert f"sex = male\n  age ≤ 9.5: yes ({boys.sum()}, {(y[boys] == 'no').sum()} wrong)" in str(
        explanation
    )
    assert "  age > 9.5, ?: no" in str(explanation)
    assert "3rd" in explanation.to_svg()
    page = text_of(explanation.to_html())
    assert "whether age ≤ 9.5" in page
    assert "In scikit-learn, this is ccp_alpha" in page
    assert "__" not in page


def test_ordinal_codes_are_shown_as_their_categories():
    X = pd.DataFrame({"size": ["S", "M", "L", "XL"] * 3})
    y = X["size"].isin(["L", "XL"]).rename("big")
    model = make_pipeline(
        pre.OrdinalEncoder(categories=[["S", "M", "L", "XL"]]), DecisionTreeClassifier()
    )
    explanation = explain(model.fit(X, y), X, y)
    assert str(explanation) == "size ∈ {S, M}: False (6)\nsize ∉ {S, M}: True (6)"
    assert explanation.candidates()["values"].tolist() == [["S"], ["S", "M"], ["S", "M", "L"]]


def test_a_tie_is_called_a_tie_whichever_way_it_fell():
    X, y = load_iris(return_X_y=True, as_frame=True)
    taken = set()
    for seed in range(6):
        explanation = explain(DecisionTreeClassifier(random_state=seed).fit(X, y), X, y)
        sentence = said(explanation, explanation._final_tree.root)
        assert "petal length (cm) ≤ 2.45 and petal width (cm) ≤ 0.8 tie at 0.333" in sentence
        taken.add(sentence.rpartition("took ")[2])
    assert taken == {"petal length (cm) ≤ 2.45.", "petal width (cm) ≤ 0.8."}


def test_nodes_go_by_scikit_learns_ids_when_it_grew_the_best_first():
    X, y = load_iris(return_X_y=True)
    model = DecisionTreeClassifier(max_leaf_nodes=6, random_state=0).fit(X, y)
    explanation, theirs = explain(model, X, y), model.tree_
    listed = [int(each) for each in re.findall(r"node (\d+)", explanation.to_text(details=True))]
    assert listed != sorted(listed) == list(range(theirs.node_count))
    for node in np.flatnonzero(theirs.feature >= 0).tolist():
        chosen = explanation.candidates(node).query("chosen").iloc[0]
        assert chosen.feature == f"x{theirs.feature[node]}"
        assert chosen.threshold == pytest.approx(theirs.threshold[node])


def test_values_that_single_precision_joins_go_where_scikit_learn_sent_them():
    random = np.random.default_rng(0)
    X, y = 1e8 + random.integers(0, 200, (80, 2)).astype(float), random.integers(0, 2, 80)
    check_same_tree(make_pipeline(DecisionTreeClassifier(random_state=0)).fit(X, y), X, y, None)


def test_a_pure_node_that_rounding_split_says_so():
    X, y = np.arange(40.0)[:, np.newaxis], np.repeat([1000.1, 7000.7], 20)
    weights = np.random.default_rng(1).random(40)
    explanation = explain(DecisionTreeRegressor(random_state=0).fit(X, y, weights), X, y, weights)
    assert "rounding made scikit-learn split them" in text_of(explanation.to_html())


def test_a_forests_member_takes_its_draws_as_weights():
    X, y, _ = passengers(0)
    X = X[["age", "fare", "deck"]]
    forest = RandomForestClassifier(4, random_state=0).fit(X, y)
    with pytest.raises(LabError, match=r"model.estimators_\[0\]"):
        explain(forest, X, y)
    with pytest.raises(LabError, match="For tree i of a forest"):
        explain(forest.estimators_[0], X, y)
    for member, draws in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        explanation = explain(member, X, y, np.bincount(draws, minlength=len(X)))
        assert explanation._final_tree.root.counts == tuple(
            y.iloc[draws].value_counts().sort_index()
        )
        assert explanation._given.table.classes == ("maybe", "no", "yes")


def test_inputs_that_are_no_column_keep_the_pipelines_names():
    X, y = load_iris(return_X_y=True, as_frame=True)
    search = GridSearchCV(make_pipeline(PCA(2), DecisionTreeClassifier()), {}, cv=2).fit(X, y)
    assert "The pipeline made pca0 and pca1." in explain(search, X, y).to_html()
    texts, spam = ["win money now", "lunch now", "win a prize", "a lunch"], [1, 0, 1, 0]
    model = make_pipeline(CountVectorizer(vocabulary=["win", "now"]), DecisionTreeClassifier())
    assert str(explain(model.fit(texts, spam), texts, spam)).startswith("win = 1: 1 (2)")


def first_line(X, y, *steps):
    model = make_pipeline(*steps, DecisionTreeClassifier(max_depth=1)).fit(X.copy(), y)
    before = X.copy()
    explanation = check_same_tree(model, X, y, None)
    assert X.equals(before)
    return str(explanation).partition(":")[0]


def test_a_step_that_works_in_place_changes_neither_the_rows_nor_their_units():
    def prepare(rows):
        rows["fare"] = np.log10(rows.fare)
        del rows["name"]
        return rows

    X = pd.DataFrame({"fare": [1.0, 10, 1000, 10_000], "name": list("abcd")})
    assert first_line(X, [0, 0, 1, 1], pre.FunctionTransformer(prepare)) == "fare ≤ 100"


def test_a_column_that_a_step_makes_has_its_name_and_its_units_before_scaling():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"sisters": random.integers(0, 4, 90), "sons": random.integers(0, 4, 90)})
    X["cabin"] = [f"{random.choice(list('ABC'))}{random.integers(9)}" for _ in range(90)]
    X["day"] = pd.date_range("1950-01-01", periods=90, freq="200D")

    def step(**columns):
        return pre.FunctionTransformer(lambda rows: rows.assign(**columns)[list(columns)])

    family, scale = step(family=lambda rows: rows.sisters + rows.sons), pre.StandardScaler()
    assert first_line(X, X.sisters + X.sons > 3, family, scale) == "family ≤ 3.5"
    deck = step(deck=lambda rows: rows.cabin.str[0])
    assert first_line(X, X.cabin.str[0] == "B", deck, pre.OneHotEncoder()) == "deck = B"
    year = step(year=lambda rows: rows.day.dt.year)
    assert first_line(X, X.day.dt.year > 1970, year, scale) == "year ≤ 1970.5"
    X.loc[::3, "cabin"] = None
    assert first_line(X, X.cabin.isna(), step(has=lambda rows: rows.cabin.notna())) == "cabin ≠ ?"


@pytest.mark.parametrize(
    ("cut", "line"), [(2, "code ∈ {a, b}"), (10, "code ≤ j"), (18, "code ∉ {s, t}")]
)
def test_many_ranked_categories_are_named_briefly(cut, line):
    X = pd.DataFrame({"code": list("abcdefghijklmnopqrst")})
    assert first_line(X, np.arange(20) < cut, pre.OrdinalEncoder()) == line


@pytest.mark.parametrize("dtype", ["category", "str", "object", "Int64", "Float32", "int8"])
def test_it_reads_any_column_that_scikit_learn_read_as_numbers(dtype):
    X = pd.DataFrame({"a": range(30), "b": 1.5}).astype({"a": dtype})
    if dtype[0].isupper():
        X.loc[3, "a"] = pd.NA
    assert first_line(X, np.arange(30) > 14).startswith("a ≤ 14")


def test_bins_are_named_by_the_values_in_them():
    X = pd.DataFrame({"age": np.arange(31.0)})
    bins = pre.KBinsDiscretizer(3, encode="ordinal", strategy="uniform")
    assert first_line(X, X.age < 10, bins) == "age = 0 – 9"


def test_the_ccp_alpha_that_is_given_for_a_pruned_tree_gives_that_tree():
    X, y = load_iris(return_X_y=True)
    model = DecisionTreeClassifier(ccp_alpha=0.02, random_state=0).fit(X, y)
    ranges = re.findall(r"between ([\d.]+) and ([\d.]+\d)", text_of(explain(model, X, y).to_html()))
    for end in ranges[0]:
        refitted = DecisionTreeClassifier(ccp_alpha=float(end), random_state=0).fit(X, y)
        assert refitted.get_n_leaves() == model.get_n_leaves()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X, y: (X[:100], y[:100], None), "it had 150, and these are 100"),
        (lambda X, y: (X + 0.02, y, None), "do not divide as its own did"),
        (lambda X, y: (X * 2, y, None), "do not divide as its own did"),
        (lambda X, y: (X, y[::-1], None), "not the y that"),
        (lambda X, y: (X, y[:10], None), "150 rows, but y has 10"),
        (lambda X, y: (X, y.clip(0, 1).map(str), None), "classes 0, 1 and 2, but y has 0 and 1"),
        (lambda X, y: (X, y, np.full(150, 2)), "not the weights"),
        (lambda X, y: (X, y, [1, 2]), "one number for each row"),
        (lambda X, y: (X.iloc[:, ::-1], y, None), "in that order"),
        (lambda X, y: (X.to_numpy()[:, :2], y, None), "4 columns, but X has the shape 150 × 2"),
        (lambda X, y: (X.astype(str) + "cm", y, None), "cannot read it"),
    ],
)
def test_other_rows_are_refused(change, message):
    X, y = load_iris(return_X_y=True, as_frame=True)
    with pytest.raises(LabError, match=message):
        explain(DecisionTreeClassifier(random_state=0).fit(X, y), *change(X, y))


def test_what_cannot_be_explained_is_refused_by_name():
    X, y = load_iris(return_X_y=True)
    refused = {
        "opens no file": "model.pkl",
        "not been fitted": DecisionTreeClassifier(),
        "given a LogisticRegression": make_pipeline(pre.StandardScaler(), LogisticRegression()),
        "explains itself": TreeClassifier().fit(X, y),
        "absolute_error": DecisionTreeRegressor(criterion="absolute_error").fit(X, y),
        "monotonic_cst": DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]).fit(X, y),
        "2 targets": DecisionTreeRegressor().fit(X, np.c_[y, y]),
    }
    for message, model in refused.items():
        with pytest.raises(LabError, match=message):
            explain(model, X, y)


@pytest.mark.parametrize("preparation", ["one-hot", "ordinal", "filled and scaled"])
@pytest.mark.parametrize("seed", [3, 5])
def test_its_page_has_no_trace_of_how_gaps_are_held(preparation, seed):
    explanation = explain(*fitted(preparation, seed))
    for page in (explanation.to_html(), explanation.to_html(lang="zh", rows=False)):
        assert not re.search(r"\b(inf|nan)\b|∞|ρ", text_of(page))
    assert "<svg" in explanation.to_svg(distributions=True, details=True)


@pytest.mark.parametrize(("answer", "has_gaps"), [("Why?", False), (None, True)])
def test_the_mark_for_a_gap_is_explained_only_where_there_is_one(answer, has_gaps):
    X, y = pd.DataFrame({"reply": ["Yes", "No", answer] * 3}), [0, 0, 1] * 3
    model = make_pipeline(pre.OneHotEncoder(), DecisionTreeClassifier()).fit(X, y)
    assert ("“?” is a missing value." in explain(model, X, y).to_html()) == has_gaps
