"""The tree's inputs as the user's own columns, which offer the same splits as the inputs did.

| The inputs | Become |
|---|---|
| A number that was scaled, filled in or otherwise kept in order | That number, in its own units |
| One-hot inputs | One column of categories, each of which may be set against the rest |
| Categories that were given numbers | Those categories, ranked by their numbers |
| A marker of a column's gaps | A column that can only be split into known and missing |
| Anything else, such as a principal component | Itself, under the pipeline's name for it |
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.data.table import Column, Kind, Quantity, Role
from dtree_core.estimators.frames import feature_of
from dtree_core.explaining.labels import GAP

MOST_NAMED = 3  # of the values that a step has put together
FEW_VALUES = 20  # a column of text with more, most of them different, is free text
DIGITS = 12  # that a filled-in value keeps, once its scaling is undone
STRAIGHT = 1e-6  # of an input's range: how far it may lie from a straight line


@dataclass(frozen=True)
class Origin:
    """How one of the tree's inputs is shown."""

    column: int  # among the own columns
    bent_source: int | None = None  # the column of X that it rises with, if not in a straight line


@dataclass
class OwnColumns:
    columns: list[Column] = field(default_factory=list)
    origins: dict[int, Origin] = field(default_factory=dict)  # by input; a constant may have none
    filled: list[str] = field(default_factory=list)  # the columns whose gaps a step has filled in
    derived: list[str] = field(default_factory=list)  # those that are in the pipeline's own units

    def add(self, column: Column, inputs: Sequence[int], bent_source: int | None = None) -> None:
        self.origins |= dict.fromkeys(inputs, Origin(len(self.columns), bent_source))
        self.columns.append(replace(column, marks_gaps=column.gaps > 0))


def own_columns(
    frame: pd.DataFrame, inputs: Floats, sources: list[list[int]], input_names: list[str] | None
) -> OwnColumns:
    """Return the columns for the `inputs` of `frame`'s rows, given the `sources` of each."""

    @cache
    def source_column(source: int) -> Column:
        cells = frame.iloc[:, source]
        if cells.dtype == np.float32:  # 5.1, and not 5.099999904632568
            cells = cells.astype(str).astype(np.float64)
        return feature_of(str(frame.columns[source]), cells)

    own, marks, n_inputs = OwnColumns(), {}, Counter(map(tuple, sources))
    for index, (values, each) in enumerate(zip(inputs.T, sources, strict=True)):
        is_alone = n_inputs[tuple(each)] == 1
        if len(each) == 1 and _is_indicator(values, source_column(each[0]), is_alone):
            marks[index] = values > values.min()

    for index, values in enumerate(inputs.T):
        is_idle = not sources[index] and not _varies(values)
        if index in own.origins or (is_idle and (own.columns or any(sources))):
            continue
        if index in marks:
            free = (i for i in marks if sources[i] == sources[index] and i not in own.origins)
            family = _never_together({i: marks[i] for i in free})
            own.add(_marked(source_column(sources[index][0]), list(family.values())), list(family))
        elif not _add_in_own_units(
            own, index, values, {s: source_column(s) for s in sources[index]}
        ):
            name = _derived_name(index, list(map(str, frame.columns)), sources[index], input_names)
            own.add(Column(name, Kind.NUMERIC, Role.FEATURE, values.copy()), [index])
            own.derived.append(name)
    return own


def _add_in_own_units(
    own: OwnColumns, index: int, values: Floats, sources: dict[int, Column]
) -> bool:
    """Add the input as one of its `sources`, if it keeps that one's order, and say if it did."""
    for source, column in sources.items():
        if not column.is_numeric:
            if len(sources) == 1 and not _is_free_text(column):
                own.add(_ranked(column, values), [index])
                return True
        elif (restored := _restored(column, values)) is not None:
            is_straight = _is_straight(restored, values)
            if is_straight or len(sources) == 1:  # an imputer may read the other columns
                own.add(replace(column, values=restored), [index], None if is_straight else source)
                if own.columns[-1].gaps < column.gaps:
                    own.filled.append(column.name)
                return True
    return False


def _restored(column: Column, values: Floats) -> Floats | None:
    """Return the column with its gaps as the input has them, or None if their orders differ."""
    is_known = ~np.isnan(column.values)
    if not is_known.any() or np.isnan(values[is_known]).any():
        return None
    own, first = np.unique(column.values[is_known], return_index=True)
    theirs, restored = values[is_known][first], column.values.copy()
    if (is_filled := ~is_known & ~np.isnan(values)).any():
        fills = np.interp(values[is_filled], theirs, own)
        if theirs[0] < theirs[-1]:  # a constant such as −1 may lie beyond every known value
            beyond = values[is_filled] - values[is_filled].clip(theirs[0], theirs[-1])
            fills += beyond * (own[-1] - own[0]) / (theirs[-1] - theirs[0])
        is_exact = np.isin(fills, own)
        restored[is_filled] = np.where(is_exact, fills, _tidied(fills, np.abs(own).max()))
    order = np.argsort(restored)[: np.count_nonzero(~np.isnan(restored))]
    rises, own_rises = np.diff(values[order]), np.diff(restored[order])
    return restored if (rises >= 0).all() and not rises[own_rises == 0].any() else None


