"""What a tree is grown from: some rows of a table under some settings, ready for the kernels."""

import warnings
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask, RowIds
from dtree_core.caching import cached_property
from dtree_core.data.table import Table, Task
from dtree_core.errors import DataError
from dtree_core.growing import j48
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.records import Data, KernelSettings
from dtree_core.growing.settings import Branching, CutBy, Gaps, Settings
from dtree_core.locale import Message, numbers
from dtree_core.tree import Schema

NO_LIMIT = 2**62
LARGEST_TARGET = 1e150  # beyond this, a squared error overflows


@dataclass(frozen=True)
class Imported:
    """What is known of how scikit-learn fitted a tree, beyond the `Settings` that we share."""

    ccp_alpha: float
    draws_columns: bool
    draws_thresholds: bool


@dataclass(frozen=True, eq=False)
class Training:
    """`row_weights` has an entry for each row of the table, and 0 leaves the row out."""

    table: Table
    settings: Settings
    row_weights: Floats
    imported: Imported | None = None  # if so, every gap takes one branch, as in scikit-learn

    def __post_init__(self) -> None:
        self.settings.check_suits(self.table)
        if not self.row_weights.any():
            raise DataError(Message("settings.no_training_rows"))
        if np.abs(self.table.target.values).max() > LARGEST_TARGET:
            name, limit = self.table.target.name, numbers.exact(LARGEST_TARGET)
            raise DataError(Message("settings.target_too_large", target=name, limit=limit))

    @classmethod
    def of(cls, table: Table, settings: Settings, rows: Ints | None = None) -> "Training":
        """Train on `rows`, or on every row."""
        weights = np.zeros(len(table))
        weights[slice(None) if rows is None else rows] = 1.0
        return cls(table, settings, weights)

    def without(self, rows: Ints) -> "Training":
        weights = self.row_weights.copy()
        weights[rows] = 0.0
        return Training(self.table, self.settings, weights)

    @cached_property
    def rows(self) -> Ints:
        return np.flatnonzero(self.row_weights)

    @cached_property
    def seen(self) -> Mask:
        """[column, category]: whether some training row has it."""
        features = self.table.features
        seen = np.zeros((len(features), max(len(c.categories) for c in features)), np.bool_)
        for is_seen, column in zip(seen, features, strict=True):
            if not column.is_numeric:
                codes = column.values[self.rows]
                is_seen[codes[~np.isnan(codes)].astype(np.int64)] = True
        return seen

    @property
    def weights(self) -> Floats:
        """Each row's weight, its class's included."""
        return self.row_weights * self._class_weights()

    @cached_property
    def data(self) -> Data:
        table, features, seen = self.table, self.table.features, self.seen
        return Data(
            x=table.matrix,
            y=np.array(table.target.values),
            weight=self.weights,
            order=keep_rows(table.sorted_rows, self.row_weights > 0),
            is_numeric=np.array([column.is_numeric for column in features]),
            seen=seen,
            many_valued=j48.many_valued(self.kernel_settings, seen.sum(axis=1), len(self.rows)),
            n_classes=len(table.classes),
            logs=_logs_up_to(len(table)),
        )

    @cached_property
    def kernel_settings(self) -> KernelSettings:
        settings, total = self.settings, float(self.weights.sum())
        by_ratio = settings.criterion.is_ratio
        is_regression = self.table.task is Task.REGRESSION
        classes_seen = int(np.count_nonzero(self._class_totals))

        def limit(value: int | None) -> int:
            return NO_LIMIT if value is None else int(value)

        def row_limit(rows: int, default: int) -> float:
            """At its default a row limit is no limit, even on fractional rows."""
            return float(rows) if rows > default else 0.0

        return KernelSettings(
            impurity=settings.criterion.impurity.code,
            is_regression=is_regression,
            by_ratio=by_ratio,
            cut_by_ratio=by_ratio and settings.cut_by is CutBy.CRITERION,
            multiway=settings.branching is Branching.MULTIWAY,
            subsets=settings.branching is Branching.SUBSET,
            tries_partitions=classes_seen > 2 or settings.criterion is Criterion.SD,
            average_filter=settings.average_filter,
            empty_branches=settings.empty_branches,
            fill_gaps=settings.gaps is Gaps.MOST_COMMON,
            ignore_slivers=settings.ignore_slivers and not (is_regression or settings.release8),
            release8=settings.release8,
            min_objects=float(settings.min_objects if settings.release8 else 0),
            classes_seen=classes_seen,
            min_score=float(settings.min_score),
            max_depth=limit(settings.max_depth),
            min_rows_split=row_limit(settings.min_samples_split, 2),
            min_rows_leaf=row_limit(settings.min_samples_leaf, 1),
            min_weight_leaf=settings.min_weight_fraction_leaf * total,
            max_leaves=limit(settings.max_leaf_nodes),
            min_decrease=settings.min_impurity_decrease * total,
            min_impurity=float(settings.min_impurity),
            min_variation=float(settings.min_variation if is_regression else 0),
            max_features=limit(settings.max_features),
            gaps_take_side=self.imported is not None,
        )

    @cached_property
    def _class_totals(self) -> Floats:
        if self.table.task is Task.REGRESSION:
            return np.zeros(0)
        codes = self.table.target.values.astype(np.int64)
        return np.bincount(codes, self.row_weights, len(self.table.classes)).astype(np.float64)

    def _class_weights(self) -> Floats | float:
        """Each row's factor. "balanced" gives class k the weight n / (K·nₖ)."""
        chosen, totals = self.settings.class_weight, self._class_totals
        if chosen is None or self.table.task is Task.REGRESSION:
            return 1.0
        if chosen == "balanced":
            by_class = totals.sum() / (np.count_nonzero(totals) * np.where(totals > 0, totals, 1))
        else:
            by_class = np.array(chosen, np.float64)
        return np.asarray(by_class[self.table.target.values.astype(np.int64)], np.float64)

    @cached_property
    def schema(self) -> Schema:
        slack = j48.slack(self.kernel_settings)
        return Schema(
            features=tuple(column.schema.with_slack(slack) for column in self.table.features),
            target=self.table.target.schema,
            seen=self.seen,
            impurity=self.settings.criterion.impurity.key,
            slack=slack,
            is_weighted=bool((self.weights[self.rows] != 1).any()),
        )


def keep_rows(order: RowIds, keep: Mask) -> RowIds:
    """Drop rows from every column's order, which leaves the rest sorted."""
    return order if keep.all() else order.compress(keep.take(order).ravel()).reshape(len(order), -1)


@lru_cache(maxsize=4)
def _logs_up_to(n: int) -> Floats:
    whole = np.arange(n + 1.0)
    return np.asarray(whole * np.log2(np.maximum(whole, 1)), np.float64)


def fold_trainings(training: Training, n_folds: int) -> list[tuple[Training, Ints]]:
    """For each fold: the training on all other rows, and the fold's own rows.

    Classes are spread evenly over the folds, unless there are more folds than rows in any class.
    """
    from sklearn.model_selection import KFold, StratifiedKFold  # slow to import

    rows, table = training.rows, training.table
    n_folds, targets = min(n_folds, len(rows)), table.target.values[rows]
    can_stratify = table.classes and np.bincount(targets.astype(int)).max() >= n_folds
    splitter = StratifiedKFold if can_stratify else KFold
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class|The number of unique classes")
        folds = splitter(n_folds, shuffle=True, random_state=training.settings.seed)
        indexes = [fold for _, fold in folds.split(rows, targets)]
    return [(training.without(rows[fold]), rows[fold]) for fold in indexes]
