"""Ask, then reveal: the columns without their scores, and the audience's guess among them."""

import streamlit as st

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.sentences import judge_guess
from dtree_core.explaining.steps import Phase
from dtree_core.locale import Message
from dtree_core.views.panels.candidates import columns_to_guess, guesses_html
from dtree_core.views.panels.rows import guessing_rows_html
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.canvas.preview_relay import show_preview
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import show


def panel(session: Session, cursor: CanvasCursor, node_scores: NodeScores) -> None:
    """Draw the columns to guess among, and the node's rows."""
    guess = _guess(session, node_scores)

    def on_guess(index: str) -> None:
        state = session.state(GrowState)
        state.picked = state.guess = columns_to_guess(node_scores)[int(index)]

    clickable("candidates", guesses_html(node_scores, guess, session.display), on_guess)
    show_preview(cursor, guess, session.display, on_pick=lambda _: None, has_scores=False)
    with st.container(key="details"), st.container(key="tab"):
        show(guessing_rows_html(node_scores, guess, session.display))


def guess_result(session: Session, node_scores: NodeScores, phase: Phase) -> list[Message]:
    guess = _guess(session, node_scores)
    if guess is None or phase is not Phase.SCORE or node_scores.node.is_manual:
        return []
    return [judge_guess(node_scores, guess, session.display.decimals)]


def _guess(session: Session, node_scores: NodeScores) -> Candidate | None:
    guess = session.state(GrowState).guess
    if session.display.ask and guess and guess.column.node_scores.node == node_scores.node:
        return node_scores.columns[guess.column.index].best
    return None
