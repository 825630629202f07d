"""The tabs under the candidates table."""

import streamlit as st

from dtree_core.drawing.regions import plottable
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.steps import Phase
from dtree_core.views.panels.candidates import cuts_tab_name
from dtree_core.views.panels.rows import rows_html
from pages.parts.grow import algorithm, fitted, manual, thresholds, working
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import tab_bar
from pages.parts.widgets.markup import show

TABS = ("working", "rows", "cuts", "fit", "regions", "algorithm")
FEW_TABS = 4  # beside more, "Split on it" leaves no room for another button


def tabs(session: Session, node_scores: NodeScores, phase: Phase, picked: Candidate | None) -> None:
    tree, table = node_scores.node.tree, node_scores.table
    suits = {"fit": not table.classes, "regions": len(plottable(tree, table)) > 1}
    offered = [name for name in TABS if suits.get(name, True)]
    names = {name: session.say(f"grow.tab_{name}") for name in offered}
    names["cuts"] = session.text(cuts_tab_name(picked))
    is_multiway = node_scores.training.kernel_settings.multiway
    idle = ["cuts"] if is_multiway and not any(each.is_numeric for each in table.features) else []
    is_crowded = len(offered) > FEW_TABS and picked is not None and not picked.is_chosen
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, gap="xxsmall", key="tabs"
    ):
        tab = tab_bar(session, "grow_tab", session.state(GrowState), names, idle)
        st.space("stretch")
        manual.buttons(session, node_scores.node, picked, most=1 if is_crowded else 2)
    with st.container(key="tab", gap="xsmall"):
        match tab:
            case "working":
                working.panel(session, node_scores, picked)
            case "rows":
                show(rows_html(node_scores, picked, session.display))
            case "cuts":
                thresholds.panel(session, picked)
            case "fit":
                fitted.panel(session, picked)
            case "regions":
                fitted.regions_panel(session)
            case "algorithm":
                algorithm.panel(session, node_scores.node, phase)
