"""Lets whoever started a long job watch it, without the job knowing who that is."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

Item = TypeVar("Item")
# Hears how many parts are done, of how many; or, with a total of None, the share of one long part.
Listener = Callable[[float, int | None], None]

LOOK_EVERY = 0.4  # seconds
NICENESS = 10

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    """The listener may raise, which abandons the job."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(parts: Iterable[Item], total: int) -> Iterator[Item]:
    listener = _listener.get()
    for done, part in enumerate(parts):
        if listener:
            listener(done, total)
        yield part


def workers(n: int | None) -> ThreadPoolExecutor:
    """Threads for long work. On a server, they give way to other visitors' quick requests."""
    # Only on Linux does a thread have a priority of its own.
    gives_way = _listener.get() is not None and sys.platform == "linux"
    return ThreadPoolExecutor(n or os.cpu_count(), initializer=_give_way if gives_way else None)


def _give_way() -> None:
    os.nice(NICENESS)


def metered(work: Callable[[], Item], share: Callable[[], float], stop: Callable[[], None]) -> Item:
    """Do work that cannot pause to report. If someone is watching, it runs in another thread,
    whose `share` done is read from this one, and which is told to `stop` if they give up."""
    if (listener := _listener.get()) is None:
        return work()
    pool = workers(1)
    try:
        job = pool.submit(copy_context().run, work)
        while not wait([job], LOOK_EVERY).done:
            listener(share(), None)
        return job.result()
    finally:
        stop()
        pool.shutdown(wait=False)
