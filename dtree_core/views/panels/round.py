"""What one step of boosting computes: its candidates, its formulas and its rows."""

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.explaining.blocks import Formulas, TableRow, written
from dtree_core.explaining.boosting import tables, working
from dtree_core.explaining.boosting.candidates import RoundCandidate, RoundNode
from dtree_core.explaining.boosting.sentences import printed_note
from dtree_core.explaining.boosting.stage import Step
from dtree_core.explaining.notes import ROUNDING
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.views.markup import note, tag
from dtree_core.views.tables import (
    cells,
    class_list,
    clickable_row,
    html_table,
    list_table,
    written_cells,
)

MOST_ROWS = 60


def pick_value(candidate: RoundCandidate) -> str:
    """Return what a click on the candidate's row sends."""
    return f"{candidate.column}:{candidate.index}"


def winner_at(round_node: RoundNode, step: Step) -> RoundCandidate | None:
    """Return the best candidate, if the step has any to show."""
    return round_node.winner if step is Step.FIT and round_node.is_scored else None


def candidates_html(
    listed: list[RoundCandidate], picked: RoundCandidate, display: Display
) -> Markup:
    table = tables.candidates_table(picked.round_node.stage, listed, display.decimals)

    def row(candidate: RoundCandidate, line: TableRow) -> Markup:
        name, *figures, score = (written(cell, display.language) for cell in line.cells)
        reason = tag("small", display.text(line.note)) if line.note else None
        first = tag("td", tag("div", tag("span", name), title=name), reason)
        is_picked = candidate.key == picked.key
        return clickable_row(
            pick_value(candidate),
            *(first, cells(figures), tag("td", score, class_="strong")),
            class_=class_list(chosen=line.is_marked, picked=is_picked, unfit=line.note),
        )

    headings, rows = written_cells(table.head, display.language, "th"), map(row, listed, table.rows)
    return list_table("boost_candidates", headings, rows, "board", "candidates of_round")


def step_working(
    round_node: RoundNode, step: Step, picked: RoundCandidate | None, decimals: int
) -> list[Formulas]:
    stage, node = round_node.stage, round_node.node
    if step is Step.START:
        return [working.start_working(stage.model, decimals)]
    if step is Step.UPDATE:
        return [working.update_working(stage, decimals)]
    sections = [working.candidate_working(picked, decimals)] if picked else []
    if node.parent is None:
        sections += working.after_growing(stage, decimals)
    elif node.is_leaf:
        sections.append(Formulas([working.leaf_formula(stage, node, decimals)]))
    return sections


def step_notes(lesson: Lesson, round_node: RoundNode, step: Step) -> list[Message]:
    """Return the small print under a step's working."""
    stage, notes = round_node.stage, [printed_note(lesson), ROUNDING]
    if step is Step.START:
        notes.insert(0, Message(f"boost.about_{stage.method}"))
    if any(feature.gaps for feature in stage.table.features):
        notes.insert(0, Message("boost.gap_mark"))
    return list(filter(None, notes))


def round_rows_html(
    round_node: RoundNode, step: Step, notes: list[Message], display: Display
) -> Markup:
    """Return the node's rows with their numbers in this step, above their own notes and `notes`."""
    stage, language = round_node.stage, display.language
    lines = tables.without_repeats(stage.table, round_node.rows)
    table = tables.rows_table(stage, step, lines.first(MOST_ROWS), display.decimals)
    body = (
        tag(
            "tr",
            written_cells(row.cells, language),
            class_="wrong" if row.is_marked else None,
            data_row_number=row.cells[0],
        )
        for row in table.rows
    )
    html = html_table(written_cells(table.head, language, "th"), body, "round_rows", "numbers")
    notes = [*tables.rows_notes(stage, step, MOST_ROWS, len(lines.rows)), *notes]
    return html + note(display.text(*notes), "notes")
