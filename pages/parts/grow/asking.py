"""Ask, then reveal: the columns without their scores, and the audience's guess among them."""

import streamlit as st

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.measures import all_measures
from dtree_core.explaining.sentences import judge_guess
from dtree_core.explaining.steps import Phase
from dtree_core.locale import Message
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.canvas.preview import show_preview
from pages.parts.grow import candidates, rows
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import tag
from pages.parts.widgets.tables import clickable_row, column_label, name_cell


def panel(session: Session, cursor: CanvasCursor, node_scores: NodeScores) -> None:
    """Draw the columns to guess among, and the node's rows, grouped unless that shows a cut."""
    guess = _guess(session, node_scores)
    hidden = [tag("td", "?", class_="hidden") for _ in all_measures(node_scores)]
    listed = [column.best for column in node_scores.columns if column.best]
    lines = []
    for each in listed[: candidates.MOST_COLUMNS]:
        name = name_cell(column_label(node_scores.table, each.column.feature.name))
        value = f"show:{each.column.index}:{each.index}"
        is_guess = guess and guess.column is each.column
        lines.append(clickable_row(value, name, hidden, class_="picked" if is_guess else None))
    candidates.CandidateList(session, node_scores, guess).show("candidates", lines, is_guess=True)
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
