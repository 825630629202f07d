"""How large the pruned tree is, and how good."""

import streamlit as st

from dtree_core.locale import numbers
from pages.parts.markup import tag
from pages.parts.session import Session


def figures(session: Session, leaves: int, scores: dict[str, float]) -> None:
    """`scores` has the accuracy or RMSE on the "training" rows and, if any, the "held_out" ones."""
    shown = {session.say("prune.leaves"): numbers.count(leaves)}
    for name, score in scores.items():
        shown[session.say(f"prune.{name}")] = score_text(session, score)
    items = (tag("div", tag("dt", name), tag("dd", value)) for name, value in shown.items())
    st.html(str(tag("dl", items, class_="figures", data_testid="results")))


def score_text(session: Session, score: float) -> str:
    if session.lesson.table.classes:
        return numbers.percent(score)
    return numbers.measure(score, session.display.decimals)
