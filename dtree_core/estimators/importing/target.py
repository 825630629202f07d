"""y and the weights, as scikit-learn's tree took them."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.utils.class_weight import compute_sample_weight

from dtree_core.arrays import Floats
from dtree_core.data.table import Column, Kind, Role
from dtree_core.errors import DataError
from dtree_core.explaining.sentences import first_few
from dtree_core.locale import Message


def target_and_weights(tree: Any, y: Any, sample_weight: Any, n_rows: int) -> tuple[Column, Floats]:
    """Return y as a column, and each row's weight, its class's included."""
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    name, answers = str(getattr(y, "name", None) or "y"), np.asarray(y).ravel()
    if len(answers) != n_rows:
        raise DataError(Message("importing.other_length", n=len(answers), rows=n_rows))
    if gaps := int(pd.isna(answers).sum()):
        raise DataError(Message("estimators.target_gaps", n=gaps))
    weights = _numbers(1.0 if sample_weight is None else sample_weight)
    if weights is None or weights.shape not in ((), (n_rows,)) or not (weights >= 0).all():
        raise DataError(Message("estimators.weights", n=n_rows))
    weights = weights * np.ones(n_rows)

    if not is_classifier(tree):
        if (values := _numbers(answers)) is None:
            raise DataError(Message("importing.other_targets", node="0"))
        return Column(name, Kind.NUMERIC, Role.TARGET, values), weights
    classes, codes = tree.classes_, pd.Index(tree.classes_).get_indexer(pd.Index(answers))
    if (codes < 0).any():
        # A forest gives its trees the classes as 0, 1, …, in order. So does a `LabelEncoder`.
        codes, classes = pd.factorize(answers, sort=True)
        if tree.classes_.tolist() != list(range(len(classes))):
            fitted, given = first_few(list(tree.classes_), str), first_few(list(classes), str)
            raise DataError(Message("importing.other_classes", fitted=fitted, given=given))
    elif tree.classes_.dtype.kind == "f":  # a forest's 1.0 is y's 1
        classes = classes.astype(answers.dtype)
    if tree.class_weight is not None:
        weights = weights * compute_sample_weight(tree.class_weight, tree.classes_[codes])
    names = tuple(map(str, classes))
    return Column(name, Kind.CATEGORICAL, Role.TARGET, codes.astype(np.float64), names), weights


def _numbers(values: Any) -> Floats | None:
    """Return the values as finite numbers, if that is what they are."""
    try:
        found = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        return None
    return found if np.isfinite(found).all() else None
