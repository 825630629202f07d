"""The second bar: the table, the algorithm, Settings and Export."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.data.catalogue import samples
from dtree_core.defaults import sample_lesson, with_preset
from dtree_core.growing.settings import Preset, presets_for
from dtree_core.locale import Language
from pages.parts.shell.export_menu import export_menu
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.shell.settings_menu import settings_menu
from pages.parts.widgets.choices import dropdown, segments
from pages.parts.widgets.components import component
from pages.parts.widgets.markup import markdown, tag
from pages.parts.widgets.options import display_toggle

UPLOAD = ""  # among the samples' ids, the visitor's own table


def toolbar(session: Session, page: Page) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        _table_chooser(session)
        if page is not Page.COMPARE:  # which shows several
            _algorithm_chooser(session)
        _english_labels(session)
        st.html(str(tag("p", " · ".join(_facts(session)), class_="facts")))
        _undo_manual_splits(session)
        if page is Page.GROW:
            display_toggle(session, "ask", "frame.ask", "frame.ask_help")
        settings_menu(session)
        export_menu(session, page)
        component("menus", "shell/menus.js")(key="menus")


def open_sample(session: Session, sample_id: str) -> None:
    session.open(lambda: sample_lesson(sample_id))


def sample_button(session: Session, key: str, wording: str, sample_id: str, **options: Any) -> None:
    """Offer a sample that suits the page better. The wording names it as {title}."""
    label = markdown(session.say(wording, title=samples()[sample_id].title))
    st.button(label, key, on_click=open_sample, args=(session, sample_id), **options)


def _table_chooser(session: Session) -> None:
    source, upload = session.lesson.source, session.upload
    titles = {UPLOAD: upload.source.name} if upload else {}
    for sample in samples().values():
        if sample.in_gallery or sample is source.sample:
            titles[sample.id] = session.text(sample.title)

    def choose(choice: str) -> None:
        if choice == UPLOAD and upload:
            session.open(lambda: upload)
        else:
            open_sample(session, choice)

    binding = session.bind("table", source.name if source.is_sample else UPLOAD, choose)
    dropdown(session.say("frame.table"), titles, binding, width=250)


def _algorithm_chooser(session: Session) -> None:
    def choose(preset: Preset) -> None:
        session.propose(lambda lesson: with_preset(lesson, preset))

    lesson = session.lesson
    names = {each: session.say(f"labels.{each}") for each in presets_for(lesson.table.task)}
    binding = session.bind("preset", lesson.settings.preset, choose)
    segments(session.say("frame.algorithm"), names, binding)


def _english_labels(session: Session) -> None:
    def choose(wanted: bool) -> None:
        session.propose(lambda lesson: lesson.but(source=replace(lesson.source, in_english=wanted)))

    source = session.lesson.source
    is_useful = session.display.language is Language.EN or source.in_english
    if source.sample and source.sample.english and is_useful:
        label = session.say("frame.english_labels")
        st.toggle(label, **session.bind("english_labels", source.in_english, choose))


def _undo_manual_splits(session: Session) -> None:
    if splits := session.lesson.manual_splits:
        undo = partial(session.propose, lambda lesson: lesson.but(manual_splits=()))
        label = session.say("frame.undo_all", n=len(splits))
        st.button(label, "undo_all", on_click=undo, type="tertiary")


def _facts(session: Session) -> list[str]:
    """List the held-out rows and limits in force, which may make a tree look unexpected."""
    lesson, facts = session.lesson, []
    if len(lesson.held_out):
        n, total = len(lesson.training.rows), len(lesson.table)
        facts.append(session.say("frame.trained_on", n=n, total=total))
    if lesson.settings.max_leaf_nodes is not None:
        facts.append(session.say("frame.leaf_budget", n=lesson.settings.max_leaf_nodes))
    if lesson.settings.max_depth is not None:
        facts.append(session.say("frame.depth_limit", n=lesson.settings.max_depth))
    return facts
