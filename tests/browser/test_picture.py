"""The canvas stays readable, whatever the tree."""

import pytest
from playwright.sync_api import expect

PAGES = {"en": "Prune", "zh": "剪枝"}


@pytest.fixture
def grow(visit):
    """Uploads lines of CSV, and opens their finished tree."""

    def grow(lines):
        app = visit("/")
        app.upload("table.csv", "\n".join(lines).encode())
        app.show_full_tree()
        app.go_to("Grow")
        return app

    return grow


def shops(n):
    """A table whose root has `n` branches, each to a leaf."""
    return ["shop,y", *[f"shop {i},{'AB'[i % 2]}" for i in range(n)] * 12]


@pytest.mark.parametrize("language", PAGES)
@pytest.mark.parametrize("sample", ["play_tennis", "watermelon_2", "iris", "car"])
def test_a_sample_fits_a_projector(visit, sample, language):
    app = visit(f"/grow?sample={sample}&lang={language}&step=5")
    assert (app.faults(), app.overflow()) == ([], (0, 0))
    app.press("End")
    assert (app.faults(), app.overflow()) == ([], (0, 0))
    if sample in ("play_tennis", "watermelon_2"):
        assert app.page.locator("[data-node][data-chip]").count() == 0
    app.go_to(PAGES[language])
    expect(app.page.locator(".js-plotly-plot")).to_be_visible()
    assert (app.faults(), app.overflow()) == ([], (0, 0))
    app.press("ArrowRight")
    assert (app.faults(), app.overflow()) == ([], (0, 0))


def test_on_a_phone_the_panes_stack(visit):
    app = visit("/grow?step=11", size=(390, 800))
    tree, table = app.picture.bounding_box(), app.page.get_by_test_id("candidates").bounding_box()
    assert table["y"] > tree["y"] + tree["height"]
    assert (app.faults(), app.overflow()[0]) == ([], 0)


def test_stubs_count_the_nodes_that_survive(visit):
    app = visit("/grow?sample=titanic&preset=cart&step=9999")
    # A binary tree with n leaves has 2n − 1 nodes, and takes 3n − 2 steps.
    leaves = (int(app.step.inner_text().split("/")[1]) + 2) // 3
    assert app.folded()
    assert app.nodes.count() + sum(app.folded().values()) == 2 * leaves - 1

    app.go_to("Prune")
    assert app.folded()
    for _ in range(4):
        app.press("ArrowRight")
        leaves = int(app.page.get_by_test_id("results").locator("dd").first.inner_text())
        drawn = [state for state in app.states().values() if state != "pruned"]
        assert len(drawn) + sum(app.folded().values()) == 2 * leaves - 1


def test_stubs_open_and_the_canvas_stays_within_bounds(visit):
    app = visit("/grow?sample=car&step=9999")
    for _ in range(8):
        before = app.states()
        stub = next(node for node, state in before.items() if state == "folded")
        app.click_node(stub)
        expect(app.node(stub)).to_have_attribute("data-state", "split")
        assert stub + 1 in app.settle().states()
        assert app.node(stub).get_attribute("data-chip") is None
        assert app.nodes.count() <= 200
        assert app.faults() == []


def test_every_branch_of_a_wide_node_can_be_reached(grow):
    app, seen = grow(shops(300)), set()
    for _ in range(8):
        assert app.nodes.count() + app.folded()[0] == 301
        assert app.nodes.count() <= 200
        seen |= app.states().keys()
        before = app.states().keys()
        app.page.locator('[data-stub="0"]').click()
        expect(app.node(sorted(before)[1])).to_have_count(0)
        app.settle()
    assert seen == set(range(301))


def test_a_deep_tree_fits_with_its_root_and_its_current_node(grow):
    # Neighbours differ, so each row ends in a leaf of its own, 98 levels down at most.
    app = grow(["x,y", *(f"{x * x / 4},{'AB'[x % 2]}" for x in range(99))])
    app.press("End")
    assert {0, 196} <= app.states().keys()
    assert app.nodes.count() + sum(app.folded().values()) == 197
    assert app.faults() == []


def test_zooming_turns_chips_into_cards_and_fit_undoes_it(grow):
    app, chips = grow(shops(60)), "[data-node][data-chip]"
    fitted = app.places()
    assert app.page.locator(chips).count() > 0
    for _ in range(5):
        app.act("zoomIn")
    assert app.page.locator(chips).count() == 0

    x, box = app.places()[0][0], app.picture.bounding_box()
    app.page.mouse.move(box["x"] + 300, box["y"] + 20)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 200, box["y"] + 20, steps=2)
    app.page.mouse.up()
    assert app.settle().places()[0][0] == pytest.approx(x - 100, abs=1)

    app.act("fit")
    assert app.places() == fitted


def test_long_labels_are_shortened_but_still_told_apart(grow):
    values = [f"a label that goes on and on and on to number {n}" for n in (1, 2)]
    app = grow(["question,y", *[f"{values[0]},A", f"{values[1]},B"] * 2])
    labels = app.picture.locator(".label")
    assert labels.locator("title").all_text_contents() == values
    first, second = labels.locator("text").all_text_contents()
    assert "…" in first
    assert first != second
    assert app.faults() == []


def test_details_fit_on_the_cards(visit):
    app = visit("/grow?step=11")
    with app.settings("Display") as menu:
        menu.get_by_text("Impurity and class counts").click()
        expect(app.node(0).locator("text")).to_contain_text(["H = 0.940", "No: 5 · Yes: 9"])
    assert app.faults() == []
