"""The rows as dots. The numbers are those of Mitchell's days D1 to D14, and of Zhou's melons."""

from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

SUNNY, OVERCAST, RAIN = {1, 2, 8, 9, 11}, {3, 7, 12, 13}, {4, 5, 6, 10, 14}
STRONG = {2, 6, 7, 11, 12, 14}
DAYS = SUNNY | OVERCAST | RAIN

# Presses a key, and returns where a row's dot is in each frame, and the middle of a branch.
FOLLOW = """async (picture, [key, row, branch]) => {
  const find = (selector) => picture.parentNode.querySelector(selector);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const trail = [];
  while (trail.length < 3 || find("[data-gliding]")) {
    const { x, y, width } = find(`[data-row="${row}"]`).getBoundingClientRect();
    trail.push([x + width / 2, y + width / 2]);
    await new Promise(requestAnimationFrame);
  }
  const path = find(`[data-branch="${branch}"]`);
  const middle = path.getPointAtLength(path.getTotalLength() / 2);
  const { x, y } = middle.matrixTransform(path.getScreenCTM());
  return [trail, [x, y]];
}"""
GROUPS = """(preview) => [...preview.querySelectorAll("[data-group]")].map((group) => {
  const { left, right, top, bottom } = group.getBoundingClientRect();
  const dots = [...preview.getRootNode().querySelectorAll("[data-row]")].filter((dot) => {
    const { x, y } = dot.getBoundingClientRect();
    return left < x && x < right && top < y && y < bottom;
  });
  return [group.dataset.group, dots.map((dot) => Number(dot.dataset.row))];
})"""


def groups(app):
    """The rows whose dots lie in each group of the preview."""
    return {name: set(rows) for name, rows in app.page.get_by_test_id("preview").evaluate(GROUPS)}


def pick(app, name):
    with app.rerun():
        app.page.get_by_test_id("candidates").get_by_text(name).click()


def follow(app, key, row, branch):
    """How many places a dot is seen at, and whether it passes through the middle of a branch."""
    trail, middle = app.picture.evaluate(FOLLOW, [key, row, branch])
    passed = np.concatenate([np.linspace(a, b) for a, b in pairwise(trail)])
    return len(set(map(tuple, trail))), bool(np.hypot(*(passed - middle).T).min() < 15)


def dot(app, row):
    return app.page.locator(f'[data-row="{row}"]')


def test_picking_a_candidate_sorts_the_dots_into_its_branches(visit):
    app = visit("/grow?sample=play_tennis")
    assert groups(app) == {"Sunny": SUNNY, "Overcast": OVERCAST, "Rain": RAIN}
    pick(app, "Wind")
    assert groups(app) == {"Weak": DAYS - STRONG, "Strong": STRONG}
    expect(app.page.get_by_test_id("preview-score")).to_have_text("Gain 0.048")
    assert app.dots() == {0: DAYS}

    app.press("End")
    app.click_node(0)
    assert groups(app) == {}  # a finished tree keeps its room until a candidate is clicked
    pick(app, "Wind")
    assert (groups(app)["Strong"], app.faults()) == (STRONG, [])


def test_a_guess_sorts_the_dots_but_gives_no_score_away(visit):
    app = visit("/grow?sample=golf&ask=1&large=1")
    expect(app.page.get_by_test_id("rows").locator("tr").last).to_be_in_viewport(ratio=1)
    pick(app, "windy")
    assert sorted(map(len, groups(app).values())) == [6, 8]
    assert "0." not in app.page.get_by_test_id("preview").text_content()
    pick(app, "humidity")
    expect(app.page.get_by_test_id("cut")).to_be_hidden()


def test_the_dots_travel_down_a_split_and_flow_back_when_it_is_pruned(visit):
    app = visit("/grow?sample=play_tennis", reduced_motion="no-preference")
    n_places, takes_branch = follow(app, "ArrowRight", 14, "0 5")
    assert (n_places > 3, takes_branch) == (True, True)
    assert app.settle().dots() == {1: SUNNY, 4: OVERCAST, 5: RAIN}
    app.press("End")
    leaves = {2: {1, 2, 8}, 3: {9, 11}, 4: OVERCAST, 6: {4, 5, 10}, 7: {6, 14}}
    assert (app.dots(), app.faults()) == (leaves, [])

    app.go_to("Prune")
    assert app.dots() == leaves
    n_places, takes_branch = follow(app, "End", 14, "0 5")
    assert (n_places > 3, takes_branch) == (True, True)
    assert (app.settle().dots(), app.faults()) == ({0: DAYS}, [])


