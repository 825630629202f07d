"""Reading FILE, and writing a result to OUT or to stdout."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from dtree_core.cli import console
from dtree_core.cli.errors import UsageError
from dtree_core.cli.flags import Flag, Request
from dtree_core.cli.values import PATH, Choice, one_of, text
from dtree_core.data import limits
from dtree_core.locale import Message
from dtree_core.saving import MAX_LESSON_BYTES, is_lesson


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


OUTPUT = Flag("output", PATH, short="-o")
HOLDOUT_FILE = Flag("holdout_file", text("FILE"))
REPORT_FORMAT = Flag("format", one_of(ReportFormat))
# Any other format's files end in its name. A name with no ending gets the plainest.
PLAIN_ENDINGS = ("", "txt")
FORMAT_BY_ENDING = {"gv": "dot", "py": "python", "htm": "html", "markdown": "md"}


def read(name: str) -> bytes:
    """The file's bytes. One beyond the limit is enough to refuse it, even if it is a pipe."""
    try:
        with Path(name).open("rb") as file:
            raw = file.read(MAX_LESSON_BYTES + 1)
    except OSError as error:
        reason = console.reason_for(error)
        raise UsageError(Message("cli.cannot_read", path=name, reason=reason)) from error
    if not is_lesson(name, raw):
        limits.check_file_size(len(raw))
    return raw


def format_of(request: Request, flag: Flag[Choice], plain: str = "text") -> Choice:
    """The format given to `flag`, or else the one that OUT's ending implies."""
    if given := request[flag]:
        return given
    output = request.get(OUTPUT, Path())
    ending = output.suffix.lower().removeprefix(".")
    try:
        return flag.parse(
            plain if ending in PLAIN_ENDINGS else FORMAT_BY_ENDING.get(ending, ending)
        )
    except UsageError as error:
        raise UsageError(Message("cli.unknown_ending", path=str(output))) from error


def deliver(request: Request, result: str | bytes, notices: Iterable[Message]) -> None:
    """Write the result, and only then the notices, so that a failure is a single message."""
    if output := request[OUTPUT]:
        inputs = filter(None, [*request.files, request[HOLDOUT_FILE]])
        _write(output, console.encoded(result), inputs)
    else:
        console.show(result)
    for notice in notices:
        console.tell(notice, request.language)


def _write(output: Path, contents: bytes, inputs: Iterable[str]) -> None:
    try:
        if output.is_file() and any(map(output.samefile, inputs)):
            raise UsageError(Message("cli.would_overwrite", path=str(output)))
        output.write_bytes(contents)
    except OSError as error:
        reason = console.reason_for(error)
        raise UsageError(Message("cli.cannot_write", path=str(output), reason=reason)) from error
