"""Which concept the visitor is at, and where they left each one's controls."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from dtree_core.views.concepts.demo import Demo
from dtree_core.views.concepts.demos import demo_of
from pages.parts.concepts.syllabus import CONCEPTS, words_for
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import segments
from pages.parts.widgets.cursor import Cursor


@dataclass
class ConceptsState:
    concept: str = next(iter(CONCEPTS))
    cursors: dict[str, Cursor] = field(default_factory=dict)  # by concept

    def cursor(self, demo: Demo) -> Cursor:
        return self.cursors.setdefault(self.concept, Cursor(demo.landmark(0)))


def locate(session: Session) -> ConceptsState:
    """Return the page's state, which a link's `concept` and `at` set once."""
    state, names = session.state(ConceptsState), list(CONCEPTS)
    if name := session.linked("concept", lambda text: names[names.index(text)], None):
        state.concept = name
        demo = demo_of(name, words_for(session))
        state.cursor(demo).move(session.linked("at", demo.find, demo.landmark(0)))
    return state


def choose(session: Session, state: ConceptsState) -> None:
    with st.container(key="tabs"):
        names = {name: session.say(f"concepts.{name}_tab") for name in CONCEPTS}
        binding = session.bind("concept", state.concept, partial(setattr, state, "concept"))
        segments(session.say("frame.concepts"), names, binding, width="stretch")
