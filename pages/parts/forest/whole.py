"""The forest as a whole: its error by the number of trees, its columns' importance, its regions."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from dtree_core.arrays import Floats
from dtree_core.drawing.timeline import still_timeline
from dtree_core.evaluation.ensembles import MOST_SHUFFLED_ROWS, SHUFFLES, permutation_importances
from dtree_core.explaining.forest import describe_report
from dtree_core.explaining.labels import score_label
from dtree_core.locale import numbers
from dtree_core.saving.link import value_of
from dtree_core.views.markup import note
from dtree_core.views.panels.importance import importance_bars
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.charts import ACCENT, GREY, PERCENT, SECOND, axis, chart, new_figure
from pages.parts.ensemble import rivals
from pages.parts.ensemble.regions import regions_panel
from pages.parts.forest.controls import TabContext
from pages.parts.forest.state import ForestState
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import unless_abandoned
from pages.parts.widgets.choices import segments
from pages.parts.widgets.markup import show

HEIGHT = 340


def draw(session: Session, context: TabContext) -> CanvasCursor:
    cursor = session.state(ForestState).still_cursor
    if cursor.subject is not context.tree:
        cursor.load(context.tree, still_timeline(context.tree))
    said = describe_report(session.lesson, context.report, session.display.decimals)
    context.show(session, said, cursor)
    match context.tab:
        case "error":
            rivals.side_by_side(session, session.state(ForestState))
            _errors(session, context)
            show(note(session.say("forest.about_error")))
        case "importance":
            _importance(session, context)
        case "regions":
            regions_panel(session, context.forest, context.forest, HEIGHT)
    return cursor


def _errors(session: Session, context: TabContext) -> None:
    table, found = session.lesson.table, context.report
    number_format = ".1%" if table.classes else ".4~g"
    title = session.say("prune.risk_classification" if table.classes else "prune.score_regression")
    across = axis(session.say("forest.n_trees"), tickformat="d")
    ticks = PERCENT if table.classes else {"tickformat": "~g"}
    up = axis(title, rangemode="tozero", **ticks)
    figure = new_figure(HEIGHT, xaxis=across, yaxis=up, hovermode="x unified")
    sizes = np.arange(len(found.out_of_bag)) + 1
    single = None if found.single_tree is None else np.full(len(sizes), found.single_tree)
    single_key = "forest.single_held_out" if found.is_held_out else "forest.single_cv"
    lines = (
        ("forest.out_of_bag", found.out_of_bag, {"color": ACCENT}),
        ("prune.held_out", found.held_out, {"color": SECOND}),
        (single_key, single, {"color": GREY, "dash": "dash"}),
    )
    mode = "lines" if len(sizes) > 1 else "markers"
    for key, errors, line in lines:
        if errors is not None:
            style = {"mode": mode, "line": line, "yhoverformat": number_format}
            figure.add_scatter(x=sizes, y=errors, name=session.say(key), **style)
    chart(figure, "forest_errors")


def _importance(session: Session, context: TabContext) -> None:
    state, forest, lesson = session.state(ForestState), context.forest, session.lesson
    state.is_by_shuffling = session.linked(
        "shuffled", partial(value_of, kind=bool), state.is_by_shuffling
    )
    labels = {False: session.say("forest.by_impurity"), True: session.say("forest.by_shuffling")}
    binding = session.bind(
        "shuffled", state.is_by_shuffling, partial(setattr, state, "is_by_shuffling")
    )
    with st.container(key="importance_kind"):
        segments(session.say("forest.tab_importance"), labels, binding)
    if not state.is_by_shuffling:
        _bars(
            session,
            session.remember("forest_importance", forest, forest.importances),
            numbers.percent,
        )
        show(note(session.say("forest.about_importance")))
        return

    session.position["shuffled"] = "1"
    if not len(lesson.held_out):
        show(note(session.say("forest.shuffling_needs_rows")))
        return
    inputs = forest.predict, lesson.table, lesson.held_out, forest.settings.seed
    rises = unless_abandoned(session, "shuffling", forest, lambda: permutation_importances(*inputs))
    if rises is not None:
        _bars(session, rises, partial(score_label, lesson.table, decimals=session.display.decimals))
        n_rows = min(len(lesson.held_out), MOST_SHUFFLED_ROWS)
        show(
            note(
                session.say(f"forest.about_shuffling_{lesson.table.task}", n=n_rows, times=SHUFFLES)
            )
        )


def _bars(session: Session, amounts: Floats, write: Callable[[float], str]) -> None:
    show(importance_bars(session.lesson.table, amounts, write))
