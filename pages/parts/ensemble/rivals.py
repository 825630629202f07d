"""One small table of the tree, the forest and boosting, cross-validated on the same folds."""

from functools import partial
from typing import Protocol

import streamlit as st

from dtree_core.evaluation import ensembles
from dtree_core.explaining.forest import side_by_side_table
from dtree_core.locale import Message
from dtree_core.saving.link import value_of
from dtree_core.views.markup import note
from dtree_core.views.tables import plain_table
from pages.parts.ensemble import MOST_BYTES
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import unless_abandoned
from pages.parts.widgets.markup import show


class Compares(Protocol):
    compared_table: int | None  # the `table_id` for which it was asked; another starts without


def side_by_side(session: Session, state: Compares) -> None:
    """Draw the table, once it is asked for: it grows ten forests and boosts ten times."""

    def turn(is_on: bool) -> None:
        state.compared_table = session.table_id if is_on else None

    is_on = state.compared_table == session.table_id
    is_on = session.linked("side_by_side", partial(value_of, kind=bool), is_on)
    turn(is_on)
    binding = session.bind("side_by_side", is_on, turn)
    if not st.toggle(session.say("forest.side_by_side"), **binding):
        return
    session.position["side_by_side"] = "1"
    lesson, display = session.lesson, session.display
    compute = partial(ensembles.side_by_side, lesson, MOST_BYTES)
    if found := unless_abandoned(session, "side_by_side", lesson, compute):
        table = plain_table(side_by_side_table(lesson, found, display.decimals), display.language)
        keys = ["forest.same_folds", *(["forest.no_boosting"] if found.boosting is None else [])]
        show(table, note(session.text(*map(Message, keys))))
