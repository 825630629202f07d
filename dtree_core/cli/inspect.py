"""`dtree inspect`: how a file was read."""

from dtree_core.cli.files import OUTPUT, REPORT_FORMAT, ReportFormat, deliver, format_of
from dtree_core.cli.flags import Command, Group, Request
from dtree_core.cli.shared import SHARED, lesson_of
from dtree_core.export.documents import json_text, reading_document
from dtree_core.export.reading_text import reading_text
from dtree_core.locale import Message


def inspect(request: Request) -> None:
    wanted = format_of(request, REPORT_FORMAT)
    reading = lesson_of(request).source.reading
    if wanted is ReportFormat.JSON:
        result = json_text(reading_document(reading))
    else:
        result = reading_text(reading, request.language)
    deliver(request, result, reading.notices)


RESULT = Group(Message("cli.group_result"), (OUTPUT, REPORT_FORMAT))
INSPECT = Command("inspect", inspect, (RESULT, *SHARED))
