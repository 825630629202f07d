"""The Rows tab: the node's rows, grouped by the picked candidate's branches."""

from itertools import islice

import numpy as np
from markupsafe import Markup

from dtree_core.arrays import Ints
from dtree_core.data.lines import Line, count_lines, lines_of
from dtree_core.display import Display
from dtree_core.drawing.dots import dots_of
from dtree_core.explaining.branches import RowGroup, branches_of, whole
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.weights import worded_for
from dtree_core.locale import numbers
from dtree_core.views.markup import tag
from dtree_core.views.tables import answer_cell, cells, column_heading, html_table, value_cell

MOST_ROWS = 400  # more than the dots, since a divided row is listed in every branch
MOST_GROUPS = 30
MOST_FEATURES = 20


def rows_html(node_scores: NodeScores, picked: Candidate | None, display: Display) -> Markup:
    table, schema = node_scores.table, node_scores.node.tree.schema
    first = [picked.column.feature] if picked else []
    features = [*first, *(f for f in table.features if f not in first)][:MOST_FEATURES]
    groups = _groups(display, node_scores, picked)
    has_weights = any((group.weights != 1).any() for group in groups)
    weight_name = [display.say("grow.weight")] if has_weights else []
    names = ["#", *weight_name, table.target.name, *(feature.name for feature in features)]

    def row(line: Line) -> Markup:
        number = tag("td", str(line.number), class_="quiet")
        weight = [numbers.measure(line.weight, display.decimals)] if has_weights else []
        values = (value_cell(feature.cell_text(feature.values[line.row])) for feature in features)
        content = number, cells(weight), answer_cell(table, line), values
        return tag("tr", content, data_row_number=line.number)

    def heading(*content: str) -> Markup:
        return tag("tr", tag("th", content, colspan=len(names)), class_="group")

    # The rows that are dots on the canvas are listed, so that each can light the other.
    dotted = dots_of(node_scores.node.tree, node_scores.training, node_scores.rows).rows
    is_dot = [np.isin(group.rows, dotted) for group in groups[:MOST_GROUPS]]
    is_short = sum(each.sum() for each in is_dot) <= MOST_ROWS
    body, most = [], MOST_ROWS if is_short else MOST_ROWS // len(is_dot)
    for group, is_listed in zip(groups, is_dot, strict=False):
        rows, weights = group.rows, group.weights
        listed = np.flatnonzero(is_listed) if is_listed.any() else np.arange(min(1, len(rows)))
        if len(listed) > most:
            listed = listed[_ends(len(listed), most)]
        lines = (
            group.lines(most)
            if table.has_counts
            else lines_of(table, rows[listed], weights[listed])
        )
        size = display.text(worded_for(schema, "labels.rows", n=group.n_rows, weight=group.weight))
        if len(lines) < count_lines(table, rows):
            size = display.say("grow.rows_listed", rows=size, n=len(lines))
        body.append(heading(tag("b", group.label), " ", size))
        body += map(row, lines)
    if len(groups) > MOST_GROUPS:
        body.append(heading("…"))
    return html_table((column_heading(table, name) for name in names), body, "rows")


def guessing_rows_html(
    node_scores: NodeScores, guess: Candidate | None, display: Display
) -> Markup:
    """Return the rows while the class is guessing: grouped, unless that would show the best cut."""
    return rows_html(node_scores, guess if guess and len(guess.column) == 1 else None, display)


def _groups(display: Display, node_scores: NodeScores, picked: Candidate | None) -> list[RowGroup]:
    if picked is None:
        return [RowGroup(node_scores, whole(node_scores).indexes, display.say("grow.all"))]
    return list(islice(branches_of(picked).entering(), MOST_GROUPS + 1))


def _ends(n_rows: int, n_listed: int) -> Ints:
    """Return the indexes of the first rows, and of the last few, where the divided ones are."""
    tail = n_listed // 4
    return np.concatenate([np.arange(n_listed - tail), np.arange(n_rows - tail, n_rows)])
