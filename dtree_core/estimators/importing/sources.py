"""Finds the columns of X that each of the tree's inputs is made from.

It changes one column at a time, and sees which inputs change. That works for any transformer, and
needs no knowledge of it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats, Ints
from dtree_core.estimators.importing.model import Model


@dataclass(frozen=True, eq=False)
class Preparation:
    """X, with the steps that turn it into the tree's inputs."""

    model: Model
    frame: pd.DataFrame
    is_array: bool  # the steps were given X without its names

    def inputs(self, rows: pd.DataFrame) -> Floats:
        return self.model.inputs(rows.to_numpy() if self.is_array else rows)

    def input_for(self, source: int, values: Floats, index: int) -> Floats:
        """Return input `index` for the first row, with each of `values` in the column `source`."""
        rows = self.frame.iloc[np.zeros(len(values), np.int64)].reset_index(drop=True)
        rows.isetitem(source, values)
        return self.inputs(rows)[:, index]

    def sources(self, inputs: Floats) -> list[list[int]]:
        """Return, for each of the `inputs` of X's rows, the columns that it depends on."""
        if not self.model.steps:
            return [[index] for index in range(inputs.shape[1])]
        rows = self.frame.iloc[_telling_rows(inputs)].reset_index(drop=True)
        before, shifted = self.inputs(rows), np.roll(np.arange(len(rows)), 1)
        found: list[list[int]] = [[] for _ in range(inputs.shape[1])]
        for source in range(rows.shape[1]):
            changed = rows.copy()
            changed.isetitem(source, rows.iloc[shifted, source].array)
            after = self.inputs(changed)
            is_same = (after == before) | (np.isnan(after) & np.isnan(before))
            for index in np.flatnonzero(~is_same.all(axis=0)):
                found[index].append(source)
        return found


def _telling_rows(inputs: Floats) -> Ints:
    """Return a few rows, among which every input that varies at all takes two values."""
    is_gap = np.isnan(inputs)
    lowest = np.where(is_gap, np.inf, inputs).argmin(axis=0)
    highest = np.where(is_gap, -np.inf, inputs).argmax(axis=0)
    return np.unique([lowest, highest, is_gap.argmax(axis=0)])
