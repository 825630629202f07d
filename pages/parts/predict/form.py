"""The form for one row: pick a row of the table, and change any of its values."""

import math
import re

import numpy as np
import streamlit as st

from dtree_core.data.new_rows import encode_rows
from dtree_core.data.table import Column, Quantity
from dtree_core.drawing.regions import Ensemble, asked_features
from dtree_core.drawing.shortening import shorten
from dtree_core.errors import DataError
from dtree_core.explaining.route import InputRow
from dtree_core.views.markup import note
from dtree_core.views.tables import column_label
from pages.parts.predict.state import current_row, pick_row, set_row
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import markdown, show

MOST_ROWS_OFFERED = 500  # of the held-out rows, and as many of the training rows
MOST_CATEGORIES_OFFERED = 500  # any other can be typed
FEW_FIELDS = 9  # a wider table's form has only the columns that the tree asks about
MOST_FIELDS = 60
LABEL_EMS = 30
BLANK, UNSEEN = -1, -2  # among the indexes of a column's categories
# Not 1,250, which may be thousands: that is read as the table's own file would be.
PLAIN_DECIMAL = re.compile(r"(?!-?[1-9][0-9]{0,2},[0-9]{3}$)-?[0-9]{1,20}[.,][0-9]+")


def panel(session: Session, row: InputRow, model: Ensemble | None = None) -> None:
    """Draw the form for a row that goes to `model`, or else to the lesson's tree."""
    _row_chooser(session, row)
    features = session.lesson.table.features
    indexes = list(range(len(features)))
    if len(indexes) > FEW_FIELDS:
        indexes = sorted(asked_features(model or session.lesson.tree)[:MOST_FIELDS])
    with st.container(key="fields"):
        for index in indexes:
            if features[index].is_numeric:
                _number_field(session, row, index)
            else:
                _category_field(session, row, index)
    if left_out := len(features) - len(indexes):
        key = "predict.fields_capped" if len(indexes) == MOST_FIELDS else "predict.fields_unused"
        show(note(session.say(key, n=left_out)))


def _row_chooser(session: Session, row: InputRow) -> None:
    lesson, language = session.lesson, session.display.language
    parts = [lesson.held_out[:MOST_ROWS_OFFERED], lesson.training.rows[:MOST_ROWS_OFFERED]]
    offered = np.concatenate(parts).tolist()

    def label(index: int) -> str:
        texts = InputRow.of_table(lesson.table, index).texts
        values = ", ".join(text or "?" for text in texts[:12])
        key = "predict.row_held_out" if index in lesson.held_out else "predict.row_option"
        number = str(lesson.table.row_numbers[index])
        return session.say(key, row=number, values=shorten(values, LABEL_EMS))

    subject = lesson.training, language
    labels = session.remember("row_labels", subject, lambda: {i: label(i) for i in offered})
    if row.index is not None and row.index not in labels:
        labels = {row.index: label(row.index), **labels}
    after = offered.index(row.index) + 1 if row.index in offered else 0
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="row_chooser"):
        binding = session.bind("table_row", row.index, lambda index: pick_row(session, index or 0))
        empty = session.say("predict.own_row")
        dropdown(session.say("predict.pick_row"), labels, binding, placeholder=empty)
        following = offered[after % len(offered)]
        st.button(session.say("predict.next_row"), "next_row", None, pick_row, (session, following))


def _category_field(session: Session, row: InputRow, index: int) -> None:
    column, value = session.lesson.table.features[index], row.values[index]
    labels = dict(enumerate(column.categories[:MOST_CATEGORIES_OFFERED]))
    labels |= {BLANK: session.say("predict.blank"), UNSEEN: session.say("predict.unseen")}
    if math.isnan(value):
        chosen = BLANK
    elif not row.texts[index]:
        chosen = UNSEEN
    else:
        chosen = int(value)
        labels[chosen] = row.texts[index]

    def choose(choice: int | str | None) -> None:
        if isinstance(choice, str):
            _type_in(session, index, choice)
        elif choice == UNSEEN:
            _change(session, index, len(column.categories), "")
        elif choice is None or choice == BLANK:
            _change(session, index, math.nan, "")
        else:
            _change(session, index, choice, labels[choice])

    st.selectbox(
        _field_label(session, column),
        list(labels),
        format_func=lambda choice: labels.get(choice, str(choice)),
        accept_new_options=True,
        placeholder=session.say("predict.blank"),
        **session.bind(f"category_{index}", chosen, choose),
    )


def _number_field(session: Session, row: InputRow, index: int) -> None:
    """Draw a box for a number, a date or a time. The browser's number box would drop a comma."""
    column = session.lesson.table.features[index]

    def on_text(text: str) -> None:
        # The box shows a decimal point even if the file has commas, and takes either.
        if column.quantity is Quantity.NUMBER and PLAIN_DECIMAL.fullmatch(text.strip()):
            value = float(text.replace(",", "."))
            _change(session, index, value, column.cell_text(value))
        else:
            _type_in(session, index, text)

    binding = session.bind(f"number_{index}", row.texts[index], on_text)
    blank = session.say("predict.blank")
    st.text_input(_field_label(session, column), placeholder=blank, **binding)


def _field_label(session: Session, column: Column) -> str:
    return markdown(column_label(session.lesson.table, column.name))


def _type_in(session: Session, index: int, text: str) -> None:
    """Set one value of the row from text, read as a cell of the table's own file would be."""
    lesson = session.lesson
    cells = {column.name: [""] for column in lesson.table.features}
    cells[lesson.table.features[index].name] = [text]
    try:
        typed = InputRow.of_columns(encode_rows(cells, lesson.source.template).columns, 0)
    except DataError as error:
        session.notices.append(error.message)
    else:
        _change(session, index, typed.values[index], typed.texts[index])


def _change(session: Session, index: int, value: float, text: str) -> None:
    set_row(session, current_row(session).but(index, float(value), text))
