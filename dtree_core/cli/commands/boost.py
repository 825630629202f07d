"""`dtree boost`: every round of boosting, as text, JSON or a web page."""

from enum import StrEnum

from dtree_core.cli.files import format_of
from dtree_core.cli.flags import Decimals, NoRows
from dtree_core.cli.request import Request
from dtree_core.cli.web_page import check_no_rows, web_page
from dtree_core.display import Display
from dtree_core.ensembles.boosting import fit
from dtree_core.explaining.boosting.sentences import (
    blow_up,
    ending,
    passed_over,
    too_light_to_start,
)
from dtree_core.export.boosting_text import boosting_text
from dtree_core.export.json_output import boosting_document, json_text
from dtree_core.locale import numbers


class RoundsFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


def boost(
    request: Request,
    format: RoundsFormat | None = None,
    no_rows: NoRows = False,
    decimals: Decimals = numbers.DECIMALS,
) -> None:
    wanted = format or format_of(request.output, RoundsFormat)
    check_no_rows(no_rows, wanted)
    lesson = request.boosting_lesson()
    model = fit.boost(lesson.training, lesson.boosting)
    remarks = request.boosting_notices(lesson) + passed_over(model) + too_light_to_start(model)
    remarks += blow_up(model) + ending(model)
    if wanted is RoundsFormat.JSON:
        result = json_text(boosting_document(model))
    elif wanted is RoundsFormat.HTML:
        result, about_page = web_page(lesson, Display(request.language, decimals), no_rows, model)
        remarks += about_page
    else:
        result = boosting_text(lesson, model, request.language, decimals)
    request.deliver(result, remarks)
