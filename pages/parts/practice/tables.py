"""What the student works from: the node's rows, and the numbers found there so far."""

from markupsafe import Markup

from dtree_core.data.lines import Line
from dtree_core.data.table import Table
from dtree_core.drawing.shortening import text_width
from dtree_core.explaining.branches import whole
from dtree_core.explaining.candidates import NodeScores
from dtree_core.explaining.labels import counted_answers, node_mention
from dtree_core.locale import Message, numbers
from dtree_core.practice.attempt import Attempt
from dtree_core.practice.questions import NumberQuestion
from dtree_core.practice.scoring import ScoreQuestion
from dtree_core.tree import Node
from dtree_core.views.markup import tag
from dtree_core.views.tables import answer_cell, column_heading
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

WIDEST_CLASS = 8  # em
WIDEST_COUNTS = 18  # em; a line with more classes than fit wraps


def rows(session: Session, attempt: Attempt, node_scores: NodeScores) -> None:
    """Draw the node's rows in the table's order, since counting them is part of the exercise."""
    node, question = node_scores.node, attempt.question
    table, decimals = node_scores.table, session.display.decimals
    asked = question.candidate.column.feature if isinstance(question, ScoreQuestion) else None
    highlights = {feature: "asked" if feature is asked else None for feature in table.features}
    has_weights = bool((node_scores.weights != 1).any())

    def row(line: Line) -> Markup:
        texts = {feature: feature.cell_text(feature.values[line.row]) for feature in table.features}
        return tag(
            "tr",
            tag("td", str(line.number), class_="quiet"),
            tag("td", numbers.measure(line.weight, decimals)) if has_weights else None,
            (tag("td", text or "?", title=text, class_=highlights[f]) for f, text in texts.items()),
            answer_cell(table, line),
            data_row_number=line.number,
        )

    head = tag(
        "tr",
        tag("th", "#"),
        tag("th", session.say("grow.weight")) if has_weights else None,
        (column_heading(table, f.name, class_) for f, class_ in highlights.items()),
        column_heading(table, table.target.name),
    )
    lines = whole(node_scores).lines()
    body = map(row, lines)
    # The asked column and the class stay in sight while a wide table scrolls, side by side.
    style = f"--class-width: {_answer_width(table, lines):.1f}"
    listing = tag("table", tag("thead", head), tag("tbody", body), style=style, data_testid="rows")
    title = session.say("practice.rows_at", n=node.rows, node=node_mention(node))
    show(tag("h6", title, title=title), tag("div", listing, class_="list", tabindex=0))


def _answer_width(table: Table, lines: list[Line]) -> float:
    """Return the ems that the target's column needs. Each class's colour takes one."""
    names = [text_width(table.target.name), *(text_width(name) + 1 for name in table.classes)]
    if table.classes and not table.has_counts:
        return min(max(names), WIDEST_CLASS)
    answers = (text_width(counted_answers(table, each)) + len(each.counts) for each in lines)
    return min(max(*names, *answers), WIDEST_COUNTS)


def found_so_far(session: Session, attempt: Attempt, node: Node, heading: Message) -> None:
    """List every number asked for at this node, with "?" for the present one."""
    present, lines = attempt.question, []
    for index, question in enumerate(attempt.exercise.questions):
        mark = attempt.mark(index)
        is_listed = question.node == node and (mark or question is present)
        if not is_listed or not isinstance(question, NumberQuestion):
            continue
        value, grade = "?", None
        if mark:
            value = numbers.fixed(question.value, session.display.decimals)
            grade = mark.grade.name.lower()
        name, tip = session.text(question.name), grade and session.say(f"practice.grade_{grade}")
        cells = tag("td", name, title=name), tag("td", value, title=tip)
        lines.append(tag("tr", cells, data_grade=grade))
    if lines:
        title = session.text(heading)
        listing = tag("table", tag("tbody", lines), class_="sheet", data_testid="sheet")
        show(tag("h6", title, title=title), listing)
