"""The candidates table: each column's best split, or every cut on one column."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.explaining.blocks import TableRow
from dtree_core.explaining.candidates import Candidate, ColumnCandidates, NodeScores
from dtree_core.explaining.labels import condition
from dtree_core.explaining.measures import Measure, all_measures, book_measures, deciding
from dtree_core.explaining.tables import candidates_table
from dtree_core.locale import Message
from dtree_core.tree import Shape, StopReason
from dtree_core.views.markup import note, tag
from dtree_core.views.tables import (
    class_list,
    clickable_row,
    column_label,
    list_table,
    name_cell,
    window,
)

MOST_COLUMNS = 200  # of a wider table, the best are listed
MOST_CUTS = 120  # of a longer list, those around the picked one
MOST_MEASURES_WITH_BARS = 5  # with more, there is no room for the bars

Listed = Sequence[Candidate | ColumnCandidates]  # a column stands for itself if it has no candidate


def shown_measures(node_scores: NodeScores, display: Display) -> list[Measure]:
    return (all_measures if display.all_scores else book_measures)(node_scores)


def is_scored(node_scores: NodeScores) -> bool:
    return node_scores.node.stop_reason not in (StopReason.PURE, StopReason.EMPTY)


def usual_pick(node_scores: NodeScores) -> Candidate | None:
    """Return the candidate that is worked through until another is clicked."""
    if not is_scored(node_scores):
        return None
    any_best = next((each.best for each in node_scores.columns if each.best), None)
    return node_scores.chosen or node_scores.winner or any_best


def pick_value(candidate: Candidate) -> str:
    """Return what a click on the candidate's row sends."""
    return f"show:{candidate.column.index}:{candidate.index}"


def best_of_columns(
    node_scores: NodeScores, picked: Candidate | None, most: int = MOST_COLUMNS
) -> Listed:
    """Return each column's candidate or, of a wide table, the best ones and the picked one."""
    columns = node_scores.columns
    if len(columns) > most:
        best = sorted(columns, key=lambda column: -column.result.score)[:most]
        columns = tuple(c for c in columns if c in best or (picked and c is picked.column))
    if not is_scored(node_scores):
        return columns
    return [column.representative or column for column in columns]


def cuts_around(picked: Candidate, most: int = MOST_CUTS) -> list[Candidate]:
    return [Candidate(picked.column, at) for at in window(picked.index, len(picked.column), most)]


def cuts_tab_name(picked: Candidate | None) -> Message:
    has_values = picked and not picked.column.feature.is_numeric and len(picked.column) > 1
    return Message("grow.tab_values" if has_values else "grow.tab_cuts")


def cuts_note(listed: Sequence[Candidate], display: Display) -> Markup | None:
    """Say so if `listed` is only a part of its column's cuts."""
    n, total = len(listed), len(listed[0].column)
    return note(display.say("grow.cuts_listed", n=n, total=total)) if n < total else None


def columns_to_guess(node_scores: NodeScores) -> list[Candidate]:
    return [column.best for column in node_scores.columns if column.best][:MOST_COLUMNS]


def guesses_html(node_scores: NodeScores, guess: Candidate | None, display: Display) -> Markup:
    """Return the columns without their scores. A click sends an index into `columns_to_guess`."""
    rows = []
    for index, each in enumerate(columns_to_guess(node_scores)):
        name = name_cell(column_label(node_scores.table, each.column.feature.name))
        is_guess = guess and guess.column is each.column
        rows.append(clickable_row(index, name, class_="picked" if is_guess else None))
    heading = tag("th", display.say("measures.candidate"))
    return list_table("candidates", heading, rows, class_="names", box="guesses")


@dataclass
class CandidateList:
    """Renders `candidates_table`, with a bar for the deciding score and rows to click."""

    node_scores: NodeScores
    display: Display
    picked: Candidate | None = None
    can_choose: bool = False  # each row has a button that splits the node by it

    def __post_init__(self) -> None:
        self.measures = shown_measures(self.node_scores, self.display)
        self.deciding = deciding(self.node_scores)

    def html(self, test_id: str, listed: Listed, button: Markup | None = None) -> Markup:
        """Return the table, with `button` in its first heading."""
        display, style = self.display, self.node_scores.style
        headings = [tag("th", display.say("measures.candidate"), button)]
        for measure in self.measures:
            name, meaning = display.text(measure.heading(style)), display.text(measure.meaning)
            class_ = "deciding" if measure == self.deciding else None
            headings.append(tag("th", name, title=meaning, class_=class_))
        class_ = class_list(board=True, wide=len(self.measures) > MOST_MEASURES_WITH_BARS)
        return list_table(test_id, headings, self._rows(listed), class_, box=test_id)

    def _rows(self, listed: Listed) -> list[Markup]:
        style, decimals = self.node_scores.style, self.display.decimals
        table = candidates_table(listed, self.measures, style, decimals)
        scores = [each.score for each in listed if isinstance(each, Candidate)]
        longest = max([*scores, 0.0]) or 1
        return [
            self._scored(each, row, longest)
            if isinstance(each, Candidate)
            else self._unscored(each, row.note if is_scored(self.node_scores) else None)
            for each, row in zip(listed, table.rows, strict=True)
        ]

    def _scored(self, candidate: Candidate, row: TableRow, longest: float) -> Markup:
        column, picked, cut = candidate.column, self.picked, ""
        if candidate.split.shape is not Shape.MULTIWAY:
            cut = " ".join(("", *condition(column.feature.schema, candidate.split, 0)))
        label = column_label(self.node_scores.table, column.feature.name)
        words = tag("span", label), cut and tag("span", cut, class_="cut")
        name = tag("div", words, title=column.feature.name + cut)
        reason = tag("small", self.display.text(row.note)) if row.note else None
        cells = [tag("td", self._use(candidate), name, reason)]
        length = min(1.0, max(0.0, candidate.score) / longest)  # for Gini too, longer is better
        for measure, score in zip(self.measures, map(str, row.cells[1:]), strict=True):
            bar = tag("i", style=f"--length: {length:.3f}") if measure == self.deciding else None
            cells.append(tag("td", score, bar, class_="deciding" if bar else None))
        is_picked = picked and (picked.column, picked.index) == (column, candidate.index)
        class_ = class_list(chosen=row.is_marked, picked=is_picked, unfit=row.note)
        return clickable_row(pick_value(candidate), cells, class_=class_)

    def _unscored(self, column: ColumnCandidates, reason: Message | None) -> Markup:
        words, name = self.display.text(reason or Message("grow.not_scored")), column.feature.name
        why = tag("td", words, colspan=len(self.measures), class_="why")
        label = column_label(self.node_scores.table, name)
        return tag("tr", name_cell(label, name), why, class_="unfit")

    def _use(self, candidate: Candidate) -> Markup | None:
        """Return the button, beside every candidate but the chosen one, that splits by it."""
        if candidate.is_chosen or not self.can_choose:
            return None
        tip, value = self.display.say("grow.own_row"), f"{candidate.column.index}:{candidate.index}"
        return tag("button", data_pick=f"use:{value}", title=tip, aria_label=tip, tabindex=-1)
