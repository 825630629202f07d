"""After any run of clicks, the screen is what a new visitor would see for the same lesson."""

import json
import random

import pytest

from dtree_core.explaining.candidates import score_node
from dtree_core.growing.settings import Preset
from dtree_core.pruning.settings import Method
from dtree_core.saving.file import lesson_bytes, open_lesson
from pages.parts.grow import manual
from pages.parts.grow.state import GrowState
from pages.parts.prune.state import PruneState
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from tests.app.screen import components, rerun, words

SAMPLES = ["play_tennis", "golf", "watermelon_2_missing", "watermelon_3", "regression_lihang_8_2"]
CLICKS = 16


def cursors(session, page):
    prune = session.state(PruneState)
    by_page = {
        Page.GROW: [session.state(GrowState).cursor],
        Page.PRUNE: [prune.alpha_cursor, prune.steps_cursor],
    }
    return by_page.get(page, [])


def control(app, kind, name):
    return next((each for each in app.get(kind) if each.key == f"{name}_en"), None)


def click_something(app, page, draw):
    """Returns the page that is open afterwards."""
    session = app.session_state.session
    match draw.choice(["page", "table", "target", "algorithm", "step", "split", "method"]):
        case "page":
            page = draw.choice([Page.GROW, Page.PRUNE, Page.PREDICT])
        case "table":
            control(app, "selectbox", "table").set_value(draw.choice(SAMPLES))
            return page
        case "target":
            rerun(app.switch_page(Page.DATA.script))
            target = control(app, "selectbox", "target")
            rerun(target.set_value(draw.randrange(len(target.options))).run())
        case "algorithm" if session.lesson.table.classes:
            control(app, "button_group", "preset").set_value(draw.choice(list(Preset)))
            return page
        case "step":
            cursor = cursors(session, Page.PRUNE if page is Page.PRUNE else Page.GROW)[-1]
            cursor.move(draw.randrange(8))
        case "split":
            tree = session.lesson.grown
            node = tree[draw.choice(tree.ids.tolist())]
            columns = score_node(node, session.lesson.training).columns
            candidates = [each for column in columns for each in column]
            manual.choose(session, node, draw.choice([None, *candidates]))
        case "method" if page is Page.PRUNE:
            allowed = [m for m in Method if m is not Method.NONE and not session.lesson.obstacle(m)]
            control(app, "selectbox", "method").set_value(draw.choice(allowed))
            return page
    app.switch_page(page.script)
    return page


def screen(app):
    timelines = [json.loads(data["timeline"]) for data in components(app) if "timeline" in data]
    assert timelines  # or two blank pages would agree
    return words(app).split(), [
        (timeline["nodes"], timeline["appears"], timeline["gone"]) for timeline in timelines
    ]


def afresh(other, session, page):
    """The same lesson and position in a new session, with nothing computed yet."""
    new = other.session_state.session = Session.of(
        open_lesson(lesson_bytes(session.lesson)), session.display
    )
    rerun(other.switch_page(page.script))
    for cursor, old in zip(cursors(new, page), cursors(session, page), strict=True):
        cursor.move(old.frame, old.selected)
    rerun(other)
    return other


@pytest.mark.parametrize("seed", range(8))
def test_no_run_of_clicks_leaves_stale_numbers(run_page, seed):
    draw, page = random.Random(seed), Page.GROW
    app, other = run_page(page.script, sample=draw.choice(SAMPLES)), run_page(page.script)
    for _ in range(CLICKS):
        page = click_something(app, page, draw)
        rerun(app)
        rerun(app)  # a notice shows once
        assert screen(app) == screen(afresh(other, app.session_state.session, page))
