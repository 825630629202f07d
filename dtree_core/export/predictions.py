"""New rows as they were given, with the tree's predictions in a last column."""

from collections.abc import Sequence

from dtree_core.arrays import Floats
from dtree_core.data.matching import NewRows
from dtree_core.export.spreadsheet import csv_bytes
from dtree_core.locale import numbers

COLUMN = "prediction"


def predictions_csv(rows: NewRows, predicted: Floats) -> bytes:
    """A column that already has the name is kept, as `previous_prediction`."""
    spare = COLUMN
    while spare in rows.cells:
        spare = f"previous_{spare}"
    columns: dict[str, Sequence[str]] = {
        spare if name == COLUMN else name: cells for name, cells in rows.cells.items()
    }
    classes = rows.target.categories
    columns[COLUMN] = [classes[int(p)] if classes else numbers.exact(p) for p in predicted]
    return csv_bytes(columns)
