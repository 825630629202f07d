"""`dtree fit`: the tree, as text, code, a picture or a web page."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from dtree_core.cli.files import format_of
from dtree_core.cli.flags import Decimals, NoRows
from dtree_core.cli.request import Request
from dtree_core.cli.web_page import check_no_rows, web_page
from dtree_core.defaults import is_spreadsheet
from dtree_core.display import Display
from dtree_core.drawing.picture import PictureFormat, caveats, picture
from dtree_core.errors import UsageError
from dtree_core.evaluation.rates import rates_of
from dtree_core.evaluation.trust import stability_of
from dtree_core.explaining.cautions import cautions, score_sentences, stability_sentence
from dtree_core.explaining.findings import findings
from dtree_core.export.json_output import json_text, tree_document
from dtree_core.export.python_function import python_function
from dtree_core.export.tree_text import rules_text, scores_text, tree_text
from dtree_core.lesson import Lesson
from dtree_core.locale import Message, numbers


class TreeFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    RULES = "rules"
    PYTHON = "python"
    DOT = "dot"
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"
    HTML = "html"


BINARY_FORMATS = (TreeFormat.PNG, TreeFormat.PDF)


def fit(
    request: Request,
    format: TreeFormat | None = None,
    details: Annotated[bool, typer.Option("--details")] = False,
    distributions: Annotated[bool, typer.Option("--distributions")] = False,
    no_rows: NoRows = False,
    decimals: Decimals = numbers.DECIMALS,
) -> None:
    wanted = format or format_of(request.output, TreeFormat)
    if wanted in BINARY_FORMATS and not request.output and sys.stdout.isatty():
        raise UsageError(Message("cli.needs_output", format=wanted.value))
    check_no_rows(no_rows, wanted)
    lesson, language = request.lesson(), request.language
    tree, remarks = lesson.tree, request.notices(lesson)
    gives_answer = request.is_auto and is_spreadsheet(lesson.source)
    if gives_answer:
        remarks += _answer(lesson)

    result: str | bytes
    if wanted is TreeFormat.JSON:
        result = json_text(tree_document(lesson))
    elif wanted is TreeFormat.RULES:
        result = rules_text(tree, lesson.training, language, decimals)
    elif wanted is TreeFormat.PYTHON:
        result = python_function(tree, lesson.source, language)
    elif wanted is TreeFormat.HTML:
        request.progress.lesson = None  # its advice is about growing, which is done
        display = Display(language, decimals, details, distributions=distributions)
        result, about_page = web_page(lesson, display, no_rows)
        remarks += about_page
    elif wanted is TreeFormat.TEXT:
        result = tree_text(tree, language, details=details, decimals=decimals)
        if len(lesson.held_out):
            result += "\n\n" + scores_text(lesson, language, decimals)
    else:
        drawn_as = PictureFormat(wanted)
        rates = rates_of(tree, lesson.table, lesson.training.rows) if gives_answer else None
        result = picture(
            tree,
            drawn_as,
            language,
            details=details,
            decimals=decimals,
            rates=rates,
            distributions_of=lesson.training if distributions else None,
        )
        remarks += caveats(tree, drawn_as, language)
    request.deliver(result, remarks)


def _answer(lesson: Lesson) -> list[Message]:
    """Return what the app says beside a spreadsheet's tree."""
    said = [*findings(lesson), *score_sentences(lesson)]
    said += [caution.message for caution in cautions(lesson)]
    if stability := stability_of(lesson.tree, lesson.training):
        said.append(stability_sentence(stability))
    return said
