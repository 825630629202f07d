"""What is exported is what is on screen."""

import json
import random
import re

import pygraphviz
from playwright.sync_api import expect

from tests.browser.grid import delete_row, grid_of, retype
from tests.browser.test_tables import MELONS

# Each living node's title, which its tooltip starts with even if it is drawn as a mark.
DRAWN = """nodes => nodes.filter((node) => node.dataset.state !== "pruned").map((node) =>
  [node.dataset.node, node.querySelector("title").textContent.split("\\n")])"""
SIZE = re.compile(r"[\d.,]+ rows?|no rows")


def on_screen(app):
    """Each node's question or answer, and its rows. Of Compare's trees, the first."""
    drawn = app.picture.first.locator("[data-node]").evaluate_all(DRAWN)
    return {node: (tip[0], next(filter(SIZE.fullmatch, tip))) for node, tip in drawn}


def exported(app):
    """The same, from the open menu's DOT file, as Graphviz reads it."""
    graph = pygraphviz.AGraph(string=app.download("dot")[1])
    texts = {node: re.findall(r">([^<>]+)</", node.attr["label"]) for node in graph}
    return {str(node): (t[0], next(filter(SIZE.fullmatch, t))) for node, t in texts.items()}


def test_a_previewed_alpha_is_exported_and_the_chosen_tree_is_offered(visit):
    app = visit("/prune?sample=diabetes&prune=cv")
    leaves = app.page.get_by_test_id("results").locator("dd").first
    chosen = int(leaves.inner_text())
    app.press(*["ArrowLeft"] * 6)
    previewed = int(leaves.inner_text())
    assert previewed > chosen
    with app.export_menu():
        assert len(app.download("rules")[1].splitlines()) == previewed
        with app.rerun():
            app.choose("Finished")
        assert len(app.download("rules")[1].splitlines()) == chosen


def test_an_open_menu_follows_a_tree_that_is_playing(visit):
    app = visit("/grow?step=8")
    app.act("speed")
    app.page.locator('[data-action="play"]').click()
    app.page.locator(".st-key-export button").click()
    expect(app.page.get_by_test_id("stPopoverBody")).to_contain_text("The grown tree, with 5")
    assert exported(app.settle()) == on_screen(app)


def test_a_generated_exercise_exports_its_own_table_and_a_worksheet_without_a_key(visit):
    app = visit("/practice?difficulty=medium&exercise=7")
    rows = [",".join(row[1:]) for row in app.table("rows")]
    with app.export_menu():
        assert app.download("table")[1].splitlines()[1:] == rows
        alone, with_key = (app.download(f"{each}_md")[1] for each in ("questions", "worksheet"))
        name, saved = app.download("lesson")
    assert with_key.startswith(alone.rstrip()) and len(with_key) > 2 * len(alone)
    assert "Outlook" not in with_key

    app.go_to("Data")
    app.upload(name, saved.encode(), shown_as="Practice Medium 7")
    app.go_to("Practice")
    assert [",".join(row[1:]) for row in app.table("rows")] == rows


def test_a_saved_lesson_brings_its_display_options(visit):
    app = visit("/grow?decimals=6&large=1&details=1&ask=1")
    with app.export_menu():
        name, saved = app.download("lesson")
    other = visit("/?lang=zh")
    with other.rerun():
        other.upload(name, saved.encode(), shown_as="PlayTennis")
    assert other.page.url.endswith("decimals=6&details=1&ask=1&large=1&lang=zh")


class Walk:
    """Random use of the app. Each move first goes to a page on which it can be made."""

    PAGES = ("Data", "Grow", "Prune", "Predict", "Compare", "Forest", "Practice")
    TABLES = ("Play tennis", "Loan applications", "Watermelons 2.0")
    METHODS = ("Pessimistic", "Error-based", "cross-validation")

    def __init__(self, app, seed):
        self.app, self.draw = app, random.Random(seed)

    def is_on(self, *pages):
        return self.app.page.locator(".st-key-here").inner_text().strip() in pages

    def has(self, name):
        return self.app.page.get_by_role("button", name=name, exact=True).count()

    def turn_to(self, *pages):
        if not self.is_on(*pages):
            self.app.go_to(self.draw.choice(pages))

    def page(self):
        self.turn_to(self.draw.choice(self.PAGES))

    def step(self):
        self.turn_to("Grow", "Prune", "Forest")
        self.app.page.locator(".product").click()
        for _ in range(self.draw.randint(1, 3)):
            self.app.press(self.draw.choice(["ArrowRight"] * 4 + ["ArrowLeft", "End"]))

    def algorithm(self):
        self.turn_to("Data", "Grow", "Prune", "Predict", "Forest", "Practice")
        others = self.app.page.locator('.st-key-preset_en [aria-checked="false"]')
        with self.app.rerun():
            others.nth(self.draw.randrange(3)).click()

    def table(self):
        now = self.app.page.get_by_role("combobox", name="Table", exact=True).input_value()
        self.app.pick("Table", self.draw.choice([name for name in self.TABLES if name != now]))

    def method(self):
        self.turn_to("Prune")
        box = self.app.page.get_by_role("combobox", name="Pruning method")
        others = [name for name in self.METHODS if name.lower() not in box.input_value().lower()]
        box.click()
        with self.app.rerun():
            self.app.page.get_by_role("option", name=self.draw.choice(others)).first.click()

    def own_split(self):
        self.turn_to("Grow")
        self.app.page.locator(".product").click()
        self.app.press("Home")
        buttons = self.app.page.get_by_test_id("candidates").get_by_role("button")
        with self.app.rerun():
            buttons.nth(self.draw.randrange(buttons.count())).click()

    def edit(self):
        self.turn_to("Data")
        grid_of(self.app).scroll_into_view_if_needed()
        with self.app.rerun():
            text = f"new{self.draw.randrange(1000)}"
            retype(self.app, self.draw.randint(1, 6), self.draw.randrange(2), text)

    def delete(self):
        self.turn_to("Data")
        delete_row(self.app, self.draw.randint(1, 6))

    def undo(self):
        if self.has("Undo"):
            self.app.click("Undo")

    def reload(self):
        self.app.reload()


def saved_choices(app):
    return json.loads(app.download("lesson")[1])


def test_after_any_moves_the_export_is_the_screen_and_nothing_is_lost(visit, walk_seed):
    app = visit("/")
    with app.export_menu():
        lessons = [saved_choices(app)]  # as Undo should bring them back
    app.upload("melons.csv", MELONS.encode())
    walk = Walk(app, walk_seed)
    changes = [walk.algorithm, walk.table, walk.method, walk.own_split, walk.edit, walk.delete]
    moves = [*changes, *[walk.page, walk.step, walk.undo] * 2, walk.reload, walk.reload]
    walk.draw.shuffle(moves)
    with app.export_menu():
        lessons.append(saved_choices(app))
    last_change = None
    for move in moves:
        before, can_undo = on_screen(app), walk.has("Undo")
        move()
        with app.export_menu():
            assert exported(app) == on_screen(app), move.__name__
            lesson = saved_choices(app)
        if move == walk.reload:
            assert (on_screen(app), lesson) == (before, lessons[-1])
        elif move == walk.undo and can_undo:
            del lessons[-1]
            assert lesson == lessons[-1]
        elif lesson != lessons[-1]:
            if last_change == move == walk.step:  # a run of α moves is one step
                del lessons[-1]
            lessons.append(lesson)
            last_change = move
        if move in (walk.reload, walk.undo):
            last_change = None
