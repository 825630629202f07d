"""Every link in the teaching guide opens, and shows the numbers that the guide promises."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from pages.parts.shell.page import Page
from tests.app.screen import components
from tests.browser.driver import REPOSITORY

GUIDE = (REPOSITORY / "docs" / "teaching.md").read_text(encoding="utf-8")
LINK = re.compile(r"\(http://localhost:8501/(\w+)\?([^)]*)\)(.*)")
PROMISED = re.compile(r"\*\*([\d.%]+)\*\*")


def test_the_guide_has_no_link_that_goes_untried():
    assert len(LINK.findall(GUIDE)) == GUIDE.count("](http") > 0
    assert any(PROMISED.search(remarks) for _, _, remarks in LINK.findall(GUIDE))


@pytest.mark.parametrize(("page", "query", "remarks"), LINK.findall(GUIDE))
def test_a_link_opens_with_no_notice_and_its_numbers(run_page, page, query, remarks):
    app = run_page(Page[page.upper()].script, **dict(parse_qsl(query, keep_blank_values=True)))
    shown = html.unescape(" ".join(each.proto.body for each in [*app.get("html"), *app.markdown]))
    assert any(
        "timeline" in data or "cover" in data for data in components(app)
    )  # a tree or a demo
    assert '<p role="alert"' not in shown
    assert [number for number in PROMISED.findall(remarks) if number not in shown] == []
