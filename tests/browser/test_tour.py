"""The lecture, and a lecturer's own stops, by clicker alone."""

from itertools import groupby
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from dtree_core.saving.lecture import LECTURE_LINKS

OWN_LIST = """\
1. http://elsewhere.example/grow?sample=loan&step=2&clicks=1 <b>Loans</b> first

- [Then a row](http://localhost:8501/predict?sample=golf&row=3)
"""


def address(app):
    return {name: value for name, (value,) in parse_qs(urlsplit(app.page.url).query).items()}


def click(app, key="PageDown"):
    before = app.page.url
    app.page.keyboard.press(key)
    app.page.wait_for_url(lambda url: url != before)
    return app.settle()


def test_page_down_goes_through_the_whole_lecture(visit):
    app, stops = visit("/?tour=lecture&large=1&lang=zh"), []
    while not stops or stops[-1] < len(LECTURE_LINKS):
        if stops:
            click(app)
        stops.append(int(address(app)["stop"]))
        assert (app.overflow(), app.notices.inner_text()) == ((0, 0), ""), app.page.url
        assert not app.picture.count() or app.faults() == [], app.page.url
        assert address(app)["lang"] == "zh"
        for line in app.page.locator(".st-key-deciding_line").all():
            expect(line).to_be_in_viewport(ratio=0.99)
    screens = {stop: len(list(run)) for stop, run in groupby(stops)}
    assert list(screens) == list(range(1, len(LECTURE_LINKS) + 1))
    assert (screens[4], screens[8]) == (3 * 3 + 5, 1 + 4)  # tennis's every step; iris's four clicks


def test_a_newcomer_starts_from_the_first_page_and_can_leave(visit):
    app = visit("/")
    app.page.get_by_role("button", name="Take the tour").click()
    expect(app.page.get_by_test_id("stop")).to_contain_text("Entropy")
    app.settle().page.get_by_role("button", name="Next").click()
    expect(app.page.get_by_role("button", name="A few favourites", pressed=True)).to_be_visible()
    app.settle().click("Leave the tour")
    app.go_to("Grow")
    app.press("End", "PageDown")
    assert "tour" not in address(app)
    expect(app.step).to_have_text("11 / 11")


def test_a_lecturers_own_list_is_followed_both_ways_and_kept_in_the_address(visit):
    app = visit("/grow?tour=lecture&stop=4")
    app.page.get_by_role("button", name="4 / 16").click()
    box, start = app.page.get_by_label("Your own stops"), app.page.get_by_text("Start this tour")
    box.fill(OWN_LIST + "and so on")
    start.click()
    expect(app.page.get_by_test_id("stPopoverBody")).to_contain_text("Line 4 has no link")
    expect(box).to_have_value(OWN_LIST + "and so on")
    box.fill(OWN_LIST)
    start.click()
    words = app.page.get_by_test_id("stop")
    expect(words).to_have_text("Grow <b>Loans</b> first")
    expect(app.settle().step).to_have_text("2 / 7")

    click(click(app))
    expect(app.sentence).to_contain_text("row 3")
    expect(click(app, "PageUp").step).to_have_text("3 / 7")
    click(app).reload()
    expect(words).to_have_text("Predict Then a row")
    expect(click(app, "PageUp").step).to_have_text("2 / 7")


@pytest.mark.parametrize(
    ("key", "landmark"), [("PageDown", "Fully grown"), ("PageUp", "About right")]
)
def test_a_click_between_two_examples_goes_to_the_nearer_on_that_side(visit, key, landmark):
    app = click(visit("/concepts?concept=overfitting&at=8"), key)
    expect(app.page.get_by_role("button", name=landmark, pressed=True)).to_be_visible()


def test_quick_clicks_and_a_reload_keep_the_tours_place(visit):
    app = visit("/concepts?tour=lecture")
    while int(address(app)["stop"]) < 4:
        for _ in range(6):
            app.page.keyboard.press("PageDown", delay=60)
        app.settle()
    assert app.page.get_by_test_id("stException").count() == 0

    app.open("/grow?tour=lecture&stop=6")
    click(app).reload()
    assert address(click(app))["stop"] == "7"
    expect(app.page.get_by_role("button", name="Undo")).to_have_count(0)
