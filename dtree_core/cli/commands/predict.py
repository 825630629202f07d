"""`dtree predict`: the tree's answer for each row of a second file."""

from codecs import BOM_UTF8
from typing import Annotated

import typer

from dtree_core.cli.files import read
from dtree_core.cli.request import Request
from dtree_core.data.new_rows import check_has_columns, read_rows
from dtree_core.data.quoting import quoted
from dtree_core.errors import DataError
from dtree_core.export.spreadsheet import predictions_csv
from dtree_core.locale import Message
from dtree_core.tree import prediction


def predict(
    request: Request,
    name: Annotated[str, typer.Argument(metavar="ROWS")],
    rows_sheet: Annotated[str | None, typer.Option(metavar="NAME")] = None,
) -> None:
    lesson = request.lesson()
    tree = lesson.tree

    def in_rows(message: Message) -> Message:
        return Message("reading.in_file", name=quoted(name), message=message)

    try:
        rows = read_rows(read(name), lesson.source.template, rows_sheet)
        check_has_columns(rows.absent, tree.asked_names)
    except DataError as error:
        raise DataError(in_rows(error.message)) from error
    result = predictions_csv(rows, prediction.predict(tree, rows.x))
    if not request.output:  # the mark is for spreadsheets, and trips up the next tool in a pipe
        result = result.removeprefix(BOM_UTF8)
    request.deliver(result, [*request.notices(lesson), *map(in_rows, rows.notices)], also_read=name)
