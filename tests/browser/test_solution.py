"""The worked solution, from the Export menu to a page of A4."""

import pytest

from dtree_core.defaults import sample_lesson
from dtree_core.export.solution import DocumentFormat, Edition, solution
from dtree_core.locale import Language

PRINTED_WIDTH = 672  # in pixels: A4 less its margins
OVERHANGING = """() => [...document.querySelectorAll("table, math, svg, pre")]
  .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
  .map((element) => element.textContent)"""


def download(app, label):
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=label).click()
    return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8")


def test_the_menu_hands_over_the_lesson_on_screen(visit):
    app = visit("/grow?sample=play_tennis&preset=c45")
    app.page.get_by_role("button", name="Export").click()
    name, text = download(app, "Worked solution, to print")
    assert name == "play_tennis-solution.html"
    assert "<mn>0.156</mn>" in text  # Outlook's gain ratio
    name, text = download(app, "Worksheet and key, as Markdown")
    assert name == "play_tennis-worksheet.md"
    assert "0.156" in text.partition("answer key")[2]


@pytest.mark.parametrize("name", ["watermelon_2_missing", "regression_lihang_8_2", "labor"])
def test_nothing_overhangs_the_paper_or_needs_the_network(browser, name):
    page, requests = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000}), []
    page.on("request", requests.append)
    page.emulate_media(media="print")
    page.set_content(
        solution(sample_lesson(name), DocumentFormat.HTML, Language.EN, Edition.WORKSHEET)
    )
    overhanging = page.evaluate(OVERHANGING)
    page.close()
    assert (overhanging, requests) == ([], [])
