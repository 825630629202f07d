"""Puts a lesson's chapters into one HTML file, with the script and the styles that show them."""

import base64
import gzip
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePath

import jinja2
from markupsafe import Markup

from dtree_core.defaults import is_spreadsheet, is_textbook
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.evaluation.rounds import errors_by_round
from dtree_core.explaining.blocks import Drawing
from dtree_core.explaining.boosting.sentences import describe_errors
from dtree_core.export.rendering.as_html import LANGUAGE_TAGS, template_environment
from dtree_core.export.rendering.figures import picture
from dtree_core.fitted import FittedTree
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.locale.direction import isolated
from dtree_core.tree import Tree
from dtree_core.views import assets
from dtree_core.views.canvas.data import STYLE_SHEET
from dtree_core.webpage.boosting import boosting_chapter
from dtree_core.webpage.chapter import Chapter, Json, Options
from dtree_core.webpage.findings import findings_chapter
from dtree_core.webpage.growing import growing_chapter
from dtree_core.webpage.pruning import alpha_chapter, decisions_chapter

FOLDER = Path(__file__).parent
SELECTORS = {"app": ".lesson", "menu": ".lesson", "panel": ".panel", "tab": ".tab"}
DOC_COMMENT = re.compile(r"^ */\*\*.*?\*/\n?", re.MULTILINE | re.DOTALL)  # a third of the script
LAST_FRAME = -1


@dataclass(frozen=True)
class Page:
    title: str
    facts: str  # the algorithm, and the number of rows
    chapters: Sequence[Chapter]
    options: Options
    tree: Tree | None = None  # to draw where scripts are not allowed
    opens_on: int = 0  # the index of a chapter
    notes: Sequence[Message] = ()
    links: Mapping[str, str] = field(default_factory=dict)  # addresses, by their words

    def html(self) -> str:
        display = self.options.display
        still = None
        if self.tree is not None:
            still = picture(Drawing(self.tree, display.decimals, details=False), display.language)
        rows = Message("webpage.with_rows" if self.options.has_rows else "webpage.without_rows")
        return template("page.html.jinja").render(
            page=self,
            display=display,
            language=LANGUAGE_TAGS[display.language],
            is_lecture=any(chapter.words for chapter in self.chapters),
            notes=display.text(rows, *self.notes),
            still=still,
            style=style(),
            canvas_style=Markup(STYLE_SHEET.read_text(encoding="utf-8")),
            script=_script(),
        )


def tree_page(
    fitted: FittedTree, title: str, options: Options, notes: Sequence[Message] = ()
) -> Page:
    """Return a tree's growing and pruning. A large table's opens on the finished tree."""
    start = 0 if is_textbook(fitted.table) else LAST_FRAME
    chapters = [growing_chapter(fitted, options, start), alpha_chapter(fitted, options)]
    if outcome := fitted.pruned.outcome:
        chapters.insert(1, decisions_chapter(fitted, outcome, options, start))
    is_pruned = len(fitted.tree) < len(fitted.grown)
    opens_on = 1 if start == LAST_FRAME and is_pruned else 0  # chapter 1 is the pruning
    facts = _facts(fitted, Message(f"labels.{fitted.training.settings.preset}"), options)
    return Page(title, facts, chapters, options, fitted.tree, opens_on, notes)


def lesson_page(lesson: Lesson, options: Options, boosting: Boosting | None = None) -> Page:
    """Return the page for a lesson's tree or, given its `boosting`, for those rounds."""
    sample = lesson.source.sample
    title = options.display.text(sample.title) if sample else PurePath(lesson.source.name).stem
    notes = [sample.credit] if sample else []
    if boosting is None:
        page = tree_page(lesson, title, options, notes)
        if not (is_spreadsheet(lesson.source) and len(lesson.held_out)):
            return page
        chapters = [findings_chapter(lesson, options), *page.chapters]
        return replace(page, chapters=chapters, opens_on=0)
    if len(lesson.held_out):
        errors = errors_by_round(lesson, boosting)
        notes += describe_errors(boosting, errors, options.display.decimals)
    start = 0 if is_textbook(lesson.table) else LAST_FRAME
    chapter = boosting_chapter(lesson, boosting, options, start)
    facts = _facts(lesson, boosting.plan.method.label, options)
    return Page(title, facts, [chapter], options, notes=notes)


def _facts(fitted: FittedTree, algorithm: Message, options: Options) -> str:
    n_rows, n_held_out = len(fitted.training.rows), len(fitted.held_out)
    rows = Message("labels.rows", n=n_rows)
    if n_held_out:
        rows = Message("frame.trained_on", n=n_rows, total=n_rows + n_held_out)
    return " · ".join(map(options.display.text, [algorithm, rows]))


@cache
def template(name: str) -> jinja2.Template:
    environment = template_environment(FOLDER)
    environment.filters.update(isolated=isolated, packed=_packed)
    return environment.get_template(name)


@cache
def style() -> Markup:
    sheets = [*assets.STYLE_SHEETS, FOLDER / "page.css"]
    return Markup(assets.with_selectors(assets.joined_style(sheets), SELECTORS))


@cache
def _script() -> Markup:
    script = DOC_COMMENT.sub("", assets.joined_script(FOLDER / "shell.js"))
    return Markup(assets.with_selectors(script, SELECTORS))


def _packed(data: Json) -> str:
    """Return JSON, compressed and in base 64. MathML shrinks to a few hundredths of its size."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(errors="replace"), mtime=0)).decode()
