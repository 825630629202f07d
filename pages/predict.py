"""The Predict page: follow a row down the tree, and see how good the tree's answers are."""

from pages.parts.canvas import canvas
from pages.parts.predict import state, tabs
from pages.parts.shell.frame import close_page, open_page, panes, sentence
from pages.parts.shell.page import Page

session = open_page(Page.PREDICT)
cursor, route = state.locate(session)

sentence(session, state.describe(session, cursor, route))
tree_pane, panel = panes()
with tree_pane:
    canvas("predict_canvas", cursor, session.lesson.training, session.display, has_controls=False)
with panel:
    tabs.tabs(session, cursor, route)
    close_page(session, cursor)
