"""The switches of the one grow loop. ID3, C4.5, CART and J48 are presets of them."""

import math
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Literal

from dtree_core.data.table import Table, Task
from dtree_core.errors import SettingsError
from dtree_core.locale import Message, numbers


class Preset(StrEnum):
    ID3 = "id3"
    C45 = "c45"
    CART = "cart"
    J48 = "j48"


class Criterion(StrEnum):
    GAIN = "gain"
    RATIO = "ratio"
    GINI = "gini"
    SQUARED_ERROR = "squared-error"

    @classmethod
    def _missing_(cls, value: object) -> "Criterion | None":
        """Accept scikit-learn's names too."""
        return {"entropy": cls.GAIN, "squared_error": cls.SQUARED_ERROR}.get(str(value))


class Branching(StrEnum):
    """How a categorical column splits."""

    MULTIWAY = "multiway"
    ONE_VS_REST = "one-vs-rest"
    SUBSET = "subset"


class CutBy(StrEnum):
    """What picks a column's best cut, before the criterion compares the columns."""

    CRITERION = "criterion"
    GAIN = "gain"


class Missing(StrEnum):
    """What becomes of a row whose value is missing."""

    FRACTIONAL = "fractional"
    MOST_COMMON = "most-common"


# The range of each numeric setting, ends included.
RANGES: dict[str, tuple[float, float]] = {
    "min_objects": (1, 1e9),
    "min_score": (0, math.inf),
    "max_depth": (0, 1e9),
    "min_samples_split": (2, 1e9),
    "min_samples_leaf": (1, 1e9),
    "min_weight_fraction_leaf": (0, 0.5),
    "max_leaf_nodes": (1, 1e9),
    "min_impurity_decrease": (0, math.inf),
    "min_impurity": (0, math.inf),
    "max_features": (1, 1e9),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Settings:
    """The defaults are ID3's. The limits are named, and behave, as in scikit-learn."""

    preset: Preset = Preset.ID3
    criterion: Criterion = Criterion.GAIN
    categorical: Branching = Branching.MULTIWAY
    cut_by: CutBy = CutBy.CRITERION
    average_filter: bool = False  # only columns of at least average gain may win
    empty_branches: bool = False  # a branch for every category, even if no row takes it
    release8: bool = False  # the rules of C4.5 release 8, as in Weka's J48
    min_objects: int = 2  # release 8's M
    missing: Missing = Missing.FRACTIONAL
    ignore_slivers: bool = False  # stop where the minority is less than one row

    min_score: float = 0.0  # the textbook's ε
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0.0
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    min_impurity: float = 0.0
    max_features: int | None = None
    class_weight: Literal["balanced"] | tuple[float, ...] | None = None  # in the classes' order
    seed: int = 42

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            check_range(name, getattr(self, name), low, high)
        if isinstance(self.class_weight, tuple):
            for weight in self.class_weight:
                check_range("class_weight", weight, 1e-6, 1e6)

    def with_preset(self, preset: Preset, task: Task) -> "Settings":
        """Another algorithm under the same limits."""
        fresh = preset_settings(preset, task)
        return replace(self, **{name: getattr(fresh, name) for name in _PRESET_SWITCHES})

    def changed(self) -> dict[str, object]:
        """The settings that differ from the preset's own."""
        regression = self.criterion is Criterion.SQUARED_ERROR
        plain = preset_settings(self.preset, Task.REGRESSION if regression else Task.CLASSIFICATION)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(plain, name)}

    def check_suits(self, table: Table) -> None:
        target = table.target.name
        by_squares = self.criterion is Criterion.SQUARED_ERROR
        if table.task is Task.REGRESSION and (self.preset is not Preset.CART or not by_squares):
            raise SettingsError(Message("settings.needs_cart", target=target))
        if table.task is Task.CLASSIFICATION and by_squares:
            raise SettingsError(Message("settings.needs_numbers", target=target))
        if self.release8 and self.criterion not in (Criterion.GAIN, Criterion.RATIO):
            raise SettingsError(Message("settings.release8_needs_entropy"))
        weights = self.class_weight
        if isinstance(weights, tuple) and len(weights) != len(table.classes):
            raise SettingsError(Message("settings.weight_per_class", n=len(table.classes)))


_PRESET_SWITCHES = (
    "preset",
    "criterion",
    "categorical",
    "cut_by",
    "average_filter",
    "empty_branches",
    "release8",
)


def preset_settings(preset: Preset, task: Task = Task.CLASSIFICATION) -> Settings:
    match preset:
        case Preset.ID3:
            return Settings()
        case Preset.C45:
            return Settings(preset, Criterion.RATIO)
        case Preset.CART:
            criterion = Criterion.SQUARED_ERROR if task is Task.REGRESSION else Criterion.GINI
            return Settings(preset, criterion, Branching.ONE_VS_REST)
        case Preset.J48:
            return Settings(
                preset,
                Criterion.RATIO,
                cut_by=CutBy.GAIN,
                average_filter=True,
                empty_branches=True,
                release8=True,
            )


def default_preset(task: Task) -> Preset:
    return Preset.CART if task is Task.REGRESSION else Preset.ID3


def check_range(name: str, value: float | None, low: float, high: float) -> None:
    """Refuse a setting that is outside low…high, or is not a finite number."""
    if value is None or (low <= value <= high and math.isfinite(value)):
        return
    if value > high:
        raise SettingsError(Message("settings.too_high", name=name, high=numbers.exact(high)))
    raise SettingsError(Message("settings.too_low", name=name, low=numbers.exact(low)))
