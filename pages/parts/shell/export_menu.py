"""The Export menu: the tree as a picture, rules or code; the lesson as a page, or to keep."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.data.editing import cells_of
from dtree_core.data.source import Source
from dtree_core.drawing.picture import PictureFormat, caveats, picture
from dtree_core.errors import DataError
from dtree_core.explaining.labels import leaves_label
from dtree_core.export.python_function import module_name, python_function
from dtree_core.export.solution.editions import DocumentFormat, Edition, solution
from dtree_core.export.spreadsheet import csv_bytes
from dtree_core.export.tree_text import rules_text
from dtree_core.growing.training import Training
from dtree_core.locale import Language, Message
from dtree_core.saving import ENDING
from dtree_core.saving.file import lesson_bytes
from dtree_core.saving.link import has_link
from dtree_core.tree import Tree
from dtree_core.views.markup import note
from dtree_core.webpage.chapter import Options
from pages.parts.shell import address
from pages.parts.shell.exports import Export, Exports, finished
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import segments
from pages.parts.widgets.markup import markdown, notices, show

KEY = "export"
WIDTH = 680


@dataclass
class ExportState:
    chosen: int = 0  # among the trees on offer, until the menu closes
    shows_link: bool = False


def export_button(session: Session) -> DeltaGenerator:
    """Draw the button, and return the menu for `export_menu` to fill."""
    return st.popover(session.say("frame.export"), key=KEY, on_change="rerun")


def export_menu(session: Session, menu: DeltaGenerator, exports: Exports | None) -> None:
    state, lesson = session.state(ExportState), session.lesson
    box = menu.container(width=WIDTH, gap="xsmall")
    if not st.session_state.get(KEY):  # a fragment's run knows only what the client has sent
        state.chosen, state.shows_link = 0, False
        return
    offered = exports() if exports else [finished(lesson)]
    with box:
        export = _chosen(session, offered)
        left, right = st.columns([3, 4])
        with left, st.container(gap="xsmall", key="export_tree"):
            _tree(session, export)
            if state.shows_link:
                _link(session)
            elif not has_link(lesson):
                ask = partial(setattr, state, "shows_link", True)
                st.button(session.say("saving.link"), "export_link", on_click=ask, width="stretch")
        with right, st.container(gap="xsmall", key="export_whole"):
            _lesson(session, export)
        for caveat in caveats(export.tree, PictureFormat.PNG, session.display.language):
            st.caption(markdown(session.text(caveat)))


def picture_button(session: Session, export: Export, form: PictureFormat, key: str) -> None:
    display = session.display
    contents = partial(
        picture,
        export.tree,
        form,
        display.language,
        details=display.details,
        decimals=display.decimals,
        rates=export.rates,
        waiting=export.waiting,
        distributions_of=export.training if display.distributions else None,
    )
    file_name = f"{_stem(export)}-{export.file_suffix}.{form}"
    _download(key, session.say(f"frame.export_{form}"), file_name, contents)


def _chosen(session: Session, offered: list[Export]) -> Export:
    state = session.state(ExportState)
    index = min(state.chosen, len(offered) - 1)
    if len(offered) == 1:
        st.empty()  # keeps the buttons in their places
    else:
        names = {index: markdown(session.text(each.name)) for index, each in enumerate(offered)}
        binding = session.bind("export_which", index, partial(setattr, state, "chosen"))
        segments(session.say("frame.export_which"), names, binding, width="stretch")
    return offered[index]


def _tree(session: Session, export: Export) -> None:
    language, decimals = session.display.language, session.display.decimals
    st.caption(markdown(session.text(export.about)))
    for form in PictureFormat:
        picture_button(session, export, form, key=form)
    if export.boosting:  # alone, its rules and its code would not predict the target
        return
    stem = f"{_stem(export)}_{export.file_suffix}"
    rules = partial(rules_text, export.tree, export.training, language, decimals)
    _download("rules", session.say("frame.export_rules"), f"{stem}.txt", rules)
    code = partial(python_of, export, language)
    _download("python", session.say("frame.export_python"), f"{module_name(stem)}.py", code)


def _lesson(session: Session, export: Export) -> None:
    lesson, display, stem = export.lesson, session.display, _stem(export)
    about = Message("solution.menu", leaves=leaves_label(lesson.tree))
    if model := export.boosting:
        about = Message("boost.menu", method=model.plan.method.label, n=len(model.rounds))
    st.caption(markdown(session.text(about)))
    _web_page(session, export)
    write = partial(
        solution, lesson, decimals=display.decimals, details=display.details, boosting=model
    )
    for edition in Edition:
        forms = DocumentFormat.HTML, DocumentFormat.MARKDOWN
        for form, place in zip(forms, _button_pair(), strict=True):
            name, file_name = f"{edition.value}_{form}", f"{stem}-{edition.value}.{form}"
            # Only the bold word is seen on the small button. A screen reader says all of it.
            label = session.say(f"solution.menu_{name}").replace("Markdown", "**Markdown**")
            with place:
                _download(name, label, file_name, partial(write, form, display.language, edition))
    label = session.say("frame.export_table")
    _download(
        "table", label, f"{stem}.csv", lambda: csv_bytes(cells_of(_as_in_file(lesson.source)))
    )
    # A page may show a variant of the lesson, which lacks some of the visitor's choices.
    saved = session.lesson if lesson.source == session.lesson.source else lesson
    label = session.say("frame.export_lesson")
    _download("lesson", label, stem + ENDING, partial(lesson_bytes, saved, display))


def _web_page(session: Session, export: Export) -> None:
    display, stem = session.display, _stem(export) + ("-rounds" if export.boosting else "")

    def contents(has_rows: bool) -> str:
        from dtree_core.webpage.page import lesson_page  # slow to import

        return lesson_page(export.lesson, Options(display, has_rows), export.boosting).html()

    with_rows, without = _button_pair()
    with with_rows:
        _download("web_page", session.say("webpage.menu"), f"{stem}.html", partial(contents, True))
    with without:
        label = session.say("webpage.menu_no_rows")
        _download("no_rows", label, f"{stem}-no-rows.html", partial(contents, False))


def _button_pair() -> Sequence[DeltaGenerator]:
    """Return the places for a button and, beside it, a smaller one for its variant."""
    return st.columns([5, 2], gap="xxsmall")


def _link(session: Session) -> None:
    try:
        link = address.with_data(session)
    except DataError as error:
        show(notices(session.text(error.message)))
        return
    with st.container(key="data_link", gap="xxsmall"):
        show(note(session.say("saving.link_holds_data")))
        st.code(link, language=None)


def _as_in_file(source: Source) -> Source:
    """Return `source` without the readable names, which are only for people."""
    return replace(source, names_in=None) if source.names_in else source


def python_of(export: Export, language: Language) -> str:
    """Return code that takes the rows of the table's file."""
    tree, source = export.tree, _as_in_file(export.lesson.source)
    if source is not export.lesson.source:
        schema = Training.of(source.table, export.training.settings, export.training.rows).schema
        tree = Tree(
            replace(tree.schema, features=schema.features, target=schema.target), tree.arrays
        )
    return python_function(tree, source, language)


def _stem(export: Export) -> str:
    return PurePath(export.lesson.source.name).stem


def _download(name: str, label: str, file_name: str, contents: Callable[[], str | bytes]) -> None:
    """Draw a button whose file is made only when it is clicked."""
    key = f"export_{name}"
    st.download_button(label, contents, file_name, key=key, on_click="ignore", width="stretch")
