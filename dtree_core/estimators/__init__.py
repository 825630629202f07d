"""scikit-learn's interface to the engine. Start at `trees.py`."""

from dtree_core.estimators.boosting import BoostingClassifier, BoostingRegressor
from dtree_core.estimators.forests import ForestClassifier, ForestRegressor
from dtree_core.estimators.importing.explanation import explain
from dtree_core.estimators.trees import TreeClassifier, TreeRegressor

__all__ = [
    "BoostingClassifier",
    "BoostingRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "TreeClassifier",
    "TreeRegressor",
    "explain",
]
