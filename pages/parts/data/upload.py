"""Bringing your own table: a file, a saved lesson, pasted or typed. A bad one changes nothing."""

from dataclasses import replace

import streamlit as st

from dtree_core.data.editing import blank_table
from dtree_core.data.options import ReadOptions
from dtree_core.data.source import Source
from dtree_core.defaults import opening_lesson
from dtree_core.errors import LabError
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.saving import is_lesson
from dtree_core.saving.file import open_with_display
from dtree_core.views.markup import tag
from pages.parts.data import guesses
from pages.parts.data.state import DataState, Refusal
from pages.parts.shell.session import Session
from pages.parts.widgets.file_box import file_box
from pages.parts.widgets.markup import show
from pages.parts.widgets.paste_menu import paste_menu


def uploader(session: Session) -> None:
    def on_file(name: str, raw: bytes) -> None:
        open_source(session, Source(name, raw))

    ways = st.container(key="bring")
    with ways:
        file_box(session, "table_file", session.say("data.upload"), on_file)
    with ways, st.container(horizontal=True, gap="xsmall"):
        _paste(session)
        blank = blank_table(session.display.language)
        label = session.say("data.type")
        st.button(label, on_click=open_source, args=(session, blank), key="type", width="stretch")


def open_source(session: Session, source: Source) -> None:
    def lesson() -> Lesson:
        session.state(DataState).refusal = None
        display = session.display
        try:
            if is_lesson(source.name, source.raw):
                opened, display = open_with_display(source.raw, display)
            else:
                opened = opening_lesson(source, session.book)
            _ = opened.tree
        except LabError as error:
            session.state(DataState).refusal = Refusal(source, error.message, session.lesson.source)
            return session.lesson
        session.state(DataState).other_size = None
        session.display = display
        return opened

    session.open(lesson)


def refusal(session: Session) -> bool:
    """Say why the last file could not be used, if so, and offer options that might read it."""
    state = session.state(DataState)
    if state.refusal is None or state.refusal.kept != session.lesson.source:
        state.refusal = None  # the visitor has moved on
        return False
    source, cause, _ = state.refusal

    def retry(options: ReadOptions) -> None:
        open_source(session, replace(source, options=options))

    text = session.text(Message("data.refused", name=source.name, cause=cause))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="refusal"):
        show(tag("p", text, role="alert"))
        if not is_lesson(source.name, source.raw):
            guesses.menu(session, "retry", source.options, None, retry)
    return True


def _paste(session: Session) -> None:
    def on_text(text: str) -> None:
        raw = text.encode(errors="replace")
        open_source(session, Source(session.say("data.pasted"), raw, ReadOptions(encoding="utf-8")))

    paste_menu(session, "paste", on_text, width="stretch")
