"""Shortening names to a width, so that two different names never get the same label."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

ELLIPSIS = "…"
HEAD_SHARE = 1 / 3  # of the width, for the start of names that are alike there
FEWEST_EMS = 3  # for a difference to show in


def text_width(text: str) -> float:
    """A generous guess at how wide text is, in ems: a Chinese character is a whole one."""
    return round(sum(map(_character_width, text)), 2)


def shorten(text: str, ems: float) -> str:
    """`text` on one line, cut with an ellipsis if it is wider than `ems`."""
    text = _one_line(text)
    if text_width(text) <= ems:
        return text
    return _start(text, ems - text_width(ELLIPSIS)).rstrip() + ELLIPSIS


def told_apart(name: str, names: Iterable[str], ems: float) -> str:
    """Return `name`, without the part that hides how it differs from the other `names`.

    The difference then lies within the first `ems`: "How do you rate it? [Labs]" becomes
    "How do…[Labs]". The name is unchanged if cutting off its end would leave it distinct.
    Names that are alike in so many places that no room is left are numbered.
    """
    line = _one_line(name)
    if text_width(line) <= ems:
        return name
    head = _start(line, HEAD_SHARE * ems)
    lines = list(dict.fromkeys([*map(_one_line, names), line]))
    alike = [each for each in lines if each.startswith(head) and text_width(each) > ems]
    if len({shorten(each, ems) for each in alike}) == len(alike):
        return name
    start = head.rstrip() + ELLIPSIS
    room = round(ems - text_width(start), 2)
    if room < FEWEST_EMS:
        return f"#{lines.index(line) + 1}"
    dropped = _without_part_word(_shared_start(alike), room / 2)
    n_dropped = max(len(head), len(dropped))
    return start + told_apart(line[n_dropped:], [each[n_dropped:] for each in alike], room)


def fitted(name: str, names: Iterable[str], ems: float) -> str:
    """Return `name` within `ems`, and still distinct from the other `names` when they are too."""
    return shorten(told_apart(name, names, ems), ems)


def initials(names: Sequence[str]) -> list[str]:
    """Return each name's first letter or two if those tell the names apart, or else 1, 2, 3…"""
    for length in (1, 2):
        starts = [name[:length] for name in names]
        if len(set(starts)) == len(names):
            return starts
    return [str(number) for number in range(1, len(names) + 1)]


def _shared_start(names: list[str]) -> str:
    places = zip(*names, strict=False)
    return "".join(place[0] for place in takewhile(lambda place: len(set(place)) == 1, places))


def _without_part_word(text: str, ems: float) -> str:
    """Return `text` up to its last space, if what follows that is at most `ems` wide."""
    part_word = text.rpartition(" ")[2]
    return text.removesuffix(part_word) if text_width(part_word) <= ems else text


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _start(text: str, ems: float) -> str:
    """Return as much of the start of `text` as fits in `ems`."""
    for index, character in enumerate(text):
        ems = round(ems - _character_width(character), 2)
        if ems < 0:
            return text[:index]
    return text


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%…":
        return 1.0
    if character in " .,:;'|!()iljtfrI":
        return 0.36
    return 0.68 if character.isupper() or not character.isascii() else 0.56
