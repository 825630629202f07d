"""What the visitor's browser tab keeps besides the address: own tables, positions and progress.

After a reload the tab hands these back. If the server has lost the session, as it does when a
laptop sleeps or the server restarts, the tab reloads itself. See `tab.js`.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar
from uuid import uuid4

from pydantic import Field

from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.saving import tab as saving
from pages.parts.shell import address
from pages.parts.shell.page import Page
from pages.parts.shell.session import Parameters, Session
from pages.parts.widgets.components import component, sent_by

KEY = "tab_storage"


class Kept(saving.KeptLessons):
    positions: dict[str, Parameters] = Field(default_factory=dict)  # by the page's name
    progress: dict[str, str] = Field(default_factory=dict)  # as in `Session`
    # These are stored apart, and added when the tab hands all of it back.
    files: dict[str, str] = Field(default_factory=dict)


@dataclass
class TabState:
    OUTLASTS_PAGES: ClassVar = True
    session_id: str = field(default_factory=lambda: uuid4().hex)
    is_restored: bool = False
    last_notices: list[Message] = field(default_factory=list)


def is_awaited(session: Session) -> bool:
    """Whether the address is for a table that only the tab has, and the tab has yet to answer."""
    return address.OWN_TABLE in session.link and not session.state(TabState).is_restored


def resume(session: Session, page: Page) -> None:
    """On a page's first run after a reload, give it its old position, as a link would."""
    if page in session.unvisited:
        session.unvisited.remove(page)
        session.link = session.positions.get(page, {}) | session.link


def keep_files(session: Session) -> None:
    sources = [lesson.source for lesson in saving.lessons_to_keep(session.history.now)]
    files = [raw for source in sources for raw in (source.raw, source.test_raw) if raw is not None]
    texts = session.remember("tab_files", files, partial(saving.file_texts, files))
    mount = component("tab_files", "shell/connection.js", "shell/tab_files.js")
    mount(key="tab_files", data={"files": texts}, on_reconnected_change=lambda: None)


def synchronise(session: Session, page: Page) -> None:
    """Send the tab its address and what it should keep, and take back what it kept before."""
    state = session.state(TabState)
    state.last_notices = list(session.notices)
    session.positions[page] = session.position

    def on_kept() -> None:
        if (text := sent_by(KEY, "kept")) and not state.is_restored:
            state.is_restored = True
            session.notices = state.last_notices  # the visitor did not ask for this run
            session.schedule(partial(_restore, session, text))

    data = address.contents(session) | {
        "sessionId": state.session_id,
        "isAwaited": is_awaited(session),
        "isRestored": state.is_restored,
        "kept": _kept(session, page).model_dump(exclude={"files"}),
    }
    mount = component("tab", "shell/address.js", "shell/tab.js")
    mount(key=KEY, data=data, on_kept_change=on_kept)


def _kept(session: Session, page: Page) -> Kept:
    lessons = saving.lessons_to_keep(session.history.now)
    texts = session.state(ChoicesState).texts_for(lessons)
    has_open = bool(lessons) and lessons[0] is session.lesson
    positions = {each.name: position for each, position in session.positions.items()}
    # The address has the rest of this page's.
    positions[page.name] = {k: v for k, v in session.position.items() if k in address.PRIVATE}
    return Kept(
        open=texts[0] if has_open else None,
        others=texts[1:] if has_open else texts,
        positions={name: position for name, position in positions.items() if position},
        progress=session.progress,
    )


@dataclass
class ChoicesState:
    """Each kept lesson's text, since writing it again would read its file again."""

    written: list[tuple[Lesson, str]] = field(default_factory=list)

    def texts_for(self, lessons: list[Lesson]) -> list[str]:
        self.written = [(lesson, self._text(lesson)) for lesson in lessons]
        return [text for _, text in self.written]

    def _text(self, lesson: Lesson) -> str:
        known = (text for other, text in self.written if other == lesson)
        return next(known, None) or saving.choices_text(lesson)


def _restore(session: Session, text: str) -> None:
    kept, opened, others = Kept(), None, []
    wants_own_table = address.OWN_TABLE in session.link
    with suppress(ValueError):  # anything that we did not write, or that an older release did
        kept = Kept.model_validate_json(text)
        others = [saving.kept_lesson(choices, kept.files) for choices in kept.others]
        if kept.open:
            lesson = saving.kept_lesson(kept.open, kept.files)
            _ = lesson.tree
            opened = lesson

    for fingerprint, code in kept.progress.items():
        session.progress.setdefault(fingerprint, code)  # keep any that the address gave
    workspace = session.history.now
    if wants_own_table and opened:
        workspace = replace(workspace, lesson=opened)
    elif opened and not opened.source.is_sample:
        others.insert(0, opened)
    session.history.now = replace(workspace, others=(*workspace.others, *others))
    if wants_own_table and not opened:
        session.notices.append(Message("frame.open_again", limit=saving.MOST_MEGABYTES))
        session.link.clear()
        session.linked_frames.clear()
        return
    for page in Page:
        if position := kept.positions.get(page.name):
            session.positions[page] = position
            session.unvisited.add(page)
            with suppress(KeyError, ValueError):
                session.linked_frames[page] = address.frame_of(position["step"])
