"""Lets whoever started a long job watch it and abandon it, without the job knowing who that is."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import TypeVar

from dtree_core import turns
from dtree_core.locale import Message

Item = TypeVar("Item")
Listener = Callable[[Message, float], None]  # gets what is being done, and the share that is done

SHOW_EVERY = 0.4  # seconds; a job that takes less is never shown
NICENESS = 10


@dataclass
class _Watch:
    listener: Listener
    is_background: bool
    shown_at: float
    parts: tuple[int, int] | None = None  # how many are done, of how many

    def report(self, doing: Message, share: float) -> None:
        turns.give_way()
        if time.monotonic() - self.shown_at >= SHOW_EVERY:
            if self.parts:  # they say more than the state of one of them
                done, total = self.parts
                doing, share = Message("frame.progress", done=done, total=total), done / total
            self.listener(doing, share)
            self.shown_at = time.monotonic()


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching(listener: Listener, is_background: bool = False) -> Iterator[None]:
    """The listener may raise, which abandons the job. A background job lets other work go first."""
    token = _watch.set(_Watch(listener, is_background, shown_at=time.monotonic()))
    try:
        yield
    finally:
        _watch.reset(token)


def report(doing: Message, share: float) -> None:
    """Say how far a job has got. It may pause, or be abandoned, here."""
    if watch := _watch.get():
        watch.report(doing, share)


def tracked(parts: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the parts of a job, and report how many are done."""
    watch = _watch.get()
    if watch is None or watch.parts:  # the parts of a part are not counted
        yield from parts
        return
    try:
        for done, part in enumerate(parts):
            watch.parts = done, total
            watch.report(Message("frame.working"), 0.0)
            yield part
    finally:
        watch.parts = None


def workers(n: int | None) -> ThreadPoolExecutor:
    """Threads for long work. On a server, they yield to other visitors' quick requests."""
    watch = _watch.get()
    # Only on Linux does a thread have a priority of its own.
    is_background = watch is not None and watch.is_background and sys.platform == "linux"
    return ThreadPoolExecutor(
        n or os.cpu_count(), initializer=lower_priority if is_background else None
    )


def lower_priority() -> None:
    """Let other work go first: on Linux before this thread, and on macOS before this process."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def polled(
    work: Callable[[], Item],
    doing: Message,
    share: Callable[[], float] = lambda: 0.0,
    cancel: Callable[[], None] = lambda: None,
) -> Item:
    """Do work that cannot pause to report its progress.

    If it is watched, the work runs in another thread, while this one reports the `share` done.
    `cancel` is called at the end, and so also if the listener raises.
    """
    if _watch.get() is None:
        return work()
    pool = workers(1)
    try:
        job = pool.submit(copy_context().run, work)
        if not wait([job], turns.STRETCH_SECONDS).done:
            turns.end_turn()
        while not wait([job], SHOW_EVERY).done:
            report(doing, share())
        return job.result()
    finally:
        cancel()
        pool.shutdown(wait=False)
