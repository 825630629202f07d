"""The Working tab."""

import streamlit as st

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.notes import book_note, printed_note, working_notes
from dtree_core.views.markup import note
from dtree_core.views.panels.working import working_tab
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show, show_formulas, typeset


def panel(session: Session, node_scores: NodeScores, picked: Candidate | None) -> None:
    tab, language = working_tab(node_scores, picked, session.display), session.display.language
    if tab.deciding:
        with st.container(key="deciding_line"):
            st.markdown(typeset([tab.deciding], language))
    if node_scores.node == session.lesson.grown.root and (printed := printed_note(session.lesson)):
        show(note(session.text(printed), "printed"))
    if tab.counts:
        show(tab.counts)
    show_formulas(tab.sections, language)
    if tab.counts:
        notes = [*working_notes(node_scores.node.tree.schema), book_note(session.lesson)]
        show(note(session.text(*notes)))
