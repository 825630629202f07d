"""The evidence in each column: its cells, parsed, from all the rows or a sample of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.data.inference.cells import Cells
from dtree_core.data.inference.kinds import feature_kind
from dtree_core.data.inference.parsing import FEW_VALUES, ColumnParser, ParsedColumn
from dtree_core.data.suggesting.names import Hint, hint_of
from dtree_core.data.table import Kind, Quantity
from dtree_core.data.text_table import TextTable
from dtree_core.data.texts import Texts

# A larger table is judged by a sample, so that suggesting takes little time beside reading.
MOST_ROWS = 5_000
MOST_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Profile:
    parsed: ParsedColumn  # the cells of `rows`
    rows: Ints  # the indexes of the rows examined, ascending
    texts: Sequence[str]  # every row's
    index: int  # among the columns
    declared: Kind | None  # by the file

    @property
    def name(self) -> str:
        return self.parsed.name

    @cached_property
    def hint(self) -> Hint:
        return hint_of(self.name)

    @property
    def is_quantitative(self) -> bool:
        return self.parsed.is_quantitative and self.declared is not Kind.CATEGORICAL

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is read as numeric, which a column of 0 and 1 is not."""
        return (self.declared or feature_kind(self.parsed)) is Kind.NUMERIC

    @property
    def is_date(self) -> bool:
        return self.is_quantitative and self.parsed.quantities.notation.quantity is Quantity.DATE

    @property
    def is_whole(self) -> bool:
        return self.is_quantitative and self.parsed.quantities.are_whole

    @property
    def cells(self) -> Cells:
        """Its cells. `NA` and `-` are gaps, except among a few classes, where they may be one."""
        is_class = not self.is_quantitative and len(self.parsed.cells.spellings) <= FEW_VALUES
        return self.parsed.cells if is_class else self.parsed.quantities.cells

    @cached_property
    def n_known(self) -> int:
        return self.cells.n_known

    @property
    def filled_share(self) -> float:
        return self.n_known / len(self.rows)

    @cached_property
    def n_values(self) -> int:
        if self.is_quantitative:
            return len(self.parsed.quantities.distinct)
        return len({spelling.lower() for spelling in self.cells.spellings})

    @cached_property
    def values(self) -> Floats:
        """Each examined row's quantity; NaN if it has none."""
        quantities = self.parsed.quantities
        return quantities.cells.spread(np.where(quantities.invalid, np.nan, quantities.values))

    @cached_property
    def counted_in_full(self) -> tuple[int, int]:
        """The number of different spellings, and of filled cells, in all the rows."""
        cells = self.cells
        if len(self.rows) < len(self.texts):
            cells = Cells.of(self.texts)
            cells = cells.without(cells.doubtful)
        return len(cells.spellings), cells.n_known


def profiles_of(text: TextTable) -> list[Profile]:
    columns, n_rows = text.layout.columns, text.n_rows
    size = min(n_rows, MOST_ROWS, MOST_CELLS // max(1, len(columns)))
    rows = np.sort(np.random.default_rng(0).choice(n_rows, size, replace=False))
    parser, kinds = (
        ColumnParser(columns, text.options, text.likely_decimal),
        text.file.declared.kinds,
    )
    return [
        Profile(
            parsed=parser.parse(name, Texts.of(texts).take(rows)),
            rows=rows,
            texts=texts,
            index=index,
            declared=kinds.get(name),
        )
        for index, (name, texts) in enumerate(columns.items())
    ]
