"""The choice of one row of the table, for the trees to vote on."""

from functools import partial

import numpy as np
import streamlit as st

from dtree_core.views.markup import note, tag
from pages.parts.forest.state import ForestState
from pages.parts.shell.address import up_to
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

MOST_VALUES = 12


def keep_row_in_link(session: Session, state: ForestState) -> None:
    """Take the link's `row`, and write the chosen one into the address."""
    last = int(session.lesson.table.row_numbers[-1])
    state.row_number = session.linked("row", partial(up_to, last), state.row_number)
    if state.row_number and state.row_number <= last:
        session.position["row"] = str(state.row_number)


def choose_row(session: Session, state: ForestState) -> int:
    """Return the index of the chosen row. At first it is one that no tree has seen."""
    lesson, table = session.lesson, session.lesson.table
    unseen = lesson.held_out[0] if len(lesson.held_out) else 0
    last = int(table.row_numbers[-1])
    row = int(unseen)
    if state.row_number and state.row_number <= last:
        row = int(np.searchsorted(table.row_numbers, state.row_number))
    shown = int(table.row_numbers[row])

    def choose(number: int) -> None:
        """Take the row with this number or, if it has no target, the next in that direction."""
        earlier = table.row_numbers[table.row_numbers <= number]
        state.row_number = int(earlier[-1]) if number < shown and len(earlier) else number

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        binding = session.bind("vote_row", shown, choose)
        st.number_input(session.say("forest.row"), 1, last, width=130, **binding)
        features = table.features[:MOST_VALUES]
        values = (f"{c.name} = {c.cell_text(c.values[row]) or '?'}" for c in features)
        role = "forest.row_held_out" if row in lesson.held_out else "forest.row_trained"
        show(note([tag("b", session.say(role)), " ", ", ".join(values)]))
    return row
