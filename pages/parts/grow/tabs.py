"""The tabs under the candidates table."""

import streamlit as st

from dtree_core.explaining.candidates import Candidate, Examination
from dtree_core.explaining.steps import Phase
from pages.parts.grow import algorithm, cuts, rows, working
from pages.parts.session import Session

TABS = ("working", "rows", "cuts", "algorithm")


def tabs(
    session: Session, examination: Examination, phase: Phase, picked: Candidate | None
) -> None:
    names = {name: session.say(f"grow.tab_{name}") for name in TABS}
    if picked and not picked.column.feature.is_numeric and len(picked.column) > 1:
        names["cuts"] = session.say("grow.tab_values")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="tabs"):
        tab = st.segmented_control(
            session.say("grow.tabs"),
            TABS,
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
            **session.bind_view("grow_tab", TABS[0]),
        )
    with st.container(key="tab", gap="xsmall"):
        match tab:
            case "working":
                working.panel(session, examination, picked)
            case "rows":
                rows.panel(session, examination, picked)
            case "cuts":
                cuts.panel(session, picked)
            case _:
                algorithm.panel(session, examination.node, phase)
