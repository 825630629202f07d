"""The flags that every command on a FILE takes. Each comes from an option's declaration."""

import inspect
import keyword
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, get_origin

import typer
from pydantic import BeforeValidator

from dtree_core.cli.progress_line import ProgressLine
from dtree_core.cli.request import ALSO_FOR_BOOSTING, ONE_TREE, Request
from dtree_core.locale import Language, numbers
from dtree_core.options import Option, Section
from dtree_core.saving.fields import FIELDS

# A Chinese keyboard may type full-width digits, which typer would refuse.
TO_ASCII = BeforeValidator(lambda typed: unicodedata.normalize("NFKC", str(typed)))
Whole = Annotated[int, TO_ASCII]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", readable=False)]
NoRows = Annotated[bool, typer.Option("--no-rows")]
Decimals = Annotated[Whole, typer.Option(min=0, max=numbers.EXACT_DIGITS, metavar="N")]

OPTIONS = {name: field.option for name, field in FIELDS.items() if field.option.section}
OPTIONS["holdout_file"] = Option(Section.HOLDOUT, "holdout_file", metavar="FILE", annotation=str)
OPTIONS["holdout_sheet"] = Option(Section.HOLDOUT, "holdout_sheet", metavar="NAME", annotation=str)


def options_for(command: str) -> list[Option]:
    """Return the options that have an effect on a command."""
    if command == "boost":
        shared = [each for each in OPTIONS.values() if each.section not in ONE_TREE]
        return shared + [replace(OPTIONS[n], section=Section.BOOSTING) for n in ALSO_FOR_BOOSTING]
    can_boost = command == "solution"
    return [each for each in OPTIONS.values() if can_boost or each.section is not Section.BOOSTING]


def with_lesson_flags(function: Callable[..., None], options: list[Option]) -> Callable[..., None]:
    """Make a command that takes FILE and a flag for each of `options`, besides `function`'s own.

    `function` gets them as a `Request`, its first argument.
    """

    def command(
        *,
        file: Annotated[str, typer.Argument(metavar="FILE")],
        auto: Annotated[bool, typer.Option("--auto")] = False,
        output: Output = None,
        lang: Language = Language.EN,
        **others: Any,
    ) -> None:
        typed = {each.name: others.pop(_identifier(each)) for each in options}
        given = {name: value for name, value in typed.items() if value is not None}
        values = {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}
        request = Request(file, output, lang, auto, values, ProgressLine(lang))
        with request.progress.showing():
            function(request, **others)

    parameters = list(inspect.signature(command).parameters.values())[:-1]
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))
    for section in Section:
        parameters += [_parameter(each) for each in options if each.section is section]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _identifier(option: Option) -> str:
    """Return the option's name, or `lambda_` for one that Python keeps for itself."""
    return option.name + "_" if keyword.iskeyword(option.name) else option.name


def _parameter(option: Option) -> inspect.Parameter:
    """Return the parameter that typer makes this option's flag from. Its default is None."""
    kind, metavar = option.kind, option.metavar
    if option.parse:
        kind = str
    elif get_origin(kind) is tuple:  # the flag is repeated
        kind, metavar = list[str], f"{metavar} …"
    elif kind in (int, float):
        kind = Annotated[kind, TO_ASCII]
    panel = option.section and option.section.value
    names = [f"--{option.name}"] if keyword.iskeyword(option.name) else []
    flag = typer.Option(*names, metavar=metavar, parser=option.parse, rich_help_panel=panel)
    annotation: Any = Annotated[kind | None, flag]
    return inspect.Parameter(
        _identifier(option), inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
