"""Lets whoever started a long job watch it, without the job knowing who that is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[int, int], None]  # hears how many parts are done, of how many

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
