"""Opening the visitor's own table. A file that cannot be used leaves the lesson as it was."""

import streamlit as st

from dtree_core.data.source import Source
from dtree_core.defaults import first_lesson
from dtree_core.errors import LabError
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from pages.parts.session import Session


def uploader(session: Session) -> None:
    # A new key after each file empties the box, so the same file can be dropped in again.
    key = f"upload_{session.views.setdefault('uploads', 0)}"

    def on_upload() -> None:
        if file := st.session_state[key]:
            session.views["uploads"] += 1
            open_source(session, Source(file.name, file.getvalue()))

    words = {name: session.say(f"data.upload_{name}") for name in ("button", "hint")}
    variables = "; ".join(f'--upload-{name}: "{text}"' for name, text in words.items())
    st.html(f"<style>.stApp {{ {variables} }}</style>")
    st.file_uploader(session.say("data.upload"), key=key, on_change=on_upload)


def open_source(session: Session, source: Source) -> None:
    def lesson() -> Lesson:
        try:
            opened = first_lesson(source)
            _ = opened.tree
        except LabError as error:
            refusal = Message("data.refused", name=source.name, cause=error.message)
            raise LabError(refusal) from error
        return opened

    session.open(lesson)
