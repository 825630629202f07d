"""Choosing the rows that are kept back to test the tree: at random, by number, or from a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from dtree_core.changing.table import with_test_file
from dtree_core.data.holdout import Holdout, parse_row_numbers, row_numbers_text
from dtree_core.drawing.shortening import shorten
from dtree_core.lesson import Lesson
from dtree_core.views.markup import note
from pages.parts.data.state import DataState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown, segments
from pages.parts.widgets.file_box import rows_box
from pages.parts.widgets.markup import markdown, show

MOST_PERCENT = 90
NUMBERS_EMS = 20
WAYS = ("share", "numbers", "file")


def controls(session: Session) -> None:
    lesson, ways = session.lesson, session.state(DataState).held_out_ways
    in_use = "numbers" if lesson.holdout.numbers else "share"
    if lesson.source.test_raw:
        in_use = "file"
    way = ways.get(in_use, in_use)
    names = {each: session.say(f"data.held_out_{each}") for each in WAYS}
    binding = session.bind(f"held_out_{in_use}", way, partial(ways.__setitem__, in_use))
    label, tip = session.say("data.held_out"), markdown(session.say("data.held_out_help"))
    segments(label, names, binding, help=tip, label_visibility="visible")
    {"share": _share, "numbers": _numbers, "file": _file}[way](session)
    split = session.say("data.split", n=len(lesson.training.rows), held=len(lesson.held_out))
    if lesson.source.test_name:
        split = session.say("data.split_file", split=split, name=lesson.source.test_name)
    elif passed_over := np.setdiff1d(lesson.holdout.numbers, lesson.table.row_numbers).tolist():
        rows = shorten(row_numbers_text(passed_over), NUMBERS_EMS)
        split = session.say("data.split_blank", split=split, rows=rows)
    show(note(split, "split"))


def _hold_out(session: Session, holdout: Callable[[], Holdout]) -> None:
    def change(lesson: Lesson) -> Lesson:
        changed = with_test_file(lesson, None, None).but(holdout=holdout())
        _ = changed.held_out  # if this fails, the field stays open
        session.state(DataState).held_out_ways.clear()
        return changed

    session.propose(change)


def _share(session: Session) -> None:
    holdout = session.lesson.holdout

    def on_change(percent: int) -> None:
        _hold_out(session, lambda: replace(holdout, share=percent / 100, numbers=()))

    label = session.say("data.held_out_share")
    binding = session.bind("share", min(MOST_PERCENT, round(100 * holdout.share)), on_change)
    st.slider(label, 0, MOST_PERCENT, format="%d%%", label_visibility="collapsed", **binding)


def _numbers(session: Session) -> None:
    lesson, state = session.lesson, session.state(DataState)

    def on_change(text: str) -> None:
        state.refused_numbers = text, session.lesson  # unless the lesson now changes
        _hold_out(session, lambda: Holdout(numbers=parse_row_numbers(text)))

    label, example = session.say("data.held_out_numbers"), session.say("data.row_numbers_example")
    listed = row_numbers_text(lesson.holdout.numbers)
    if state.refused_numbers and state.refused_numbers[1] is lesson:
        listed = state.refused_numbers[0]  # to be corrected
    else:
        state.refused_numbers = None
    binding = session.bind("numbers", listed, on_change)
    st.text_input(label, placeholder=example, label_visibility="collapsed", **binding)


def _file(session: Session) -> None:
    def on_file(name: str, raw: bytes) -> None:
        session.state(DataState).held_out_ways.clear()
        session.propose(lambda lesson: with_test_file(lesson, name, raw))

    rows_box(session, "test_file", session.say("data.test_file"), on_file)
    source = session.lesson.source

    def on_sheet(sheet: str) -> None:
        session.propose(
            lambda lesson: with_test_file(lesson, source.test_name, source.test_raw, sheet)
        )

    if (second := source.second_file) and len(second.sheets) > 1:
        binding = session.bind("test_sheet", second.sheet, on_sheet)
        dropdown(session.say("data.read_sheet"), {name: name for name in second.sheets}, binding)
    if second:
        label = session.say("data.remove_test_file")
        remove = partial(_hold_out, session, lambda: session.lesson.holdout)
        st.button(label, "remove_test_file", on_click=remove, type="tertiary")
