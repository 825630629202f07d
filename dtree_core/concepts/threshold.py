"""A threshold along a numeric column."""

from dtree_core.concepts.roots import root_of
from dtree_core.data.table import Table
from dtree_core.explaining.candidates import ColumnCandidates

SAMPLE = "watermelon_3"


def cuts(table: Table) -> ColumnCandidates:
    """Every threshold on the table's first numeric column."""
    return next(column for column in root_of(table).columns if column.feature.is_numeric)