def _tidied(values: Floats, size: float) -> Floats:
    """Drop the rounding error from values that were worked out from numbers of about this size."""
    return values.round(DIGITS - int(np.ceil(np.log10(size or 1))))


def _is_straight(own: Floats, theirs: Floats) -> bool:
    is_known = ~np.isnan(own)
    own, theirs = own[is_known], theirs[is_known]
    line = np.interp(own, [own.min(), own.max()], [theirs.min(), theirs.max()])
    return bool(np.abs(line - theirs).max() <= STRAIGHT * np.ptp(theirs))


def _varies(values: Floats) -> bool:
    return len(np.unique(values)) > 1


def _is_free_text(column: Column) -> bool:
    return len(column.categories) > max(FEW_VALUES, len(column.values) / 2)


def _is_indicator(values: Floats, source: Column, is_alone: bool) -> bool:
    """Whether an input says yes or no about its source. `is_alone` if that has no other input."""
    low, high = values.min(), values.max()
    if not low < high or not np.isin(values, [low, high]).all() or _is_free_text(source):
        return False
    is_own_pair = source.is_numeric and len(source.schema.distinct) == 2 and not source.gaps
    return not (is_alone and is_own_pair and _restored(source, values) is not None)


def _never_together(marks: dict[int, Mask]) -> dict[int, Mask]:
    """Return the first of these indicators, and each later one that shares no row with those."""
    family, is_taken = {}, np.zeros_like(next(iter(marks.values())))
    for index, is_marked in marks.items():
        if not (is_taken & is_marked).any():
            family[index], is_taken = is_marked, is_taken | is_marked
    return family


def _marked(source: Column, marks: list[Mask]) -> Column:
    """Return a category for each indicator, and one for any rows that none of them marks."""
    is_gap = np.isnan(source.values)
    if len(marks) == 1 and (marks[0] == is_gap).all() and _varies(source.values[~is_gap]):
        return Column(source.name, Kind.NUMERIC, Role.FEATURE, np.where(is_gap, np.nan, 0.0))
    groups = np.full(len(is_gap), len(marks))
    for group, is_marked in enumerate(marks):
        groups[is_marked] = group
    return _grouped(source, groups, Kind.CATEGORICAL)


def _ranked(source: Column, values: Floats) -> Column:
    """Return the source's categories in the order of their numbers. A gap may stay a gap."""
    ranks = np.where(np.isnan(values), -1, np.unique(values, return_inverse=True)[1])
    return replace(_grouped(source, ranks, Kind.NUMERIC), quantity=Quantity.RANK)


def _grouped(source: Column, groups: Ints, kind: Kind) -> Column:
    """Return a column of the rows' groups, each named by its values. A group of −1 is a gap."""
    members = pd.Series(source.values).groupby(groups).unique().drop(-1, errors="ignore")
    names = tuple(_group_name(source, np.sort(each)) for each in members)
    return Column(source.name, kind, Role.FEATURE, np.where(groups < 0, np.nan, groups), names)


def _group_name(source: Column, values: Floats) -> str:
    """Return "C", "S, ?", "red, blue, green, …" or, for a run of numbers, "20 – 29"."""
    known = values[~np.isnan(values)]
    names = list(map(source.cell_text, known[:MOST_NAMED].tolist()))
    if len(known) > MOST_NAMED:
        first, last = np.searchsorted(source.schema.distinct, known[[0, -1]])
        is_run = source.is_numeric and last - first + 1 == len(known)
        names = [f"{names[0]} – {source.cell_text(known[-1])}"] if is_run else [*names, "…"]
    return ", ".join([*names, *[GAP] * (len(known) < len(values))])


def _derived_name(
    index: int, names: list[str], sources: list[int], input_names: list[str] | None
) -> str:
    """Return the pipeline's name for an input, unless that would pass for one of X's columns."""
    if input_names:
        name = input_names[index].rpartition("__")[2]
        return f"f({name})" if name in names else name
    arguments = [names[source] for source in sources[:MOST_NAMED]]
    return f"f{index}({', '.join([*arguments, *['…'] * (len(sources) > MOST_NAMED)])})"
