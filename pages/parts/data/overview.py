"""The current table: what it is, how it was read, its rows, and its tree."""

import numpy as np
import pandas as pd
import streamlit as st

from dtree_core.data.table import Table
from dtree_core.locale import paragraph
from pages.parts.canvas import canvas
from pages.parts.canvas.film import still_film
from pages.parts.frame import Page
from pages.parts.markup import show, tag
from pages.parts.session import Session

PREVIEW_ROWS = 200
PREVIEW_HEIGHT = 330
PREVIEW_NODES = 40


def heading(session: Session) -> None:
    source, language = session.lesson.source, session.display.language
    about = paragraph(source.reading.summary, language)
    if source.sample:
        about = session.say("data.credit", n=len(source.table), credit=source.sample.credit)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show(
            tag("h4", session.text(source.title)),
            tag("p", about, class_="note", data_testid="summary"),
        )
        if st.button(session.say("data.grow"), type="primary", key="grow"):
            st.switch_page(Page.GROW.script)
    notices = (tag("li", session.text(notice)) for notice in source.reading.notices)
    show(tag("ul", notices, class_="guesses"))


def rows_and_tree(session: Session) -> None:
    lesson, cursor = session.lesson, session.cursors["data"]
    rows, tree = st.columns(2)
    with rows:
        preview = session.remember("preview", lesson.table, lambda: _preview(lesson.table))
        st.dataframe(preview, height=PREVIEW_HEIGHT, row_height=28, placeholder="?")
        if len(preview) < len(lesson.table):
            note = session.say("data.preview_cut", n=len(preview), total=len(lesson.table))
            show(tag("p", note, class_="note"))
    with tree:
        if cursor.subject is not lesson.tree:
            cursor.load(lesson.tree, still_film(lesson.tree), 0)
        canvas("data_canvas", cursor, session.display, has_controls=False, budget=PREVIEW_NODES)


def _preview(table: Table) -> pd.DataFrame:
    """The cells as the engine understood them, under the rows' own numbers."""
    cells = {
        column.name: [column.cell_text(value) or None for value in column.values[:PREVIEW_ROWS]]
        for column in table.columns
    }
    return pd.DataFrame(cells, index=np.array(table.row_numbers[:PREVIEW_ROWS]))
