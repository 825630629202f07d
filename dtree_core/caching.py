"""Results that are computed once."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property  # noqa: TID251
else:

    class cached_property:
        """Python 3.11's own holds one lock for all instances while it computes, so one visitor's
        large tree would make every other visitor's wait."""

        def __init__(self, compute: Any) -> None:
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.compute.__name__, self.compute(instance))


__all__ = ["Cache", "cached_property"]

Result = TypeVar("Result")


class Cache:
    """Keeps the latest result of each function, for as long as it is given the same arguments."""

    def __init__(self) -> None:
        self.latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def call(self, function: Callable[..., Result], *arguments: Any, **uncompared: Any) -> Result:
        entry = self.latest.get(function)
        if entry is None or not all(map(_is_same, entry[0], arguments)):
            entry = self.latest[function] = arguments, function(*arguments, **uncompared)
        return cast(Result, entry[1])


def _is_same(a: Any, b: Any) -> bool:
    return np.array_equal(a, b) if isinstance(a, np.ndarray) else bool(a == b)
