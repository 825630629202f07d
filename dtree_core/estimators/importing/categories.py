"""Inputs that put a column's values into groups, as categories that are named by those values."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.data.table import Column, Kind, Quantity, Role
from dtree_core.explaining.labels import GAP

MOST_NAMED = 3  # of the values in one group
MORE = "… +"  # in a group's name, before the number of values that it leaves out


def marked(source: Column, marks: list[Mask]) -> Column:
    """Return a category for each indicator, and one for any rows that none of them marks."""
    is_gap = np.isnan(source.values)
    is_gap_indicator = len(marks) == 1 and (
        np.array_equal(marks[0], is_gap) or np.array_equal(marks[0], ~is_gap)
    )
    if is_gap_indicator and len(np.unique(source.values[~is_gap])) > 1:
        # Its only split is known against missing.
        return Column(source.name, Kind.NUMERIC, Role.FEATURE, np.where(is_gap, np.nan, 0.0))
    groups = np.full(len(is_gap), len(marks))
    for group, is_marked in enumerate(marks):
        groups[is_marked] = group
    return _grouped(source, groups, Kind.CATEGORICAL)


def ranked(source: Column, values: Floats) -> Column:
    """Return the source's values in the order of their numbers. A gap may stay a gap."""
    ranks = np.where(np.isnan(values), -1, np.unique(values, return_inverse=True)[1])
    return replace(_grouped(source, ranks, Kind.NUMERIC), quantity=Quantity.RANK)


def has_clear_names(column: Column) -> bool:
    """Whether each group's name lists all its values. Of three groups or more, one need not."""
    n_cut_short = sum(MORE in name for name in column.categories)
    return n_cut_short == 0 or (n_cut_short == 1 and len(column.categories) >= 3)


def shows_gaps(column: Column) -> bool:
    """Whether the column has gaps, or a group whose name lists the mark for one."""
    return column.gaps > 0 or any(GAP in name.split(", ") for name in column.categories)


def _grouped(source: Column, groups: Ints, kind: Kind) -> Column:
    """Return a column of the rows' groups, each named by its values. A group of −1 is a gap."""
    members = pd.Series(source.values).groupby(groups).unique().drop(-1, errors="ignore")
    names = tuple(_group_name(source, np.sort(each)) for each in members)
    return Column(source.name, kind, Role.FEATURE, np.where(groups < 0, np.nan, groups), names)


def _group_name(source: Column, values: Floats) -> str:
    """Return "C", "S, ?", "red, blue, green, … +4" or, for a run of numbers, "20 – 29"."""
    known = values[~np.isnan(values)]
    names = list(map(source.cell_text, known[:MOST_NAMED].tolist()))
    ranks = np.searchsorted(source.schema.distinct, known)
    if source.is_numeric and len(known) > 1 and np.ptp(ranks) + 1 == len(known):
        names = [f"{names[0]} – {source.cell_text(known[-1])}"]
    elif len(known) > MOST_NAMED:
        names.append(f"{MORE}{len(known) - MOST_NAMED}")
    if len(known) < len(values):
        names.append(GAP)
    return ", ".join(names)
