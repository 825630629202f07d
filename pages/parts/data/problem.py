"""The problem as it was suggested: the target and its rivals, and what was set aside, with why.

Each suggestion is a button that undoes it.
"""

from functools import partial

import streamlit as st

from dtree_core.data.quoting import quoted, some
from dtree_core.data.source import Source
from dtree_core.data.suggesting.suggestions import Subject, Suggestion
from dtree_core.data.table import Role, Task
from dtree_core.drawing.shortening import shorten
from dtree_core.locale import Message
from dtree_core.views.markup import note, tag
from pages.parts.data import columns
from pages.parts.data.guesses import reread
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import markdown

NAME_EMS = 9  # on a button
MOST_SET_ASIDE = 4  # the rest are in a menu


def target_row(session: Session) -> None:
    """Draw the target's chooser, and a button for each other column that may well be the target."""
    source = session.lesson.source
    st.html(str(tag("b", session.say("data.predict"))), width="content")
    columns.target(session, "top_target", label_visibility="collapsed", width=190)
    rivals = [name for name in source.advice.rivals if name != source.table.target.name]
    if rivals:
        _words(session.say("data.or_predict"))
    for index, name in enumerate(rivals):
        hint = markdown(session.say("data.rival_help", name=quoted(name)))
        choose = partial(columns.choose_target, session, name)
        label = markdown(shorten(name, NAME_EMS if len(rivals) < 3 else NAME_EMS * 2 / 3))
        st.button(label, f"rival_{index}", hint, on_click=choose, type="tertiary")


def suggestions_row(session: Session, with_target: bool) -> None:
    """Draw the reason for the target, the held-out rows, and the other suggestions in force."""
    lesson = session.lesson
    source = lesson.source
    in_force = [] if source.is_sample else _in_force(source)
    about = {each: [s for s in in_force if s.subject is each] for each in Subject}
    said = [_why_target(source, suggestion) for suggestion in about[Subject.TARGET] if with_target]
    if len(lesson.held_out) and not source.is_sample:
        said.append(
            Message("data.n_held_out", held=len(lesson.held_out), n=len(lesson.training.rows))
        )
    set_aside = _set_aside(source, about[Subject.IGNORE])
    counts = [*about[Subject.COUNT], *about[Subject.CLASS_COUNT]]
    if not (said or set_aside or counts or about[Subject.TASK] or about[Subject.NUMERIC]):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="suggestions"):
        if said:
            _words(session.text(*said))
        for suggestion in about[Subject.TASK]:
            _words(session.say("data.as_task", task=Message(f"data.{lesson.table.task}")))
            _undo_button(session, suggestion)
        _listed(session, "data.as_counts", counts, most=1)
        _listed(session, "data.as_numbers", about[Subject.NUMERIC], most=1)
        _listed(session, "data.set_aside", set_aside, most=MOST_SET_ASIDE)


def _in_force(source: Source) -> list[Suggestion]:
    return [each for each in source.advice.suggestions if each.holds_in(source.reading.table)]


def _why_target(source: Source, suggestion: Suggestion) -> Message:
    key = "data.in_doubt" if source.advice.is_in_doubt else "data.reason"
    return Message(key, column=quoted(suggestion.column), reason=suggestion.reason)


def _set_aside(source: Source, suggested: list[Suggestion]) -> list[Suggestion]:
    """Return every column that has values but is not used, with the reason if we have one."""
    reasons = dict.fromkeys(source.reading.identifiers, Message("suggesting.identifies"))
    reasons |= {each.column: each.reason for each in suggested}
    return [
        Suggestion(
            Subject.IGNORE, column.name, reasons.get(column.name, Message("suggesting.chosen"))
        )
        for column in source.reading.table.columns
        if column.role is Role.IGNORED and column.gaps < len(column.values)
    ]


def _listed(session: Session, heading: str, suggestions: list[Suggestion], most: int) -> None:
    if not suggestions:
        return
    _words(session.say(heading))
    for suggestion in suggestions[:most]:
        _undo_button(session, suggestion)
    if rest := suggestions[most:]:
        with st.popover(session.say("data.more_aside", n=len(rest)), type="tertiary"):
            for suggestion in rest:
                _undo_button(session, suggestion)


def _undo_button(session: Session, suggestion: Suggestion) -> None:
    source, subject = session.lesson.source, suggestion.subject
    index = list(source.reading.cells).index(suggestion.column)
    names = suggestion.counted or [source.table.columns[index].name]
    name = markdown(", ".join(shorten(each, NAME_EMS) for each in names))
    other_task = next(task for task in Task if task is not source.table.task)
    undo = Message(f"data.undo_{subject.name.lower()}", task=Message(f"data.{other_task}"))
    why = Message("data.reason", column=some(names), reason=suggestion.reason)
    st.button(
        f"**{name}** {markdown(session.text(suggestion.reason))} ↩︎",
        f"undo_{subject}_{index}",
        markdown(session.text(why, undo)),
        on_click=partial(reread, session, suggestion.undone_in(source.options)),
    )


def _words(text: str) -> None:
    st.html(str(note(text)), width="content")
