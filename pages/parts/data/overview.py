"""The current table: what it is, how it was read, its rows, and its tree."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtree_core.data.source import Source
from dtree_core.defaults import is_spreadsheet
from dtree_core.drawing.picture import PictureFormat
from dtree_core.drawing.timeline import still_timeline
from dtree_core.evaluation.rates import rates_of
from dtree_core.views.markup import note, tag
from pages.parts.canvas import canvas, make_room
from pages.parts.data import columns, editor, guesses, problem, size
from pages.parts.data.draft import Draft
from pages.parts.data.state import DataState
from pages.parts.shell.export_menu import picture_button
from pages.parts.shell.exports import Export, finished
from pages.parts.shell.page import Page
from pages.parts.shell.selection import carry_selection
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import ButtonKind
from pages.parts.widgets.markup import show


def overview(session: Session) -> None:
    source = session.lesson.source
    tree_first = is_spreadsheet(source)
    has_rivals = _has_rivals(source)
    draft = editor.current_draft(session)
    # One container keeps the widgets below in place. One that moves may report its old value.
    with st.container(key="overview"):
        if tree_first:
            _tree_first(session)
        else:
            _rows_first(session, draft, has_rivals)
    columns.learning_problem(session, with_target=not (tree_first or has_rivals))
    if tree_first:
        editor.rows(session, draft)


def shown_tree(session: Session) -> Export:
    """Return the lesson's tree. A spreadsheet's has percentages on its nodes."""
    lesson = session.lesson
    export = finished(lesson)
    if not is_spreadsheet(lesson.source):
        return export
    compute = partial(rates_of, lesson.tree, lesson.table, lesson.training.rows)
    return replace(export, rates=session.remember("rates", lesson.tree, compute))


def _rows_first(session: Session, draft: Draft | None, has_rivals: bool) -> None:
    """Lay out a small table: its rows to read and edit, beside its tree.

    Remarks that come with an edit go under the rows, which must not move while someone types.
    """
    _heading(session, "primary")
    above = st.container(key="remarks_above")
    rows, tree = st.columns([7, 5])
    with rows:
        editor.rows(session, draft)
    with tree:
        _tree(session)
    below = st.container(key="remarks_below")

    start = draft.start if draft else session.lesson.source
    with above if _has_rivals(start) else below:
        if has_rivals:
            with st.container(horizontal=True, vertical_alignment="center", key="problem"):
                problem.target_row(session)
    with below if start.is_sample else above:
        problem.suggestions_row(session, with_target=has_rivals)
    with above if guesses.found_in(start) == guesses.found_in(session.lesson.source) else below:
        guesses.notices(session)


def _has_rivals(source: Source) -> bool:
    return not source.is_sample and len(source.advice.rivals) > 1


def _tree_first(session: Session) -> None:
    """Lay out a spreadsheet: its problem and its tree fill the window, and its rows follow."""
    with st.container(key="first_screen"):
        with st.container(horizontal=True, vertical_alignment="center", key="problem"):
            problem.target_row(session)
            st.space("stretch")
            with st.container(
                horizontal=True, vertical_alignment="center", width="content", key="size"
            ):
                size.controls(session)
        problem.suggestions_row(session, with_target=True)
        _tree(session)
    _heading(session, "secondary")


def _heading(session: Session, grow_button: ButtonKind) -> None:
    source = session.lesson.source
    said = [each for each in source.reading.summary if each.key != "reading.summary_identifiers"]
    about = session.text(*said)
    if source.sample:
        about = session.say("data.credit", n=len(source.table), credit=source.sample.credit)
    with st.container(horizontal=True, vertical_alignment="center", key="table_heading"):
        show(tag("h4", session.text(source.title)), note(about, "summary"))
        if not source.sample:
            reread = partial(guesses.reread, session)
            guesses.menu(session, "how_read", source.options, source.reading, reread)
        if is_spreadsheet(source):
            with st.container(width="content"):
                picture_button(session, shown_tree(session), PictureFormat.PNG, key="slide")
        if st.button(session.say("data.grow"), type=grow_button, key="grow"):
            st.switch_page(Page.GROW.script)


def _tree(session: Session) -> None:
    tree, cursor = session.lesson.tree, session.state(DataState).cursor
    if cursor.subject is not tree:
        cursor.load(tree, replace(still_timeline(tree), rates=shown_tree(session).rates))
    carry_selection(session, Page.DATA, cursor)
    make_room("data_canvas", [tree])
    canvas("data_canvas", cursor, session.lesson.training, session.display, has_controls=False)
