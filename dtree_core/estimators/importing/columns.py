"""The tree's inputs as the user's own columns, which offer the same splits as the inputs did.

| The inputs | Become |
|---|---|
| A number that was scaled, filled in or otherwise kept in order | That number, in its own units |
| One-hot inputs | One column of categories, each of which may be set against the rest |
| Categories that were given numbers, or numbers put into bins | Those groups, ranked |
| A marker of a column's gaps | A column that can only be split into known and missing |

An input is shown as in the first of the pipeline's tables where it is one of these. In the last,
which the tree is given, every input is.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from dtree_core.arrays import Floats, Mask
from dtree_core.data.table import Column
from dtree_core.estimators.importing import categories, numbers
from dtree_core.estimators.importing.intermediates import Intermediate

FEW_VALUES = 20  # a number that is cut down to so few is binned; text with more may be free text


@dataclass(frozen=True, eq=False)
class OwnColumn:
    column: Column
    inputs: Sequence[int]
    is_made: bool  # by a step, and so not one of X's
    is_filled: bool = False  # a step has filled in its gaps
    # The input for any values of the column, if it does not rise with them in a straight line.
    input_for: Callable[[Floats], Floats] | None = None


def own_columns(tables: list[Intermediate]) -> list[OwnColumn]:
    """Return the columns, in the order of their inputs. A constant input may have none."""
    first, inputs = tables[0], tables[0].inputs
    varied = [index for index, values in enumerate(inputs.T) if len(np.unique(values)) > 1]
    unplaced = dict.fromkeys(range(inputs.shape[1]) if len(tables) == 1 else varied or [0])
    # Try the tables with named columns. Then try X again, and allow a group's name to be shortened,
    # as in "red, blue, … +4". That still says more than the "f3" of a table without names.
    attempts = [(table, False) for table in tables if table.names]
    attempts += [(first, True), *((table, False) for table in tables if not table.names)]

    found = []
    for table, allows_shortened in attempts:
        for own in _columns_at(table, list(unplaced), allows_shortened) if unplaced else []:
            name = _name(own, table, first) if own.is_made else own.column.name
            column = replace(own.column, name=name, marks_gaps=own.column.gaps > 0)
            found.append(replace(own, column=column))
            for index in own.inputs:
                del unplaced[index]
    return sorted(found, key=lambda own: own.inputs[0])


def _columns_at(table: Intermediate, wanted: list[int], allows_shortened: bool) -> list[OwnColumn]:
    """Return what this table can show of the `wanted` inputs."""
    marks, found = _indicators(table, wanted), []
    for source, of_source in marks.items():
        free = dict(of_source)
        while free:
            family = _mutually_exclusive(free)
            column = categories.marked(table.column(source), [free.pop(i) for i in family])
            found.append(OwnColumn(column, family, not table.is_given))
    indicators = {index for of_source in marks.values() for index in of_source}
    found += filter(None, (_in_order(table, i) for i in wanted if i not in indicators))
    return [own for own in found if allows_shortened or categories.has_clear_names(own.column)]


def _indicators(table: Intermediate, wanted: list[int]) -> dict[int, dict[int, Mask]]:
    """Return, by column, the inputs that say yes or no about it, with the rows that each marks."""
    n_inputs, marks = Counter(map(tuple, table.sources)), dict[int, dict[int, Mask]]()
    for index in wanted:
        values, sources = table.inputs[:, index], table.sources[index]
        low, high = values.min(), values.max()
        if len(sources) != 1 or not low < high or not np.isin(values, [low, high]).all():
            continue
        column = table.column(sources[0])
        is_pair = len(column.schema.distinct) == 2 and not column.gaps
        is_alone = table.is_given and n_inputs[tuple(sources)] == 1
        stays_number = is_pair and is_alone and numbers.restored(column, values) is not None
        if not stays_number and not _is_free_text(column, table):
            marks.setdefault(sources[0], {})[index] = values > low
    return marks


def _mutually_exclusive(marks: dict[int, Mask]) -> list[int]:
    """Return the first of these indicators, and each later one that shares no row with those."""
    family, is_taken = [], np.zeros_like(next(iter(marks.values())))
    for index, is_marked in marks.items():
        if not (is_taken & is_marked).any():
            family.append(index)
            is_taken = is_taken | is_marked
    return family


def _in_order(table: Intermediate, index: int) -> OwnColumn | None:
    """Return the column whose order an input keeps or gives, if there is one."""
    values, sources, is_made = table.inputs[:, index], table.sources[index], not table.is_given
    has_one_source = len(sources) == 1
    for source in sources:
        column = table.column(source)
        if not column.is_numeric:
            if has_one_source and not _is_free_text(column, table):
                return OwnColumn(categories.ranked(column, values), [index], is_made)
            continue
        # An imputer may read the other columns, to fill this one's gaps.
        restored = numbers.restored(column, values) if has_one_source or column.gaps else None
        if restored is None:
            continue
        is_filled = int(np.isnan(restored).sum()) < column.gaps
        own = OwnColumn(replace(column, values=restored), [index], is_made, is_filled)
        if numbers.is_linear(restored, values):
            return own
        n_levels = len(np.unique(values))
        if has_one_source and n_levels <= FEW_VALUES and n_levels < len(np.unique(restored)):
            return OwnColumn(categories.ranked(column, values), [index], is_made)
        if has_one_source and pd.api.types.is_numeric_dtype(table.frame.dtypes.iloc[source]):
            return replace(own, input_for=partial(table.input_for, source, index))
    return None


def _is_free_text(column: Column, table: Intermediate) -> bool:
    if not table.later_steps:  # the tree has read it as numbers
        return False
    return len(column.categories) > max(FEW_VALUES, len(column.values) / 2)


def _name(own: OwnColumn, table: Intermediate, first: Intermediate) -> str:
    """Name a column that a step has made. A number must not pass for one of X's."""
    given = first.names if first.is_given and first.names else []
    if table.names:
        name = own.column.name.rpartition("__")[2]
        return f"f({name})" if name in given and not own.column.categories else name
    sources = [given[source] for source in first.sources[own.inputs[0]]] if given else []
    shown = sources[: categories.MOST_NAMED]
    if len(shown) < len(sources):
        shown.append("…")
    return f"f{own.inputs[0]}({', '.join(shown)})"
