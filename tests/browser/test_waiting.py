"""Loading looks tidy. Long work shows its progress, and can be abandoned with nothing lost."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import Visitor

LONG_LINK = "sample=diabetes&target=pedi&task=regression&prune=cv&folds=100"


def noise(rows):
    """Gain ratio peels such a table a few rows at a time, which takes minutes."""
    cells = np.random.default_rng(0).integers(10**6, size=(rows, 9)) / 100
    lines = (",".join([*map(str, row[1:]), "ab"[int(row[0]) % 2]]) for row in cells)
    return "\n".join([",".join("ABCDEFGHy"), *lines]).encode()


def cancel(app, bar):
    expect(app.page.get_by_text(bar)).to_be_visible(timeout=120_000)
    app.page.get_by_role("button", name="Cancel").click()
    expect(app.page.get_by_text(bar)).to_be_hidden()
    app.settle()


def test_nothing_is_seen_before_it_has_its_style(browser, address):
    app, held = Visitor(browser.new_context(), address), []
    app.page.route("**/Html.*.js", lambda script: held.append(script))  # which applies the style
    app.open("/grow", settle=False)
    link = app.page.get_by_role("link", name="Prune")
    expect(link).to_be_attached()
    expect(link).not_to_be_in_viewport()
    (script,) = held
    script.continue_()
    expect(link).to_be_in_viewport()
    assert app.settle().leave() == []


def test_one_long_tree_can_be_abandoned(visit):
    app = visit("/")
    app.upload("noise.csv", noise(60_000))
    app.show_full_tree()
    with app.settings("Limits") as menu, app.rerun():
        menu.get_by_role("spinbutton").nth(1).fill("")  # no budget of leaves
        menu.get_by_role("spinbutton").nth(1).press("Enter")
    app.choose("C4.5")
    cancel(app, "Growing the tree")
    expect(app.page.get_by_role("radio", name="ID3")).to_be_checked()


def test_cross_validation_counts_its_folds_and_can_be_abandoned(visit):
    app = visit("/")
    app.upload("noise.csv", noise(5_000))
    app.show_full_tree()
    app.page.locator(".st-key-navigation").get_by_role("link", name="Compare").click()
    cancel(app, "of 10 done")
    expect(app.page.get_by_role("button", name="Start again")).to_be_visible()


def test_a_links_work_shows_its_progress_and_can_be_abandoned(visit):
    app = visit(f"/grow?{LONG_LINK}&max_depth=-1", settle=False)
    cancel(app, "of 100 done")
    expect(app.node(0)).to_be_visible()
    assert "sample=diabetes" in app.page.url
    assert "prune=cv" not in app.page.url
