"""Ten-fold accuracy of J48 and of 100-tree forests: `python -m benchmarks.accuracy [SEEDS]`.

Each seed, counting from 0, shuffles the stratified folds and seeds the model.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from dtree_core import ForestClassifier, TreeClassifier

SAMPLES = Path(__file__).parents[1] / "sample_data"
FOLDS = 10
SEEDS = 5

MODELS = {
    "J48": TreeClassifier(preset="j48"),
    "CART forest": ForestClassifier(),
    "C4.5 forest": ForestClassifier(preset="c45"),
    "scikit-learn's forest": RandomForestClassifier(),
}


def accuracy(sample: str, model: BaseEstimator, seed: int) -> float:
    """The share of rows that are predicted rightly by the model that did not see their fold."""
    X = pd.read_csv(SAMPLES / f"{sample}.csv")
    y = X.pop("class")
    if isinstance(model, RandomForestClassifier):
        X = pd.get_dummies(X)  # it takes only numbers
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    predicted = cross_val_predict(clone(model).set_params(random_state=seed), X, y, cv=folds)
    return float(np.mean(predicted == y))


def main(n_seeds: int = SEEDS) -> None:
    print("| Table | Model | Mean | Lowest | Highest |\n|---|---|---|---|---|")
    for sample in ("car", "diabetes"):
        for name, model in MODELS.items():
            scores = [accuracy(sample, model, seed) for seed in range(n_seeds)]
            figures = " | ".join(f"{summary(scores):.1%}" for summary in (np.mean, min, max))
            print(f"| {sample} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
