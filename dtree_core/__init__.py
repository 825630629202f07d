"""The engine of Decision Tree Lab.

Data flows one way: file → table → tree → pruned tree → explanation → picture. The modules below
this one are internal and may change; only what is listed in `__all__` is kept stable.
"""

from typing import TYPE_CHECKING

from dtree_core.errors import LabError

if TYPE_CHECKING:
    from dtree_core.estimators import (
        BoostingClassifier,
        BoostingRegressor,
        ForestClassifier,
        ForestRegressor,
        TreeClassifier,
        TreeRegressor,
        explain,
    )

__all__ = [
    "BoostingClassifier",
    "BoostingRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "LabError",
    "TreeClassifier",
    "TreeRegressor",
    "explain",
]


def __getattr__(name: str) -> object:
    """Load these on first use: importing scikit-learn takes longer than most commands do."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dtree_core import estimators

    return getattr(estimators, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
