"""Every sentence a user reads, in English and Simplified Chinese.

The wording lives in the TOML files beside this one, a file to a topic, with both languages side
by side. `Message("reading.empty")` is the entry `empty` of `reading.toml`. Wording is plain text,
never markup: whoever displays a message escapes all of it, and users' text inside it stays text.

A placeholder is `{name}`. Its value may be text, a number, another message or a tuple of these,
which is written as a list ("a, b and c"). `{n:row|rows}` writes a count with its English noun.
"""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TypeAlias

from dtree_core.locale import numbers


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


Argument: TypeAlias = "str | int | float | Message | tuple[Argument, ...]"


@dataclass(frozen=True, init=False)
class Message:
    """A sentence that has its facts, and has yet to be put into a language."""

    key: str
    arguments: tuple[tuple[str, Argument], ...]

    def __init__(self, key: str, /, **arguments: Argument) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "arguments", tuple(arguments.items()))

    def text(self, language: Language) -> str:
        topic, _, entry = self.key.partition(".")
        template = wording(topic)[entry][language]
        return _Writer(language).format(template, **dict(self.arguments))


def paragraph(sentences: tuple[Message, ...] | list[Message], language: Language) -> str:
    """Run sentences together; Chinese puts no space between them."""
    gap = " " if language is Language.EN else ""
    return gap.join(sentence.text(language) for sentence in sentences)


@cache
def wording(topic: str) -> dict[str, dict[str, str]]:
    """One topic's templates: entry → language → template."""
    return tomllib.loads((Path(__file__).parent / f"{topic}.toml").read_text(encoding="utf-8"))


class _Writer(Formatter):
    def __init__(self, language: Language) -> None:
        self.language = language

    def format_field(self, value: Argument, format_spec: str) -> str:
        text = self._write(value)
        if not format_spec:
            return text
        one, many = format_spec.split("|")
        return f"{text} {one if text == '1' else many}"

    def _write(self, value: Argument) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Message):
            return value.text(self.language)
        if isinstance(value, tuple):
            items = [self._write(item) for item in value]
            if self.language is Language.ZH:
                return "、".join(items)
            return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
        return numbers.count(value)
