"""The current table: what it is, how it was read, its rows, and its tree."""

from functools import partial

import streamlit as st

from dtree_core.locale import paragraph
from pages.parts.canvas import canvas
from pages.parts.canvas.film import still_film
from pages.parts.data import editor, guesses
from pages.parts.frame import Page
from pages.parts.markup import show, tag
from pages.parts.session import Session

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
        if not source.sample:
            reread = partial(guesses.reread, session)
            guesses.menu(session, "how_read", source.options, source.reading, reread)
        if st.button(session.say("data.grow"), type="primary", key="grow"):
            st.switch_page(Page.GROW.script)
    guesses.notices(session)


def rows_and_tree(session: Session) -> None:
    lesson, cursor = session.lesson, session.cursors["data"]
    rows, tree = st.columns([7, 5])
    with rows:
        editor.rows(session)
    with tree:
        if cursor.subject is not lesson.tree:
            cursor.load(lesson.tree, still_film(lesson.tree), 0)
        canvas("data_canvas", cursor, session.display, has_controls=False, budget=PREVIEW_NODES)
