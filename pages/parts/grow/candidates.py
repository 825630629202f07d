"""The candidates table: each column's best split, by the book's measures or by all."""

from functools import partial

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.views.markup import tag
from dtree_core.views.panels.candidates import CandidateList, best_of_columns, is_scored, usual_pick
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.canvas.preview_relay import show_preview
from pages.parts.grow import manual
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable

MORE = "more"  # what the button for the other measures sends


def table(session: Session, node_scores: NodeScores, can_choose: bool = True) -> Candidate | None:
    """Draw the table, and return the candidate that the tabs below should work through."""
    picked = _picked(session, node_scores) if is_scored(node_scores) else None
    words = session.say(
        "grow.fewer_measures" if session.display.all_scores else "grow.more_measures"
    )
    more = tag("button", words, data_pick=MORE, class_="more")
    listing = CandidateList(node_scores, session.display, picked, can_choose)
    html = listing.html("candidates", best_of_columns(node_scores, picked), more)
    clickable("candidates", html, partial(on_click, session, node_scores))
    return picked


def on_click(session: Session, node_scores: NodeScores, value: str) -> None:
    """Act on a click in a `CandidateList`."""
    if value == MORE:
        session.show_as(all_scores=not session.display.all_scores)
        return
    action, column, index = value.split(":")
    candidate = Candidate(node_scores.columns[int(column)], int(index))
    if action == "use":
        manual.choose(session, node_scores.node, candidate)
    else:
        pick(session, candidate)


def pick(session: Session, candidate: Candidate) -> None:
    state = session.state(GrowState)
    state.picked, state.was_just_picked = candidate, True


def preview(session: Session, cursor: CanvasCursor, picked: Candidate | None) -> None:
    """Preview the picked candidate on the canvas; at a decided node, only once it is clicked."""
    state, position = session.state(GrowState), (cursor.frame, cursor.selected)
    if state.was_just_picked:
        state.picked_at, state.was_just_picked = position, False
    elif state.picked_at != position:
        state.picked_at = None
    on_pick, is_requested = partial(pick, session), state.picked_at is not None
    show_preview(cursor, picked, session.display, on_pick=on_pick, is_requested=is_requested)


def _picked(session: Session, node_scores: NodeScores) -> Candidate | None:
    state = session.state(GrowState)
    if linked := session.linked("column", lambda text: _best_of(node_scores, text), None):
        state.picked = linked
    if (picked := state.picked) and picked.column.node_scores.node == node_scores.node:
        return Candidate(node_scores.columns[picked.column.index], picked.index)
    return usual_pick(node_scores)


def _best_of(node_scores: NodeScores, column: str) -> Candidate | None:
    """Return the candidate for a link's `column`, which counts the features from 0."""
    return {str(each.index): each for each in node_scores.columns}[column].representative
