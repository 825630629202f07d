"""What the student works from: the node's rows, and the numbers found there so far."""

from markupsafe import Markup

from dtree_core.drawing.shortening import text_width
from dtree_core.explaining.candidates import NodeScores
from dtree_core.explaining.labels import node_mention
from dtree_core.locale import numbers
from dtree_core.practice.attempt import Attempt
from dtree_core.practice.questions import NumberQuestion
from dtree_core.practice.scoring import ScoreQuestion
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import class_name, show, tag
from pages.parts.widgets.tables import column_heading

WIDEST_CLASS = 8  # em


def rows(session: Session, attempt: Attempt, node_scores: NodeScores) -> None:
    """Draw the node's rows in the table's order, since counting them is part of the exercise."""
    node, question = node_scores.node, attempt.question
    table, decimals = node_scores.table, session.display.decimals
    asked = question.candidate.column.feature if isinstance(question, ScoreQuestion) else None
    highlights = {feature: "asked" if feature is asked else None for feature in table.features}
    has_weights = bool((node_scores.weights != 1).any())

    def row(index: int, weight: float) -> Markup:
        texts = {feature: feature.cell_text(feature.values[index]) for feature in table.features}
        return tag(
            "tr",
            tag("td", str(table.row_numbers[index]), class_="quiet"),
            tag("td", numbers.measure(weight, decimals)) if has_weights else None,
            (tag("td", text or "?", title=text, class_=highlights[f]) for f, text in texts.items()),
            tag("td", class_name(table.classes, int(table.target.values[index]))),
            data_row_number=table.row_numbers[index],
        )

    head = tag(
        "tr",
        tag("th", "#"),
        tag("th", session.say("grow.weight")) if has_weights else None,
        (column_heading(table, f.name, class_) for f, class_ in highlights.items()),
        column_heading(table, table.target.name),
    )
    body = map(row, node_scores.rows, node_scores.weights)
    # The asked column and the class stay in sight while a wide table scrolls, side by side.
    widest = max(text_width(table.target.name), *(text_width(c) + 1 for c in table.classes))
    style = f"--class-width: {min(widest, WIDEST_CLASS):.1f}"
    listing = tag("table", tag("thead", head), tag("tbody", body), style=style, data_testid="rows")
    title = session.say("practice.rows_at", n=node.rows, node=node_mention(node))
    show(tag("h6", title, title=title), tag("div", listing, class_="list", tabindex=0))


def found_so_far(session: Session, attempt: Attempt, node_scores: NodeScores) -> None:
    """List every number asked for at this node, with "?" for the present one."""
    node, lines = node_scores.node, []
    for index, question in enumerate(attempt.exercise.questions[: len(attempt.marks) + 1]):
        if question.node != node or not isinstance(question, NumberQuestion):
            continue
        value, grade = "?", None
        if index < len(attempt.marks):
            value = numbers.fixed(question.value, session.display.decimals)
            grade = attempt.marks[index].grade.name.lower()
        name, tip = session.text(question.name), grade and session.say(f"practice.grade_{grade}")
        cells = tag("td", name, title=name), tag("td", value, title=tip)
        lines.append(tag("tr", cells, data_grade=grade))
    if lines:
        title = session.say("practice.sheet", node=node_mention(node))
        listing = tag("table", tag("tbody", lines), class_="sheet", data_testid="sheet")
        show(tag("h6", title, title=title), listing)
