"""The kinds of value that a flag takes. Ranges are checked by whatever the value is for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Generic, Literal, TypeVar

from dtree_core.data.holdout import parse_row_numbers
from dtree_core.locale import Message

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

TAB_NAMES = ("tab", r"\t")  # a real tab is hard to type in a shell


@dataclass(frozen=True)
class Value(Generic[T]):
    placeholder: str  # what stands for it in the help
    parse: Callable[[str], T]  # raises ValueError
    expected: Message  # what to give instead, if it does


def text(placeholder: str) -> Value[str]:
    return Value(placeholder, str, Message("cli.expect_text"))


def number(placeholder: str = "X") -> Value[float]:
    return Value(placeholder, float, Message("cli.expect_number"))


def one_of(choices: type[Choice]) -> Value[Choice]:
    listed = "|".join(choices)
    return Value(listed, choices, Message("cli.expect_choice", choices=listed))


def whole(low: int, high: int) -> Value[int]:
    def parse(typed: str) -> int:
        if not low <= int(typed) <= high:
            raise ValueError(typed)
        return int(typed)

    return Value("N", parse, Message("cli.expect_between", low=str(low), high=str(high)))


def _separator(typed: str) -> str:
    return "\t" if typed in TAB_NAMES else typed


def _class_weights(typed: str) -> Literal["balanced"] | tuple[float, ...]:
    return "balanced" if typed == "balanced" else tuple(map(float, typed.split(",")))


COLUMN = text("COL")
WHOLE = Value("N", int, Message("cli.expect_whole"))
PATH = Value("OUT", Path, Message("cli.expect_text"))
SEPARATOR = Value("CHAR", _separator, Message("cli.expect_text"))
ROW_NUMBERS = Value("N,N,…", parse_row_numbers, Message("cli.expect_rows"))
CLASS_WEIGHTS = Value("balanced|W,W,…", _class_weights, Message("cli.expect_weights"))
