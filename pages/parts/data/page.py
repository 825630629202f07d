"""The Data page, which has two addresses: `/` and `/data`."""

import streamlit as st

from dtree_core.defaults import is_spreadsheet
from dtree_core.views.markup import tag
from pages.parts.data import answer, gallery, guesses, overview, upload
from pages.parts.shell.frame import close_page, open_page
from pages.parts.shell.page import Page
from pages.parts.shell.tour_bar import start_button
from pages.parts.widgets.markup import show


def data_page() -> None:
    session = open_page(Page.DATA)
    has_answer = is_spreadsheet(session.lesson.source)

    intro = tag("p", session.say("data.what_this_is"), class_="sentence intro")
    with st.container(gap=None):  # above the panes, so that a phone shows a refusal at once
        has_refusal = upload.refusal(session)
        with st.container(horizontal=True, vertical_alignment="center", key="intro"):
            if not has_answer and not has_refusal:
                show(intro)
                if not session.tour:
                    start_button(session)
    with st.container(horizontal=True, gap="medium", key="data_panes"):
        with st.container(key="chooser"):
            upload.uploader(session)
            beside_tree = st.container(key="answer") if has_answer else st.empty()
            gallery.gallery(session)
        with st.container(key="current"):
            overview.overview(session)
    if has_answer:
        with beside_tree:  # last, so that resampling does not keep the tree waiting
            answer.panel(session)
            guesses.notices(session)
    close_page(session, exports=lambda: [overview.shown_tree(session)])
