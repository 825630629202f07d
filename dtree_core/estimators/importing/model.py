"""Takes a scikit-learn model apart, into its tree and the steps that prepare the tree's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree

from dtree_core.errors import SettingsError
from dtree_core.estimators.parameters import row_count
from dtree_core.estimators.showing import ShownTree
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.settings import Branching, Preset, Settings
from dtree_core.growing.training import Imported
from dtree_core.locale import Message

CRITERIA = {
    "gini": Criterion.GINI,
    "entropy": Criterion.GAIN,
    "log_loss": Criterion.GAIN,
    "squared_error": Criterion.SQUARED_ERROR,
    "friedman_mse": Criterion.SQUARED_ERROR,  # it ranks two-way splits in the same order
}


@dataclass(frozen=True)
class Model:
    steps: Sequence[Any]  # fitted transformers
    tree: Any

    @classmethod
    def of(cls, model: Any) -> "Model":
        """Look inside pipelines and searches, and refuse whatever cannot be explained truly."""
        steps = []
        while isinstance(model, Pipeline) or hasattr(model, "best_estimator_"):
            if isinstance(model, Pipeline):
                *before, model = (step for _, step in model.steps)
                steps += [step for step in before if hasattr(step, "transform")]
            else:
                model = model.best_estimator_
        if refusal := _why_refused(model):
            raise SettingsError(refusal)
        return cls(steps, model)

    def settings(self, n_rows: int) -> Settings:
        """Return the tree's parameters as ours. Every column is scored, whatever it drew."""
        tree = self.tree
        return Settings(
            preset=Preset.CART,
            criterion=CRITERIA[tree.criterion],
            branching=Branching.ONE_VS_REST,
            max_depth=tree.max_depth,
            min_samples_split=row_count("min_samples_split", tree.min_samples_split, n_rows),
            min_samples_leaf=row_count("min_samples_leaf", tree.min_samples_leaf, n_rows),
            min_weight_fraction_leaf=tree.min_weight_fraction_leaf,
            max_leaf_nodes=tree.max_leaf_nodes,
            min_impurity_decrease=tree.min_impurity_decrease,
        )

    @property
    def imported(self) -> Imported:
        tree = self.tree
        return Imported(
            ccp_alpha=float(tree.ccp_alpha),
            draws_columns=tree.max_features_ < tree.n_features_in_,
            draws_thresholds=tree.splitter == "random",
        )


def _why_refused(model: Any) -> Message | None:
    kind = type(model).__name__
    if isinstance(model, str | bytes | PathLike):
        return Message("importing.not_a_file")
    if isinstance(model, ShownTree):
        return Message("importing.our_own", kind=kind)
    if hasattr(model, "estimators_samples_"):
        return Message("importing.forest", kind=kind)
    if not isinstance(model, BaseDecisionTree):
        return Message("importing.not_a_tree", kind=kind)
    if not hasattr(model, "tree_"):
        return Message("importing.not_fitted", kind=kind)
    if model.n_outputs_ > 1:
        return Message("importing.many_targets", n=model.n_outputs_)
    if model.criterion not in CRITERIA:
        return Message("importing.criterion", name=str(model.criterion), known=tuple(CRITERIA))
    if model.monotonic_cst is not None and np.any(model.monotonic_cst):
        return Message("importing.monotonic")
    return None
