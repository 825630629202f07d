"""Pruning by α, dragged by hand or chosen by its risk: the slider, the links, and the charts."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtree_core.defaults import at_alpha_index
from dtree_core.drawing.timeline import alpha_timeline
from dtree_core.lesson import Lesson
from dtree_core.pruning.settings import Method
from dtree_core.views.canvas.payload import SMALL_TREE
from dtree_core.views.panels.links import alpha_notes, alpha_sentences
from dtree_core.views.panels.results import figures_on_path
from pages.parts.canvas import AlphaSlider, canvas
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.charts import alpha as alpha_charts
from pages.parts.charts import chart, fit
from pages.parts.prune import links
from pages.parts.prune.chooser import chooser
from pages.parts.prune.state import PruneState
from pages.parts.shell.exports import Export, finished, on_screen
from pages.parts.shell.frame import close_page, panes, sentence
from pages.parts.shell.page import Page
from pages.parts.shell.selection import carry_selection
from pages.parts.shell.session import Session
from pages.parts.shell.toolbar import sample_button
from pages.parts.widgets.choices import segments
from pages.parts.widgets.markup import show

BETTER_SAMPLE = "credit_card"
LARGE_TYPE_CHART_HEIGHT = 165  # lower than usual, to leave room for six links


def page(session: Session) -> None:
    lesson, decimals = session.lesson, session.display.decimals
    path, risks, cursor = lesson.alpha_path, lesson.pruned.risks, _locate(session)
    alpha = path.alpha_at(cursor.frame) if risks else lesson.alpha

    sentence(session, alpha_sentences(lesson, cursor.frame, alpha, decimals))
    tree_pane, panel = panes()
    with tree_pane:
        _slider(session, cursor, alpha)
    with panel:
        chooser(session)
        links.panel(session, cursor)
        _footnote(session, cursor.frame)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="results"):
            st.html(str(figures_on_path(lesson, cursor.frame, session.display)))
            figure = _figure_chooser(session)
        _chart(session, figure, cursor.frame, alpha)
        close_page(session, cursor, partial(_exports, lesson, cursor.frame))


def _exports(lesson: Lesson, alpha_index: int) -> list[Export]:
    """Return the tree on screen and, if the slider only previews it, the one that was chosen."""
    whole = finished(lesson)
    if alpha_index == lesson.alpha_index:
        return [whole]
    previewed = at_alpha_index(lesson, alpha_index)
    shown, *_ = on_screen(whole, previewed.tree)
    return [replace(shown, lesson=previewed), whole]


def _locate(session: Session) -> CanvasCursor:
    """Return the cursor. The slider sets a hand-picked α, but only previews beside a chosen one."""
    lesson, state = session.lesson, session.state(PruneState)
    cursor = state.alpha_cursor
    chosen_by = (lesson.pruned.risks, lesson.alpha_index) if lesson.pruned.risks else None
    if cursor.subject is not lesson.alpha_path:
        cursor.load(lesson.alpha_path, alpha_timeline(lesson.alpha_path), lesson.alpha_index)
    elif cursor.frame != lesson.alpha_index and (not chosen_by or chosen_by != state.chosen_by):
        cursor.move(lesson.alpha_index)
    state.chosen_by = chosen_by
    carry_selection(session, Page.PRUNE, cursor)
    return cursor


def _slider(session: Session, cursor: CanvasCursor, alpha: float | None) -> None:
    path, decimals = session.lesson.alpha_path, session.display.decimals

    def on_move() -> None:
        lesson, alpha = session.lesson, path.alpha_at(cursor.frame)
        if not lesson.method.chooses_alpha:
            pruning = replace(lesson.pruning, method=Method.ALPHA, alpha=alpha)
            session.adopt(lesson.but(pruning=pruning))

    def on_typed(typed: float) -> None:
        meant = path.typed(typed, decimals)
        session.propose_options("pruning", method=Method.ALPHA, alpha=meant)
        cursor.move(path.index_for(meant))

    label = None if alpha is None else path.label(alpha, decimals)
    slider = AlphaSlider(path.labels(decimals), label, on_typed)
    training = session.lesson.training
    canvas("prune_canvas", cursor, training, session.display, slider=slider, on_move=on_move)


def _footnote(session: Session, alpha_index: int) -> None:
    lesson = session.lesson
    if len(lesson.alpha_path.alphas) < 2 and len(lesson.unpruned) <= SMALL_TREE:
        wording = "prune.better_sample"
        sample_button(session, "better_sample", wording, BETTER_SAMPLE, type="tertiary")
    elif notes := alpha_notes(lesson, alpha_index, session.display):
        show(notes)


def _figure_chooser(session: Session) -> str:
    lesson = session.lesson
    names = {"risk": session.say("prune.risk")} if lesson.pruned.risks else {}
    names["score"] = session.say(f"prune.score_{lesson.table.task}")
    names["cost"] = session.say("prune.cost")
    if fit.column_for(lesson.unpruned, lesson.table):
        names["fit"] = session.say("prune.fit")
    charts, key = session.state(PruneState).charts, "_".join(["figure", *names])
    chosen = charts.get(key, next(iter(names)))
    binding = session.bind(key, chosen, partial(charts.__setitem__, key))
    segments(session.say("prune.chart"), names, binding)
    return chosen


def _chart(session: Session, name: str, alpha_index: int, alpha: float | None) -> None:
    lesson = session.lesson
    if name == "risk" and lesson.pruned.risks:
        figure = alpha_charts.risk_figure(session, lesson.pruned.risks, alpha)
    elif name == "fit" and (column := fit.column_for(lesson.unpruned, lesson.table)):
        tree = lesson.alpha_path.tree_at(alpha_index)
        figure = fit.figure(session, tree, column, alpha_charts.HEIGHT)
    elif name == "cost":
        figure = alpha_charts.cost_figure(session, alpha)
    else:
        figure = alpha_charts.accuracy_figure(session, alpha)
    if session.display.large:
        figure.layout["height"] = LARGE_TYPE_CHART_HEIGHT
    chart(figure, "alpha_chart")
