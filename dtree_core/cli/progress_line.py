"""What a long command shows while it works: a line on a terminal, and advice anywhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from dtree_core import progress
from dtree_core.cli import console
from dtree_core.growing.settings import Gaps
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, Message

QUIET_SECONDS = 1  # a command that takes less shows nothing
ADVICE_SECONDS = 5
MANY_GAPS = 0.02  # of the cells


@dataclass
class ProgressLine:
    language: Language
    lesson: Lesson | None = None  # once it is known, and until its advice has been given
    began: float = field(default_factory=time.monotonic)
    width: int = 0  # of what is on the line, in the terminal's columns at most

    @contextmanager
    def showing(self) -> Iterator[None]:
        """Watch the work inside. That also lets Ctrl+C stop compiled code, terminal or not."""
        try:
            with progress.watching(self._show):
                yield
        finally:
            self.clear()

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)
            self.width = 0

    def _show(self, doing: Message, share: float) -> None:
        seconds = time.monotonic() - self.began
        self.clear()
        if seconds >= ADVICE_SECONDS and self.lesson:
            if advice := advice_for(self.lesson):
                console.tell(advice, self.language)
            self.lesson = None
        if seconds >= QUIET_SECONDS and sys.stderr.isatty():
            line = Message("cli.progress", doing=doing, percent=int(100 * share), n=int(seconds))
            text = line.text(self.language)
            print(text, end="", file=sys.stderr, flush=True)
            self.width = sum(1 if character.isascii() else 2 for character in text)


def advice_for(lesson: Lesson) -> Message | None:
    """Return what to set so that a slow tree grows sooner, if it has no limit yet."""
    settings, table = lesson.settings, lesson.table
    if settings.max_leaf_nodes is not None or settings.max_depth is not None:
        return None
    gaps = sum(column.gaps for column in table.features) / (len(table) * len(table.features))
    if gaps >= MANY_GAPS and settings.gaps is not Gaps.MOST_COMMON:
        return Message("cli.slow_for_gaps", percent=round(100 * gaps))
    return Message("cli.slow")
