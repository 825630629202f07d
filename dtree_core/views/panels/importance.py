"""The columns' importance, as bars."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from dtree_core.arrays import Floats
from dtree_core.data.table import Table
from dtree_core.views.markup import bar_list

MOST_COLUMNS = 40


def importance_bars(table: Table, amounts: Floats, write: Callable[[float], str]) -> Markup:
    """Return a bar for each feature's amount, the largest first."""
    bars = [
        (table.features[i].name, max(0.0, float(amounts[i])), write(amounts[i]), None)
        for i in np.argsort(-amounts, kind="stable")[:MOST_COLUMNS]
    ]
    return bar_list(bars, "importance")
