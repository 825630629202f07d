"""The Practice page: the student builds the tree, and every number on the way is checked."""

import streamlit as st

from pages.parts.canvas import canvas
from pages.parts.frame import Page, close_page, open_page, sentence
from pages.parts.practice import asking, chooser, papers, picture, tutor
from pages.parts.practice.desk import open_desk

session = open_page(Page.PRACTICE)
desk = open_desk(session)
cursor, examination = picture.locate(session, desk.attempt)

with st.container(horizontal=True, vertical_alignment="center", key="practice_bar"):
    sentence(session, chooser.describe(desk))
    chooser.controls(session, desk)
with st.container(horizontal=True, key="practice_panes"):
    with st.container(key="practice_tree"):
        canvas("practice_canvas", cursor, session.display, has_controls=False)
    with st.container(key="practice_rows"):
        papers.rows(session, desk.attempt, examination)
    with st.container(key="practice_work", gap="xsmall"):
        asking.card(session, desk)
        tutor.feedback(session, desk.attempt)
        tutor.help_so_far(session, desk.attempt)
        papers.sheet(session, desk.attempt, examination)
close_page(session, cursor, **desk.position)
