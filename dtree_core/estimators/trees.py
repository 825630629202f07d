"""One tree, grown and pruned exactly as the app and the command line do it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch
from sklearn.utils.validation import check_is_fitted

from dtree_core.arrays import Floats
from dtree_core.data.holdout import Holdout
from dtree_core.errors import SettingsError
from dtree_core.estimators import parameters
from dtree_core.estimators.growing import GrowingClassifier, GrowingEstimator
from dtree_core.estimators.parameters import number, one_of, refusal
from dtree_core.estimators.showing import ShownTree
from dtree_core.estimators.tasks import Regressor
from dtree_core.fitted import GivenTree
from dtree_core.growing import j48
from dtree_core.growing.grow import grow
from dtree_core.growing.settings import Settings
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.options import check_range
from dtree_core.pruning.alpha import alpha_path
from dtree_core.pruning.prune import prune
from dtree_core.pruning.settings import Method, Pruning, default_method
from dtree_core.tree import Tree, predict
from dtree_core.tree.prediction import outputs
from dtree_core.tree.tree import importances


@dataclass(kw_only=True, eq=False, repr=False)
class TreeEstimator(ShownTree, GrowingEstimator):
    prune: str | None = None
    alpha: float | None = None
    ccp_alpha: float = 0.0
    cost: str | None = None
    folds: int = Pruning.folds
    one_se: bool = Pruning.one_se
    prune_ties: bool = Pruning.prune_ties
    validation_fraction: float = 0.3

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that the tree's splits remove."""
        return importances(self._final_tree)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        """The `ccp_alphas` at which the unpruned tree shrinks, and its leaves' `impurities`."""
        training = clone(self)._training(X, y, sample_weight)
        unpruned = j48.collapse(grow(training), training.kernel_settings)
        path = alpha_path(unpruned, self._pruning(training).cost_for(training.settings))
        alphas, total = np.array([0.0, *path.alphas]), training.weights.sum()
        return Bunch(ccp_alphas=alphas / total, impurities=path.fit_costs / total)

    def __str__(self) -> str:
        return self.to_text() if self.__sklearn_is_fitted__() else repr(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not self.__sklearn_is_fitted__():
            return super()._repr_mimebundle_(**options)
        return self._in_notebook()

    @property
    def _repr_html_(self) -> Any:
        """A fitted tree withdraws scikit-learn's diagram, which would take its page's place."""
        if self.__sklearn_is_fitted__():
            raise AttributeError("_repr_html_")
        return super()._repr_html_

    @property
    def _final_tree(self) -> Tree:
        check_is_fitted(self)
        return self._tree

    @property
    def _given(self) -> GivenTree:
        check_is_fitted(self)
        # An earlier release's pickle has only its parameters to say how it was pruned.
        pruning = vars(self).get("_pruned_by") or self._pruning(self._grown_from)
        return GivenTree(self._grown, self._grown_from, pruning)

    def _grow(self, training: Training) -> None:
        pruning = self._pruning(training)
        held_out = np.zeros(0, np.int64)
        if pruning.method.uses_held_out:
            share = number("validation_fraction", self.validation_fraction)
            if not 0 < share < 1:
                raise refusal("validation_fraction", share, Message("estimators.share"))
            held_out = Holdout(share, training.settings.seed).rows(training.table)
            training = training.without(held_out)
        grown = grow(training)
        self._adopt(training, grown, prune(grown, training, pruning, held_out).tree, pruning)

    def _counts_weight_as_rows(self, settings: Settings) -> bool:
        return settings.release8 or any(
            self.prune == each for each in Method if each.counts_classes
        )

    def _adopt(self, training: Training, grown: Tree, pruned: Tree, pruning: Pruning) -> None:
        self._grown_from, self._table = training, training.table
        self._grown, self._tree, self._pruned_by = grown, pruned, pruning

    def _outputs(self, x: Floats) -> Floats:
        return outputs(self._tree, x)

    def _predictions(self, x: Floats) -> Floats:
        return predict(self._tree, x)

    def _pruning(self, training: Training) -> Pruning:
        alpha = self._alpha(training)
        usual = default_method(training.settings.preset) if alpha is None else Method.ALPHA
        method = usual if self.prune is None else one_of(Method, "prune", self.prune)
        if method.takes_alpha and alpha is None:
            raise SettingsError(Message("estimators.needs_alpha", method=method.value))
        if alpha is not None and not method.takes_alpha:
            raise SettingsError(Message("estimators.alpha_unused", method=method.value))
        given = self.get_params()
        del given["alpha"]
        if self.cost is None:
            del given["cost"]
        return Pruning(method, alpha, **parameters.read(Pruning, given))

    def _alpha(self, training: Training) -> float | None:
        """Return α, or ccp_alpha·W: the textbook sums costs where scikit-learn averages them."""
        per_row = number("ccp_alpha", self.ccp_alpha)
        check_range("ccp_alpha", per_row, 0, np.inf)
        if self.alpha is None:
            return per_row * float(training.weights.sum()) or None  # ccp_alpha=0 prunes nothing
        if per_row:
            raise SettingsError(Message("estimators.two_alphas"))
        return number("alpha", self.alpha)


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(GrowingClassifier, TreeEstimator):
    """A decision tree for classes, on columns of numbers, text or dates, gaps included.

    `preset` is "id3", "c45", "cart" or "j48", and a switch left at None follows it. Only "j48"
    prunes unasked; `prune`, `alpha` or `ccp_alpha` asks. Parameters that scikit-learn's trees
    have mean the same here, and the others are named for the flags of `dtree fit`.

    A fitted tree prints as text, is a page to step through in a notebook, and shows a node's
    `candidates`.
    """

    preset: str = "id3"
    confidence: float = Pruning.confidence
    raising: bool = Pruning.raising
    continuity: bool = Pruning.continuity
    significance: float = Pruning.significance
    penalty: float = Pruning.penalty


@dataclass(kw_only=True, eq=False, repr=False)
class TreeRegressor(Regressor, TreeEstimator):
    """A tree for numbers: a leaf predicts its rows' mean. Otherwise as `TreeClassifier`."""
