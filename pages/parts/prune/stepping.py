"""The pruners that go node by node: each decision is a step, with its inequality and result."""

from functools import partial

import streamlit as st

from dtree_core.drawing.timeline import pruning_timeline
from dtree_core.explaining.judgements.common import Judgement
from dtree_core.explaining.labels import split_name
from dtree_core.explaining.notes import pruning_notes
from dtree_core.pruning.events import Outcome
from dtree_core.pruning.settings import Method
from dtree_core.tree import Tree
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.decisions import MOST_LISTED, Decisions
from dtree_core.views.panels.results import figures
from dtree_core.views.tables import window
from pages.parts.canvas import canvas
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.prune.chooser import chooser
from pages.parts.prune.state import PruneState
from pages.parts.shell.exports import Export, finished, on_screen
from pages.parts.shell.frame import close_page, panes, sentence
from pages.parts.shell.page import Page
from pages.parts.shell.selection import carry_selection
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import markdown, show, typeset


def page(session: Session, outcome: Outcome) -> None:
    lesson, cursor = session.lesson, _locate(session, outcome)
    decisions = Decisions(lesson, outcome, cursor.frame, session.display, cursor.selected)

    def go_to(index: str) -> None:
        cursor.move(int(index) + 1)

    sentence(session, decisions.sentences())
    tree_pane, panel = panes()
    with tree_pane:
        canvas("prune_canvas", cursor, lesson.training, session.display)
    with panel:
        chooser(session)
        is_long = lesson.method in (Method.ERROR_BASED, Method.CHI_SQUARE, Method.MDL)
        with st.container(key="long_judgement" if is_long else "judgement", gap="xsmall"):
            if decisions.judged:
                _working(session, decisions.judged, decisions.verdict)
            elif outcome.events:
                show(note(session.say("prune.step_through")))
        listed = window(decisions.index or 0, len(outcome.events), MOST_LISTED)
        clickable("log", decisions.log(listed), go_to)
        tree = outcome.after(cursor.frame)
        st.html(str(figures(lesson, tree, session.display)))
        session.position["step"] = str(cursor.frame + 1)
        close_page(session, cursor, partial(_exports, session, tree, cursor))


def _exports(session: Session, tree: Tree, cursor: CanvasCursor) -> list[Export]:
    assert cursor.timeline is not None
    whole = finished(session.lesson)
    return on_screen(whole, tree, cursor.timeline.waiting_at(cursor.frame))


def _locate(session: Session, outcome: Outcome) -> CanvasCursor:
    """Return the cursor. A new method starts from its beginning; the same one keeps its step."""
    state, method = session.state(PruneState), session.lesson.method
    cursor = state.steps_cursor
    if cursor.subject is not outcome:
        cursor.frame = session.linked_frames.pop(Page.PRUNE, cursor.frame)
        frame = len(outcome.events) if cursor.is_at_end and cursor.frame else cursor.frame
        is_same = cursor.timeline is None or state.stepped_method is method
        cursor.load(outcome, pruning_timeline(outcome), frame if is_same else 0)
        state.stepped_method = method
    carry_selection(session, Page.PRUNE, cursor)
    return cursor


def _working(session: Session, judged: Judgement, verdict: str) -> None:
    show(tag("h6", session.text(split_name(judged.node))))
    with st.container(key="inequality"):
        st.markdown(f"${judged.inequality.latex}$ **{markdown(verdict)}**")
    with st.container(key="formulas"):
        st.markdown(typeset(judged.formulas, session.display.language))
    show(note(session.text(*pruning_notes(session.lesson))))
