"""Flags and commands as plain records, from which both the parser and the help are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dtree_core.cli.errors import UsageError
from dtree_core.cli.values import Value, one_of
from dtree_core.data.quoting import quoted
from dtree_core.locale import Language, Message

T = TypeVar("T")


@dataclass(frozen=True)
class Flag(Generic[T]):
    """`Flag("max_depth", WHOLE)` is `--max-depth N`, and its help is `cli.flag_max_depth`."""

    name: str
    value: Value[T] | None = None  # None makes a switch
    repeats: bool = False
    negatable: bool = False  # a switch that also has a `--no-` form
    short: str = ""

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def negation(self) -> str:
        return self.option.replace("--", "--no-")

    @property
    def help(self) -> Message:
        return Message(f"cli.flag_{self.name}")

    def parse(self, typed: str) -> T:
        assert self.value is not None, "a switch takes no value"
        try:
            return self.value.parse(typed)
        except ValueError as error:
            given, expected = quoted(typed), self.value.expected
            message = Message("cli.bad_value", flag=self.option, expected=expected, given=given)
            raise UsageError(message) from error


@dataclass(frozen=True)
class Group:
    """Flags that share a heading in the help."""

    heading: Message
    flags: tuple[Flag[Any], ...]


LANG = Flag("lang", one_of(Language))
HELP: Flag[bool] = Flag("help", short="-h")
GENERAL = Group(Message("cli.group_general"), (LANG, HELP))


@dataclass(frozen=True)
class Request:
    """What was typed after a command's name."""

    files: tuple[str, ...]
    values: Mapping[str, Any]  # by flag name, parsed; only those that were given

    @property
    def file(self) -> str:
        return self.files[0]

    @property
    def language(self) -> Language:
        return self.get(LANG, Language.EN)

    def __getitem__(self, flag: Flag[T]) -> T | None:
        return self.values.get(flag.name)

    def get(self, flag: Flag[T], default: T) -> T:
        value = self[flag]
        return default if value is None else value


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[[Request], None]
    groups: tuple[Group, ...]
    files: tuple[str, ...] = ("FILE",)  # as the usage line names them

    @property
    def flags(self) -> tuple[Flag[Any], ...]:
        return tuple(flag for group in self.groups for flag in group.flags)

    @property
    def help(self) -> Message:
        return Message(f"cli.command_{self.name}")

    @property
    def usage(self) -> str:
        return " ".join(["dtree", self.name, *self.files])