def test_under_reduced_motion_a_dot_is_at_its_new_place_at_once(visit):
    assert follow(visit("/grow?sample=play_tennis"), "ArrowRight", 14, "0 5") == (1, False)


def test_a_row_with_a_gap_divides_and_joins_again(visit):
    app = visit("/grow?sample=watermelon_2_missing", reduced_motion="no-preference")
    assert groups(app)["no value"] == {8, 10}
    app.press("ArrowRight")
    shares = dot(app, 8).evaluate_all("dots => dots.map((it) => Number(it.dataset.share))")
    assert sorted(shares) == pytest.approx([3 / 15, 5 / 15, 7 / 15], abs=0.005)
    assert all({8, 10} <= rows for rows in app.dots().values())
    app.press("ArrowLeft")
    expect(app.page.locator(".dot")).to_have_count(17)


def test_the_cut_is_dragged_and_its_score_follows(visit):
    app = visit("/grow?sample=watermelon_3&english_labels=1&column=6")
    cut, score = app.page.get_by_test_id("cut"), app.page.get_by_test_id("preview-score")
    expect(score).to_have_text("Gain 0.262")  # Zhou's density, at 0.381
    x = {row: dot(app, row).bounding_box()["x"] for row in range(1, 18)}
    handle = cut.locator(".handle").bounding_box()
    assert {row for row in x if x[row] < handle["x"]} == {10, 11, 12, 15}

    app.page.mouse.move(handle["x"] + 7, handle["y"] + 7)
    app.page.mouse.down()
    app.page.mouse.move(x[2], handle["y"], steps=4)  # only the densest melon lies to the right
    expect(score).to_have_text("Gain 0.067")  # 0.998 − 16/17·H(7/16)
    with app.rerun():
        app.page.mouse.up()
    expect(app.page.locator(".st-key-deciding_line")).to_contain_text("0.067")
    with app.rerun():
        cut.press("Home")
    expect(cut).to_have_attribute("aria-valuetext", "≤ 0.244: 0.056")
    expect(app.step).to_contain_text("1 /")


def test_a_dot_and_its_row_light_each_other(visit):
    app = visit("/grow?sample=iris&tab=rows")
    lit_row = app.page.locator("tr[data-lit]")
    last = max(app.dots()[0])
    dot(app, last).hover()
    expect(lit_row.locator("td").first).to_have_text(str(last))
    expect(lit_row).to_be_in_viewport()
    first = app.page.locator("tr[data-row-number]").first
    first.hover()
    lit_dot = app.page.locator(".dot[data-lit]")
    expect(lit_dot).to_have_attribute("data-row", first.get_attribute("data-row-number"))


def test_a_dot_lights_its_row_in_practice_too(visit):
    app = visit("/practice?sample=contact_lenses")
    cell = app.page.locator('[data-row-number="24"] td').first
    plain = cell.evaluate("it => getComputedStyle(it).backgroundColor")
    dot(app, 24).hover()
    expect(cell).not_to_have_css("background-color", plain)
    expect(cell).to_be_in_viewport()


def test_the_predicted_row_travels_to_its_leaf(visit):
    app = visit("/predict?sample=play_tennis&row=13", reduced_motion="no-preference")
    expect(dot(app, 13)).to_have_attribute("data-at", "4")
    app.page.get_by_role("button", name="Next row").click()
    expect(app.page.locator(".dots[data-gliding] .predicted")).to_have_attribute("data-row", "14")
    assert dot(app.settle(), 14).get_attribute("data-at") == "7"


def test_the_legend_says_when_a_dot_stands_for_several_rows(visit):
    app = visit("/grow?sample=car")
    expect(app.page.get_by_test_id("dot-scale")).to_have_text("1 dot ≈ 5 rows")
    assert len(app.dots()[0]) == pytest.approx(1209 / 5, abs=1)
