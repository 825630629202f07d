"""Asking before revealing, large type, links and saved lessons."""

from playwright.sync_api import expect

from tests.browser.driver import REPOSITORY, Visitor

TENNIS = (REPOSITORY / "sample_data" / "play_tennis.csv").read_bytes()
LINK = "sample=play_tennis&preset=c45&max_depth=2&splits=3&lang=zh&step=4"


def candidate(app, name):
    return app.page.get_by_test_id("candidates").get_by_role("row").filter(has_text=name)


def split_on(app, name):
    candidate(app, name).get_by_role("button").click()
    expect(app.sentence).to_contain_text("chosen by hand")
    app.settle()


def picture(app):
    return sorted(app.nodes.all_text_contents())


def test_the_scores_stay_hidden_until_the_next_key(visit):
    app = visit("/grow?sample=play_tennis&step=3")
    with app.rerun():
        app.page.get_by_text("Ask first").click()
    expect(app.sentence).to_contain_text("Outlook = Sunny holds 5 rows")  # the same node
    app.click_node(1)
    with app.rerun():
        candidate(app, "Wind").click()
    assert "0." not in app.page.locator(".st-key-panel").inner_text()

    app.press("PageDown")
    expect(app.sentence).to_contain_text("highest gain, 0.971. The guess, Wind, scores 0.020.")


def test_large_type_is_larger_and_still_fits(visit):
    def heights(app):
        texts = (app.sentence.locator("span"), app.node(0), candidate(app, "Wind"))
        return [text.bounding_box()["height"] for text in texts]

    usual, large = visit("/grow?step=2"), visit("/grow?step=2&large=1")
    assert all(b > 1.1 * a for a, b in zip(heights(usual), heights(large), strict=True))
    large.press("End")
    assert (large.faults(), large.overflow()) == ([], (0, 0))


def test_a_copied_link_opens_the_same_step_in_a_new_browser(visit, browser, address):
    app = visit("/grow?sample=play_tennis&preset=c45")
    with app.settings("Limits") as menu, app.rerun():
        menu.get_by_role("spinbutton").first.fill("2")
        menu.get_by_role("spinbutton").first.press("Enter")
    split_on(app, "Wind")
    app.press("ArrowRight", "ArrowRight")
    with app.rerun():
        app.choose("中文")
    expect(app.page).to_have_url(f"{address}/grow?{LINK}")

    with browser.new_context() as context:
        other = Visitor(context, address, reduced_motion="reduce").open(f"/grow?{LINK}")
        assert other.sentence.inner_text() == app.sentence.inner_text()
        assert (other.step.inner_text(), picture(other)) == (app.step.inner_text(), picture(app))
        assert other.leave() == []


def test_a_saved_upload_opens_again_with_its_own_split(visit):
    app = visit("/")
    app.upload("网球.csv", TENNIS.decode().encode("utf-16"))
    app.go_to("Grow")
    split_on(app, "Wind")
    before = picture(app)
    app.page.get_by_role("button", name="Export").click()
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Save the lesson").click()
    name, saved = download.value.suggested_filename, download.value.path().read_bytes()
    assert name == "网球.lesson.json"

    app = visit("/")
    app.upload(name, saved, shown_as="网球.csv")
    app.upload("cut.json", saved[:-99])
    expect(app.page.locator(".st-key-refusal")).to_contain_text("It is damaged")
    app.go_to("Grow")
    assert picture(app) == before
    expect(app.node(0).locator(".manual")).to_be_attached()


def test_no_visitor_sees_anothers_table_or_choices(visit):
    mine = visit("/grow?sample=play_tennis")
    split_on(mine, "Wind")
    mine.go_to("Data")
    mine.upload("secret.csv", TENNIS.replace(b"Outlook", b"Salary"))
    mine.go_to("Grow")

    theirs = visit(mine.page.url.removeprefix(mine.address))
    expect(theirs.sentence).to_contain_text("Outlook has the highest gain")
    theirs.page.get_by_role("combobox").first.click()
    expect(theirs.page.get_by_role("option").first).to_be_visible()
    assert [word for word in ("secret", "Salary") if word in theirs.page.content()] == []


def test_the_current_steps_code_shows_whole(visit):
    app = visit("/grow?sample=play_tennis&step=2&large=1")
    app.choose("Algorithm")
    with app.rerun():
        app.page.get_by_text("Show the code").click()
    listings = app.page.locator(".steps pre:visible")
    expect(listings).to_have_count(2)  # steps 5 and 6
    app.page.get_by_text("Score every candidate").click()
    expect(listings).to_have_count(3)
    assert listings.evaluate_all("all => all.map(it => it.scrollWidth - it.clientWidth)") == [0] * 3


def test_the_last_steps_code_needs_no_scrolling(visit):
    app = visit("/grow?sample=play_tennis&step=2&tab=algorithm")
    with app.rerun():
        app.page.get_by_text("Show the code").click()
    expect(app.page.locator(".steps pre").last).to_be_in_viewport(ratio=0.99)
