"""Random forests of the same trees."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.validation import check_is_fitted

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.ensembles.forest import MAX_TREES, Forest, ForestSettings, grow_forest
from dtree_core.errors import SettingsError
from dtree_core.estimators.growing import GrowingClassifier, GrowingEstimator
from dtree_core.estimators.parameters import switch, whole, worker_count
from dtree_core.estimators.tasks import Regressor
from dtree_core.estimators.trees import TreeClassifier, TreeEstimator, TreeRegressor
from dtree_core.growing.settings import Settings
from dtree_core.growing.training import Training
from dtree_core.locale import Message
from dtree_core.options import check_range
from dtree_core.pruning.settings import Pruning
from dtree_core.tree import Tree

Metric = Callable[[Any, Any], float]  # of the true y and the predicted one

# What a forest has learnt about X and y, which its trees must know too.
SHARED_WITH_TREES = ("n_features_in_", "feature_names_in_", "classes_", "_class_indexes")


@dataclass(kw_only=True, eq=False, repr=False)
class ForestEstimator(GrowingEstimator):
    n_estimators: int = field(default=ForestSettings.n_trees, kw_only=False)
    oob_score: bool | Metric = False
    n_jobs: int | None = None

    _tree_type: ClassVar[type[TreeEstimator]]
    _usual_metric: ClassVar[Metric]

    @property
    def estimators_(self) -> list[TreeEstimator]:
        """The trees, each of which can predict, print, draw and show its candidates."""
        return list(map(self._estimator_of, self._fitted.trees, self._fitted.trainings))

    @property
    def estimators_samples_(self) -> list[Ints]:
        """For each tree, the indexes in X of the rows that it drew, repeats included."""
        forest = self._fitted
        indexes = self._table.row_numbers - 1
        return [indexes[forest.bootstrap(tree).draws] for tree in range(len(forest.trees))]

    @property
    def feature_importances_(self) -> Floats:
        """The mean of the trees' importances."""
        return self._fitted.importances()

    @property
    def _fitted(self) -> Forest:
        check_is_fitted(self)
        return self._forest

    def _grow(self, training: Training) -> None:
        n_trees, metric = whole("n_estimators", self.n_estimators), self._oob_metric()
        check_range("n_estimators", n_trees, 1, MAX_TREES)
        columns = training.settings.max_features or len(training.table.features)
        settings = ForestSettings(n_trees, columns, training.settings.seed)
        self._forest = grow_forest(training, settings, worker_count(self.n_jobs))
        if metric:
            self.oob_score_ = self._score_out_of_bag(metric)
        self._table = training.table

    def _outputs(self, x: Floats) -> Floats:
        return self._voters.outputs(x)

    def _predictions(self, x: Floats) -> Floats:
        return self._voters.predict(x)

    @property
    def _voters(self) -> Forest:
        """The fitted forest under the present `n_jobs`, which may have changed since the fit."""
        return replace(self._forest, workers=worker_count(self.n_jobs))

    def _oob_metric(self) -> Metric | None:
        if callable(self.oob_score):
            return self.oob_score
        return type(self)._usual_metric if switch("oob_score", self.oob_score) else None

    def _score_out_of_bag(self, metric: Metric) -> float:
        """Return the score over the rows that at least one tree did not draw."""
        training = self._forest.training
        by_size = self._forest.predictions_by_size(training.rows, out_of_bag=True)
        rows, predicted = deque(by_size, maxlen=1).pop()
        if not len(rows):
            raise SettingsError(Message("estimators.none_out_of_bag"))
        actual = training.table.target.values[rows]
        return float(metric(self._answers(actual), self._answers(predicted)))

    def _estimator_of(self, tree: Tree, training: Training) -> TreeEstimator:
        estimator, given = self._tree_type(), self.get_params()
        shared = {name: given[name] for name in estimator.get_params().keys() & given.keys()}
        # As in scikit-learn, class weights reach a tree as weights on its rows.
        shared.pop("class_weight", None)
        shared.update(prune="none", random_state=training.settings.seed)
        learnt = {name: value for name, value in vars(self).items() if name in SHARED_WITH_TREES}
        estimator.__dict__.update(shared, **learnt)
        estimator._adopt(training, tree, tree, Pruning())
        return estimator


@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(GrowingClassifier, ForestEstimator):
    """A majority vote of unpruned trees, each grown on its own draw of the rows.

    It takes the same tables and growing parameters as `TreeClassifier`, but starts from "cart",
    and each node chooses among √p of the p columns. The result does not depend on `n_jobs`.
    """

    max_features: float | str | None = "sqrt"

    _tree_type = TreeClassifier
    _usual_metric = accuracy_score

    def _class_weights(self, y: Any) -> Floats | float:
        return 1.0 if self._balances_each_draw else super()._class_weights(y)

    def _settings(self, table: Table) -> Settings:
        settings = super()._settings(table)
        return replace(settings, class_weight="balanced") if self._balances_each_draw else settings

    @property
    def _balances_each_draw(self) -> bool:
        return self.class_weight == "balanced_subsample"


@dataclass(kw_only=True, eq=False, repr=False)
class ForestRegressor(Regressor, ForestEstimator):
    """The mean of unpruned CART trees. By default every node may choose among all the columns."""

    max_features: float | str | None = 1.0

    _tree_type = TreeRegressor
    _usual_metric = r2_score
