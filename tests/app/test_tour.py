"""Reading a lecturer's list of links."""

import pytest

from dtree_core.errors import DataError
from dtree_core.locale import Language
from pages.parts.shell.page import Page
from pages.parts.shell.tour import LECTURE, MOST_STOPS, tour_of

LINK = "http://localhost:8501/prune?sample=car&alpha=2"


@pytest.mark.parametrize(
    "line",
    [
        f"{LINK} Cars, pruned",
        f"Cars, pruned: {LINK}",
        f"Cars, pruned：{LINK}。",
        f"{LINK}，Cars, pruned",
        f"2. Cars, pruned\t{LINK}.",
        f"- [Cars, pruned]({LINK})",
        f"<{LINK}> Cars, pruned\r",
        f"{LINK}&lang=zh&large=1&tour=lecture&stop=3 - Cars, pruned",
        "https://school.example/lab/prune/?sample=car&alpha=2 Cars, pruned",
        "localhost:8501/prune?sample=car&alpha=2 Cars, pruned",
        "  /prune?sample=car&alpha=2   Cars,  pruned",
    ],
)
def test_a_line_is_read_however_it_was_pasted(line):
    (stop,) = tour_of(f"\n{line}\n\n").stops
    assert (stop.page, stop.link) == (Page.PRUNE, {"sample": "car", "alpha": "2"})
    assert (stop.clicks, stop.words.text(Language.EN)) == (None, "Cars, pruned")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "from 1 to 40 links"),
        ("/grow\n" * (MOST_STOPS + 1), "from 1 to 40 links"),
        ("/grow\n\nyes/no questions", "Line 3 has no link"),
        ("https://example.org/trees.html", "Line 1 has no link"),
        ("/grow?clicks=two", "clicks must be a whole number"),
        ("/grow " + "word " * 40, "more words than the bar can show"),
        (f"/grow {'树' * 100}\n" * 20, "too long to fit in an address"),
    ],
    ids=range(7),
)
def test_a_list_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(DataError) as refusal:
        tour_of(text)
    assert cause in refusal.value.message.text(Language.EN)


def test_the_lecture_can_be_copied_as_a_list_of_ones_own():
    stops = tour_of(LECTURE).stops
    copied = tour_of("\n".join(stop.line for stop in stops)).stops
    assert [(s.page, s.link, s.clicks) for s in copied] == [
        (s.page, s.link, s.clicks) for s in stops
    ]
