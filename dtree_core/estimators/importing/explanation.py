"""`explain`: a fitted scikit-learn tree and its rows, as a tree of ours that can show itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats
from dtree_core.data.table import Table
from dtree_core.errors import DataError
from dtree_core.estimators.frames import as_frame
from dtree_core.estimators.importing.bent_cuts import own_thresholds
from dtree_core.estimators.importing.columns import OwnColumns, own_columns
from dtree_core.estimators.importing.model import Model, dense
from dtree_core.estimators.importing.replay import replay
from dtree_core.estimators.importing.sources import Preparation
from dtree_core.estimators.importing.target import target_and_weights
from dtree_core.estimators.showing import ShownTree
from dtree_core.explaining.labels import GAP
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
    def _fitted(self) -> Tree:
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
    inputs = _inputs(parts, X)
    target, weights = target_and_weights(parts.tree, y, sample_weight, len(inputs))
    kept = np.flatnonzero(weights)  # scikit-learn leaves out a row of weight 0
    if len(kept) != (n_fitted := int(parts.tree.tree_.n_node_samples[0])):
        raise DataError(Message("importing.other_count", n=len(kept), fitted=n_fitted))

    inputs, names = inputs[kept], _names(parts, X)
    if names is None:  # texts or dicts, whose columns only the pipeline knows
        preparation = Preparation(parts, pd.DataFrame(), is_array=True)
        sources: list[list[int]] = [[] for _ in inputs.T]
    else:
        preparation = Preparation(parts, as_frame(X).iloc[kept], not isinstance(X, pd.DataFrame))
        sources = preparation.sources(inputs)
    frame = preparation.frame.set_axis(names or [], axis=1)
    own = own_columns(frame, inputs, sources, parts.input_names(names))

    table = Table((*own.columns, replace(target, values=target.values[kept])), kept + 1)
    training = Training(table, parts.settings(len(weights)), weights[kept], parts.imported)
    replayed = replay(parts.tree, inputs, own.origins, training)
    for (index, source), cuts in replayed.bent_cuts.items():
        input_for = partial(preparation.input_for, source, index=index)
        for node, threshold in own_thresholds(cuts, input_for).items():
            replayed.tree.arrays.nodes["threshold"][node] = threshold
    given = GivenTree(replayed.tree, training, Pruning())
    return Explanation(given, replayed.their_ids, _notes(parts, own))


def _inputs(model: Model, X: Any) -> Floats:
    """Return the tree's inputs for X, or raise a `DataError` if X does not have its columns."""
    tree, expected = model.tree, list(getattr(model.tree, "feature_names_in_", []))
    is_named = not model.steps and expected and isinstance(X, pd.DataFrame)
    if is_named and list(X.columns) != expected:
        columns = first_few(expected, str), first_few(list(X.columns), str)
        raise DataError(Message("importing.other_columns", fitted=columns[0], given=columns[1]))
    try:
        inputs = model.inputs(X)
    except (KeyError, TypeError, ValueError) as error:
        raise DataError(
            Message("importing.refused", reason=" ".join(str(error).split()))
        ) from error
    if inputs.ndim != 2 or inputs.shape[1] != tree.n_features_in_:
        shape = " × ".join(map(str, inputs.shape))
        raise DataError(Message("importing.other_width", shape=shape, fitted=tree.n_features_in_))
    return inputs


def _names(model: Model, X: Any) -> list[str] | None:
    """Return the names of X's columns, or None if it is not a table."""
    if isinstance(X, pd.DataFrame) and all(isinstance(name, str) for name in X.columns):
        return list(X.columns)
    if len(shape := np.shape(X)) != 2:
        return None
    fitted = getattr([*model.steps, model.tree][0], "feature_names_in_", None)
    return [f"x{i}" for i in range(shape[1])] if fitted is None else list(fitted)


def _notes(model: Model, own: OwnColumns) -> list[Message]:
    notes = [Message("importing.fitted_by")]
    if any(column.gaps or GAP in column.categories for column in own.columns):
        notes.append(Message("importing.gap_mark"))
    if own.filled:
        notes.append(Message("importing.filled", columns=first_few(own.filled, str)))
    if own.derived:
        notes.append(Message("importing.derived", columns=first_few(own.derived, str)))
    if model.tree.ccp_alpha:
        notes.append(Message("importing.ccp_alpha", alpha=numbers.exact(model.tree.ccp_alpha)))
    return notes
