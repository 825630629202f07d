"""The Algorithm tab: the textbook's six steps, with the current one marked, and their code."""

import streamlit as st

from dtree_core.explaining.steps import Phase, textbook_code, textbook_steps
from dtree_core.growing.settings import Preset
from dtree_core.tree import Node
from dtree_core.views.markup import note, tag
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show


def panel(session: Session, node: Node, phase: Phase) -> None:
    table, settings = session.lesson.table, session.lesson.settings
    current, task = textbook_steps(node, phase), table.task.value
    facts = {
        "criterion": session.text(settings.style.term(settings.criterion.figure)),
        "answer": session.say(f"grow.answer_{task}"),
        "agree": session.say(f"grow.agree_{task}"),
    }
    state = session.state(GrowState)
    steps = []
    for n, code in enumerate(textbook_code(), 1):
        text = session.say(f"grow.step_{n}", **facts)
        is_current = n in current
        # Only the current steps are open, since all six would run off the screen.
        listing = tag("summary", text), tag("pre", code.rstrip())
        details = tag("details", listing, open="" if is_current else None)
        content = details if state.shows_code else text
        steps.append(tag("li", content, aria_current="step" if is_current else None))
    notes = [session.say(f"grow.about_{settings.preset}")]
    if settings.preset is Preset.ID3 and not table.classes:
        notes = [session.say("grow.about_id3_regression")]
    elif settings.preset is Preset.ID3 and any(column.is_numeric for column in table.features):
        notes.append(session.say("grow.id3_with_numbers"))
    if state.shows_code:
        notes.insert(0, session.say("grow.code_note"))
    binding = session.bind("code", state.shows_code, lambda on: setattr(state, "shows_code", on))
    st.toggle(session.say("grow.show_code"), **binding)
    show(tag("ol", steps, class_="steps"), map(note, notes))
