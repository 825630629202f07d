"""A regression tree's answers, drawn over the rows that it was grown from."""

import numpy as np

from dtree_core.data.table import Column, Table
from dtree_core.drawing.palette import NUMBER_COLOUR
from dtree_core.tree import Tree, predict
from pages.parts.charts import SECOND, along, axis, column_axis, new_figure, thinned
from pages.parts.charts.figure import Figure
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import plotly

OVERHANG = 0.04  # of the column's range, beyond the outermost rows


def column_for(tree: Tree, table: Table, wanted: Column | None = None) -> Column | None:
    """Return the numeric column to draw a regression tree along: `wanted`, or else the root's."""
    if table.classes:
        return None
    root_column = table.features[tree.root.split.column] if tree.root.split else None
    choices = [wanted, root_column, *table.features]
    usable = (c for c in choices if c and c.is_numeric and c.gaps < len(table))
    return next(usable, None)


def figure(session: Session, tree: Tree, column: Column, height: int) -> Figure:
    table, trained = session.lesson.table, session.lesson.training.rows
    rows = trained[thinned(len(trained))]
    chart = new_figure(height, xaxis=column_axis(column), yaxis=axis(plotly(table.target.name)))
    x = along(column, column.values[rows])
    dots = {"color": NUMBER_COLOUR, "size": 7, "opacity": 0.65}
    name = session.say("grow.fit_rows")
    chart.add_scatter(x=x, y=table.target.values[rows], mode="markers", marker=dots, name=name)

    name = session.say("grow.fit_tree")
    if len(table.features) > 1:  # other columns matter too, so there is no one line to draw
        dashes = {"symbol": "line-ew", "size": 9, "line": {"color": SECOND, "width": 2}}
        answers = predict(tree, table.matrix[:, rows])
        chart.add_scatter(x=x, y=answers, mode="markers", marker=dashes, name=name)
        return chart
    low, high = np.nanmin(column.values), np.nanmax(column.values)
    cuts = np.sort(tree.arrays.nodes["threshold"][tree.is_split])
    margin = OVERHANG * high - OVERHANG * low
    edges = np.concatenate([[low - margin], cuts, [high + margin]])
    answers = predict(tree, edges[np.newaxis])  # each edge belongs to the step that it ends
    line = {"color": SECOND, "width": 2.5, "shape": "vh"}
    chart.add_scatter(x=along(column, edges), y=answers, mode="lines", line=line, name=name)
    return chart
