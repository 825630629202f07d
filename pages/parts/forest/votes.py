"""The Votes tab: each tree's vote on one row, and the tally."""

import numpy as np
from markupsafe import Markup

from dtree_core.drawing.palette import NUMBER_COLOUR, class_colour
from dtree_core.drawing.shortening import initials, told_apart
from dtree_core.drawing.timeline import still_timeline
from dtree_core.explaining.labels import answer_label
from dtree_core.locale import Message, numbers
from dtree_core.tree import arrivals
from dtree_core.views.markup import bar_list, note, tag
from dtree_core.views.tables import class_list
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.forest.controls import TabContext
from pages.parts.forest.row_chooser import choose_row
from pages.parts.forest.state import ForestState
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import show

NAME_EMS = 11  # of a class in the tally, after its number


def draw(session: Session, context: TabContext) -> CanvasCursor:
    forest, table, decimals = context.forest, session.lesson.table, session.display.decimals
    row = choose_row(session, session.state(ForestState))
    ballot = session.remember("ballot", (forest, row), lambda: forest.ballot(table.matrix[:, row]))
    state = session.state(ForestState)
    cursor = state.still_cursor
    if cursor.subject != (context.tree, row):
        leaves = arrivals(context.tree, table.matrix, np.array([row])).node.tolist()
        cursor.load((context.tree, row), still_timeline(context.tree, [leaves]))

    answer = answer_label(table, ballot.answer, decimals)
    outcome = Message("forest.mean_of", n=len(ballot.votes), answer=answer)
    if table.classes:
        key = "forest.tied_vote" if ballot.is_tied else "forest.majority"
        outcome = Message(key, n=int(ballot.tally.max()), total=len(ballot.votes), answer=answer)
    truth = Message("forest.truth", answer=answer_label(table, table.target.values[row], decimals))
    vote = answer_label(table, ballot.votes[context.index], decimals)
    said = [outcome, truth, Message("forest.this_tree", n=context.index + 1, answer=vote)]
    context.show(session, said, cursor)

    show(_tally(table.classes, ballot.tally.tolist()))
    squares = (_square(session, context, *each, row) for each in enumerate(ballot.votes))
    class_ = "votes" if table.classes else "votes numbers"
    grid = tag("div", squares, class_=class_, data_testid="votes")
    clickable("votes", grid, lambda index: state.shown_tree.move(int(index)))
    show(note(session.say("forest.about_votes")))
    return cursor


def _tally(classes: tuple[str, ...], votes: list[float]) -> Markup:
    """Return a bar for each class that has votes, with its number if the squares show that."""
    bars = []
    for index, (name, mark) in enumerate(zip(classes, initials(classes), strict=True)):
        label = name if name.startswith(mark) else f"{mark}: {told_apart(name, classes, NAME_EMS)}"
        if n := votes[index]:
            bars.append((label, n, numbers.count(n), class_colour(index)))
    return bar_list(bars, "tally")


def _square(session: Session, context: TabContext, index: int, vote: float, row: int) -> Markup:
    table = session.lesson.table
    answer = answer_label(table, vote, session.display.decimals)
    was_drawn = context.forest.trainings[index].row_weights[row] > 0
    return tag(
        "span",
        initials(table.classes)[int(vote)] if table.classes else numbers.measure(vote, 1),
        title=session.say("forest.vote_of", n=index + 1, answer=answer),
        style=f"--class: {class_colour(int(vote)) if table.classes else NUMBER_COLOUR}",
        class_=class_list(picked=index == context.index, drew=was_drawn),
        data_pick=index,
    )
