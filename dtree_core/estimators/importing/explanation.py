"""`explain`: a fitted scikit-learn tree and its rows, as a tree of ours that can show itself."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats
from dtree_core.data.table import Quantity, Table
from dtree_core.errors import DataError
from dtree_core.estimators.importing.categories import shows_gaps
from dtree_core.estimators.importing.columns import OwnColumn, own_columns
from dtree_core.estimators.importing.intermediates import (
    column_names,
    dense,
    inputs_of,
    intermediates_of,
)
from dtree_core.estimators.importing.model import Model
from dtree_core.estimators.importing.replay import replay
from dtree_core.estimators.importing.target import target_and_weights
from dtree_core.estimators.showing import ShownTree
from dtree_core.explaining.sentences import first_few
from dtree_core.fitted import GivenTree
from dtree_core.growing.training import Training
from dtree_core.locale import Message, numbers
from dtree_core.pruning.settings import Pruning
from dtree_core.tree import Tree


class Explanation(ShownTree):
    """A scikit-learn tree, in the columns and units of X. A node goes by scikit-learn's id."""

    def __init__(self, given: GivenTree, ids: Sequence[int], notes: Sequence[Message]) -> None:
        self._given_tree, self._their_ids, self._page_notes = given, ids, notes

    def __repr__(self) -> str:
        return f"<Explanation of a scikit-learn tree with {self.get_n_leaves()} leaves>"

    def __str__(self) -> str:
        return self.to_text()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        return self._in_notebook()

    @property
    def _final_tree(self) -> Tree:
        return self._given_tree.grown

    @property
    def _given(self) -> GivenTree:
        return self._given_tree

    @property
    def _ids(self) -> Sequence[int]:
        return self._their_ids

    @property
    def _notes(self) -> Sequence[Message]:
        return self._page_notes


def explain(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Explanation:
    """Show a fitted scikit-learn tree, or a pipeline that ends in one, with all its arithmetic.

    `X`, `y` and `sample_weight` are what it was fitted on; any others raise a `LabError`.
    The result has `candidates(node)`, `to_text()`, `to_svg()` and `to_html()`, and shows itself in
    a notebook. The model is not changed, and nothing is fitted again.
    """
    parts = Model.of(model)
    X = dense(X)
    inputs = _checked_inputs(parts, X)
    n_rows = len(inputs)
    target, weights = target_and_weights(parts.tree, y, sample_weight, n_rows)
    kept = np.flatnonzero(weights)  # scikit-learn leaves out a row of weight 0
    _check_count(parts.tree, len(kept), has_weights=sample_weight is not None)

    tables = intermediates_of(parts.steps, X, _names(parts, X), inputs, kept)
    own = own_columns(tables)
    columns = *(each.column for each in own), replace(target, values=target.values[kept])
    training = Training(
        Table(columns, kept + 1), parts.settings(n_rows), weights[kept], parts.imported
    )
    tree, their_ids = replay(parts.tree, tables[-1].inputs, own, training)
    return Explanation(GivenTree(tree, training, Pruning()), their_ids, _notes(parts, own))


def _check_count(tree: Any, n_rows: int, has_weights: bool) -> None:
    n_fitted = int(tree.tree_.n_node_samples[0])
    if n_rows != n_fitted:
        # A bootstrap sample has fewer rows, whose draws add up to the table's.
        was_drawn = not has_weights and tree.tree_.weighted_n_node_samples[0] == n_rows
        key = "importing.drawn_rows" if was_drawn else "importing.other_count"
        raise DataError(Message(key, n=n_rows, fitted=n_fitted))


def _checked_inputs(model: Model, X: Any) -> Floats:
    """Return what the tree is given for X. Raises a `DataError` if X lacks the model's columns."""
    tree, expected = model.tree, list(getattr(model.tree, "feature_names_in_", []))
    is_named = not model.steps and expected and isinstance(X, pd.DataFrame)
    if is_named and list(X.columns) != expected:
        columns = first_few(expected, str), first_few(list(X.columns), str)
        raise DataError(Message("importing.other_columns", fitted=columns[0], given=columns[1]))
    try:
        inputs = inputs_of(model.steps, X)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DataError(
            Message("importing.refused", reason=" ".join(str(error).split()))
        ) from error
    if inputs.ndim != 2 or inputs.shape[1] != tree.n_features_in_:
        shape = " × ".join(map(str, inputs.shape))
        raise DataError(Message("importing.other_width", shape=shape, fitted=tree.n_features_in_))
    return inputs


def _names(model: Model, X: Any) -> list[str] | None:
    """Return the names of X's columns, or None if it is not a table."""
    if names := column_names(X):
        return names
    if len(shape := np.shape(X)) != 2:
        return None
    fitted = getattr([*model.steps, model.tree][0], "feature_names_in_", None)
    return [f"x{i}" for i in range(shape[1])] if fitted is None else list(fitted)


def _notes(model: Model, own: list[OwnColumn]) -> list[Message]:
    notes = [Message("importing.fitted_by")]
    if any(shows_gaps(each.column) for each in own):
        notes.append(Message("importing.gap_mark"))
    names = {
        "importing.filled": [each.column.name for each in own if each.is_filled],
        "importing.made": [each.column.name for each in own if each.is_made],
        "importing.ranked": [c.column.name for c in own if c.column.quantity is Quantity.RANK],
    }
    notes += [Message(key, columns=first_few(each, str)) for key, each in names.items() if each]
    if model.tree.ccp_alpha:
        notes.append(Message("importing.ccp_alpha", alpha=numbers.exact(model.tree.ccp_alpha)))
    return notes
