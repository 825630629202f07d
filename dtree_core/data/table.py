"""A table as the engine sees it: typed columns with roles, and every cell a float."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

import numpy as np

from dtree_core.arrays import Floats, Ints, RowIds
from dtree_core.caching import cached_property
from dtree_core.locale import numbers

EPOCH = datetime(1970, 1, 1)  # a date is held as days since this one


class Kind(StrEnum):
    CATEGORICAL = "categorical"
    NUMERIC = "numeric"


class Quantity(Enum):
    """What a numeric column's values stand for."""

    NUMBER = auto()
    DATE = auto()  # days since `EPOCH`
    TIME = auto()  # minutes: a duration, or a time of day


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"


class Task(StrEnum):
    CLASSIFICATION = "classification"
    REGRESSION = "regression"


@dataclass(frozen=True, eq=False)
class ColumnSchema:
    """A column without its rows: enough to write any of its cells or thresholds."""

    name: str
    kind: Kind
    categories: tuple[str, ...]
    quantity: Quantity
    distinct: Floats  # a numeric column's values, ascending

    @property
    def is_numeric(self) -> bool:
        return self.kind is Kind.NUMERIC

    def cell_text(self, value: float) -> str:
        """One cell as people would write it; a gap is empty."""
        if math.isnan(value):
            return ""
        if not self.is_numeric:
            return self.categories[int(value)]
        if self.quantity is Quantity.TIME:
            return numbers.clock(value)
        if self.quantity is Quantity.DATE:
            moment = EPOCH + timedelta(seconds=round(value * 86_400))
            return moment.isoformat(sep=" ").removesuffix(" 00:00:00")
        return numbers.exact(value)

    def threshold_text(self, threshold: float) -> str:
        """Write a threshold briefly, but leave every value of this column on its true side."""
        index = int(np.searchsorted(self.distinct, threshold, side="right"))
        below = self.distinct[index - 1] if index > 0 else -math.inf
        above = self.distinct[index] if index < len(self.distinct) else math.inf
        if self.quantity is Quantity.TIME:
            second = math.floor(threshold * 60) / 60
            return self.cell_text(second if second >= below else threshold)
        if self.quantity is Quantity.DATE:
            day = math.floor(threshold)
            return self.cell_text(day if day >= below else threshold)
        return numbers.separating(threshold, below, above)


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds finite numbers, or indexes into `categories`; NaN is a gap.

    Categories come in order of first appearance, which decides ties and the order of branches.
    """

    name: str
    kind: Kind
    role: Role
    values: Floats
    categories: tuple[str, ...] = ()
    quantity: Quantity = Quantity.NUMBER

    @property
    def is_numeric(self) -> bool:
        return self.kind is Kind.NUMERIC

    @property
    def is_date(self) -> bool:
        return self.quantity is Quantity.DATE

    @cached_property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())

    def cell_text(self, value: float) -> str:
        return self.schema.cell_text(value)

    @cached_property
    def schema(self) -> ColumnSchema:
        known = self.values[~np.isnan(self.values)] if self.is_numeric else np.zeros(0)
        return ColumnSchema(self.name, self.kind, self.categories, self.quantity, np.unique(known))


@dataclass(frozen=True, eq=False)
class Table:
    """Columns in file order: one target, which has no gaps, and at least one feature.

    `row_numbers` counts the file's data rows from 1, so it skips rows that had no target.
    """

    columns: tuple[Column, ...]
    row_numbers: Ints

    def __len__(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def features(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is Role.FEATURE)

    @cached_property
    def target(self) -> Column:
        return next(column for column in self.columns if column.role is Role.TARGET)

    @property
    def task(self) -> Task:
        return Task.REGRESSION if self.target.is_numeric else Task.CLASSIFICATION

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for regression."""
        return self.target.categories

    @cached_property
    def matrix(self) -> Floats:
        """The features' values, indexed [feature, row]."""
        return np.stack([column.values for column in self.features])

    @cached_property
    def sorted_rows(self) -> RowIds:
        """For each feature, the rows in order of its value, with gaps last."""
        return np.argsort(self.matrix, axis=1).astype(np.int32)
