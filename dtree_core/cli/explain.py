"""`dtree explain`: one node's candidates and working."""

from dtree_core.cli.errors import UsageError
from dtree_core.cli.files import OUTPUT, REPORT_FORMAT, ReportFormat, deliver, format_of
from dtree_core.cli.flags import Command, Flag, Group, Request
from dtree_core.cli.shared import DECIMALS, SHARED, lesson_of, notices
from dtree_core.cli.values import COLUMN, WHOLE
from dtree_core.data.quoting import quoted, some
from dtree_core.explaining.candidates import ColumnCandidates, Examination, examine
from dtree_core.export.documents import json_text
from dtree_core.export.node_document import node_document
from dtree_core.export.node_text import node_text
from dtree_core.locale import Message, numbers

NODE = Flag("node", WHOLE)
FEATURE = Flag("feature", COLUMN)


def explain(request: Request) -> None:
    wanted = format_of(request, REPORT_FORMAT)
    lesson = lesson_of(request)
    tree = lesson.grown
    node = request.get(NODE, tree.root.id)
    if node not in tree:
        raise UsageError(Message("cli.no_such_node", node=str(node), last=str(len(tree) - 1)))
    examination = examine(tree[node])
    column = _column(examination, request[FEATURE])
    if wanted is ReportFormat.JSON:
        result = json_text(node_document(examination))
    else:
        decimals = request.get(DECIMALS, numbers.DECIMALS)
        result = node_text(examination, request.language, decimals, column)
    deliver(request, result, notices(lesson))


def _column(examination: Examination, name: str | None) -> ColumnCandidates | None:
    if name is None:
        return None
    columns = {column.feature.name: column for column in examination.columns}
    if name not in columns:
        raise UsageError(Message("cli.no_such_feature", name=quoted(name), features=some(columns)))
    return columns[name]


RESULT = Group(Message("cli.group_result"), (NODE, FEATURE, OUTPUT, REPORT_FORMAT, DECIMALS))
EXPLAIN = Command("explain", explain, (RESULT, *SHARED))
