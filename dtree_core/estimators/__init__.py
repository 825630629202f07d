"""The engine behind scikit-learn's interface. These files translate; none of them learns."""

from dtree_core.estimators.forests import ForestClassifier, ForestRegressor
from dtree_core.estimators.trees import TreeClassifier, TreeRegressor

__all__ = ["ForestClassifier", "ForestRegressor", "TreeClassifier", "TreeRegressor"]
