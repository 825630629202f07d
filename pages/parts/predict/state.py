"""What the Predict page keeps between runs, and which row it is about."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from dtree_core.data.new_rows import NewRows
from dtree_core.defaults import is_spreadsheet
from dtree_core.drawing.timeline import route_timeline
from dtree_core.evaluation.scores import Results
from dtree_core.explaining.labels import prediction_label
from dtree_core.explaining.route import InputRow, Route
from dtree_core.explaining.rules import conditions_at, premise
from dtree_core.fitted import Part
from dtree_core.locale import Message
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.predict.chosen_row import ChosenRow, typed_row, typed_text
from pages.parts.shell.page import Page
from pages.parts.shell.selection import carry_selection
from pages.parts.shell.session import Session

FIRST_ROWS = 100  # among which a complete row is sought


class Upload(NamedTuple):
    table_id: int  # of the lesson that the rows are for
    name: str
    raw: bytes
    sheet: str | None = None


@dataclass
class PredictState:
    cursor: CanvasCursor = field(default_factory=CanvasCursor)
    tab: str = ""
    tabs_table_id: int | None = None  # the table that the tabs were last drawn for
    row: ChosenRow | None = None
    upload: Upload | None = None
    scored_part: Part | None = None  # whose mistakes are listed; at first, the last on offer
    confusion_cell: tuple[Results, tuple[int, int]] | None = None  # the one that was clicked
    listed: object = None  # the rows whose list `first_listed` is about
    first_listed: int = 0


def asked_rows(session: Session) -> NewRows | None:
    """Return the rows whose target an exercise leaves blank, for the student to predict."""
    source = session.lesson.source
    return None if is_spreadsheet(source) else source.unanswered


def current_row(session: Session) -> InputRow:
    """Return the visitor's row.

    A new table starts with one that the exercise asks about, or else with a complete one, held out
    if possible.
    """
    lesson = session.lesson
    chosen = session.state(PredictState).row
    if chosen and chosen.table_id == session.table_id:
        return chosen.on(lesson.table)
    if asked := asked_rows(session):
        return InputRow.of_columns(asked.columns, 0)
    rows = (lesson.held_out if len(lesson.held_out) else lesson.training.rows)[:FIRST_ROWS]
    gaps = np.isnan(lesson.table.matrix[:, rows]).sum(axis=0)
    return InputRow.of_table(lesson.table, int(rows[gaps.argmin()]))


def set_row(session: Session, row: InputRow) -> None:
    state = session.state(PredictState)
    state.row = ChosenRow(session.table_id, session.lesson.table, row)
    state.cursor.move(0)


def pick_row(session: Session, index: int) -> None:
    set_row(session, InputRow.of_table(session.lesson.table, index))


def locate(session: Session) -> tuple[CanvasCursor, Route]:
    follow_address(session)
    tree, row = session.lesson.tree, current_row(session)
    cursor = session.state(PredictState).cursor
    route = session.remember("route", (tree, row), lambda: Route(tree, row))
    if cursor.subject is not route:
        cursor.load(route, route_timeline(route, session.lesson.table))
    # The page is about its row, so only a node that is clicked here takes the row's place.
    is_carried = carry_selection(session, Page.PREDICT, cursor)
    cursor.aside = cursor.selected if is_carried else None
    return cursor, route


def follow_address(session: Session) -> None:
    """Take the row from a link or a reload, and note the visitor's row for the next."""
    table = session.lesson.table
    numbered = session.linked("row", lambda text: table.row_numbers.tolist().index(int(text)), None)
    if numbered is not None:
        pick_row(session, numbered)
    if typed := session.linked("typed", partial(typed_row, table), None):
        set_row(session, typed)

    chosen = session.state(PredictState).row
    if chosen and chosen.table_id == session.table_id:
        row = current_row(session)
        if row.index is None:
            session.position["typed"] = typed_text(table, row)
        else:
            session.position["row"] = str(table.row_numbers[row.index])


def describe(session: Session, cursor: CanvasCursor, route: Route) -> list[Message]:
    """Say what the row's prediction is or, while a node is selected, which rule leads there."""
    tree, display = route.tree, session.display
    if cursor.selected is None or cursor.selected == cursor.aside or cursor.selected not in tree:
        return route.summary(session.lesson.table, display.decimals)
    node = tree[cursor.selected]
    conditions = premise(tree, conditions_at(node), display.language)
    if node.feature:
        key = "predict.at_split" if conditions else "predict.at_root"
        return [Message(key, premise=conditions, column=node.feature.name)]
    answer, target = prediction_label(node, display.decimals), tree.schema.target.name
    key = "predict.at_leaf" if conditions else "route.predicts"
    return [Message(key, premise=conditions, target=target, answer=answer)]
