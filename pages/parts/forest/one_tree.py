"""One tree of the forest: its sample of the rows, and its growth from sampled columns."""

import numpy as np

from dtree_core.drawing.timeline import growth_timeline
from dtree_core.explaining.forest import describe_draw
from dtree_core.explaining.sentences import describe
from dtree_core.explaining.steps import steps_of
from dtree_core.locale import Message
from dtree_core.views.markup import note, tag
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.forest.controls import TabContext
from pages.parts.forest.state import ForestState
from pages.parts.grow import candidates, working
from pages.parts.grow.state import shown_node
from pages.parts.shell.address import frame_of
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

MOST_ROWS = 60  # shown one by one with their counts


def draw(session: Session, context: TabContext) -> CanvasCursor:
    tree, cursor = context.tree, session.state(ForestState).growth_cursor
    steps = session.remember("forest_steps", tree, lambda: steps_of(tree))
    if cursor.subject is not tree:
        cursor.load(tree, growth_timeline(steps), session.linked("tree_step", frame_of, 0))
    if cursor.frame:
        session.position["tree_step"] = str(cursor.frame + 1)
    training = context.forest.trainings[context.index]
    node_scores, phase = shown_node(session, cursor, steps, training)
    said = describe(node_scores, phase, session.display.decimals)
    context.show(session, said, cursor)

    _draws(session, context)
    picked = candidates.table(session, node_scores, can_choose=False)
    candidates.preview(session, cursor, picked)
    working.panel(session, node_scores, picked)
    return cursor


def _draws(session: Session, context: TabContext) -> None:
    bootstrap, table = context.forest.bootstrap(context.index), session.lesson.table
    times = np.bincount(bootstrap.draws, minlength=len(table))
    rows = []
    for row in bootstrap.rows[:MOST_ROWS]:
        count = tag("sup", f"×{times[row]}") if times[row] > 1 else None
        class_ = None if times[row] else "out"
        rows.append(tag("span", str(table.row_numbers[row]), count, class_=class_))
    if len(bootstrap.rows) > MOST_ROWS:
        rows.append(tag("i", "…"))
    text = session.text(describe_draw(session.lesson, bootstrap), Message("forest.draws_weigh"))
    show(note(text, "draw"), tag("div", rows, class_="draws"))
