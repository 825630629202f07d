"""A choice among labelled values: a row of buttons, a list that drops down, or tabs."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, Protocol, TypeVar

import streamlit as st

from dtree_core.locale.direction import isolated
from pages.parts.shell.session import Session

Value = TypeVar("Value")
ButtonKind = Literal["primary", "secondary"]


class HasTab(Protocol):
    tab: str


def segments(
    label: str, labels: Mapping[Value, str], binding: dict[str, Any], **options: Any
) -> None:
    """Draw a row of buttons. `binding` is from `Session.bind`. Only screen readers get `label`."""
    options = {"label_visibility": "collapsed", "required": True, **binding, **options}
    st.segmented_control(label, list(labels), format_func=labels.__getitem__, **options)


def dropdown(
    label: str, labels: Mapping[Value, str], binding: dict[str, Any], **options: Any
) -> None:
    """Like `segments`, but as a list that drops down."""
    options = {"label_visibility": "collapsed", **binding, **options}
    st.selectbox(label, list(labels), format_func=lambda value: isolated(labels[value]), **options)


def tab_bar(
    session: Session,
    key: str,
    state: HasTab,
    labels: Mapping[str, str],
    idle: Collection[str] = (),
    **options: Any,
) -> str:
    """Draw the tabs and return the open one's id, which `state` and the link's `tab` keep.

    An `idle` tab has nothing to show for this table. It is drawn only while it is the open one.
    """
    ids = list(labels)
    last = state.tab if state.tab in ids else ids[0]
    state.tab = session.linked("tab", lambda text: ids[ids.index(text)], last)
    binding = session.bind(key, state.tab, lambda tab: setattr(state, "tab", tab))
    shown = {name: label for name, label in labels.items() if name == state.tab or name not in idle}
    segments(session.say("grow.tabs"), shown, binding, **options)
    if state.tab != ids[0]:
        session.position["tab"] = state.tab
    return state.tab
