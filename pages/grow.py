"""The Grow page: step through the tree, and see every candidate's numbers at each node."""

import streamlit as st

from dtree_core.explaining.sentences import describe
from dtree_core.explaining.steps import Phase
from pages.parts.canvas import canvas
from pages.parts.grow import asking, candidates, manual, tabs
from pages.parts.grow.state import locate
from pages.parts.shell.exports import part_grown, unpruned
from pages.parts.shell.frame import close_page, open_page, panes, sentence, stepped
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session


def page(session: Session) -> None:
    cursor, node_scores, phase = locate(session)

    session.position["step"] = str(cursor.frame + 1)
    said = describe(node_scores, phase, session.display.decimals)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="saying"):
        if phase is Phase.ASK:
            sentence(session, said)
        else:
            said += asking.guess_result(session, node_scores, phase)
            sentence(session, said + manual.describe_cost(session, node_scores.node))
            manual.offer_safeguards(session, node_scores)
    tree_pane, panel = panes()
    with tree_pane:
        canvas("grow_canvas", cursor, node_scores.training, session.display, has_previews=True)
    with panel:
        if phase is Phase.ASK:
            asking.panel(session, cursor, node_scores)
        else:
            picked = candidates.table(session, node_scores)
            candidates.preview(session, cursor, picked)
            with st.container(key="details"):
                tabs.tabs(session, node_scores, phase, picked)
        whole = unpruned(session.lesson)
        close_page(session, cursor, lambda: part_grown(whole, cursor))


stepped(open_page(Page.GROW), page)
