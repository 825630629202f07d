"""Dates in a format that Java's SimpleDateFormat describes, such as `dd/MM/yyyy`. ARFF uses it."""

import re
from datetime import UTC, datetime

FIELD = re.compile(r"'([^']*)'|([A-Za-z])\2*|%")
# By the whole field or, failing that, by its letter.
DIRECTIVES = {
    "yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "D": "%j",
    "EEEE": "%A", "E": "%a", "H": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S", "S": "%f",
    "Z": "%z", "X": "%z", "z": "%Z", "%": "%%",
}  # fmt: skip


def strptime_format(pattern: str) -> str:
    """Return the same format for `strptime`. A field that has no equivalent is left as it is."""

    def directive(field: re.Match[str]) -> str:
        if field[1] is not None:  # quoted text
            return field[1].replace("%", "%%") or "'"
        return DIRECTIVES.get(field[0]) or DIRECTIVES.get(field[0][0], field[0])

    return FIELD.sub(directive, pattern)


def as_iso(text: str, format: str) -> str:
    """Return `text` as an ISO date or, if the format has no date, time. A misfit is unchanged."""
    try:
        moment = datetime.strptime(text, format)
    except (ValueError, re.error):  # the second, if the format repeats a field
        return text
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    if not re.search("%[yYmbBdj]", format):
        return moment.time().isoformat()
    return moment.isoformat(sep=" ").removesuffix(" 00:00:00")
