"""Ask, then reveal: the columns without their scores, and the audience's guess among them."""

import streamlit as st

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.sentences import judge_guess
from dtree_core.explaining.steps import Phase
from dtree_core.locale import Message
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.canvas.preview import show_preview
from pages.parts.grow import candidates, rows
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import tag
from pages.parts.widgets.tables import clickable_row, clickable_table, column_label, name_cell


def panel(session: Session, cursor: CanvasCursor, node_scores: NodeScores) -> None:
    """Draw the columns to guess among, and the node's rows, grouped unless that shows a cut."""
    guess = _guess(session, node_scores)
    listed = [column.best for column in node_scores.columns if column.best]
    lines = []
    for index, each in enumerate(listed[: candidates.MOST_COLUMNS]):
        name = name_cell(column_label(node_scores.table, each.column.feature.name))
        is_guess = guess and guess.column is each.column
        lines.append(clickable_row(index, name, class_="picked" if is_guess else None))

    def on_guess(index: str) -> None:
        state = session.state(GrowState)
        state.picked = state.guess = listed[int(index)]

    heading = tag("th", session.say("measures.candidate"))
    clickable_table("candidates", heading, lines, on_guess, class_="names", box_class="guesses")
    show_preview(cursor, guess, session.display, on_pick=lambda _: None, has_scores=False)
    with st.container(key="details"), st.container(key="tab"):
        rows.panel(session, node_scores, guess if guess and len(guess.column) == 1 else None)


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
