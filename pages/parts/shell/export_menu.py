"""The Export menu: the tree as a picture, as rules or as code; the lesson on paper or to keep."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from dtree_core.data.editing import cells_of
from dtree_core.defaults import is_spreadsheet
from dtree_core.drawing.picture import PictureFormat, caveats, picture
from dtree_core.evaluation.rates import Rates, rates_of
from dtree_core.export.python_function import python_function
from dtree_core.export.solution.editions import DocumentFormat, Edition, solution
from dtree_core.export.spreadsheet import csv_bytes
from dtree_core.export.tree_text import rules_text
from dtree_core.saving import ENDING
from dtree_core.saving.file import lesson_bytes
from dtree_core.tree import Tree
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import markdown


def shown_rates(session: Session, page: Page) -> Rates | None:
    """Return the percentages on the nodes of this page's tree, if it has them."""
    lesson = session.lesson
    if page is not Page.DATA or not is_spreadsheet(lesson.source):
        return None
    compute = partial(rates_of, lesson.tree, lesson.table, lesson.training.rows)
    return session.remember("rates", lesson.tree, compute)


def export_menu(session: Session, page: Page) -> None:
    menu = st.popover(session.say("frame.export"), key="export", on_change="rerun")
    if not menu.open:
        return
    tree = session.lesson.grown if page is Page.GROW else session.lesson.tree
    stem = PurePath(session.lesson.source.name).stem
    with menu, st.container(width=560, gap="xsmall"):
        left, right = st.columns(2)
        with left, st.container(gap="xsmall"):
            _tree(session, tree, shown_rates(session, page), stem)
        with right, st.container(gap="xsmall"):
            _lesson(session, stem)
        for caveat in caveats(tree, PictureFormat.PNG, session.display.language):
            st.caption(markdown(session.text(caveat)))


def picture_button(
    session: Session, tree: Tree, rates: Rates | None, form: PictureFormat, key: str
) -> None:
    display, stem = session.display, PurePath(session.lesson.source.name).stem
    draw = partial(picture, details=display.details, decimals=display.decimals, rates=rates)
    contents = partial(draw, tree, form, display.language)
    _download(key, session.say(f"frame.export_{form}"), f"{stem}-tree.{form}", contents)


def _tree(session: Session, tree: Tree, rates: Rates | None, stem: str) -> None:
    display, language = session.display, session.display.language
    st.caption(session.say("frame.export_what", n=tree.n_leaves))
    for form in PictureFormat:
        picture_button(session, tree, rates, form, key=form)
    rules = partial(rules_text, tree, session.lesson.training, language, display.decimals)
    _download("rules", session.say("frame.export_rules"), f"{stem}_tree.txt", rules)
    # A hyphen in its name would keep Python from importing it.
    code = partial(python_function, tree, language)
    _download("python", session.say("frame.export_python"), f"{stem}_tree.py", code)


def _lesson(session: Session, stem: str) -> None:
    lesson, display = session.lesson, session.display
    st.caption(session.say("solution.menu"))
    write = partial(solution, lesson, decimals=display.decimals, details=display.details)
    for edition in (Edition.SOLUTION, Edition.WORKSHEET):
        for form in (DocumentFormat.HTML, DocumentFormat.MARKDOWN):
            name = f"{edition.value}_{form}"
            contents = partial(write, form, display.language, edition)
            file_name = f"{stem}-{edition.value}.{form}"
            _download(name, session.say(f"solution.menu_{name}"), file_name, contents)
    label = session.say("frame.export_table")
    _download("table", label, f"{stem}.csv", lambda: csv_bytes(cells_of(lesson.source)))
    label = session.say("frame.export_lesson")
    _download("lesson", label, stem + ENDING, lambda: lesson_bytes(lesson))


def _download(name: str, label: str, file_name: str, contents: Callable[[], str | bytes]) -> None:
    """Draw a button whose file is made only when it is clicked."""
    key = f"export_{name}"
    st.download_button(label, contents, file_name, key=key, on_click="ignore", width="stretch")
