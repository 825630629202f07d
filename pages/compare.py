"""The Compare page: two to four algorithms on the same rows, and where they first disagree."""

from functools import partial

import streamlit as st

from dtree_core.evaluation.comparison import compare
from dtree_core.explaining.disagreement import explain_comparison, sides_of
from pages.parts.canvas import make_room
from pages.parts.compare import contenders, exports, findings
from pages.parts.shell.frame import close_page, open_page
from pages.parts.shell.page import Page
from pages.parts.shell.waiting import unless_abandoned

session = open_page(Page.COMPARE)
chosen = contenders.chosen(session)
found = unless_abandoned(
    session, "comparison", (session.lesson, chosen), lambda: compare(session.lesson, chosen)
)
sides = session.remember("sides", found, lambda: sides_of(found) if found else [])

findings.explanation(session, explain_comparison(sides, session.display.decimals) if found else [])
contenders.shortcuts(session, chosen)
make_room("compare_canvas", [lesson.tree for lesson in found.lessons] if found else [])
for index, column in enumerate(st.columns(len(chosen), gap="small")):
    with column, st.container(gap="xsmall"):
        contenders.controls(session, chosen, index)
        if found:
            findings.tree(session, found, index)
if found:
    findings.scores(session, sides)
close_page(session, exports=partial(exports.sides, found) if found else None)
