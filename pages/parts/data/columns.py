"""What to learn from the table: the target, each column's kind and role, and the held-out rows."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dtree_core.data import editing
from dtree_core.data.table import Column, Kind, Role, Table, Task
from dtree_core.drawing.palette import class_colour
from dtree_core.locale import Message, numbers
from dtree_core.views.markup import class_name, tag
from pages.parts.data import held_out
from pages.parts.data.editor import change_source
from pages.parts.data.guesses import reread
from pages.parts.data.state import DataState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import show

MOST_CLASSES_NAMED = 12
MOST_VALUES_NAMED = 6


def learning_problem(session: Session, with_target: bool) -> None:
    left, right = st.columns([7, 5])
    with left:
        _column_editor(session)
    with right:
        with st.container(horizontal=True, wrap=False):
            if with_target:
                target(session, "target", label_visibility="visible")
            else:
                st.empty()  # keeps the next widget in its place
            _task(session)
        _counts(session)
        _balance(session, session.lesson.table)
        held_out.controls(session)


def _reread(session: Session, **changes: Any) -> None:
    reread(session, replace(session.lesson.source.options, **changes))


def target(session: Session, key: str, **options: Any) -> None:
    table, read = session.lesson.table, session.lesson.source.reading.table

    def choose(index: int) -> None:
        choose_target(session, read.columns[index].name)

    is_fixed = bool(session.lesson.source.options.class_count)  # its classes are the counts' names
    names = {
        index: column.name
        for index, column in enumerate(table.columns)
        if column is table.target or not (is_fixed or column.role is Role.COUNT)
    }
    binding = session.bind(key, table.columns.index(table.target), choose)
    dropdown(session.say("data.target"), names, binding, **options)


def choose_target(session: Session, name: str) -> None:
    ignore = tuple(other for other in session.lesson.source.options.ignore if other != name)
    _reread(session, target=name, task=None, class_order=(), ignore=ignore)


def _task(session: Session) -> None:
    names = {each: session.say(f"data.{each}") for each in Task}
    task = session.lesson.table.task
    binding = session.bind("task", task, lambda new: _reread(session, task=new))
    dropdown(session.say("data.task"), names, binding, label_visibility="visible")


def _counts(session: Session) -> None:
    source = session.lesson.source
    sample = source.sample
    if sample and not sample.options.count_columns and not source.options.count_columns:
        return  # this sample has no column of counts to choose
    names = {name: source.labels.get(name, name) for name in source.reading.cells}

    def choose(chosen: list[str]) -> None:
        reread(session, source.options.with_counts(*(name for name in names if name in chosen)))

    st.multiselect(
        session.say("data.counts"),
        list(names),
        format_func=names.__getitem__,
        help=session.say("data.counts_help"),
        placeholder=session.say("data.counts_none"),
        select_all=False,
        **session.bind("counts", list(source.options.count_columns), choose),
    )


def _balance(session: Session, table: Table) -> None:
    if not table.classes:
        return
    counts = np.bincount(table.target.values.astype(int), minlength=len(table.classes)).tolist()
    bar = (
        tag("i", style=f"flex: {n}; background: {class_colour(k)}") for k, n in enumerate(counts)
    )
    names = [
        tag("span", class_name(table.classes, k), f" × {numbers.count(n)}")
        for k, n in enumerate(counts[:MOST_CLASSES_NAMED])
    ]
    if len(counts) > len(names):
        names.append(tag("span", session.say("sentences.more", n=len(counts) - len(names))))
    show(tag("div", bar, class_="balance"), tag("p", names, class_="classes"))


def _column_editor(session: Session) -> None:
    table = session.lesson.table
    kinds = {session.say(f"data.{kind}"): kind for kind in Kind}
    kind_names = {kind: name for name, kind in kinds.items()}
    shown = table.columns
    frame = pd.DataFrame(
        {
            "use": [column.role is not Role.IGNORED for column in shown],
            "name": [column.name for column in shown],
            "kind": [kind_names[column.kind] for column in shown],
            "gaps": [column.gaps for column in shown],
            "values": session.remember("values", table, lambda: list(map(_values, shown))),
        }
    )
    # A new key after each edit drops the editor's own record of it: the lesson is the record.
    state = session.state(DataState)
    key = state.columns_key
    can_rename, language = editing.is_editable(session.lesson.source), session.display.language

    def on_edit() -> None:
        state.columns_key = session.fresh_key("columns")
        options = session.lesson.source.options
        for row, edit in st.session_state[key]["edited_rows"].items():
            name = session.lesson.source.reading.table.columns[int(row)].name
            is_target = shown[int(row)] is table.target
            if "use" in edit and is_target:
                session.notices.append(Message("data.target_is_needed", name=table.target.name))
            elif "use" in edit and shown[int(row)].role is Role.COUNT:
                session.notices.append(Message("data.column_is_count", name=name))
            elif "use" in edit:
                options = options.with_role(name, Role.FEATURE if edit["use"] else Role.IGNORED)
            if edit.get("kind"):
                options = options.with_kind(name, kinds[edit["kind"]])
                options = replace(options, task=None) if is_target else options
            if "name" in edit:
                old, new = shown[int(row)].name, edit["name"] or ""
                rename = partial(editing.renamed, old=old, new=new, language=language)
                change_source(session, rename)
        if options != session.lesson.source.options:
            reread(session, options)

    label = {name: session.say(f"data.column_{name}") for name in map(str, frame)}
    st.data_editor(
        frame,
        column_config={
            **label,
            "use": st.column_config.CheckboxColumn(label["use"], width=62),
            "kind": st.column_config.SelectboxColumn(label["kind"], options=kinds, required=True),
        },
        disabled=["gaps", "values"] + ([] if can_rename else ["name"]),
        hide_index=True,
        row_height=28,
        key=key,
        on_change=on_edit,
    )


def _values(column: Column) -> str:
    """Return the column's first few categories, or its range."""
    if not column.is_numeric:
        more = ["…"] if len(column.categories) > MOST_VALUES_NAMED else []
        return ", ".join([*column.categories[:MOST_VALUES_NAMED], *more])
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        return ""
    return f"{column.cell_text(known.min())} … {column.cell_text(known.max())}"
