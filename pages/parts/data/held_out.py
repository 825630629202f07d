"""Choosing the rows that are kept back to test the tree."""

from dataclasses import replace

import streamlit as st

from pages.parts.markup import show, tag
from pages.parts.session import Session

MOST_PERCENT = 90


def controls(session: Session) -> None:
    lesson = session.lesson

    def hold_out(percent: int) -> None:
        holdout = replace(lesson.holdout, share=percent / 100, numbers=())
        session.propose(lambda current: current.but(holdout=holdout))

    share = lesson.holdout.share or len(lesson.held_out) / len(lesson.table)
    st.slider(
        session.say("data.held_out"),
        0,
        MOST_PERCENT,
        format="%d%%",
        help=session.say("data.held_out_help"),
        **session.bind("held_out", min(MOST_PERCENT, round(100 * share)), hold_out),
    )
    split = session.say("data.split", n=len(lesson.training.rows), held=len(lesson.held_out))
    show(tag("p", split, class_="note"))
