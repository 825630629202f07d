"""From the words after `dtree` to a command and its `Request`.

typer sorts the words into flags, as text. Their values are parsed, and every complaint is worded,
on our side, because typer speaks only English.
"""

import inspect
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import typer

from dtree_core.cli import console, manual
from dtree_core.cli.errors import UsageError
from dtree_core.cli.flags import HELP, LANG, Command, Flag, Request
from dtree_core.data.quoting import quoted
from dtree_core.locale import Language, Message

WORDS = "words"  # the parameter that collects everything other than known flags


def language_of(arguments: Sequence[str]) -> Language:
    """The `--lang` among the arguments, which is needed even if they turn out to be wrong."""
    typed = {*arguments, *map("=".join, pairwise(arguments))}
    return next((each for each in Language if f"{LANG.option}={each}" in typed), Language.EN)


def run(commands: Sequence[Command], arguments: Sequence[str], language: Language) -> int:
    """Carry out the command that the arguments name, or else the first. Returns the status."""
    by_name = {command.name: command for command in commands}
    command = commands[0]
    if arguments and not arguments[0].startswith("-"):
        name, *arguments = arguments
        if name not in by_name:
            names = tuple(by_name)
            raise UsageError(Message("cli.unknown_command", name=quoted(name), commands=names))
        command = by_name[name]
    elif HELP.option in arguments or HELP.short in arguments:
        console.show(manual.overview(commands, language))
        return 0

    parser = typer.Typer(add_completion=False)
    settings = {"ignore_unknown_options": True}
    parser.command(add_help_option=False, context_settings=settings)(_callback(command))
    try:
        return typer.main.get_command(parser).main(arguments, standalone_mode=False) or 0
    except typer.TyperException as error:
        # All that is left for typer to refuse is a flag without its value, or a switch with one.
        typed = getattr(error, "option_name", "")
        needs_value = any(f.value and typed in (f.option, f.short) for f in command.flags)
        key = "cli.needs_value" if needs_value else "cli.takes_no_value"
        raise UsageError(Message(key, flag=typed)) from error


def _callback(command: Command) -> Callable[..., None]:
    """A function for typer to call, with a parameter for each of the command's flags."""

    def callback(**typed: Any) -> None:
        given = (flag for flag in command.flags if typed[flag.name] is not None)
        values = {flag.name: _parsed(flag, typed[flag.name]) for flag in given}
        if values.get(HELP.name):
            console.show(manual.page(command, Request((), values).language))
        else:
            command.run(Request(_files(command, typed[WORDS] or []), values))

    words = _parameter(WORDS, list[str], typer.Argument(None))
    vars(callback)["__signature__"] = inspect.Signature([words, *map(_option, command.flags)])
    return callback


def _option(flag: Flag[Any]) -> inspect.Parameter:
    kind = bool if flag.value is None else list[str] if flag.repeats else str
    spelling = f"{flag.option}/{flag.negation}" if flag.negatable else flag.option
    return _parameter(flag.name, kind, typer.Option(None, spelling, *filter(None, [flag.short])))


def _parameter(name: str, kind: Any, default: object) -> inspect.Parameter:
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=default, annotation=kind | None)


def _parsed(flag: Flag[Any], typed: Any) -> Any:
    if flag.value is None:
        return typed
    return tuple(map(flag.parse, typed)) if flag.repeats else flag.parse(typed)


def _files(command: Command, words: list[str]) -> tuple[str, ...]:
    """The files among the words that are no flag of this command. Any other is a mistake."""
    for word in words:
        if word.startswith("-"):
            raise UsageError(_unknown_flag(command, word.partition("=")[0]))
    wanted = len(command.files)
    if len(words) > wanted:
        raise UsageError(Message("cli.extra_word", word=quoted(words[wanted]), name=command.name))
    if len(words) < wanted:
        raise UsageError(Message("cli.needs_file", usage=command.usage))
    return tuple(words)


def _unknown_flag(command: Command, typed: str) -> Message:
    if close := get_close_matches(typed, [flag.option for flag in command.flags], n=1):
        return Message("cli.misspelt_flag", name=command.name, flag=typed, meant=close[0])
    return Message("cli.unknown_flag", name=command.name, flag=typed)
