"""A table as the engine sees it: typed columns with roles, and every cell a float."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

import numpy as np

from dtree_core.arrays import Floats, Ints, RowIds
from dtree_core.caching import cached_property
from dtree_core.locale import numbers

EPOCH = datetime(1970, 1, 1)  # a date is held as days since this one
SECONDS_PER_DAY = 86_400


class Kind(StrEnum):
    CATEGORICAL = "categorical"
    NUMERIC = "numeric"


class Quantity(Enum):
    """What a numeric column's values stand for."""

    NUMBER = auto()
    DATE = auto()  # days since `EPOCH`
    TIME = auto()  # minutes: a duration, or a time of day
    RANK = auto()  # an index into the column's `categories`, which an encoder has put in order


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"
    COUNT = "count"  # it says how many rows a line of the file stands for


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
    slack: float = 0.0  # how far above a threshold a value still goes left, as it may in J48
    is_strict: bool = False  # its thresholds read "< t", as XGBoost's do, and lie just below t
    marks_gaps: bool = False  # the branch that its gaps take says so

    @property
    def is_numeric(self) -> bool:
        return self.kind is Kind.NUMERIC

    def cell_text(self, value: float) -> str:
        """One cell as people would write it; a gap is empty."""
        if math.isnan(value):
            return ""
        if not self.is_numeric or self.quantity is Quantity.RANK:
            return self.categories[int(value)]
        if self.quantity is Quantity.TIME:
            return numbers.clock(value)
        if self.quantity is Quantity.DATE:
            moment = EPOCH + timedelta(seconds=round(value * SECONDS_PER_DAY))
            return moment.isoformat(sep=" ").removesuffix(" 00:00:00")
        return numbers.exact(value)

    def with_slack(self, slack: float) -> "ColumnSchema":
        return self if slack == self.slack else replace(self, slack=slack)

    @property
    def relations(self) -> tuple[str, str]:
        """The signs on a threshold's left and right branches."""
        return ("<", "≥") if self.is_strict else ("≤", ">")

    def stated(self, threshold: float) -> float:
        """Return the number that follows those signs."""
        return math.nextafter(threshold, math.inf) if self.is_strict else threshold

    def threshold_text(self, threshold: float) -> str:
        """Write a threshold so that the text divides values as the threshold does.

        That holds for every value of this column, and for any other with no more digits than the
        text. So where the text is shortened, it is rounded down.
        """
        if self.quantity is Quantity.RANK:
            return self.cell_text(math.floor(threshold))
        if self.is_strict:
            return self._strict_text(self.stated(threshold))
        n_at_most = np.searchsorted(self.distinct, threshold, side="right")
        n_left = max(n_at_most, np.searchsorted(self.distinct, threshold + self.slack))
        below = float(self.distinct[n_left - 1]) if n_left else -math.inf
        threshold = max(threshold, below)
        if self.quantity is Quantity.TIME:
            return self.cell_text(max(_rounded_down(threshold, parts=60), below))
        if self.quantity is Quantity.NUMBER:
            return numbers.separating(threshold, below)
        if self._has_whole_days:
            return self.cell_text(math.floor(threshold))
        # Midnight is written too: a bare date would seem to take in the whole day.
        days = max(_rounded_down(threshold, SECONDS_PER_DAY), below)
        moment = EPOCH + timedelta(milliseconds=round(days * SECONDS_PER_DAY * 1000))
        return moment.isoformat(sep=" ")

    def _strict_text(self, limit: float) -> str:
        """`threshold_text` for "< limit". Where the text is shortened, it is rounded up."""
        if self.quantity is Quantity.NUMBER:
            above = self.distinct[self.distinct >= limit].min(initial=math.inf)
            return numbers.exact(-float(numbers.separating(-limit, -float(above))))
        if self.quantity is Quantity.DATE and self._has_whole_days:
            limit = math.ceil(limit)
        # "Known against missing" lies as far again past the last value, which may be no real date.
        last = self.distinct[-1] + 1
        return self.cell_text(min(max(limit, self.distinct[0]), last))

    @cached_property
    def _has_whole_days(self) -> bool:
        return bool((self.distinct % 1 == 0).all())


def _rounded_down(value: float, parts: int) -> float:
    """Return the largest multiple of 1/`parts` that is at most `value`."""
    nearest = round(value * parts)
    return (nearest if nearest / parts <= value else nearest - 1) / parts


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
    marks_gaps: bool = False  # see `ColumnSchema`

    @property
    def is_numeric(self) -> bool:
        return self.kind is Kind.NUMERIC

    @property
    def is_used(self) -> bool:
        return self.role in (Role.FEATURE, Role.TARGET)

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
        return ColumnSchema(
            self.name,
            self.kind,
            self.categories,
            self.quantity,
            np.unique(known),
            marks_gaps=self.marks_gaps,
        )


@dataclass(frozen=True, eq=False)
class Table:
    """Columns in file order: one target, which has no gaps, and at least one feature.

    `row_numbers` counts the file's data rows from 1, so it skips rows that had no target.
    In a table of counts, each line's rows are written out, and all have that line's number.
    """

    columns: tuple[Column, ...]
    row_numbers: Ints

    def __len__(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def has_counts(self) -> bool:
        return any(column.role is Role.COUNT for column in self.columns)

    @cached_property
    def n_lines(self) -> int:
        """The number of lines as printed. In a table of counts, a line is several rows."""
        return len(np.unique(self.row_numbers)) if self.has_counts else len(self)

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
