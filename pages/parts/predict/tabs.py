"""The tabs of the Predict page. Only the open one is computed."""

import streamlit as st

from dtree_core.drawing.regions import plottable
from dtree_core.explaining.route import Route
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.predict import batch, diagnosis, form, reasons, rules, scores
from pages.parts.predict.state import PredictState, asked_rows
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import tab_bar

TABS = ("row", "file", "scores", "importance", "depth", "rules", "regions")


def tabs(session: Session, cursor: CanvasCursor, route: Route) -> None:
    state = session.state(PredictState)
    if state.tabs_table_id != session.table_id and asked_rows(session):
        state.tab = "file"  # which lists them
    state.tabs_table_id = session.table_id
    if session.was_cancelled:  # or the cancelled tab would start its work again
        state.tab = ""
    with st.container(key="tabs"):
        labels = {name: session.say(f"predict.tab_{name}") for name in TABS}
        idle = ["regions"] if len(plottable(route.tree, session.lesson.table)) < 2 else []
        tab = tab_bar(session, "predict_tab", state, labels, idle, width="stretch")
    with st.container(key="tab", gap="xsmall"):
        match tab:
            case "file":
                batch.panel(session)
            case "scores":
                scores.panel(session)
            case "importance":
                diagnosis.importance(session)
            case "depth":
                diagnosis.depth(session)
            case "rules":
                rules.panel(session, cursor, route)
            case "regions":
                diagnosis.decision_regions(session, route.row)
            case "row":
                form.panel(session, route.row)
                reasons.panel(session, route)
