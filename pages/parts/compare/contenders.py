"""Choosing what to compare: a ready-made set, or each side by hand."""

from dataclasses import astuple, fields, replace
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.data.table import Task
from dtree_core.evaluation import comparison
from dtree_core.evaluation.comparison import FEWEST, Contender, ReadyMade
from dtree_core.growing.settings import criteria_for, presets_for
from dtree_core.pruning.settings import Method
from dtree_core.saving.link import text_of, value_of
from dtree_core.views.markup import note
from pages.parts.compare.state import CompareState
from pages.parts.shell.session import Session
from pages.parts.shell.toolbar import open_sample
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import markdown

Contenders = tuple[Contender, ...]


def chosen(session: Session) -> Contenders:
    task = session.lesson.table.task
    usual = comparison.usual_contenders(task)
    last = session.state(CompareState).contenders.get(task, usual)
    contenders = session.linked("compare", lambda text: _parse(session, text), last)
    _choose(session, contenders)
    if contenders != usual:
        session.position["compare"] = ",".join(map(_text, contenders))
    return contenders


def shortcuts(session: Session, contenders: Contenders) -> None:
    def open_ready(ready: ReadyMade) -> None:
        open_sample(session, ready.sample)
        session.state(CompareState).contenders[Task.CLASSIFICATION] = ready.contenders

    taken = {contender.preset for contender in contenders}
    unused = (each for each in presets_for(session.lesson.table.task) if each not in taken)
    more = (*contenders, comparison.plain(next(unused, contenders[-1].preset)))
    with st.container(horizontal=True, vertical_alignment="center", key="shortcuts"):
        st.html(str(note(session.say("compare.ready"))), width="content")
        for ready in comparison.READY_MADE:
            label, on_click = markdown(session.text(ready.title)), partial(open_ready, ready)
            st.button(label, f"ready_{ready.id}", on_click=on_click, type="tertiary")
        st.space("stretch")
        label, add = markdown(session.say("compare.add")), partial(_choose, session, more)
        is_full = len(contenders) == comparison.MOST
        st.button(label, "add_contender", on_click=add, disabled=is_full, type="tertiary")


def controls(session: Session, contenders: Contenders, index: int) -> None:
    contender, lesson = contenders[index], session.lesson

    def put(*replacements: Contender) -> None:
        _choose(session, (*contenders[:index], *replacements, *contenders[index + 1 :]))

    def bind(name: str, value: object) -> dict[str, Any]:
        def change(new: Any) -> None:
            put(comparison.plain(new) if name == "preset" else replace(contender, **{name: new}))

        return session.bind(f"contender_{index}_{name}", value, change)

    def label(key: str) -> str:
        return markdown(session.say(key))

    presets = {each: session.say(f"labels.{each}") for each in presets_for(lesson.table.task)}
    methods = {m: session.text(m.label) for m in Method if not lesson.obstacle(m)}
    methods[Method.ALPHA] = session.say("compare.lesson_alpha")
    method = contender.method if contender.method in methods else Method.NONE
    with st.container(horizontal=True, wrap=False, gap="xxsmall"):
        dropdown(label("compare.preset"), presets, bind("preset", contender.preset), width=96)
        dropdown(label("compare.method"), methods, bind("method", method))
        tip = session.say("compare.more")
        menu = st.popover("⋯", key=f"more_{index}", help=tip, on_change="rerun")
    if not menu.open:
        return
    settings = contender.lesson(lesson).settings
    with menu, st.container(width=260):
        if lesson.table.classes:
            allowed = criteria_for(lesson.table.task, settings.release8)
            names = {
                each: session.say(f"options.criterion_{each.name.lower()}") for each in allowed
            }
            binding = bind("criterion", settings.criterion)
            dropdown(label("compare.criterion"), names, binding, label_visibility="visible")
        if settings.criterion.is_ratio:
            binding = bind("safeguards", settings.average_filter)
            tip = session.say("grow.safeguards_help")
            st.toggle(label("compare.safeguards"), help=tip, **binding)
        binding, no_limit = bind("max_depth", settings.max_depth), session.say("options.no_limit")
        st.number_input(label("compare.max_depth"), 0, value=None, placeholder=no_limit, **binding)
        remove, is_needed = session.say("compare.remove"), len(contenders) == FEWEST
        st.button(remove, f"remove_{index}", on_click=put, disabled=is_needed)


def _choose(session: Session, contenders: Contenders) -> None:
    session.state(CompareState).contenders[session.lesson.table.task] = contenders


def _text(contender: Contender) -> str:
    """Return a contender as a link writes it, `c45:pessimistic`: its fields, as far as set."""
    return ":".join(map(text_of, astuple(contender))).rstrip(":").removesuffix(":none")


def _parse(session: Session, text: str) -> Contenders:
    def one(part: str) -> Contender:
        given = zip(fields(Contender), part.split(":"), strict=False)
        contender = Contender(*(value_of(value, field.type) for field, value in given))
        contender.lesson(session.lesson).settings.check_suits(session.lesson.table)
        return contender

    if not FEWEST <= text.count(",") + 1 <= comparison.MOST:
        raise ValueError(text)
    return tuple(map(one, text.split(",")))
