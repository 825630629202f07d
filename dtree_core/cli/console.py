"""The standard streams: results go to stdout, and everything else to stderr."""

import io
import os
import sys

from dtree_core.errors import UsageError
from dtree_core.locale import Language, Message
from dtree_core.locale.monospace import printable


def use_utf8() -> None:
    """Make both streams UTF-8: a pipe's default encoding may have no 是 and no ≤."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def encoded(result: str | bytes) -> bytes:
    return result if isinstance(result, bytes) else f"{result}\n".encode(errors="replace")


def show(result: str | bytes) -> None:
    try:
        sys.stdout.buffer.write(encoded(result))
        sys.stdout.buffer.flush()
    except OSError as error:
        _discard(sys.stdout.fileno())  # or Python would try again, and complain, as it exits
        if not isinstance(error, BrokenPipeError):  # as with `| head`, which has read enough
            raise UsageError(Message("cli.cannot_print", reason=reason_for(error))) from error


def tell(message: Message, language: Language) -> None:
    print(printable(message.text(language)), file=sys.stderr)


def reason_for(error: OSError) -> Message:
    """Why the system refused, in our own words where the cause is a common one."""
    match error:
        case FileNotFoundError() | NotADirectoryError():
            return Message("cli.reason_not_found")
        case IsADirectoryError():
            return Message("cli.reason_folder")
        case PermissionError():
            return Message("cli.reason_permission")
    return Message("labels.verbatim", text=error.strerror or str(error))


def _discard(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)
