"""The feedback on the last answer, and the help given so far with the present question."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from dtree_core.explaining.tables import NamedRows, counts_table
from dtree_core.locale import Message, numbers
from dtree_core.practice.attempt import Attempt, Help
from dtree_core.practice.questions import Explanation, NumberQuestion
from dtree_core.views.markup import tag
from dtree_core.views.tables import counts_html
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show, typeset


def feedback(session: Session, attempt: Attempt) -> None:
    found = attempt.feedback(session.display.decimals)
    if found is None and (attempt.help or not isinstance(attempt.question, NumberQuestion)):
        return
    said = found.sentences if found else (Message("practice.tip"),)
    text, verdict = session.text(*said), found and found.verdict.value
    attributes = {"role": "status", "data_testid": "feedback", "data_verdict": verdict}
    show(tag("p", text, class_="feedback", **attributes))


def help_so_far(session: Session, attempt: Attempt) -> None:
    question = attempt.question
    if question is None or attempt.help is Help.NONE:
        return
    with st.container(key="practice_help", gap="xxsmall"):
        _explain(session, "practice.hint", "hint", question.hint())
        if attempt.help is Help.WORKING:
            working = question.working(session.display.decimals)
            _explain(session, "practice.working", "working", working)


def _explain(session: Session, title_key: str, test_id: str, explanation: Explanation) -> None:
    title, words = tag("b", session.say(title_key)), session.text(*explanation.sentences)
    counts = _counts(session, explanation.counts) if explanation.counts else None
    show(tag("p", title, " ", words, data_testid=test_id), counts)
    if explanation.formulas:
        st.markdown(typeset(explanation.formulas, session.display.language))


def _counts(session: Session, groups: Sequence[NamedRows]) -> Markup:
    write = partial(numbers.measure, decimals=session.display.decimals)
    table = counts_table(groups, write, with_absent_classes=True)
    return counts_html(table, groups[0].rows.node_scores.table.classes, session.display.language)
