"""Work that takes a while: a spinner, a bar for work done in parts, and a Cancel button."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from dtree_core import progress
from dtree_core.errors import LabError
from dtree_core.locale import Message
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import notices, show

Result = TypeVar("Result")


@dataclass
class WaitingState:
    abandoned: dict[str, object] = field(default_factory=dict)  # each cancelled job's subject


@contextmanager
def waiting(session: Session, on_cancel: Callable[[], None] | None = None) -> Iterator[None]:
    """Show progress. Cancel, or closing the tab, interrupts the work at its next report."""
    slot = st.empty()
    bar = None

    def listen(doing: Message, share: float) -> None:
        nonlocal bar
        if bar is None:
            box = slot.container(key=session.fresh_key("progress"))
            bar = box.empty()
            label, key = session.say("frame.abandon"), session.fresh_key("abandon")
            box.button(label, key, on_click=on_cancel or session.abandon)
        bar.progress(share, session.text(doing))

    with st.spinner(session.say("frame.working")), progress.watching(listen, is_background=True):
        yield
    slot.empty()


def unless_abandoned(
    session: Session, name: str, subject: object, compute: Callable[[], Result]
) -> Result | None:
    """Like `session.remember`, for slow work. If it is cancelled or fails, say so; return None."""
    abandoned = session.state(WaitingState).abandoned
    with st.container(key=f"floating_{name}"):
        if abandoned.get(name) == subject:
            label = session.say("frame.resume")
            st.button(label, f"resume_{name}", on_click=lambda: abandoned.update({name: None}))
            return None
        try:
            with waiting(session, lambda: abandoned.update({name: subject})):
                return session.remember(name, subject, compute)
        except LabError as error:
            show(notices(session.text(error.message)))
            return None
