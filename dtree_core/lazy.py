"""A property that is computed once."""

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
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


__all__ = ["cached_property"]
