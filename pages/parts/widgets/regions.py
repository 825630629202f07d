"""For a chart of decision regions: the choice of its two columns, and a note on the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from dtree_core.data.table import Table
from dtree_core.drawing.regions import Ensemble, asked_features, plottable
from dtree_core.tree import Tree
from dtree_core.views.markup import note
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import show

MOST_NAMED = 6


@dataclass
class AxesState:
    table: Table | None = None  # that the axes were chosen for
    axes: tuple[int, int] = (0, 0)


def choose_axes(session: Session, model: Tree | Ensemble) -> tuple[int, int]:
    """Return the indexes of the features across and up. They start as the two that matter most."""
    table, state = session.lesson.table, session.state(AxesState)
    usable = plottable(model, table)
    across, up = state.axes if state.table is table else usable[:2]
    if len(usable) == 2:
        return across, up

    def choose(x: int, y: int) -> None:
        state.table, state.axes = table, (up, across) if x == y else (x, y)

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="axes"):
        for key, wording, arrow, index, on_change in (
            ("axis_across", "predict.axis_across", "→", across, lambda new: choose(new, up)),
            ("axis_up", "predict.axis_up", "↑", up, lambda new: choose(across, new)),
        ):
            labels = {each: f"{arrow} {table.features[each].name}" for each in sorted(usable)}
            dropdown(session.say(wording), labels, session.bind(key, index, on_change))
    return across, up


def other_columns(
    session: Session, model: Tree | Ensemble, axes: tuple[int, int], held: Sequence[str], key: str
) -> None:
    """Say at which values, of those in `held`, the other columns are fixed. `key` words it."""
    others, features = asked_features(model, axes), session.lesson.table.features
    values = [f"{features[index].name} = {held[index] or '?'}" for index in others[:MOST_NAMED]]
    if len(others) > MOST_NAMED:
        values.append("…")
    if not others and not isinstance(model, Tree):
        return
    text = session.say(key if others else "predict.no_other_columns", values=", ".join(values))
    show(note(text, "other-columns"))
