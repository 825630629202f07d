"""Each pruning method, chosen from the menu and stepped through."""

import re

from playwright.sync_api import expect

ZHOU = "/prune?sample=watermelon_2_pruning"


# Remembers every text that a progress bar shows, however briefly.
def pick_method(app, label):
    app.page.get_by_role("combobox", name=re.compile("Pruning method")).click()
    app.page.get_by_role("option", name=label).click()


def verdicts(app):
    return [row[-1] for row in app.table("log")]


def figures(app):
    return app.page.get_by_test_id("results").locator("dd").all_text_contents()


def step_through(app, steps):
    """The figures before the first decision, and after each."""
    seen = [figures(app)]
    for _ in range(steps):
        app.act("next")
        seen.append(figures(app))
    return seen


def test_zhous_post_pruning(visit):
    app = visit(ZHOU)
    assert verdicts(app) == [""] * 5
    accuracies = [each[-1] for each in step_through(app, 5)]
    assert accuracies == ["42.9%", "57.1%", "57.1%", "71.4%", "71.4%", "71.4%"]
    assert verdicts(app) == ["prune", "keep", "prune", "keep", "keep"]
    assert list(app.states().values()).count("leaf") == 7
    expect(app.page.get_by_test_id("results")).to_contain_text("not a test score")


def test_zhous_pre_pruning(visit):
    app = visit(ZHOU)
    pick_method(app, "Pre-pruning by validation")
    expect(app.sentence).to_contain_text("Start with the root as a leaf")
    assert list(app.settle().states()) == [0]
    assert [each[-1] for each in step_through(app, 3)] == ["42.9%", "71.4%", "71.4%", "71.4%"]
    assert verdicts(app) == ["split", "stop", "stop"]
    assert list(app.states().values()).count("leaf") == 3


def test_pessimistic_pruning(visit):
    app = visit("/prune?sample=play_tennis&preset=c45&prune=pessimistic&lang=zh")
    step_through(app, 3)
    assert app.table("log")[0][1:] == ["5.5", "3.933", "保留"]
    expect(app.sentence).to_contain_text("全部保留")


def test_bottom_up_gives_both_costs_where_it_misses_the_optimum(visit):
    app = visit("/prune?sample=xor&alpha=1.5&prune=bottom-up")
    step_through(app, 3)
    assert verdicts(app) == ["keep", "keep", "skip"]
    expect(app.sentence).to_contain_text(re.compile(r"costs 6 and misses .* 1 leaf and costs 5\.5"))


def test_error_based_pruning_raises_a_subtree(visit):
    """Weka's tree for labor has 3 leaves, with statutory-holidays just under the root."""
    app = visit("/prune?sample=labor&preset=j48&step=8")
    app.act("next")
    expect(app.sentence).to_contain_text("raised in place of longterm-disability-assistance")
    assert app.faults() == []
    app.act("last")
    assert sorted(app.states().values()) == ["leaf"] * 3 + ["split"] * 2
    expect(app.nodes.filter(has_text="statutory-holidays").first).to_contain_text("41.73 rows")
    assert app.table("log")[-2][0] == "statutory-holidays, at wage-increase-first-year > 2.5"


def test_a_method_that_needs_held_out_rows_offers_them(visit):
    app = visit("/prune?sample=credit_card")
    pick_method(app, "α by the held-out rows")
    expect(app.page.get_by_role("alert").filter(has_text="none are held out")).to_be_visible()
    app.page.get_by_role("button", name="Hold out 30%").click()
    expect(app.sentence).to_contain_text("On 5 held-out rows")  # 30% of 15, rounded up
    expect(app.page.get_by_test_id("results")).to_contain_text("Validation")


def test_a_method_for_classes_says_why_it_does_not_suit_numbers(visit):
    app = visit("/prune?sample=regression_lihang_8_2")
    pick_method(app, "Pessimistic pruning")
    expect(app.page.get_by_role("alert").filter(has_text="predicts a number")).to_be_visible()
    expect(app.page.get_by_role("button", name="Hold out")).to_have_count(0)


def test_cross_validation_shows_its_choice(visit):
    app = visit("/prune?sample=diabetes&preset=cart")
    pick_method(app, "α by cross-validation")
    expect(app.sentence).to_contain_text("Over 10 folds", timeout=120_000)
    chosen = re.search(r"takes the one with (\d+)", app.settle().sentence.inner_text())[1]
    assert figures(app)[0] == chosen
    expect(app.page.locator(".errorbar").first).to_be_attached()
    app.press("ArrowRight" if chosen != "1" else "ArrowLeft")
    expect(app.sentence).to_contain_text("You are looking at another stop")


def test_a_node_that_was_pruned_earlier_leaves_as_a_leaf(visit):
    """On credit_card the upper 学历, node 2, is cut at 1.245, and goes with the root at 3.090."""
    app = visit("/prune?sample=credit_card&alpha=4")
    assert (app.states()[1], app.states()[2]) == ("pruned", "pruned")
    expect(app.node(1).locator("text").first).to_have_text("有房")
    expect(app.node(2).locator("text").first).to_have_text("1")
