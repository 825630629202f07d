"""A round's tables: its candidates, its rows' numbers, and the rounds side by side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.table import Table
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.ensembles.boosting.settings import Booster
from dtree_core.explaining.blocks import ResultTable, TableRow, Text
from dtree_core.explaining.boosting.candidates import RoundCandidate
from dtree_core.explaining.boosting.figures import Figures
from dtree_core.explaining.boosting.stage import Stage, Step
from dtree_core.explaining.formula import subscript
from dtree_core.explaining.labels import GAP, condition_text, score_label
from dtree_core.fitted import Part
from dtree_core.locale import Message, numbers

MOST_FEATURES = 3  # whose values have room beside a row's numbers
HEADINGS = {
    Booster.ADABOOST: ("left_says", "right_says", "weighted_error"),
    Booster.SAMME: ("left_says", "right_says", "weighted_error", "gini"),
    Booster.GRADIENT: ("left_mean", "right_mean", "squared_error"),
    Booster.XGBOOST: ("left_similarity", "right_similarity", "gain"),
}


def candidates_table(stage: Stage, listed: Sequence[RoundCandidate], decimals: int) -> ResultTable:
    """Return a row for each candidate. The last column is the one that decides."""
    n, has_gaps = Figures(decimals), any(each.n_gaps for each in listed)
    head: list[Text] = [Message("boost.head_left_side")]
    head += [Message("boost.head_gaps")] * has_gaps
    head += [Message(f"boost.head_{name}") for name in HEADINGS[stage.method]]
    is_taken = not (stage.method.reweighs and stage.tree.root.is_leaf)
    rows = []
    for each in listed:
        cells: list[Text] = [each.name]
        if has_gaps:
            side = Message("boost.left" if each.split.fill < 0 else "boost.right")
            cells.append(side if each.n_gaps else numbers.ABSENT)
        if stage.method.reweighs:
            cells += [stage.table.classes[k] for k in each.classes]
        if stage.method is Booster.SAMME:
            cells.append(n(sum(each.errors) / each.round_node.sums.weight))
        elif stage.method is Booster.GRADIENT:
            cells += [n(side.mean) for side in each.sides]
        elif stage.method is Booster.XGBOOST:
            cells += [n(side.similarity) for side in each.sides]
        note = None if each.is_allowed else Message("boost.too_light")
        rows.append(TableRow([*cells, n(each.score)], each.is_chosen and is_taken, note))
    return ResultTable(head, rows, numeric=range(1, len(head)), id="candidates")


class DistinctRows(NamedTuple):
    """Rows without their repeats: in a table of counts, one for each line and answer."""

    rows: Ints
    times: Ints

    def first(self, n: int) -> "DistinctRows":
        return DistinctRows(self.rows[:n], self.times[:n])


def without_repeats(table: Table, rows: Ints) -> DistinctRows:
    if not table.has_counts:
        return DistinctRows(rows, np.ones(len(rows), np.int64))
    pairs = np.stack([table.row_numbers[rows], table.target.values[rows]])
    _, first, times = np.unique(pairs, axis=1, return_index=True, return_counts=True)
    return DistinctRows(rows[first], times)


def rows_table(stage: Stage, step: Step, listed: DistinctRows, decimals: int) -> ResultTable:
    """Return these rows' numbers as the round begins and, at its update, as it ends.

    Under AdaBoost, the update marks the rows that its tree gets wrong.
    """
    table, rows, is_update = stage.table, listed.rows, step is Step.UPDATE
    columns: dict[Text, list[str]] = {"#": [str(number) for number in table.row_numbers[rows]]}
    if table.has_counts:
        columns[Message("boost.head_times")] = [numbers.count(n) for n in listed.times]
    if len(table.features) <= (1 if is_update else MOST_FEATURES):
        for feature in table.features:
            heading = Message("labels.verbatim", text=feature.name)  # it may be a symbol's name too
            columns[heading] = [feature.cell_text(x) or GAP for x in feature.values[rows]]
    y = table.target.values[rows]
    if table.classes and not stage.method.reweighs:  # the formulas take y as 1 or 0
        y = stage.model.objective.wanted(y)[:, stage.output]
        columns["y"] = list(map(numbers.exact, y))
    else:
        columns["y"] = list(map(table.target.cell_text, y))
    if stage.method.reweighs:
        columns |= _weights(stage, rows, is_update, Figures(decimals))
    else:
        columns |= _residuals(stage, rows, is_update, Figures(decimals))
    is_marked = np.zeros(len(rows), np.bool_)
    if is_update and stage.method.reweighs:
        is_marked = stage.answers[rows] != table.target.values[rows]
    lines = zip(zip(*columns.values(), strict=True), is_marked.tolist(), strict=True)
    body = [TableRow(cells, marked) for cells, marked in lines]
    return ResultTable(list(columns), body, numeric=range(len(columns)), id="round_rows")


def rows_notes(stage: Stage, step: Step, n_shown: int, n_lines: int) -> list[Message]:
    """Return the small print for a `rows_table` that has `n_shown` of `n_lines` lines."""
    notes = [Message("boost.primes")] if step is Step.UPDATE and stage.ends_round else []
    if step is Step.UPDATE and stage.method.reweighs:
        notes.append(Message("boost.wrong_rows_marked"))
    if stage.table.classes and not stage.method.reweighs:
        notes.append(Message("boost.for_class", name=stage.class_name))
    if stage.method is Booster.XGBOOST:
        notes.append(Message("boost.g_is"))
    if stage.table.has_counts:
        notes.append(Message("boost.one_of_each"))
    if n_shown < n_lines:
        notes.append(Message("boost.first_rows", n=n_shown, total=n_lines))
    return notes


def _weights(stage: Stage, rows: Ints, is_update: bool, n: Figures) -> dict[Text, list[str]]:
    columns: dict[Text, list[str]] = {"w": list(map(n.with_fraction, stage.weights[rows]))}
    if not is_update:
        return columns
    columns[stage.symbol] = [stage.table.classes[int(k)] for k in stage.answers[rows]]
    columns["w′"] = list(map(n.with_fraction, stage.next_weights[rows]))
    if len(stage.table.classes) == 2:
        columns[f"F{subscript(stage.number)}"] = list(map(n, stage.after[rows, 0]))
    return columns


def _residuals(stage: Stage, rows: Ints, is_update: bool, n: Figures) -> dict[Text, list[str]]:
    objective, is_xgboost = stage.model.objective, stage.method is Booster.XGBOOST
    values: dict[str, Floats] = {f"F{subscript(stage.index)}": stage.before[:, stage.output]}
    if objective.n_classes and not is_update:
        values["p"] = objective.fitted(stage.before)[:, stage.output]
    values |= {"g": -stage.residuals} if is_xgboost else {"r": stage.residuals}
    if is_xgboost and not is_update:
        values["h"] = stage.curvatures
    if is_update:
        values[stage.symbol] = stage.answers
        values[f"F{subscript(stage.number)}"] = stage.after[:, stage.output]
    if is_update and stage.ends_round:
        values |= {"g′": -stage.next_residuals} if is_xgboost else {"r′": stage.next_residuals}
    return {name: [n(_without_noise(x)) for x in each[rows]] for name, each in values.items()}


def _without_noise(value: float) -> float:
    return value if abs(value) > 1e-14 else 0.0


def rounds_table(model: Boosting, errors: dict[Part, Floats], decimals: int) -> ResultTable:
    """Return a row for each round, ending in its entry of each curve of `errors`."""
    n, reweighs, rows = Figures(decimals), model.plan.method.reweighs, []
    for index, each in enumerate(model.rounds):
        root = each.members[0].tree.root
        cells = [str(index + 1), numbers.ABSENT]
        if root.feature and root.split:
            cells[1] = condition_text(root.feature, root.split, 0)
        cells += map(n, (each.error, each.alpha, each.z) if reweighs else (each.loss,))
        cells += [score_label(model.table, curve[index], decimals) for curve in errors.values()]
        rows.append(TableRow(cells))
    own: list[Text] = ["e", "α", "Z"] if reweighs else [Message("boost.head_loss")]
    head = [Message("boost.head_round"), Message("boost.head_first_split"), *own]
    head += [Message(f"boost.head_{part}_{model.table.task}") for part in errors]
    return ResultTable(head, rows, numeric=range(2, len(head)), id="rounds")
