"""The size of a spreadsheet's tree: simpler or more detailed, and small or in full."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtree_core import defaults
from dtree_core.explaining.labels import leaves_label
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.pruning.settings import Method
from dtree_core.views.markup import tag
from pages.parts.data.state import DataState
from pages.parts.shell.session import Session


def controls(session: Session) -> None:
    lesson = session.lesson
    size = tip = leaves_label(lesson.tree)
    if lesson.method is Method.CV:
        tip = Message("answer.chosen_size", leaves=size)
    can_step = defaults.is_small(lesson) and lesson.pruned.outcome is None
    if can_step:
        _step_button(session, "simpler", lesson.alpha_index + 1)
    label = tag("b", session.text(size), title=session.text(tip), data_testid="size")
    st.html(str(label), width="content")
    if can_step:
        _step_button(session, "detailed", lesson.alpha_index - 1)
    name = "in_full" if defaults.is_small(lesson) else "small"
    hint = session.say(f"answer.{name}_help", n=defaults.SMALL_TREE_LEAVES)
    st.button(session.say(f"answer.{name}"), name, hint, on_click=_switch, args=(session,))


def _step_button(session: Session, name: str, index: int) -> None:
    def step(lesson: Lesson) -> Lesson:
        chosen = lesson.but(pruning=replace(lesson.pruning, method=Method.CV, alpha=None))
        return chosen if chosen.alpha_index == index else defaults.at_alpha_index(chosen, index)

    is_possible = 0 <= index < len(session.lesson.alpha_path)
    on_click = partial(session.propose, step)
    st.button(session.say(f"answer.{name}"), name, on_click=on_click, disabled=not is_possible)


def _switch(session: Session) -> None:
    """Go from the small tree to the full one, or back, each exactly as it was left."""
    lesson, state = session.lesson, session.state(DataState)
    other, state.other_size = state.other_size, lesson
    is_small = defaults.is_small(lesson)
    if other and other.source is lesson.source and defaults.is_small(other) != is_small:
        session.propose(
            lambda now: other.but(
                holdout=now.holdout, forest_settings=now.forest_settings, boosting=now.boosting
            )
        )
    else:
        session.propose(defaults.in_full if is_small else defaults.small)
