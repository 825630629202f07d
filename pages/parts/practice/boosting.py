"""What the student sees of a round of boosting: its stump so far, and the rows as it begins."""

from dataclasses import replace

import numpy as np

from dtree_core.drawing.timeline import Timeline, still_timeline
from dtree_core.explaining.boosting.figures import Figures
from dtree_core.explaining.boosting.stage import Stage
from dtree_core.explaining.boosting.tables import without_repeats
from dtree_core.explaining.formula import subscript
from dtree_core.locale import numbers
from dtree_core.practice.attempt import Attempt
from dtree_core.practice.round_question import RoundQuestion, Shown
from dtree_core.views.markup import class_name, tag
from dtree_core.views.tables import cells, column_heading, value_cell
from pages.parts.boost.controls import round_export
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.practice import picture
from pages.parts.practice.state import PracticeState
from pages.parts.shell.exports import Export, on_screen
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show


def locate(session: Session, attempt: Attempt, stage: Stage) -> CanvasCursor:
    cursor, question = session.state(PracticeState).cursor, attempt.question
    shown = question.shown if isinstance(question, RoundQuestion) else Shown.LEAVES
    if cursor.subject != (stage, shown):
        cursor.load((stage, shown), _timeline(stage, shown))
    return cursor


def _timeline(stage: Stage, shown: Shown) -> Timeline:
    """Return the stump, without the numbers that are still to be answered."""
    tree = stage.tree.cut([0] if shown is Shown.NOTHING else [])  # a copy, in either case
    tree.arrays.nodes["cost"] = np.nan
    if not stage.method.reweighs and shown is not Shown.LEAVES:
        tree = replace(tree, answers=np.zeros(len(tree.parents)))
    timeline = still_timeline(tree)
    decided = timeline.appears.copy()
    if shown is not Shown.LEAVES:
        decided[tree.is_leaf] = len(timeline)
    weights = stage.weights if stage.method.reweighs else None
    return replace(timeline, decided=decided, weights=weights)


def exports(session: Session, state: PracticeState, stage: Stage) -> list[Export]:
    timeline, whole = state.cursor.timeline, round_export(picture.with_file(session, state), stage)
    assert timeline is not None
    return on_screen(whole, timeline.tree, timeline.waiting_at(0))


def rows(session: Session, attempt: Attempt, stage: Stage) -> None:
    """Draw the rows, each with its weight or its score from the rounds before."""
    table, question, n = stage.table, attempt.question, Figures(session.display.decimals)
    asked = question.row if isinstance(question, RoundQuestion) else None
    reweighs, body = stage.method.reweighs, []
    for row, times in zip(*without_repeats(table, stage.rows), strict=True):
        y, number = table.target.values[row], table.row_numbers[row]
        answer = class_name(table.classes, int(y)) if table.classes else numbers.exact(y)
        given = n.with_fraction(stage.weights[row]) if reweighs else n(stage.before[row, 0])
        line = tag(
            "tr",
            tag("td", str(number), class_="quiet"),
            (value_cell(each.cell_text(each.values[row])) for each in table.features),
            tag("td", answer, f" × {times}" if table.has_counts else None),
            tag("td", given),
            class_="asked-row" if row == asked else None,
            data_row_number=number,
        )
        body.append(line)
    names = (column_heading(table, each.name) for each in (*table.features, table.target))
    last = "w" if reweighs else f"F{subscript(stage.index)}"
    head = tag("tr", tag("th", "#"), names, cells([last], "th"))
    style = f"--class-width: {7.5 if reweighs else 5}"
    listing = tag("table", tag("thead", head), tag("tbody", body), style=style, data_testid="rows")
    title = session.say("practice_rounds.rows", n=stage.number)
    show(tag("h6", title, title=title), tag("div", listing, class_="list", tabindex=0))
