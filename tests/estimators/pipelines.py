"""Seeded tables with gaps and categories, and the scikit-learn models that people fit to them."""

import numpy as np
import pandas as pd
from sklearn import preprocessing as pre
from sklearn.compose import make_column_transformer
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

NUMBERS, WORDS = ["age", "fare", "deck"], ["sex", "port"]


def passengers(seed, is_regression=False):
    """Return X, y and weights. Some weights are 0."""
    random = np.random.default_rng(seed)
    n = int(random.integers(30, 120))
    X = pd.DataFrame(
        {
            "age": random.integers(1, 70, n).astype(float),
            "fare": random.lognormal(3, 1, n).round(2),
            "deck": random.integers(1, 5, n),
            "sex": random.choice(["male", "female"], n),
            "port": random.choice(["S", "C", "Q", "L"], n, p=[0.5, 0.25, 0.15, 0.1]),
        }
    )
    signal = (X.sex == "female") + (X.age < 20) + (X.port == "C") + random.normal(0, 0.6, n)
    X.loc[random.random(n) < 0.2, "age"] = np.nan
    X.loc[random.random(n) < 0.1, "port"] = np.nan
    y = (
        signal.round(1)
        if is_regression
        else pd.cut(signal, 3, labels=["no", "maybe", "yes"]).astype(str)
    )
    return X, y.rename("lived"), random.choice([0, 0.5, 1, 1, 2.3], n)


def _columns(for_numbers, for_words, **options):
    return make_column_transformer((for_numbers, NUMBERS), (for_words, WORDS), **options)


PREPARATIONS = {
    "one-hot": lambda: _columns("passthrough", pre.OneHotEncoder()),
    "sparse": lambda: _columns(SimpleImputer(), pre.OneHotEncoder(), sparse_threshold=1),
    "filled and scaled": lambda: _columns(
        make_pipeline(SimpleImputer(strategy="median", add_indicator=True), pre.StandardScaler()),
        make_pipeline(SimpleImputer(strategy="most_frequent"), pre.OneHotEncoder(drop="if_binary")),
    ),
    "filled with −1": lambda: make_pipeline(
        _columns(
            SimpleImputer(strategy="constant", fill_value=-1),
            pre.OneHotEncoder(sparse_output=False),
        ),
        pre.MinMaxScaler(),
    ),
    "neighbours": lambda: _columns(KNNImputer(), pre.OneHotEncoder(min_frequency=0.2)),
    "ordinal": lambda: _columns(pre.RobustScaler(), pre.OrdinalEncoder()),
    "logarithm": lambda: _columns(pre.FunctionTransformer(np.log1p), pre.OneHotEncoder()),
    "binned": lambda: _columns(
        make_pipeline(
            SimpleImputer(), pre.KBinsDiscretizer(3, encode="ordinal", strategy="uniform")
        ),
        pre.OneHotEncoder(),
    ),
    "numbers one-hot": lambda: make_column_transformer((pre.OneHotEncoder(), ["deck", "sex"])),
}
# These hide from the tree some split that the columns offer.
LOSSY = {
    "dropped": lambda: _columns("passthrough", pre.OneHotEncoder(drop="first")),
}
LIMITS = [
    {},
    {"max_depth": 3},
    {"max_leaf_nodes": 7},
    {"min_samples_leaf": 0.06, "min_samples_split": 12},
    {"min_impurity_decrease": 0.01, "min_weight_fraction_leaf": 0.04},
    {"ccp_alpha": 0.02},
]


def fitted(preparation, seed, **parameters):
    """Return a fitted pipeline, with its X, y and weights. The seed varies everything."""
    is_regression = seed % 3 == 2
    X, y, weights = passengers(seed, is_regression)
    weights = weights if seed % 2 else None
    parameters = {"random_state": seed, **LIMITS[seed // 3 % len(LIMITS)], **parameters}
    if is_regression:
        tree = DecisionTreeRegressor(**parameters)
    else:
        criterion, class_weight = (
            ("gini", "entropy")[seed % 3],
            "balanced" if seed % 4 == 0 else None,
        )
        tree = DecisionTreeClassifier(criterion=criterion, class_weight=class_weight, **parameters)
    prepare = (PREPARATIONS | LOSSY)[preparation]().fit(X)
    tree.fit(prepare.transform(X), y, weights)
    return make_pipeline(prepare, tree), X, y, weights
