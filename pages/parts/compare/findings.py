"""The trees side by side, their scores, and the numbers at their first disagreement."""

import streamlit as st
from markupsafe import Markup

from dtree_core.drawing.shortening import text_width
from dtree_core.drawing.timeline import still_timeline
from dtree_core.evaluation.comparison import Comparison
from dtree_core.explaining.disagreement import Side
from dtree_core.explaining.labels import node_name, score_label
from dtree_core.explaining.measures import candidate_name, rejection_reason
from dtree_core.explaining.notes import ROUNDING
from dtree_core.locale import Message, numbers
from dtree_core.views.markup import note, tag, term
from dtree_core.views.panels.results import leaves_figure
from dtree_core.views.tables import html_table
from pages.parts.canvas import canvas
from pages.parts.compare.state import CompareState
from pages.parts.shell.frame import sentence
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

MOST_COLUMNS = 30
TWO_LINES = 140  # ems of the usual type that the sentence holds, in a window 1366 px wide


def explanation(session: Session, sentences: list[Message]) -> None:
    """Draw the sentence, in smaller type if it needs a third line."""
    is_long = text_width(session.text(*sentences)) > TWO_LINES
    with st.container(key="long_explanation" if is_long else "explanation"):
        sentence(session, sentences)


def tree(session: Session, found: Comparison, index: int) -> None:
    pruned, cursor = found.lessons[index].tree, session.state(CompareState).cursors[index]
    if cursor.subject is not found:
        marked = [found.nodes[index].id] if found.nodes else []
        cursor.load(found, still_timeline(pruned, [marked]))
    training, display = found.lessons[index].training, session.display
    canvas(f"compare_canvas_{index}", cursor, training, display, has_controls=False)

    table, result = pruned.schema, found.cross_validated[index]
    score = numbers.ABSENT if result is None else score_label(table, result, display.decimals)
    figures = (
        leaves_figure(pruned, session.display),
        term(session.say("compare.depth"), numbers.count(pruned.depth)),
        term(session.say(f"compare.cv_{table.task}"), score),
    )
    show(tag("dl", figures, class_="figures", data_testid="contender"))


def scores(session: Session, sides: list[Side]) -> None:
    """Draw each column's best score at the marked node, by each side's own criterion."""
    remark = Message("compare.same_folds")
    if not sides:
        show(note(session.text(remark)))
        return

    features = sides[0].node.tree.schema.features
    taken = {side.node.feature for side in sides}
    listed = [i for i, feature in enumerate(features) if i < MOST_COLUMNS or feature in taken]
    names = ((side.name, side.measure.heading(side.node_scores.style)) for side in sides)
    headings = (tag("th", f"{name} · {session.text(measure)}") for name, measure in names)
    corner = tag("th", session.say("compare.scores_at", node=node_name(sides[0].node)))
    rows = (
        tag("tr", tag("td", features[i].name), (_score(session, side, i) for side in sides))
        for i in listed
    )
    table = html_table([corner, headings], rows, "scores", class_="disagreement")
    show(note(session.text(remark)), table, note(session.text(ROUNDING)))


def _score(session: Session, side: Side, index: int) -> Markup:
    column = side.node_scores.columns[index]
    best, reason = column.best, rejection_reason(column, column.rejection)
    remarks = [session.text(reason)] if reason else []
    if best and (cut := candidate_name(best).removeprefix(column.feature.name)):
        remarks.insert(0, cut)
    score = side.measure.text(best, session.display.decimals) if best else None
    class_ = "taken" if side.node.feature is column.feature.schema else None
    return tag("td", score, tag("small", " · ".join(remarks)), class_=class_)
