"""The Scores tab: the tree beside a baseline, and then the rows that it gets wrong."""

from functools import partial

import numpy as np
import streamlit as st
from markupsafe import Markup

from dtree_core.evaluation.scores import Results, Scores, baseline_answer, scorecard
from dtree_core.explaining.labels import answer_label, score_label
from dtree_core.explaining.route import InputRow
from dtree_core.fitted import Part
from dtree_core.lesson import Lesson
from dtree_core.locale import numbers
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.results import rows_name
from dtree_core.views.tables import cells, html_table
from pages.parts.predict import confusion
from pages.parts.predict.listing import Entry, listing
from pages.parts.predict.state import PredictState
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import waiting
from pages.parts.widgets.choices import segments
from pages.parts.widgets.markup import show


def panel(session: Session) -> None:
    lesson = session.lesson
    top = st.container(gap=None)  # filled last, since cross-validation may take a while
    results = session.remember("results", lesson.tree, lambda: _results(lesson))
    _mistakes(session, results)
    with top:
        with waiting(session):
            subject = lesson.tree, lesson.pruning
            card = session.remember("scorecard", subject, lambda: scorecard(lesson))
        show(_scorecard(session, card, results), _note(session))


def _results(lesson: Lesson) -> dict[Part, Results]:
    parts = lesson.scored_rows.items()
    return {part: Results.of(lesson.tree, lesson.table, rows) for part, rows in parts}


def _scorecard(session: Session, card: dict[Part, Scores], results: dict[Part, Results]) -> Markup:
    table, decimals = session.lesson.table, session.display.decimals
    answer = answer_label(table, baseline_answer(session.lesson.training), decimals)
    baseline = session.say(f"predict.baseline_{table.task}", answer=answer)

    def line(name: str, texts: list[str], class_: str = "") -> Markup:
        return tag("tr", tag("th", tag("div", name, title=name)), cells(texts), class_=class_)

    of_tree = [score_label(table, scores.tree, decimals) for scores in card.values()]
    of_baseline = [score_label(table, scores.baseline, decimals) for scores in card.values()]
    lines = [line(session.say("predict.this_tree"), of_tree, "main"), line(baseline, of_baseline)]
    if not table.classes:
        fits = [numbers.fixed(each.r_squared, decimals) for each in results.values()]
        lines.append(line(session.say("predict.r_squared"), fits))
    names = [
        session.say(f"prune.score_{table.task}"),
        *(session.text(rows_name(session.lesson, n)) for n in card),
    ]
    return html_table(cells(names, "th"), lines, "scores", class_="scorecard")


def _note(session: Session) -> Markup | None:
    if session.lesson.method.uses_held_out:
        return note(session.say("prune.validation_note"))
    if not len(session.lesson.held_out):
        return note(session.say("predict.none_held_out"))
    return None


def _mistakes(session: Session, by_part: dict[Part, Results]) -> None:
    table, parts, state = session.lesson.table, list(by_part), session.state(PredictState)
    part = state.scored_part if state.scored_part in parts else parts[-1]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="results"):
        show(tag("h6", session.say(f"predict.mistakes_{table.task}"), class_="heading"))
        names = {each: session.text(rows_name(session.lesson, each)) for each in parts}
        choose = partial(setattr, state, "scored_part")
        binding = session.bind(f"scored_rows_{len(parts)}", part, choose)
        segments(session.say("predict.scored_rows"), names, binding)
    results = by_part[part]
    if table.classes:
        listed = confusion.matrix(session, results)
    else:
        from pages.parts.charts import chart, quality  # Plotly stays off the page's first paint

        chart(quality.residual_figure(session, results), "residuals")
        listed = results.worst_first

    # The copies of a counted line are listed once, unless they were predicted differently.
    n_alike = {}
    if table.has_counts:
        keys = np.column_stack([table.row_numbers[results.rows], results.actual, results.predicted])
        _, firsts, counts = np.unique(keys[listed], axis=0, return_index=True, return_counts=True)
        n_alike = dict(zip(listed[firsts].tolist(), counts.tolist(), strict=True))
        listed = listed[np.sort(firsts)]

    def entry_at(index: int) -> Entry:
        in_table = int(results.rows[index])
        number, row = int(table.row_numbers[in_table]), InputRow.of_table(table, in_table)
        actual = table.target.cell_text(results.actual[index])
        return Entry(number, row, results.predicted[index], actual, n_alike.get(index, 1))

    if len(listed):
        listing(session, listed.tolist(), entry_at)
