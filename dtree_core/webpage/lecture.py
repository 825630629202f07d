"""The lecture as one page, with a chapter for each of its stops."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from dtree_core.defaults import in_english_for, with_readable_names
from dtree_core.display import Display
from dtree_core.drawing.timeline import route_timeline, still_timeline
from dtree_core.ensembles.boosting.fit import boost
from dtree_core.ensembles.forest import grow_forest
from dtree_core.evaluation.forest_report import report
from dtree_core.explaining.forest import describe_draw, describe_report
from dtree_core.explaining.labels import leaves_label
from dtree_core.explaining.route import InputRow, Route
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, Message, has_wording, numbers
from dtree_core.saving.lecture import LECTURE_LINKS
from dtree_core.saving.link import open_link
from dtree_core.views.canvas.data import Window
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.concepts.demo import Words
from dtree_core.views.concepts.demos import demo_of
from dtree_core.views.concepts.flipbook import flipbook_json
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.importance import importance_bars
from dtree_core.views.panels.route import reasons_html
from dtree_core.webpage.boosting import boosting_chapter
from dtree_core.webpage.chapter import Chapter, Options, Panel, View, canvas_with_rules, tree_data
from dtree_core.webpage.growing import growing_chapter
from dtree_core.webpage.page import Page
from dtree_core.webpage.pruning import alpha_chapter

FOREST_TREES = 3  # that are drawn


def lecture_page(language: Language) -> Page:
    display, chapters = Display(language), []
    for name, address in LECTURE_LINKS.items():
        page, link = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if page == "/concepts":
            chapter = _concept_chapter(link["concept"], language)
        else:
            lesson = as_shown(open_link(link, link["sample"])[0], language)
            chapter = _lesson_chapter(page, link, lesson, display)
        # Words about the app's own menus have a version for the site.
        words = f"site.{name}_words" if has_wording(f"site.{name}_words") else f"tour.{name}_words"
        clicks = int(link["clicks"]) if "clicks" in link else None
        title = display.say(f"tour.{name}_title")
        chapters.append(
            replace(chapter, id=name, title=title, words=display.say(words), clicks=clicks)
        )
    notes = [Message("site.lecture_sources")]
    return Page(display.say("site.lecture"), "", chapters, Options(display), notes=notes)


def as_shown(lesson: Lesson, language: Language) -> Lesson:
    """Return a sample's lesson under the names that a reader of this language can read."""
    return with_readable_names(in_english_for(lesson, language), language)


def _lesson_chapter(
    page: str, link: Mapping[str, str], lesson: Lesson, display: Display
) -> Chapter:
    options = Options(replace(display, ask="ask" in link))
    match page:
        case "/grow":
            return growing_chapter(lesson, options, start=int(link.get("step", 1)) - 1)
        case "/prune":
            return alpha_chapter(lesson, options)
        case "/boost":
            return boosting_chapter(lesson, boost(lesson.training, lesson.boosting), options)
        case "/predict":
            return _route_chapter(lesson, int(link["row"]), display)
        case "/forest":
            return _forest_chapter(lesson, display)
    raise ValueError(page)


def _concept_chapter(name: str, language: Language) -> Chapter:
    words = Words(language)
    demo = demo_of(name, words)
    return Chapter(name, "", flipbook_json(words, name, demo, None) | {"start": demo.landmark(0)})


def _route_chapter(lesson: Lesson, row_number: int, display: Display) -> Chapter:
    table = lesson.table
    route = Route(
        lesson.tree, InputRow.of_table(table, table.row_numbers.tolist().index(row_number))
    )
    payload = Payload(route_timeline(route, table), lesson.training, display)
    sentence = display.text(*route.summary(table, display.decimals))
    view = View(sentence, Panel(ending=reasons_html(route, display)))
    return Chapter(
        "predict", "", tree_data([canvas_with_rules(payload, has_controls=False)], [view])
    )


def _forest_chapter(lesson: Lesson, display: Display) -> Chapter:
    """Return the forest's first few trees, one to a frame, beside the result of them all."""
    forest = grow_forest(lesson.training, lesson.forest_settings)
    sentence = display.text(*describe_report(lesson, report(lesson, forest), display.decimals))
    importance = [
        tag("h6", display.say("predict.importance")),
        importance_bars(lesson.table, forest.importances(), numbers.percent),
    ]
    canvases, views = [], []
    for index, tree in enumerate(forest.trees[:FOREST_TREES]):
        payload = Payload(still_timeline(tree), forest.trainings[index], display)
        canvases.append(canvas_with_rules(payload, Window(index, FOREST_TREES)))
        heading = tag(
            "h6", display.say("frame.export_member", n=index + 1, leaves=leaves_label(tree))
        )
        draw = note(display.text(describe_draw(lesson, forest.bootstrap(index))))
        views.append(View(sentence, Panel(ending=tag("div", heading, draw, importance))))
    return Chapter("forest", "", tree_data(canvases, views))
