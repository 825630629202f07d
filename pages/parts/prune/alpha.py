"""Pruning by α: the slider, the weakest link's arithmetic, its rivals, and the chart."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dtree_core.explaining.weakest_link import describe_stop
from dtree_core.locale import numbers
from dtree_core.pruning.choice import Method
from dtree_core.pruning.costs import costs_for
from pages.parts.canvas import AlphaSlider, canvas
from pages.parts.canvas.cursor import Cursor
from pages.parts.canvas.film import alpha_film
from pages.parts.charts import alpha as alpha_charts
from pages.parts.charts import chart
from pages.parts.frame import close_page, panes, sentence
from pages.parts.markup import markdown
from pages.parts.prune import links, results
from pages.parts.session import Session
from pages.parts.toolbar import open_sample

BETTER_SAMPLE = "credit_card"
NODES_DRAWN = 180  # more than on Grow: it is the small nodes, far down, that go first
FIGURES = {"score": alpha_charts.accuracy_figure, "cost": alpha_charts.cost_figure}


def page(session: Session) -> None:
    lesson, decimals = session.lesson, session.display.decimals
    path, cursor = lesson.path, session.cursors["prune"]
    alpha = lesson.pruning.alpha if lesson.pruning.method is Method.ALPHA else None
    stop = path.stop_for(alpha)
    if cursor.subject is not path:
        cursor.load(path, alpha_film(path), stop)
    elif cursor.frame != stop:
        cursor.move(stop)

    sentence(session, describe_stop(path, alpha, decimals))
    tree_pane, panel = panes()
    with tree_pane:
        _slider(session, cursor, alpha)
    with panel:
        _cost_chooser(session)
        links.panel(session, cursor)
        if len(path.alphas) < 2:
            _better_sample(session)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="results"):
            scores = {name: by_stop[stop] for name, by_stop in lesson.path_scores.items()}
            results.figures(session, int(path.leaves[stop]), scores)
            figure = _figure_chooser(session)
        chart(FIGURES[figure](session, alpha), "alpha_chart")
        close_page(session, cursor)


def set_pruning(session: Session, **changes: Any) -> None:
    session.propose(lambda lesson: lesson.but(pruning=replace(lesson.pruning, **changes)))


def _slider(session: Session, cursor: Cursor, alpha: float | None) -> None:
    path, decimals = session.lesson.path, session.display.decimals

    def on_move() -> None:
        set_pruning(session, method=Method.ALPHA, alpha=path.alpha_at(cursor.frame))

    def on_typed(typed: float) -> None:
        meant = path.typed(typed, decimals)
        set_pruning(session, method=Method.ALPHA, alpha=meant)
        cursor.move(path.stop_for(meant))

    between = alpha is not None and alpha not in path.alphas
    typed = numbers.exact(alpha or 0) if between else None
    slider = AlphaSlider(path.labels(decimals), typed, on_typed)
    canvas(
        "prune_canvas", cursor, session.display, slider=slider, on_move=on_move, budget=NODES_DRAWN
    )


def _cost_chooser(session: Session) -> None:
    lesson = session.lesson
    costs = costs_for(lesson.table.task)
    names = {cost: session.say(f"prune.cost_{cost.name.lower()}") for cost in costs}
    with st.container(horizontal=True, vertical_alignment="center", key="cost"):
        st.markdown(f"${links.COST_FORMULAS[lesson.cost]}$", width="stretch")
        st.selectbox(
            session.say("prune.cost"),
            costs,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            width=190,
            **session.bind("cost", lesson.cost, lambda cost: set_pruning(session, cost=cost)),
        )


def _figure_chooser(session: Session) -> str:
    task = session.lesson.table.task
    names = {"score": session.say(f"prune.score_{task}"), "cost": session.say("prune.cost")}
    chosen: str = st.segmented_control(
        session.say("prune.chart"),
        list(FIGURES),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **session.bind_view("alpha_figure", "score"),
    )
    return chosen


def _better_sample(session: Session) -> None:
    title = session.say(f"samples.{BETTER_SAMPLE}_title")
    label = markdown(session.say("prune.better_sample", title=title))
    st.button(
        label,
        on_click=open_sample,
        args=(session, BETTER_SAMPLE),
        type="tertiary",
        wrap=True,
        key="better_sample",
    )
