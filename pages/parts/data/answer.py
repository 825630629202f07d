"""Beside a spreadsheet's tree: what it finds, and how far to trust it."""

from functools import partial

import streamlit as st

from dtree_core import defaults
from dtree_core.data.table import Role
from dtree_core.evaluation.trust import stability_of
from dtree_core.explaining.cautions import (
    Caution,
    Remedy,
    cautions,
    score_sentences,
    stability_sentence,
)
from dtree_core.explaining.findings import findings
from dtree_core.views.markup import tag
from pages.parts.data.guesses import reread
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import unless_abandoned
from pages.parts.widgets.markup import show


def panel(session: Session) -> None:
    lesson = session.lesson
    found, score, warnings = session.remember(
        "answer",
        (lesson.tree, lesson.method),
        lambda: (findings(lesson), score_sentences(lesson), list(cautions(lesson))),
    )
    if found:
        sentences = tag(
            "ul", (tag("li", session.text(each)) for each in found), data_testid="findings"
        )
        show(tag("h6", session.say("answer.findings")), sentences)
    verdict = tag("p", session.text(*score), role="status", data_testid="verdict")
    show(tag("h6", session.say("answer.trust")), verdict)
    for index, caution in enumerate(warnings):
        with st.container(key=f"caution_{index}", gap=None):
            show(tag("p", session.text(caution.message), data_testid="caution"))
            _remedy(session, caution)
    _stability(session)


def _remedy(session: Session, caution: Caution) -> None:
    match caution.remedy:
        case None:
            return
        case Remedy.BALANCE:
            act = partial(session.propose, defaults.balanced)
        case Remedy.UNBALANCE:
            act = partial(session.propose, partial(defaults.balanced, is_on=False))
        case Remedy.SET_ASIDE:
            options = session.lesson.source.options
            for column in caution.columns:
                options = options.with_role(column, Role.IGNORED)
            act = partial(reread, session, options)
    name = caution.remedy.name.lower()
    st.button(
        session.say(f"answer.{name}", n=len(caution.columns)), name, on_click=act, type="tertiary"
    )


def _stability(session: Session) -> None:
    lesson = session.lesson
    top = [node.feature for node in (lesson.tree.root, *lesson.tree.root.children)]
    resample = partial(stability_of, lesson.tree, lesson.training)
    if stability := unless_abandoned(session, "stability", (lesson.grown, top), resample):
        show(tag("p", session.text(stability_sentence(stability)), data_testid="stability"))
