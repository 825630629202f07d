"""All that one visitor has chosen. Widgets only show it, so no rerun or change of page loses it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from threading import Lock
from typing import Any, TypeVar, cast

import streamlit as st

from dtree_core.books import Book
from dtree_core.changing.history import History, Workspace, reusing
from dtree_core.data.quoting import LONGEST_QUOTE
from dtree_core.defaults import with_method, with_readable_names
from dtree_core.display import Display
from dtree_core.errors import LabError
from dtree_core.lesson import Lesson
from dtree_core.locale import Argument, Message
from dtree_core.pruning.settings import Method
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.change_notices import change_notices
from pages.parts.shell.page import Page
from pages.parts.shell.tour import Tour

Value = TypeVar("Value")
State = TypeVar("State")
Change = Callable[[Lesson], Lesson]
Parameters = dict[str, str]  # of an address


@dataclass
class Session:
    history: History
    display: Display
    notices: list[Message] = field(default_factory=list)  # shown once
    link: Parameters = field(default_factory=dict)  # what a page has yet to take from the URL
    position: Parameters = field(default_factory=dict)  # what this run adds to the URL
    positions: dict[Page, Parameters] = field(default_factory=dict)  # where each page was left
    unvisited: set[Page] = field(default_factory=set)  # whose position is from before a reload
    # The frame that the link's `step` asks for, until that page has started its timeline there.
    linked_frames: dict[Page, int] = field(default_factory=dict)
    # The code of each attempt that Practice has begun, by its exercise's fingerprint.
    progress: dict[str, str] = field(default_factory=dict)
    book: Book | None = None  # the last that the visitor chose, which their own tables open in
    tour: Tour | None = None
    was_cancelled: bool = False  # Cancel started this run
    _states: dict[type, Any] = field(default_factory=dict)
    _proposals: list[Callable[[], None]] = field(default_factory=list)
    _dragged: tuple[str, Lesson] | None = None  # the last slider to move, and the lesson it left
    _applying: Lock = field(default_factory=Lock)
    _keys: Iterator[int] = field(default_factory=lambda: count(1))
    _memos: dict[str, tuple[object, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, lesson: Lesson, display: Display) -> "Session":
        return cls(History(Workspace(lesson)), display)

    @property
    def lesson(self) -> Lesson:
        return self.history.now.lesson

    @property
    def table_id(self) -> int:
        """Stays the same while a table is edited or read another way, until another is opened."""
        return self.history.now.table_id

    def say(self, key: str, /, **arguments: Argument) -> str:
        return self.display.say(key, **arguments)

    def text(self, *sentences: Message) -> str:
        return self.display.text(*sentences)

    def state(self, kind: type[State]) -> State:
        """Return this visitor's record of a page's state: its open tab, picked row and the like."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(State, self._states[kind])

    def rewind(self) -> None:
        """Have every page start from its beginning."""
        self.linked_frames.clear()
        self.positions.clear()
        for state in self._states.values():
            for name, value in vars(state).items():
                if isinstance(value, CanvasCursor):
                    setattr(state, name, CanvasCursor())

    def start_pages_afresh(self) -> None:
        """Forget every page's state, as a new visit would. The shell's own records stay."""
        self.rewind()
        self.unvisited.clear()
        self._states = {k: v for k, v in self._states.items() if hasattr(k, "OUTLASTS_PAGES")}

    def schedule(self, action: Callable[[], None]) -> None:
        """Have `apply_proposals` call `action` on the next run, under a spinner."""
        self._proposals.append(action)

    def propose(self, change: Change) -> None:
        """Ask for another lesson. It is tried on the next run, and can be undone."""
        self.schedule(partial(self._edit, change))

    def propose_options(self, part: str, **changes: Any) -> None:
        """Propose other values in one of the lesson's records, such as its "settings"."""
        self.propose(lambda lesson: lesson.but(**{part: replace(getattr(lesson, part), **changes)}))

    def open(self, lesson: Callable[[], Lesson]) -> None:
        """Propose a different table, to be shown from its beginning."""
        self.schedule(partial(self._open, lesson))

    def undo(self) -> None:
        self.schedule(partial(self._return_to, self.history.earlier, self.history.undo))

    def redo(self) -> None:
        self.schedule(partial(self._return_to, self.history.later, self.history.redo))

    def adopt(self, lesson: Lesson, slider: str = "alpha") -> None:
        """Take a slider's lesson at once. A run of one slider's moves is one step to undo."""
        workspace = replace(self.history.now, lesson=lesson)
        if self._dragged and self._dragged[0] == slider and self._dragged[1] is self.lesson:
            self.history.now = workspace
        else:
            self.history.record(workspace)
        self._dragged = slider, lesson

    def apply_proposals(self) -> None:
        """Adopt each proposed lesson whose tree can be made. Any other leaves a notice instead.

        A rerun may interrupt this, and the next run then takes the same proposal up again.
        """
        with self._applying:  # that next run can start while this one is still growing a tree
            while proposals := self._proposals[:1]:
                try:
                    proposals[0]()
                except LabError as error:
                    self.notices.append(error.message)
                self._proposals[:] = [each for each in self._proposals if each is not proposals[0]]
            # A link's lesson has yet to get its names, and a change of language outdates them.
            self.history.now = replace(self.history.now, lesson=self._named(self.lesson))

    @property
    def has_proposals(self) -> bool:
        return bool(self._proposals)

    def abandon(self) -> None:
        self._proposals.clear()
        self.was_cancelled = True

    def _edit(self, change: Change) -> None:
        lesson = change(self.lesson)
        obstacle = lesson.obstacle(lesson.method)  # the change may have removed what pruning needs
        pruned = with_method(lesson, Method.NONE) if obstacle else lesson
        self._record(replace(self.history.now, lesson=pruned))
        if obstacle:
            self.notices.append(Message("methods.dropped", reason=obstacle))

    def _open(self, make: Callable[[], Lesson]) -> None:
        if (lesson := self._named(make())) is not self.lesson:
            self._record(self.history.now.opening(lesson, table_id=next(self._keys)))

    def open_quietly(self, lesson: Lesson) -> None:
        """Open a stop of a tour at once. No notice says what was left; Undo returns to it later."""
        lesson = self._named(lesson)
        _ = lesson.tree
        if lesson != self.lesson:
            self.history.record(self.history.now.opening(lesson, table_id=next(self._keys)))

    def _named(self, lesson: Lesson) -> Lesson:
        return with_readable_names(lesson, self.display.language)

    def _record(self, workspace: Workspace) -> None:
        _ = workspace.lesson.tree  # if this fails, or is cancelled, nothing has changed
        before = self.history.now
        if (workspace.lesson, workspace.others) == (before.lesson, before.others):
            self.history.now = workspace
        else:
            self.notices += change_notices(before, workspace, self.progress)
            self.history.record(workspace)
        self._forget_positions(before)

    def _return_to(self, steps: list[Workspace], move: Callable[[Lesson], None]) -> None:
        if steps:
            before, lesson = self.history.now, reusing(self.lesson, self._named(steps[-1].lesson))
            _ = lesson.tree
            move(lesson)
            self._forget_positions(before)

    def _forget_positions(self, before: Workspace) -> None:
        """Forget what a change has outdated."""
        if before.table_id != self.table_id:
            self.rewind()
        elif before.lesson.training is not self.lesson.training:
            self.positions.get(Page.PRACTICE, {}).pop("done", None)  # marks for other questions

    def linked(self, name: str, parse: Callable[[str], Value], default: Value) -> Value:
        """Return the link's value for this parameter, the first time only, or else `default`."""
        if (text := self.link.pop(name, None)) is None:
            return default
        try:
            return parse(text)
        except (LookupError, ValueError):
            self.refuse(name, text)
            return default

    def refuse(self, name: str, text: str) -> None:
        self.notices.append(Message("frame.bad_parameter", name=name, value=text[:LONGEST_QUOTE]))

    def fresh_key(self, name: str) -> str:
        """Return a key that no widget has had, so that its widget starts empty."""
        return f"{name}_{next(self._keys)}"

    def show_as(self, **changes: Any) -> None:
        self.display = replace(self.display, **changes)

    def remember(self, name: str, subject: object, compute: Callable[[], Value]) -> Value:
        """Return the last result under this name, computing it again if the subject has changed."""
        if name not in self._memos or self._memos[name][0] != subject:
            self._memos[name] = subject, compute()
        return cast(Value, self._memos[name][1])

    def bind(self, name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
        """Return the arguments that make a widget show `value`, and report to `on_change`."""
        key = f"{name}_{self.display.language}"  # a widget remembers its options by their labels
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
