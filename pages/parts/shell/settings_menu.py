"""The Settings menu: the algorithm's switches, its limits, and how numbers are shown."""

from collections.abc import Sequence
from enum import StrEnum

import streamlit as st

from dtree_core.books import Book
from dtree_core.data.table import Task
from dtree_core.defaults import afresh, with_book, with_preset
from dtree_core.display import DECIMALS
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.settings import Branching, criteria_for
from dtree_core.lesson import Lesson
from dtree_core.views.markup import note
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import markdown, show
from pages.parts.widgets.options import display_toggle, option_control

MOST_CLASS_WEIGHTS = 12  # beyond this many classes, only "balanced" is offered
# The rows of the Limits tab.
LIMITS = (
    ("max_depth", "max_leaf_nodes"),
    ("min_score", "min_impurity", "min_variation"),
    ("min_samples_split", "min_samples_leaf"),
    ("min_impurity_decrease", "min_weight_fraction_leaf"),
    ("max_features", "seed"),
)
REGRESSION_ONLY = {"min_variation"}


def settings_menu(session: Session, page: Page) -> None:
    menu = st.popover(session.say("frame.settings"), key="settings", on_change="rerun")
    if not menu.open:
        return

    with menu, st.container(width=560):
        parts = {"options.tab_algorithm": _algorithm, "options.tab_limits": _limits}
        if page is Page.BOOST:
            parts = {"boost.tab_settings": _boosting}
        parts["options.tab_display"] = _display
        for tab, draw in zip(st.tabs(list(map(session.say, parts))), parts.values(), strict=True):
            with tab:
                draw(session)


def _boosting(session: Session) -> None:
    lesson = session.lesson
    method = lesson.boosting.plan(lesson.table).method
    show(note(session.say(f"boost.about_{method}")))
    if method.takes("start"):
        _start(session)
    for name in ("min_child_weight", "one_class_stumps"):
        if method.takes(name):
            option_control(session, "boosting", name, "boost")
    if lesson.table.classes:
        _class_weights(session)


def _start(session: Session) -> None:
    def choose(start: object) -> None:
        session.propose_options("boosting", start=start)

    start, kinds = session.lesson.boosting.start, {"mean": "mean", "zero": "zero", "number": 0.5}
    names = {kind: session.say(f"boost.start_{kind}") for kind in kinds}
    kind = start if isinstance(start, str) else "number"
    binding = session.bind("start_kind", kind, lambda new: choose(kinds[new]))
    label, tip = session.say("boost.start"), markdown(session.say("boost.start_help"))
    dropdown(label, names, binding, help=tip, label_visibility="visible")
    if kind == "number":
        binding = session.bind("start", start, choose)
        st.number_input(session.say("boost.start_number"), step=0.1, format="%g", **binding)


def _limits(session: Session) -> None:
    is_regression = not session.lesson.table.classes
    for row in LIMITS:
        names = [name for name in row if is_regression or name not in REGRESSION_ONLY]
        for name, column in zip(names, st.columns(len(names)), strict=True):
            with column:
                _setting(session, name)


def _setting(session: Session, name: str, choices: Sequence[StrEnum] = ()) -> None:
    option_control(session, "settings", name, "options", choices)


def _algorithm(session: Session) -> None:
    lesson = session.lesson
    settings, has_classes = lesson.settings, lesson.table.task is Task.CLASSIFICATION
    _book(session)
    left, right = st.columns(2)
    with left:
        _setting(session, "criterion", criteria_for(lesson.table.task, settings.release8))
        _setting(session, "branching")
        _setting(session, "gaps")
        if settings.criterion.is_ratio:
            _setting(session, "cut_by")
        _reset(session)
    with right:
        if settings.branching is Branching.MULTIWAY:
            _setting(session, "empty_branches")
        if settings.criterion.is_ratio:
            _setting(session, "average_filter")
        if has_classes and not settings.release8:
            _setting(session, "ignore_slivers")
        if settings.criterion.impurity is Impurity.ENTROPY:
            _setting(session, "release8")
        if settings.release8:
            _setting(session, "min_objects")
        if has_classes:
            _class_weights(session)


def _book(session: Session) -> None:
    def choose(name: str) -> None:
        book = session.book = Book(name) if name else None
        session.propose(lambda lesson: with_book(lesson, book))

    names = {"": session.say("books.none")} | {b.value: session.text(b.full_title) for b in Book}
    binding = session.bind("book", str(session.lesson.settings.book or ""), choose)
    label, tip = session.say("options.book"), session.say("options.book_help")
    dropdown(label, names, binding, help=tip, label_visibility="visible")


def _reset(session: Session) -> None:
    def reset(lesson: Lesson) -> Lesson:
        plain = with_preset(afresh(lesson, lesson.source), lesson.settings.preset)
        return lesson.but(settings=plain.settings)

    st.button(session.say("options.reset"), on_click=session.propose, args=(reset,), key="reset")


def _class_weights(session: Session) -> None:
    def set_weights(weights: object) -> None:
        session.propose_options("settings", class_weight=weights)

    classes, weights = session.lesson.table.classes, session.lesson.settings.class_weight
    kinds = {"equal": None, "balanced": "balanced", "own": (1.0,) * len(classes)}
    kind = "own" if isinstance(weights, tuple) else weights or "equal"
    offered = (name for name in kinds if name != "own" or len(classes) <= MOST_CLASS_WEIGHTS)
    names = {name: session.say(f"options.class_weight_{name}") for name in offered}
    label, tip = session.say("options.class_weight"), session.say("options.class_weight_help")
    binding = session.bind("class_weight", kind, lambda new: set_weights(kinds[new]))
    dropdown(markdown(label), names, binding, help=markdown(tip), label_visibility="visible")
    if not isinstance(weights, tuple):
        return
    for index, name in enumerate(classes):

        def reweigh(weight: float, index: int = index) -> None:
            set_weights((*weights[:index], weight, *weights[index + 1 :]))

        binding = session.bind(f"class_weight_{index}", weights[index], reweigh)
        st.number_input(markdown(name), min_value=0.001, step=0.5, format="%g", **binding)


def _display(session: Session) -> None:
    decimals = session.display.decimals
    binding = session.bind("decimals", decimals, lambda new: session.show_as(decimals=new))
    label, tip = session.say("options.decimals"), session.say("options.decimals_help")
    st.segmented_control(label, DECIMALS, required=True, help=tip, **binding)
    display_toggle(session, "details", "options.details", "options.details_help")
    display_toggle(session, "distributions", "options.distributions", "options.distributions_help")
