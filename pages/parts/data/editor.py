"""The table's rows: to edit in place if it is small, and otherwise to look at."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dtree_core.changing.table import with_source
from dtree_core.data import editing
from dtree_core.data.lines import lines_of
from dtree_core.data.source import Source
from dtree_core.data.table import Table
from dtree_core.lesson import Lesson
from dtree_core.views.markup import note
from pages.parts.data.draft import Changes, Draft
from pages.parts.data.state import DataState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

PREVIEW_ROWS = 200
HEIGHT = 400
ROW_HEIGHT = 28


def current_draft(session: Session) -> Draft | None:
    """Return the edits under way, or a fresh start. A table that is too large has none."""
    source, state = session.lesson.source, session.state(DataState)
    if not editing.is_editable(source):
        return None
    draft = state.draft
    if draft is None or draft.source != source or draft.key not in st.session_state:
        draft = state.draft = Draft.of(source, session.fresh_key("editor"))
    return draft


def rows(session: Session, draft: Draft | None) -> None:
    if draft is None:
        _preview(session, session.lesson.table)
        return

    def on_edit() -> None:
        session.propose(partial(_edited, session, draft, st.session_state[draft.key]))

    frame = pd.DataFrame(draft.cells, dtype="string")
    frame.index += 1
    st.data_editor(
        frame,
        height=HEIGHT,
        row_height=ROW_HEIGHT,
        num_rows="dynamic",
        key=draft.key,
        on_change=on_edit,
        hide_index=False,
        placeholder="",
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        add = partial(editing.with_new_column, language=session.display.language)
        label, on_click = session.say("data.add_column"), partial(change_source, session, add)
        is_full = len(draft.cells) >= editing.MOST_COLUMNS
        st.button(label, "add_column", on_click=on_click, disabled=is_full, type="tertiary")
        show(note(session.say("data.edit_hint")))  # last: the next grid's toolbar covers this end


def change_source(session: Session, change: Callable[[Source], Source]) -> None:
    session.propose(lambda lesson: with_source(lesson, change(lesson.source)))


def _edited(session: Session, draft: Draft, changes: Changes, lesson: Lesson) -> Lesson:
    source = editing.edited(lesson.source, draft.applied(changes), session.display.language)
    deleted = draft.deleted_numbers(changes)
    changed = with_source(lesson, source, deleted)  # if this fails, the cells stay in the editor
    _ = changed.grown
    if deleted:  # the editor would go on showing the old numbers
        session.state(DataState).draft = None
    draft.source, draft.added = source, changes["added_rows"]
    return changed


def _preview(session: Session, table: Table) -> None:
    """Draw the first rows, as they were understood, under their numbers in the file."""

    def first_rows() -> pd.DataFrame:
        first = [line.row for line in lines_of(table, np.arange(len(table)), most=PREVIEW_ROWS)]
        cells = {
            column.name: [column.cell_text(value) or None for value in column.values[first]]
            for column in table.columns[: len(session.lesson.source.reading.cells)]
        }
        return pd.DataFrame(cells, index=table.row_numbers[first])

    preview = session.remember("preview", table, first_rows)
    st.dataframe(preview, height=HEIGHT, row_height=ROW_HEIGHT, placeholder="?")
    show(note(session.say("data.preview_cut", n=len(preview), total=table.n_lines)))
