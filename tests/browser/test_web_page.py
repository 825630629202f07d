"""The lesson as one HTML file. Play tennis's gains are Mitchell's, and its root goes at 3.291."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from dtree_core import TreeClassifier
from dtree_core.cli import main
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.locale import Language
from dtree_core.saving.lecture import LECTURE_LINKS
from dtree_core.webpage.site import file_name, site_page
from tests.browser.firefox import HOME, RIGHT_ARROW, find_firefox, firefox, until
from tests.browser.reader import Reader
from tests.needs import needs
from tests.webpage.reading import chapters_of

TENNIS = SAMPLE_FOLDER / "play_tennis.csv"
TABLES = ("candidates", "counts", "links", "log", "boost_candidates", "round_rows")
# KaTeX draws each formula twice, and one of those is MathML with the LaTeX as an annotation.
FORMULAS = """(maths) => maths.flatMap((math) => [...math.querySelectorAll("mn")])
  .map((number) => number.textContent).join(" ")"""


@pytest.fixture
def read(browser):
    """Opens a file in a context that is offline. Any error or request fails the test."""
    context, readers = browser.new_context(offline=True), []

    def read(path, address="", settle=True, **options):
        readers.append(Reader(context, path, **options))
        return readers[-1].open(address, settle)

    yield read
    assert [problem for reader in readers for problem in reader.leave()] == []
    context.close()


@pytest.fixture
def written(tmp_path):
    def written(*arguments):
        path = tmp_path / "page.html"
        assert main([*map(str, arguments), "-o", str(path)]) == 0
        return path

    return written


def exported(visitor, tmp_path):
    with visitor.export_menu():
        name, text = visitor.download("web_page")
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def on_screen(tab):
    """Return every word and number that the app and the file both show."""
    page = tab.page
    return {
        "sentence": tab.sentence.text_content(),
        "states": tab.states(),
        "cards": sorted(tab.nodes.all_text_contents()),
        "dots": tab.dots(),
        "tables": {name: tab.table(name) for name in TABLES},
        "formulas": page.locator("math").evaluate_all(FORMULAS),
        "link": page.get_by_test_id("weakest-link").all_text_contents(),
        "results": page.get_by_test_id("results").all_text_contents(),
        "plots": page.get_by_test_id("plot").all_text_contents(),
    }


def check_every_step(app, file, n_steps):
    for step in range(1, n_steps + 1):
        assert on_screen(file) == on_screen(app), step
        assert file.faults() == []
        assert file.overflow() == (0, 0)
        for tab in (app, file):
            tab.press("ArrowRight")
    expect(file.page.locator('[data-action="next"]')).to_have_attribute("aria-disabled", "true")


def test_play_tennis_has_the_apps_numbers_at_every_step(visit, read, tmp_path):
    app = visit("/grow?sample=play_tennis")
    path = exported(app, tmp_path)
    assert path.name == "play_tennis.html"
    assert path.stat().st_size < 500_000
    file = read(path)
    expect(file.step).to_have_text("1 / 11")
    line = file.page.get_by_test_id("deciding-line")
    expect(line).to_have_text(re.compile("0.940−0.694=0.247$"))
    assert "0.971" in on_screen(file)["formulas"]
    check_every_step(app, file, 11)

    app.go_to("Prune")
    file.open_chapter("prune")
    check_every_step(app, file, 2)


@pytest.mark.parametrize(
    ("link", "chapter", "n_steps"),
    [
        ("/prune?sample=credit_card&lang=zh", "prune", 4),
        ("/prune?sample=witten_health_plan", "decisions", 2),
        ("/boost?sample=lihang_8_1&lang=zh", "boost", 7),
    ],
)
def test_other_lessons_have_them_too(visit, read, tmp_path, link, chapter, n_steps):
    app = visit(link)
    file = read(exported(app, tmp_path), f"#{chapter}")
    check_every_step(app, file, n_steps)


def test_it_prunes_while_alpha_is_still_being_dragged(read, written):
    file = read(written("fit", TENNIS), "#prune")
    file.point_at_slider(0)
    file.page.mouse.down()
    file.point_at_slider(1, steps=4)
    assert file.states()[0] == "leaf"
    expect(file.sentence).to_contain_text("A leaf now costs 3.291")
    file.point_at_slider(0, steps=4)
    file.page.mouse.up()
    assert list(file.states().values()).count("leaf") == 5

    file.type_alpha("3.5")
    expect(file.alpha).to_have_value("3.291")
    file.type_alpha("3")
    expect(file.sentence).to_contain_text("The unpruned tree has 5 leaves")


def test_a_rival_a_cut_and_a_node_each_show_their_own_working(read, written):
    file = read(written("fit", SAMPLE_FOLDER / "golf.csv"))
    line, page = file.page.get_by_test_id("deciding-line"), file.page
    page.get_by_test_id("candidates").get_by_text("≤ 84").click()
    expect(line).to_contain_text("0.113")  # 0.940 − (13/14)·H(9, 4)
    page.get_by_role("button", name="Thresholds").click()
    page.get_by_test_id("cuts").get_by_text("≤ 71.5").click()
    expect(page.get_by_test_id("cut")).to_have_attribute("aria-valuetext", "≤ 71.5: 0.001")
    page.get_by_role("button", name="Working").click()
    expect(line).to_contain_text("0.940−0.939")
    page.get_by_test_id("cut").press("End")
    expect(line).to_contain_text("0.113")

    file.act("last")
    file.click_node(1)
    expect(file.sentence).to_contain_text("holds 5 rows")
    expect(page.get_by_test_id("rule")).to_contain_text("sunny", ignore_case=True)


def test_a_cut_that_has_no_working_says_so(read, written):
    file = read(written("fit", SAMPLE_FOLDER / "iris.csv", "--max-depth", "1"), "#grow/1")
    note = file.page.get_by_text("no working for that cut")
    file.page.get_by_test_id("cut").press("ArrowRight")
    expect(note).to_be_visible()
    file.page.get_by_test_id("cut").press("ArrowLeft")
    expect(note).to_be_hidden()


def test_the_sites_other_language_opens_at_the_same_step(read, tmp_path):
    for language in Language:
        html = site_page("xor", language).html()
        (tmp_path / file_name("xor", language)).write_text(html, encoding="utf-8")
    file = read(tmp_path / "xor.html")
    file.press("ArrowRight", "ArrowRight")
    file.page.get_by_role("link", name="中文").click()
    expect(file.sentence).to_contain_text("样本")
    expect(file.step).to_have_text(re.compile("^3 /"))


def test_it_fits_a_phone_and_works_in_a_frame(read, written, tmp_path):
    phone = read(written("fit", TENNIS), size=(375, 667))
    for chapter in ("grow", "prune"):
        phone.open_chapter(chapter)
        phone.act("last")
        assert (phone.overflow()[0], phone.faults()) == (0, [])

    course = tmp_path / "course.html"
    course.write_text(
        '<iframe src="page.html" sandbox="allow-scripts" width=900 height=560></iframe>'
    )
    frame = read(course, settle=False).page.frame_locator("iframe")
    frame.locator('[data-action="next"]').click()
    expect(frame.locator("[data-node]")).to_have_count(4)


def test_without_its_rows_it_still_steps_and_has_no_dots(read, written):
    file = read(written("fit", TENNIS, "--no-rows"))
    expect(file.page.get_by_test_id("about")).to_contain_text("holds no rows")
    expect(file.page.get_by_test_id("deciding-line")).to_contain_text("0.247")
    file.press("End")
    assert (len(file.states()), file.dots(), file.faults()) == (8, {}, [])


def test_the_export_menu_can_leave_the_rows_out(visit):
    app = visit("/boost?sample=dosage")
    with app.export_menu():
        name, text = app.download("no_rows")
    assert (name, "holds no rows" in text) == ("dosage-rounds-no-rows.html", True)


def test_a_spreadsheets_page_opens_on_what_the_app_found(visit, read, tmp_path):
    app = visit("/")
    app.upload("birds.csv", (SAMPLE_FOLDER / "penguins.csv").read_bytes())
    file = read(exported(app, tmp_path))
    for part in ("findings", "verdict"):
        expect(file.page.get_by_test_id(part)).to_have_text(
            app.page.get_by_test_id(part).text_content()
        )
    assert sorted(file.nodes.all_text_contents()) == sorted(app.nodes.all_text_contents())
    file.press("PageDown")
    assert file.chapter == "grow"


def test_users_text_stays_text(read, written, tmp_path):
    name, value = "<img src=x onerror=alert(1)>", "</script><b>$x$"
    table = tmp_path / "<i>&amp;.csv"
    table.write_text(f"{name},<u>y\n" + f"{value},<s>a\nplain,b\n" * 3, encoding="utf-8")
    file = read(written("fit", table))
    expect(file.page.locator("h1")).to_have_text("<i>&amp;")
    file.page.get_by_role("button", name="Rows").click()
    expect(file.page.get_by_test_id("rows")).to_contain_text(value)
    for chapter in ("grow", "prune"):
        file.open_chapter(chapter)
        expect(file.sentence).to_contain_text(name)
        assert file.page.locator("img, u, s, h1 i").count() == 0


def test_a_clicker_goes_through_every_stop_of_the_lecture(read, tmp_path):
    path = tmp_path / "lecture.html"
    path.write_text(html := site_page("lecture", Language.EN).html(), encoding="utf-8")
    assert list(chapters_of(html)) == list(LECTURE_LINKS)
    file, seen = read(path), []
    while file.chapter != "handout":
        seen.append(file.chapter)
        assert file.overflow() == (0, 0), seen[-1]
        file.press("PageDown")
    assert [*dict.fromkeys(seen), "handout"] == list(LECTURE_LINKS)
    assert seen.count("thresholds") == 5  # its link allows four clicks
    file.press("PageUp")
    assert file.chapter == "boosting"
    expect(file.step).to_have_text("7 / 7")


def test_several_trees_in_one_notebook_keep_apart(read, tmp_path):
    X = pd.read_csv(TENNIS)
    tree = TreeClassifier().fit(X, X.pop("PlayTennis"))
    shown, pasted = tree._repr_mimebundle_()["text/html"], tree.to_html(lang="zh")
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<meta charset=utf-8>{shown}<div>{pasted}</div>", encoding="utf-8")
    page = read(notebook, settle=False).page
    first, second = (page.frame_locator("iframe").nth(index) for index in (0, 1))
    expect(second.get_by_test_id("sentence")).to_contain_text("根结点")
    first.get_by_test_id("sentence").click()
    page.keyboard.press("ArrowRight")
    expect(first.get_by_test_id("step")).to_have_text("2 / 11")
    expect(second.get_by_test_id("step")).to_have_text("1 / 11")
    expect(page.locator("img")).to_be_hidden()


def test_without_scripts_it_is_a_still_picture(browser, written):
    context = browser.new_context(java_script_enabled=False)
    page = context.new_page()
    page.goto(written("fit", TENNIS).as_uri())
    assert page.locator("noscript svg").get_by_text("Outlook", exact=True).first.is_visible()
    context.close()


def test_it_steps_and_prunes_in_firefox(written, tmp_path):
    needs(find_firefox() is not None, "Firefox")
    with firefox(tmp_path) as tab:  # which can look up no host

        def texts(selector):
            return tab.each(selector, "(it) => it.textContent")

        def states():
            return tab.each("[data-node]", "(node) => node.dataset.state")

        tab.go_to(written("fit", TENNIS).as_uri())
        until(lambda: states() == ["waiting"])
        assert texts("[data-testid=deciding-line]")[0].endswith("0.940−0.694=0.247")
        tab.press(RIGHT_ARROW)
        until(lambda: states() == ["split", "waiting", "waiting", "waiting"])
        tab.press(HOME)
        tab.click("[data-opens=prune]")
        until(lambda: states().count("leaf") == 5)
        tab.drag("[data-testid=alpha]", 0.01, 0.5, 0.99)
        until(lambda: states().count("leaf") == 1)
        assert "A leaf now costs 3.291" in texts("[data-testid=sentence]")[0]
        assert tab.errors == []
