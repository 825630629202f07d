"""The menu that goes straight to one node, or to one number there."""

from functools import partial

import streamlit as st

from dtree_core.explaining.labels import path_name
from dtree_core.practice.questions import Question
from dtree_core.practice.scoring import ImpurityQuestion, ScoreQuestion
from dtree_core.views.markup import note
from pages.parts.practice.state import PracticeState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import markdown, show

KEY = "practice_going"


def menu(session: Session, state: PracticeState) -> None:
    """Draw the menu. Its nodes give away the splits, so it is filled only while it is open."""
    popover = st.popover(session.say("practice.go"), key=KEY, on_change="rerun")
    if not popover.open:
        return
    attempt = state.attempt
    waiting = {i: each for i, each in enumerate(attempt.exercise.questions) if not attempt.mark(i)}
    present = attempt.question or next(iter(waiting.values()), None)

    def go(index: int) -> None:
        state.attempt = state.attempt.at(index)

    def go_to_node(node_id: int) -> None:
        go(next(index for index, each in waiting.items() if each.node.id == node_id))

    def go_and_close(index: int) -> None:
        go(index)
        st.session_state[KEY] = False

    with popover, st.container(width=420, gap="xsmall"):
        if present is None:
            show(note(session.say("practice.nothing_left")))
            return
        nodes = {each.node.id: each.node for each in waiting.values()}
        names = {node_id: session.text(path_name(nodes[node_id])) for node_id in sorted(nodes)}
        binding = session.bind("practice_node", present.node.id, go_to_node)
        dropdown(session.say("practice.go_node"), names, binding, label_visibility="visible")
        with st.container(key="practice_numbers", gap=None):
            for index, question in sorted(waiting.items(), key=lambda item: _position(item[1])):
                if question.node == present.node:
                    label = markdown(session.text(question.name))
                    on_click = partial(go_and_close, index)
                    st.button(label, f"practice_go_{index}", on_click=on_click, type="tertiary")


def _position(question: Question) -> tuple[int, ...]:
    """Return a key that lists a node's impurity, then each split's numbers, then the rest."""
    if isinstance(question, ScoreQuestion):
        return 1, question.candidate.column.index, question.candidate.index
    return (0,) if isinstance(question, ImpurityQuestion) else (2,)
