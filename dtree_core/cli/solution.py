"""`dtree solution`: the whole worked solution, or a worksheet, as HTML or Markdown."""

from dtree_core.cli import console
from dtree_core.cli.files import OUTPUT, deliver, format_of
from dtree_core.cli.flags import Command, Flag, Group, Request
from dtree_core.cli.shared import DECIMALS, SHARED, lesson_of, notices
from dtree_core.cli.values import one_of, whole
from dtree_core.data.limits import MAX_ROWS
from dtree_core.export.solution import DocumentFormat, Edition, solution
from dtree_core.locale import Message, numbers

FORMAT = Flag("format", one_of(DocumentFormat))
WORKSHEET: Flag[bool] = Flag("worksheet")
NO_KEY: Flag[bool] = Flag("no_key")
SHOW_DEPTH = Flag("show_depth", whole(1, MAX_ROWS))
SHOW_ROWS = Flag("show_rows", whole(1, MAX_ROWS))


def write_solution(request: Request) -> None:
    wanted = format_of(request, FORMAT, plain=DocumentFormat.MARKDOWN)
    edition = Edition.WORKSHEET if request[WORKSHEET] else Edition.SOLUTION
    lesson = lesson_of(request)
    with console.hushed():
        result = solution(
            lesson,
            wanted,
            request.language,
            Edition.QUESTIONS if request[NO_KEY] else edition,
            decimals=request.get(DECIMALS, numbers.DECIMALS),
            depth=request[SHOW_DEPTH],
            rows=request[SHOW_ROWS],
        )
    deliver(request, result, notices(lesson))


RESULT = Group(
    Message("cli.group_result"),
    (OUTPUT, FORMAT, WORKSHEET, NO_KEY, SHOW_DEPTH, SHOW_ROWS, DECIMALS),
)
SOLUTION = Command("solution", write_solution, (RESULT, *SHARED))
