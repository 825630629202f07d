"""Choosing a split, a threshold or a stop on Grow, and undoing it."""

from playwright.sync_api import expect


def finished(visit, sample):
    app = visit(f"/grow?sample={sample}")
    app.act("last")
    app.click_node(0)
    return app


def click(app, name):
    app.page.get_by_role("button", name=name, exact=True).click()


def test_another_candidate_and_back(visit):
    app = finished(visit, "play_tennis")
    row = app.page.get_by_test_id("candidates").get_by_role("row").filter(has_text="Wind")
    row.get_by_role("button").click()
    expect(app.sentence).to_contain_text(
        "It scores 0.048, where the algorithm's pick, Outlook, scores 0.247"
    )
    expect(app.sentence).to_contain_text("without it, 5 and 100.0%")
    expect(app.settle().node(0).locator(".manual")).to_be_attached()
    expect(app.node(0)).to_contain_text("Wind")

    click(app, "Remove")
    expect(app.node(0)).to_contain_text("Outlook")
    assert (len(app.settle().states()), app.page.locator("[data-node] .manual").count()) == (8, 0)


def test_another_threshold_and_back(visit):
    app = finished(visit, "regression_lihang_8_2")
    app.choose("Thresholds")
    app.page.get_by_test_id("cuts").get_by_text("≤ 3.5").click()
    click(app, "Split on it")
    expect(app.sentence).to_contain_text("chosen by hand")
    expect(app.settle().node(1)).to_contain_text("3 rows")

    click(app, "Remove")
    expect(app.node(1)).to_contain_text("6 rows")  # the book's cut, 6.5


def test_a_stop_reaches_the_prune_page_and_can_be_undone(visit):
    app = finished(visit, "play_tennis")
    app.click_node(1)
    click(app, "Stop here")
    expect(app.sentence).to_contain_text("4 leaves and a training accuracy of 85.7%")
    assert app.settle().states()[1] == "leaf"

    app.go_to("Prune")
    expect(app.page.get_by_test_id("results")).to_contain_text("85.7%")
    app.go_to("Grow")
    click(app, "Remove")
    expect(app.nodes).to_have_count(8)


def test_a_split_that_cannot_apply_says_so_and_one_past_the_depth_limit_is_owned(visit):
    app = visit("/grow?splits=3,3.0/0&max_depth=1")
    facts = app.page.locator(".facts")
    expect(facts).to_have_text("depth at most 1, but for own splits")
    app.choose("CART")
    expect(app.notices).to_contain_text("Your own split on Wind does not apply")
    expect(facts).to_have_text("depth at most 1 · 2 own choices do not apply")
