"""The second bar: the table, the algorithm, Settings and Export."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from dtree_core.changing.algorithm import with_algorithm
from dtree_core.data.catalogue import samples
from dtree_core.defaults import sample_lesson
from dtree_core.ensembles.boosting.settings import Booster
from dtree_core.explaining.manual_splits import idle_manual_splits
from dtree_core.growing.settings import Preset, presets_for
from dtree_core.locale import Language
from dtree_core.views.markup import tag
from pages.parts.shell.export_menu import export_button
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.shell.settings_menu import settings_menu
from pages.parts.widgets.choices import dropdown, segments
from pages.parts.widgets.components import component
from pages.parts.widgets.markup import markdown
from pages.parts.widgets.options import display_toggle

OWN = "own:"  # among the samples' ids, this and an index stand for one of the visitor's tables


class Slots(NamedTuple):
    """The places that `close_page` fills, once the page knows what it shows."""

    undo: DeltaGenerator
    export: DeltaGenerator


def toolbar(session: Session, page: Page) -> Slots:
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        _table_chooser(session)
        if page is Page.BOOST:
            _method_chooser(session)
        elif page is not Page.COMPARE:  # which shows several
            _algorithm_chooser(session)
        _english_labels(session)
        st.html(str(tag("p", Markup(" · ").join(_facts(session, page)), class_="facts")))
        # These always have a container, so that the menus after them keep their places.
        with st.container(width="content", key="own_choices"):
            if page is not Page.BOOST:
                _remove_manual_splits(session)
        undo = st.container(width="content", key="history")
        if page is Page.GROW:
            display_toggle(session, "ask", "frame.ask", "frame.ask_help")
        settings_menu(session, page)
        export = export_button(session)
        component("keyboard", "shell/menus.js", "shell/fields.js", "shell/keyboard.js")(key="menus")
    return Slots(undo, export)


def open_sample(session: Session, sample_id: str) -> None:
    session.open(lambda: sample_lesson(sample_id))


def sample_button(session: Session, key: str, wording: str, sample_id: str, **options: Any) -> None:
    """Offer a sample that suits the page better. The wording names it as {title}."""
    label = markdown(session.say(wording, title=samples()[sample_id].title))
    st.button(label, key, on_click=open_sample, args=(session, sample_id), **options)


def _table_chooser(session: Session) -> None:
    source, own = session.lesson.source, session.history.now.own_tables
    titles = {f"{OWN}{index}": name for index, name in enumerate(own)}
    for sample in samples().values():
        if sample.in_gallery or sample is source.sample:
            titles[sample.id] = session.text(sample.title)

    def choose(choice: str) -> None:
        if choice.startswith(OWN):
            session.open(lambda: own[titles[choice]])
        else:
            open_sample(session, choice)

    binding = session.bind("table", source.name if source.is_sample else f"{OWN}0", choose)
    dropdown(session.say("frame.table"), titles, binding, width=250)


def _algorithm_chooser(session: Session) -> None:
    def choose(preset: Preset) -> None:
        session.propose(lambda now: with_algorithm(now, preset, session.history.on_this_table))

    lesson = session.lesson
    names = {each: session.say(f"labels.{each}") for each in presets_for(lesson.table.task)}
    binding = session.bind("preset", lesson.settings.preset, choose)
    segments(session.say("frame.algorithm"), names, binding)


def _method_chooser(session: Session) -> None:
    def choose(method: Booster) -> None:
        session.propose_options("boosting", method=method)

    lesson, names = session.lesson, {each: session.text(each.label) for each in Booster}
    binding = session.bind("boosting_method", lesson.boosting.plan(lesson.table).method, choose)
    segments(session.say("boost.method"), names, binding)


def _english_labels(session: Session) -> None:
    def choose(wanted: bool) -> None:
        session.propose(lambda lesson: lesson.but(source=replace(lesson.source, in_english=wanted)))

    source = session.lesson.source
    is_useful = session.display.language is Language.EN or source.in_english
    if source.sample and source.sample.english and is_useful:
        label = session.say("frame.english_labels")
        st.toggle(label, **session.bind("english_labels", source.in_english, choose))


def _remove_manual_splits(session: Session) -> None:
    if splits := session.lesson.manual_splits:
        remove = partial(session.propose, lambda lesson: lesson.but(manual_splits=()))
        label = session.say("frame.remove_choices", n=len(splits))
        if idle_manual_splits(session.lesson):
            label = session.say("frame.remove_all_choices")
        st.button(label, "remove_choices", on_click=remove, type="tertiary")


def _facts(session: Session, page: Page) -> list[str]:
    """List the held-out rows and limits in force, which may make a tree look unexpected."""
    lesson, facts = session.lesson, []
    if len(lesson.held_out):
        n, total = len(lesson.training.rows), len(lesson.table)
        facts.append(session.say("frame.trained_on", n=n, total=total))
    if page is Page.BOOST:  # its trees have limits of their own
        return facts
    if lesson.settings.max_leaf_nodes is not None:
        facts.append(session.say("frame.leaf_budget", n=lesson.settings.max_leaf_nodes))
    if (depth := lesson.settings.max_depth) is not None:
        key = "frame.depth_overruled" if lesson.grown.depth > depth else "frame.depth_limit"
        facts.append(session.say(key, n=depth))
    if idle := idle_manual_splits(lesson):
        words, why = session.say("frame.idle_choices", n=len(idle)), session.text(*idle.values())
        facts.append(tag("abbr", words, title=why))
    return facts
