"""How the file was read, and the way to overrule each guess."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.changing.table import with_reading
from dtree_core.data.formats.delimited import SEPARATORS
from dtree_core.data.inference.kinds import doubtful_marks
from dtree_core.data.options import ALL_COLUMNS, GUESS_EVERYTHING, DecimalMark, ReadOptions
from dtree_core.data.quoting import quoted, some
from dtree_core.data.reading import Reading
from dtree_core.data.source import Source
from dtree_core.data.suggesting.codes import possible_codes
from dtree_core.data.text_table import sheet_notices
from dtree_core.locale import Message
from dtree_core.views.markup import note, tag
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import markdown, show

GUESS = "guess"
COMMON_ENCODINGS = (
    "utf-8",
    "gb18030",
    "big5",
    "utf-16",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "shift_jis",
    "euc-kr",
    "mac-roman",
)
COMMON_MARKERS = ("NA", "N/A", "null", "None", "unknown", "-", "-1", "0", "999", "未知")
MOST_OFFERS = 3


def reread(session: Session, options: ReadOptions) -> None:
    session.propose(lambda lesson: with_reading(lesson, options))


def found_in(source: Source) -> list[Message]:
    """Return the guesses about a file that a person should know of."""
    # An identifier is among the columns that are listed as set aside.
    found = [each for each in source.reading.notices if each.key != "reading.identifier"]
    if source.options.sheet is not None:  # it may be one that we suggested
        found += sheet_notices(source.reading.text.file, GUESS_EVERYTHING)
    warnings = () if source.is_sample else source.advice.warnings
    return [*warnings, *found, *source.test_notices]


def notices(session: Session) -> None:
    """List the guesses, with buttons to overrule the commonest."""
    source = session.lesson.source
    reading, options, found = source.reading, source.options, found_in(source)
    offers = _other_tables(session, reading, options)
    if not source.is_sample:
        offers |= _as_counts(session, source) | _as_categories(session, source)
    if not found and not offers:
        return
    doubtful = (mark for column in reading.table.features for mark in doubtful_marks(column))
    if marks := tuple(dict.fromkeys(doubtful))[:MOST_OFFERS]:
        as_missing = replace(options, missing=(*options.missing, *marks))
        offers[session.say("data.treat_as_missing", marks=marks)] = as_missing
    if any(notice.key == "reading.merged_case" for notice in reading.notices):
        offers[session.say("data.keep_apart")] = replace(options, keep_case=True)
    with st.container(key="guesses", gap="xxsmall"):
        show(tag("ul", (tag("li", session.text(notice)) for notice in found)))
        with st.container(horizontal=True):
            for index, (label, changed) in enumerate(offers.items()):
                act = partial(reread, session, changed)
                st.button(markdown(label), f"offer_{index}", on_click=act, type="tertiary")


def _as_counts(session: Session, source: Source) -> dict[str, ReadOptions]:
    """Return the label and the options for columns that may be counts, and are not read so."""
    suggested = next((each.counted for each in source.advice.suggestions if each.counted), ())
    counted = suggested or source.advice.possible_counts
    if not counted or source.table.has_counts:
        return {}
    key = "data.as_count" if len(counted) == 1 else "data.as_class_counts"
    return {session.say(key, columns=some(counted)): source.options.with_counts(*counted)}


def _as_categories(session: Session, source: Source) -> dict[str, ReadOptions]:
    """Return the label and the options for numeric features that may be coded categories."""
    options = source.options
    names = [name for name in possible_codes(source.table) if name not in options.numeric]
    if not names:
        return {}
    as_categories = replace(options, categorical=(*options.categorical, *names))
    return {session.say("data.as_categories", columns=some(names)): as_categories}


def _other_tables(
    session: Session, reading: Reading, options: ReadOptions
) -> dict[str, ReadOptions]:
    """Return the label and the options for the file's other tables: on sheets, or side by side."""
    text, plain, offers = reading.text, options.without_columns(), {}
    for name in [each for each in reading.sheets if each != reading.sheet][:MOST_OFFERS]:
        label = session.say("data.open_sheet", name=quoted(name))
        offers[label] = replace(plain, sheet=name, table=None, header_row=None)
    for number, names in enumerate(text.tables[:MOST_OFFERS], 1):
        if number != text.table:
            label = session.say("data.open_table", k=number, columns=some(names, 2))
            offers[label] = replace(plain, table=number)
    if options.sideways:
        offers[session.say("data.as_upright")] = replace(plain, sideways=False)
    if text.table != ALL_COLUMNS:
        offers[session.say("data.as_one_table")] = replace(plain, table=ALL_COLUMNS)
    return offers


def menu(
    session: Session,
    key: str,
    options: ReadOptions,
    reading: Reading | None,
    apply: Callable[[ReadOptions], None],
) -> None:
    """Draw the menu of options for reading. `reading` is None if the file could not be read."""
    popover = st.popover(session.say("data.how_read"), key=key, on_change="rerun")
    if not popover.open:
        return

    def field(name: str, value: object) -> dict[str, Any]:
        def change(new: Any) -> None:
            if isinstance(new, list):
                new = tuple(new)
            elif new == GUESS:
                new = None
            base = replace(options, table=None) if name == "sheet" else options
            apply(replace(base, **{name: new}))

        label = markdown(session.say(f"data.read_{name}"))
        return {"label": label, **session.bind(f"{key}_{name}", value, change)}

    def choice(
        name: str, labels: Mapping[Any, str], guessed: object, accepts_new: bool = False
    ) -> None:
        """Draw a list that starts with the guess. With `accepts_new`, others can be typed."""
        value, guess = getattr(options, name), session.say("data.guess")
        if value is None and guessed is not None:
            guess = session.say("data.guessed", value=labels.get(guessed, str(guessed)))
        listed = {GUESS: guess, **({} if value is None else {value: str(value)}), **labels}
        st.selectbox(
            options=list(listed),
            format_func=lambda option: listed.get(option, option),
            accept_new_options=accepts_new,
            placeholder=session.say("data.choose_or_type"),
            **field(name, GUESS if value is None else value),
        )

    with popover, st.container(width=520):
        left, right = st.columns(2)
        with left:
            if reading and reading.sheets:
                choice("sheet", {name: name for name in reading.sheets}, reading.sheet)
            if reading is None or reading.encoding:
                encodings = {name: name.upper() for name in COMMON_ENCODINGS}
                choice("encoding", encodings, reading and reading.encoding, accepts_new=True)
            if reading and (words := reading.text.file.words):
                show(note(session.say("data.reads_as", words=some(words)), "decoded"))
            if reading is None or reading.separator:
                separators = {mark: session.text(name) for mark, name in SEPARATORS.items()}
                choice("separator", separators, reading and reading.separator, accepts_new=True)
            guess = session.say("data.guessed", value=reading.header_row) if reading else None
            header = field("header_row", options.header_row)
            guess = guess or session.say("data.guess")
            st.number_input(min_value=0, value=None, placeholder=guess, **header)
        with right:
            st.multiselect(
                options=list(dict.fromkeys([*options.missing, *COMMON_MARKERS])),
                accept_new_options=True,
                select_all=False,
                placeholder=session.say("data.choose_or_type"),
                **field("missing", list(options.missing)),
            )
            choice("decimal", {mark: f"3{mark}14" for mark in DecimalMark}, None)
            yes, no = session.say("data.day_first_true"), session.say("data.day_first_false")
            choice("day_first", {True: yes, False: no}, None)
            st.toggle(**field("keep_case", options.keep_case))
            st.toggle(**field("sideways", bool(options.sideways)))
