"""Sends a whole demo to the browser, so that a drag needs no round trip."""

from urllib.parse import urlencode

import streamlit as st

from dtree_core.views.concepts.demo import position_text
from dtree_core.views.concepts.demos import demo_of
from dtree_core.views.concepts.flipbook import flipbook_json
from pages.parts.concepts.state import ConceptsState
from pages.parts.concepts.syllabus import CONCEPTS, Concept, words_for
from pages.parts.shell import address
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.widgets.components import component, sent_by


def player(session: Session, state: ConceptsState) -> str:
    """Show the visitor's concept, and return its position as the address writes it."""
    name, language = state.concept, session.display.language
    words = words_for(session)
    concept, demo = CONCEPTS[name], demo_of(name, words)
    key = f"flipbook_{name}_{language}_{words.book}"
    cursor = state.cursor(demo)
    binding = cursor.bind(key)

    def on_turn() -> None:
        """Go to the next or previous concept, when a clicker steps off one end of the tour."""
        names, by = list(CONCEPTS), sent_by(key, "turn") or 0
        if by and 0 <= (turned := names.index(name) + by) < len(names):
            state.concept, following = names[turned], demo_of(names[turned], words)
            state.cursor(following).move(following.landmark(0 if by > 0 else -1))

    data = flipbook_json(words, name, demo, _link(session, concept)) | {"start": cursor.start}
    mount = component("flipbook", "concepts/mount.js")
    result = mount(data=data, on_turn_change=on_turn, on_open_change=lambda: None, **binding)
    if result.get("open"):
        session.open(lambda: concept.lesson(language))
        session.rewind()  # from the first step, even if this lesson is already open
        session.link.update(concept.view)
        st.switch_page(concept.page.script)
    return position_text(list(demo.frames)[cursor.frame])


def _link(session: Session, concept: Concept) -> str:
    """Return the lesson's address, for a new tab. A plain click opens it in this session."""
    visit = Session.of(concept.lesson(session.display.language), session.display)
    step = {"step": "1"} if concept.page is Page.GROW else {}
    query = urlencode({**address.parameters(visit), **step, **concept.view})
    return f"{concept.page.name.lower()}?{query}"
