"""The table before each step of a pipeline, and the columns there that each input comes from.

That is found by changing one column at a time, and seeing which inputs change. It works for any
transformer, and needs no knowledge of it.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.data.table import Column
from dtree_core.errors import DataError
from dtree_core.estimators.frames import as_frame, feature_of
from dtree_core.locale import Message

MOST_CELLS = 100_000_000  # of a sparse matrix, which has to be written out: 800 MB


@dataclass(frozen=True, eq=False)
class Intermediate:
    """X, or what the first few steps have made of it."""

    frame: pd.DataFrame
    is_array: bool  # the next step is given it without its names
    names: list[str] | None  # of its columns, if anyone has named them
    is_given: bool  # it is X itself
    later_steps: Sequence[Any]
    inputs: Floats  # what those make of it, as [row, input]

    @cached_property
    def sources(self) -> list[list[int]]:
        """For each input, the columns that it depends on."""
        if not self.later_steps:
            return [[index] for index in range(self.inputs.shape[1])]
        rows = self.frame.iloc[_extreme_rows(self.inputs)].reset_index(drop=True)
        before, shifted = self._inputs_of(rows), np.roll(np.arange(len(rows)), 1)
        found: list[list[int]] = [[] for _ in range(before.shape[1])]
        for source in range(rows.shape[1]):
            changed = rows.copy()
            changed.isetitem(source, rows.iloc[shifted, source].array)
            after = self._inputs_of(changed)
            is_same = (after == before) | (np.isnan(after) & np.isnan(before))
            for index in np.flatnonzero(~is_same.all(axis=0)):
                found[index].append(source)
        return found

    def column(self, source: int) -> Column:
        if source not in self._columns:
            cells = self.frame.iloc[:, source]
            if cells.dtype == np.float32:  # 5.1, and not 5.099999904632568
                cells = cells.astype(str).astype(np.float64)
            self._columns[source] = feature_of(self.names[source] if self.names else "", cells)
        return self._columns[source]

    def input_for(self, source: int, index: int, values: Floats) -> Floats:
        """Return input `index` for the first row, with each of `values` in the column `source`."""
        rows = self.frame.iloc[np.zeros(len(values), np.int64)].reset_index(drop=True)
        rows.isetitem(source, values)
        return self._inputs_of(rows)[:, index]

    @cached_property
    def _columns(self) -> dict[int, Column]:
        return {}

    def _inputs_of(self, rows: pd.DataFrame) -> Floats:
        return inputs_of(self.later_steps, rows.to_numpy() if self.is_array else rows)


def inputs_of(steps: Sequence[Any], rows: Any) -> Floats:
    """Return the numbers that the tree is given for these rows, as [row, input]."""
    for step in steps:
        rows = _transformed(step, rows)
    if isinstance(rows, pd.DataFrame):
        return rows.to_numpy(np.float64, na_value=np.nan)
    return np.asarray(dense(rows), np.float64)


def intermediates_of(
    steps: Sequence[Any], X: Any, names: list[str] | None, inputs: Floats, kept: Ints
) -> list[Intermediate]:
    """Return the `kept` rows of X, and of what each step makes, wherever that is a table.

    `inputs` is what all the steps together make of X.
    """
    tables, rows, inputs = [], X, inputs[kept]
    for done in range(len(steps) + 1):
        if done:
            rows = _transformed(steps[done - 1], rows)
            names = column_names(rows) or _names_out(steps[done - 1], names)
        if done == len(steps):
            rows = dense(rows)
        if not sparse.issparse(rows) and np.ndim(rows) == 2:
            table = Intermediate(
                frame=as_frame(rows).iloc[kept],
                is_array=not isinstance(rows, pd.DataFrame),
                names=names,
                is_given=done == 0,
                later_steps=steps[done:],
                inputs=inputs,
            )
            tables.append(table)
    return tables


def column_names(rows: Any) -> list[str] | None:
    if isinstance(rows, pd.DataFrame) and all(isinstance(name, str) for name in rows.columns):
        return list(rows.columns)
    return None


def dense(rows: Any) -> Any:
    """Return a sparse matrix as an array, and anything else as it is."""
    if not sparse.issparse(rows):
        return rows
    if (n_cells := math.prod(rows.shape)) > MOST_CELLS:
        raise DataError(Message("importing.too_large", n=n_cells, limit=MOST_CELLS))
    return rows.toarray()


def _transformed(step: Any, rows: Any) -> Any:
    return step.transform(copy(rows))  # a step may change what it is given


def _names_out(step: Any, names: list[str] | None) -> list[str] | None:
    """Return what a step calls the columns that it makes, or None if that is only x0, x1…"""
    reads_table = hasattr(step, "n_features_in_")
    with suppress(AttributeError, ValueError):
        if names or not reads_table or hasattr(step, "feature_names_in_"):
            return list(map(str, step.get_feature_names_out(names)))
    return None


def _extreme_rows(inputs: Floats) -> Ints:
    """Return a few rows, among which every input that varies at all takes two values."""
    is_gap = np.isnan(inputs)
    lowest = np.where(is_gap, np.inf, inputs).argmin(axis=0)
    highest = np.where(is_gap, -np.inf, inputs).argmax(axis=0)
    return np.unique([lowest, highest, is_gap.argmax(axis=0)])
