"""`dtree inspect`: how the file is read."""

from dtree_core.cli.files import ReportFormat, format_of
from dtree_core.cli.request import Request
from dtree_core.export.json_output import json_text, reading_document
from dtree_core.export.reading_text import reading_text


def inspect(request: Request, format: ReportFormat | None = None) -> None:
    wanted = format or format_of(request.output, ReportFormat)
    lesson = request.lesson()
    reading = lesson.source.reading
    if wanted is ReportFormat.JSON:
        result = json_text(reading_document(reading))
    else:
        result = reading_text(reading, request.language)
    request.deliver(result, request.notices(lesson))
