"""The Working tab: what the step on show computes, with its candidates and its rows."""

from dtree_core.explaining.boosting.candidates import RoundCandidate
from dtree_core.views.markup import note
from dtree_core.views.panels.round import (
    candidates_html,
    round_rows_html,
    step_notes,
    step_working,
    winner_at,
)
from pages.parts.boost.state import BoostState, View
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import show, show_formulas


def draw(session: Session, view: View) -> None:
    round_node, step, display = view.round_node, view.step, session.display
    winner = winner_at(round_node, step)
    picked = _candidates(session, winner) if winner else None
    show_formulas(step_working(round_node, step, picked, display.decimals), display.language)
    show(round_rows_html(round_node, step, step_notes(session.lesson, round_node, step), display))


def _candidates(session: Session, winner: RoundCandidate) -> RoundCandidate:
    """Draw the candidates, and return the one to work through."""
    state, round_node, clicked = session.state(BoostState), winner.round_node, None
    if state.picked and state.picked[0] is round_node:
        clicked = round_node.candidate(*state.picked[1:])
    picked, listed = clicked or winner, round_node.listed(clicked)

    def on_pick(value: str) -> None:
        column, index = map(int, value.split(":"))
        if (column, index) in (each.key for each in listed):
            state.picked = round_node, column, index

    clickable("boost_candidates", candidates_html(listed, picked, session.display), on_pick)
    if not round_node.lists_all:
        show(note(session.say("boost.best_of_each")))
    return picked
