"""A tour: links that a clicker goes through in order. It is the lecture, or a lecturer's own."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from dtree_core.data.quoting import quoted
from dtree_core.errors import DataError
from dtree_core.locale import Message
from dtree_core.saving.lecture import LECTURE_LINKS
from pages.parts.shell.page import Page

LECTURE = "lecture"  # in a link's `tour`, in place of a list
MOST_STOPS = 40
LONGEST_WORDS = 150  # characters: two lines of the top bar
LONGEST_LIST = 12_000  # characters, as the address writes it; servers refuse much longer ones
PAGES = {page.name.lower(): page for page in Page} | {"": Page.DATA}
# A whole address or one that starts at its slash, on its own or as Markdown writes a link.
LINK = re.compile(
    r"(?:https?://[^\s/?]+|localhost:\d+|(?<![^\s(<])(?=/))"
    r"(?P<path>/[\w/.~-]*)?(?:\?(?P<query>[^\s)>\u3000-\u303f\uff00-\uffef]*))?"
)
LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d+[.)、])\s+")
BESIDE_LINK = " :,：，。-–—|"  # what parts a link from its words
# These belong to the visitor or to the tour, so no stop sets them.
NOT_FOR_STOPS = ("lang", "large", "tour", "stop")


@dataclass(frozen=True)
class Stop:
    page: Page
    link: dict[str, str]
    clicks: int | None  # before the next stop; None for as many steps as the page has
    title: Message
    words: Message

    @property
    def line(self) -> str:
        """Its link, as a list of stops writes it."""
        clicks = {} if self.clicks is None else {"clicks": str(self.clicks)}
        return f"/{self.page.name.lower()}?{urlencode(self.link | clicks, safe=',/:')}"


@dataclass
class Tour:
    text: str  # `LECTURE`, or the list that it was read from
    stops: list[Stop]
    index: int = 0
    n_openings: int = 0  # of any stop, by which the browser tells that it has arrived
    is_turning: bool = False  # until the stop's page has been drawn
    clicks_made: int = 0  # within this stop, when it was opened
    # By stop: the address at which it was left, and after how many clicks. PageUp returns there.
    left_at: dict[int, tuple[dict[str, str], int]] = field(default_factory=dict)

    @property
    def stop(self) -> Stop:
        return self.stops[self.index]

    @property
    def parameters(self) -> dict[str, str]:
        return {"tour": self.text, "stop": str(self.index + 1)}


def tour_of(text: str) -> Tour:
    """Return the lecture, or read a list that has a link on each line, with any words beside it.

    Only a link's page and parameters count. Its host is never visited.
    """
    if text == LECTURE:
        return Tour(text, [_lecture_stop(name, link) for name, link in LECTURE_LINKS.items()])
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not 1 <= len(lines) <= MOST_STOPS:
        raise DataError(Message("tour.how_many", most=MOST_STOPS))
    if len(urlencode({"tour": text})) > LONGEST_LIST:
        raise DataError(Message("tour.too_long"))
    return Tour(text, [_stop(line, number) for number, line in lines])


def _lecture_stop(name: str, link: str) -> Stop:
    stop = _stop(link, 0)
    title, words = Message(f"tour.{name}_title"), Message(f"tour.{name}_words")
    return Stop(stop.page, stop.link, stop.clicks, title, words)


def _stop(line: str, number: int) -> Stop:
    found = max(LINK.finditer(line), key=lambda match: len(match[0]), default=None)
    page = found and PAGES.get((found["path"] or "").rstrip("/").rpartition("/")[2].lower())
    if not found or not page:
        raise DataError(Message("tour.no_link", n=number, line=quoted(line.strip())))
    query = (found["query"] or "").rstrip(".;")
    link = {k: v for k, v in parse_qsl(query, keep_blank_values=True) if k not in NOT_FOR_STOPS}
    clicks = link.pop("clicks", None)
    if clicks is not None and not re.fullmatch(r"[0-9]{1,6}", clicks):
        raise DataError(Message("tour.bad_clicks", n=number, value=quoted(clicks)))

    before, after = LIST_MARK.sub("", line[: found.start()]), line[found.end() :]
    if before.endswith("](") and after.startswith(")"):
        before, after = before[:-2].replace("[", "", 1), after[1:]
    before = before.removesuffix("<").strip().rstrip(BESIDE_LINK)
    after = after.removeprefix(">").strip().lstrip(BESIDE_LINK)
    words = " ".join(f"{before} {after}".split())
    if len(words) > LONGEST_WORDS:
        raise DataError(Message("tour.too_many_words", n=number, most=LONGEST_WORDS))
    said = Message("labels.verbatim", text=words)
    return Stop(page, link, None if clicks is None else int(clicks), page.title, said)
