"""The `dtree` command: a typer app. Start at `main`, then `commands/`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import groupby, pairwise
from typing import Any

import typer
from pydantic import ValidationError
from typer.core import TyperCommand

from dtree_core.cli import app, console, site
from dtree_core.cli.flags import options_for, with_lesson_flags
from dtree_core.errors import LabError
from dtree_core.locale import Language, Message

BAD_INPUT = 2
FILE_COMMANDS = ("inspect", "fit", "explain", "predict", "boost", "solution")
HELP_FLAGS = ["-h", "--help"]
HELP_WIDTHS = {Language.EN: 80, Language.ZH: 56}  # a Chinese character takes two columns


class SectionedCommand(TyperCommand):
    """Lists flags under headings. Typer's own panels would cut Chinese text short."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        flags: list[Any] = [each for each in self.params if each.param_type_name == "option"]
        for heading, section in groupby(flags, key=lambda flag: flag.rich_help_panel):
            with formatter.section(heading):
                formatter.write_dl([flag.get_help_record(ctx) for flag in section])


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, or else the app, and return the exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    console.use_utf8()
    language = _language_of(words)
    if not words or words[0].startswith("-"):
        words = ["--help"] if set(words) & set(HELP_FLAGS) else ["app", *words]
    try:
        settings = {"help_option_names": HELP_FLAGS, "terminal_width": HELP_WIDTHS[language]}
        parser = _translated(_parser(words[0]), language)
        return parser.main(words, "dtree", standalone_mode=False, **settings) or 0
    except typer.TyperException as error:
        console.tell(_complaint(error), language)
    except LabError as error:
        console.tell(error.message, language)
    return BAD_INPUT


def _complaint(error: Any) -> Message:
    """Answer a bad value with its flag's help, and any other mistake in typer's own words."""
    if isinstance(error.__cause__, ValidationError):
        usage, help_text = error.param.get_help_record(error.ctx)
        given = str(error.__cause__.errors()[0]["input"])
        return Message("cli.bad_value", given=given, usage=usage, help=help_text)
    return Message("cli.see_help", complaint=" ".join(error.format_message().split()))


def _language_of(words: list[str]) -> Language:
    """Find `--lang` ahead of parsing, since the help and any complaint need it too."""
    typed = {*words, *map("=".join, pairwise(words))}
    return next((each for each in Language if f"--lang={each}" in typed), Language.EN)


def _parser(command: str) -> Any:
    """Return a parser for this command. The others are left out, to spare importing them."""
    dtree = typer.Typer(add_completion=False, rich_markup_mode=None)
    dtree.command("app", cls=SectionedCommand)(app.serve)
    for name in [command] if command in FILE_COMMANDS else FILE_COMMANDS:
        function = getattr(import_module(f"{__name__}.commands.{name}"), name)
        dtree.command(name, cls=SectionedCommand)(with_lesson_flags(function, options_for(name)))
    dtree.command("site", cls=SectionedCommand)(site.site)
    return typer.main.get_command(dtree)


def _translated(parser: Any, language: Language) -> Any:
    """Return the parser, with its help from `cli.toml`. Typer's own few words stay English."""
    parser.help = Message("cli.about").text(language)
    parser.epilog = Message("cli.more_help").text(language)
    for name, command in parser.commands.items():
        command.help = command.short_help = Message(f"cli.command_{name}").text(language)
        for flag in command.params:
            if flag.param_type_name == "option":
                flag.help = Message(f"cli.flag_{flag.name.removesuffix('_')}").text(language)
                flag.show_default = False  # the help says it, where there is one
                section = flag.rich_help_panel or "general"
                flag.rich_help_panel = Message(f"cli.group_{section}").text(language)
    return parser
