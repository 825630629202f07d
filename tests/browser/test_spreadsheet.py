"""A spreadsheet's owner gets a readable tree, and how far to trust it, on the first screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.data.checks import fault
from tests.data.invented import leaking, rare_fraud, table_of
from tests.data.passengers import passengers

ON_FIRST_SCREEN = (
    ".st-key-problem",
    ".st-key-suggestions",
    ".st-key-data_canvas",
    '[data-testid="findings"]',
    '[data-testid="stability"]',
)


def dropped(visit, raw, language="en"):
    visitor = visit(f"/?lang={language}")
    visitor.upload("table.csv", raw)
    return visitor


def click(visitor, name):
    with visitor.rerun():
        visitor.page.get_by_role("button", name=name).click()


def root(visitor):
    return visitor.node(0).locator("text.title")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_table_like_the_titanics_is_readable_whole_with_nothing_touched(visit, language):
    visitor = dropped(visit, passengers(), language)
    page = visitor.page
    expect(root(visitor)).to_have_text("Sex")
    expect(page.locator(".canvas .legend b")).to_have_text("Survived")
    expect(page.locator('[data-state="leaf"]').filter(has_text="% Survived = ")).to_have_count(4)
    assert (visitor.faults(), visitor.folded(), page.locator("[data-mark]").count()) == ([], {}, 0)
    for selector in ON_FIRST_SCREEN:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    for name in ("PassengerId", "Name", "Ticket", "Cabin", "268"):
        expect(page.locator(".st-key-suggestions")).to_contain_text(name)


def test_the_size_changes_and_each_tree_comes_back_as_it_was_left(visit):
    visitor = dropped(visit, passengers())
    page, size = visitor.page, visitor.page.get_by_test_id("size")
    click(visitor, "Simpler")
    expect(size).to_have_text("3 leaves")
    click(visitor, "Full tree")
    expect(page.get_by_role("radio", name="ID3")).to_be_checked()
    with visitor.rerun():
        visitor.choose("C4.5")
    full = size.inner_text()
    click(visitor, "Small tree")
    expect(size).to_have_text("3 leaves")
    click(visitor, "More detailed")
    expect(size).to_have_attribute("title", "4 leaves, as cross-validation chose")

    leaf = page.locator('[data-state="leaf"] text').all_text_contents()[:2]
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    assert all(f">{line}<" in download.value.path().read_text() for line in leaf)
    page.keyboard.press("Escape")
    visitor.settle()

    click(visitor, "Full tree")
    expect(page.get_by_role("radio", name="C4.5")).to_be_checked()
    expect(size).to_have_text(full)


def test_one_click_undoes_a_suggestion(visit):
    visitor = dropped(visit, fault("booking_codes.csv"))
    expect(root(visitor)).to_have_text("sex")
    click(visitor, "booking has 19 values in 24 rows")
    expect(root(visitor)).to_have_text("booking")

    visitor.upload("first.arff", fault("class_first.arff"))
    click(visitor, re.compile("^tie$"))
    expect(visitor.page.locator(".canvas .legend b")).to_have_text("tie")


def test_one_click_answers_a_caution(visit):
    visitor = dropped(visit, table_of("amount,hour,fraud", rare_fraud))
    caution = visitor.page.get_by_test_id("caution")
    expect(caution).to_contain_text("It never predicts “yes”.")
    click(visitor, "Balance the classes")
    expect(root(visitor)).to_have_text("amount")

    visitor.upload("leak.csv", table_of("bill,account,left", leaking))
    expect(caution).to_contain_text("“account” alone is right for 100.0%")
    click(visitor, "Set aside 1 column")
    expect(visitor.page.locator(".st-key-suggestions")).to_contain_text("account was left out")


def test_the_other_of_two_tables_is_one_click_away(visit):
    visitor = dropped(visit, fault("side_by_side.csv"))
    expect(visitor.page.locator(".canvas .legend b")).to_have_text("play")
    click(visitor, "Open table 2")
    expect(root(visitor)).to_have_text("colour")
