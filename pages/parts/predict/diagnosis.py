"""Three views of the whole tree: its columns' importance, its score by depth, and its regions."""

import numpy as np

from dtree_core.drawing.regions import plottable
from dtree_core.evaluation.depth import depth_curve
from dtree_core.explaining.labels import score_label
from dtree_core.explaining.route import InputRow
from dtree_core.locale import numbers
from dtree_core.tree.tree import importances
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.results import rows_name
from dtree_core.views.tables import cells, column_label
from pages.parts.predict.state import pick_row
from pages.parts.shell.session import Session
from pages.parts.shell.toolbar import sample_button
from pages.parts.shell.waiting import waiting
from pages.parts.widgets import regions
from pages.parts.widgets.markup import show

MOST_COLUMNS = 100
REGIONS_HEIGHT = 420
REGIONS_SAMPLE = "iris"


def importance(session: Session) -> None:
    tree = session.lesson.tree
    shares = importances(tree)
    lines = []
    for index in np.argsort(-shares, kind="stable")[:MOST_COLUMNS].tolist():
        name, share = tree.schema.features[index].name, shares[index]
        bar = tag("i", style=f"--length: {share / (shares.max() or 1):.3f}")
        label = tag("div", column_label(session.lesson.table, name), title=name)
        lines.append(tag("tr", cells([label, bar, numbers.percent(share)])))
    impurity = session.say(f"predict.of_{tree.schema.impurity}")
    show(
        tag("h6", session.say("predict.importance"), class_="heading"),
        note(session.say("predict.importance_meaning", impurity=impurity)),
        tag("table", tag("tbody", lines), class_="importance", data_testid="importance"),
        note(session.say("predict.importance_caveat")),
    )


def depth(session: Session) -> None:
    from pages.parts.charts import chart, quality  # Plotly stays off the page's first paint

    lesson = session.lesson
    with waiting(session):
        curve = session.remember("depth_curve", lesson.unpruned, lambda: depth_curve(lesson))
    heading = tag("h6", session.say(f"predict.depth_{lesson.table.task}"), class_="heading")
    show(heading, note(session.say("predict.depth_meaning")))
    names = {name: session.text(rows_name(session.lesson, name)) for name in curve.scores}
    chart(quality.depth_figure(session, curve, names), "depth")
    if best := curve.best:
        score = score_label(lesson.table, best[1], session.display.decimals)
        show(note(session.say("predict.depth_best", n=best[0], score=score)))


def decision_regions(session: Session, row: InputRow) -> None:
    tree = session.lesson.tree
    if len(plottable(tree, session.lesson.table)) < 2:
        show(note(session.say("predict.regions_need_numbers")))
        sample_button(session, "regions_sample", "predict.regions_sample", REGIONS_SAMPLE)
        return
    from pages.parts.charts import chart
    from pages.parts.charts.regions import figure, mark_row

    axes = regions.choose_axes(session, tree)
    picture = figure(session, tree, axes, row.values, REGIONS_HEIGHT, session.lesson.held_out)
    mark_row(session, picture, axes, row)
    chart(picture, "regions", lambda index: pick_row(session, index))
    regions.other_columns(session, tree, axes, row.texts, "predict.held_row")
