"""The pages on a screen 390 px wide."""

from playwright.sync_api import expect

PHONE = (390, 800)


def test_every_criterion_and_every_page_link_fits_across_the_screen(visit):
    # Gaps add the column for ρ, and CART's deciding column is the last.
    app = visit("/grow?sample=watermelon_2_missing&preset=cart&lang=zh", size=PHONE)
    last_score = app.page.locator(".candidates tbody tr").first.locator("td").last.bounding_box()
    assert last_score["x"] + last_score["width"] <= PHONE[0]

    links = app.page.locator(".st-key-navigation").get_by_role("link").all()
    boxes = [link.bounding_box() for link in links]
    assert len({box["y"] for box in boxes}) == 1
    assert max(box["x"] + box["width"] for box in boxes) <= PHONE[0]


def is_within(box, height=PHONE[1]):
    return (
        box["x"] >= 0 and box["x"] + box["width"] <= PHONE[0] and box["y"] + box["height"] <= height
    )


def test_alpha_is_dragged_by_touch(visit):
    """On credit_card there are 6 leaves, then 4, 3 and 1."""
    app = visit("/prune?sample=credit_card&preset=id3", size=PHONE)
    screen = app.page.context.new_cdp_session(app.page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    app.slider.scroll_into_view_if_needed()
    box = app.slider.bounding_box()
    for number, share in enumerate([0, 0.1, 0.2, 0.4, 0.55, 0.67]):
        x = box["x"] + 9 + share * (box["width"] - 18)
        finger = {"x": x, "y": box["y"] + box["height"] / 2 + number}  # it strays a little
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(app.alpha).to_have_value("1.245")
    assert list(app.settle().states().values()).count("leaf") == 3


def test_a_refusal_is_on_the_first_screen(visit):
    app = visit("/data", size=PHONE)
    app.upload("one.csv", b"a\nb\nc\n")
    assert is_within(app.page.locator(".st-key-refusal").bounding_box())


def test_every_concepts_tab_is_in_sight(visit):
    tabs = visit("/concepts", size=PHONE).page.locator(".st-key-tabs button")
    assert [is_within(tab.bounding_box()) for tab in tabs.all()] == [True] * 6
    is_cut = "tabs => tabs.some((tab) => tab.scrollWidth > tab.clientWidth)"
    assert not tabs.locator("p").evaluate_all(is_cut)
