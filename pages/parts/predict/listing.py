"""A list of rows with their predictions. A click on one makes it the page's row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap

import streamlit as st
from markupsafe import Markup

from dtree_core.explaining.labels import answer_label
from dtree_core.explaining.route import InputRow
from dtree_core.locale import numbers
from dtree_core.views.markup import class_name, tag
from dtree_core.views.tables import clickable_row, column_heading, value_cell
from pages.parts.predict.state import PredictState, current_row, set_row
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.tables import clickable_table

MOST_ROWS = 100  # at a time
MOST_FEATURES = 20


@dataclass(frozen=True)
class Entry:
    number: int
    row: InputRow
    predicted: float
    actual: str | None = None
    n_rows: int = 1  # that it stands for, in a table of counts


def listing(session: Session, indexes: Sequence[int], entry_at: Callable[[int], Entry]) -> None:
    table, current = session.lesson.table, current_row(session)
    first = _first_listed(session, indexes)
    entries = [entry_at(index) for index in indexes[first : first + MOST_ROWS]]

    def answer(text: str | None) -> Markup | None:
        if text in table.classes:
            return tag("td", class_name(table.classes, table.classes.index(text)))
        return None if text is None else tag("td", text)

    def line(index: int, entry: Entry) -> Markup:
        times = f" × {numbers.count(entry.n_rows)}" if entry.n_rows > 1 else None
        number = tag("td", str(entry.number), times, class_="quiet")
        predicted = answer_label(table, entry.predicted, session.display.decimals)
        answers = map(answer, (entry.actual, predicted))
        values = map(value_cell, entry.row.texts[:MOST_FEATURES])
        is_current = (entry.row.index, entry.row.texts) == (current.index, current.texts)
        class_ = "picked" if is_current else None
        return clickable_row(index, number, answers, values, class_=class_)

    def on_pick(index: str) -> None:
        set_row(session, entries[int(index)].row)

    has_answers = any(entry.actual is not None for entry in entries)
    actual = [session.say("predict.actual")] if has_answers else []
    features = [column.name for column in table.features[:MOST_FEATURES]]
    names = ["#", *actual, session.say("predict.predicted"), *features]
    headings = (column_heading(table, name) for name in names)
    rows = starmap(line, enumerate(entries))
    clickable_table("listing", headings, rows, on_pick, class_="rows", box_class="filling")
    if len(indexes) > MOST_ROWS:
        _pager(session, first, len(indexes))


def _first_listed(session: Session, indexes: Sequence[int]) -> int:
    """Return where the list was turned to. Other rows are listed from their first."""
    state = session.state(PredictState)
    if state.listed != indexes:
        state.listed, state.first_listed = indexes, 0
    return state.first_listed


def _pager(session: Session, first: int, total: int) -> None:
    def turn_to(index: int) -> None:
        session.state(PredictState).first_listed = index

    def label(start: int) -> str:
        last = min(total, start + MOST_ROWS)
        return session.say("predict.listed", first=start + 1, last=last, total=total)

    def button(key: str, wording: str, index: int) -> None:
        on_click, is_past_end = partial(turn_to, index), index not in starts
        st.button(session.say(wording), key, None, on_click, type="tertiary", disabled=is_past_end)

    starts = range(0, total, MOST_ROWS)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="pager"):
        button("previous_rows", "predict.previous_rows", first - MOST_ROWS)
        labels = {start: label(start) for start in starts}
        dropdown(session.say("predict.which_rows"), labels, session.bind("page", first, turn_to))
        button("next_rows", "predict.next_rows", first + MOST_ROWS)
