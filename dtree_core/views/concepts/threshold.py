"""A threshold: the rows along their column above, and the gain at each midpoint below."""

import numpy as np
from markupsafe import Markup

from dtree_core.concepts.roots import SAMPLE, cuts, formulas, sample_table
from dtree_core.data.table import Table
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.candidates import Candidate, ColumnCandidates
from dtree_core.explaining.measures import CONDITIONAL_ENTROPY, GAIN
from dtree_core.locale import numbers
from dtree_core.views.concepts.demo import Demo, Frame, Slider, Words, slider_demo
from dtree_core.views.concepts.drawing import (
    Axes,
    Figure,
    chart,
    class_key,
    line_key,
    readout,
    token,
)
from dtree_core.views.markup import tag

GAINS = Axes((0.2, 0.8), (0, 0.31))
ROWS = Axes(GAINS.across)
LANES = (0.6, 0.22)  # the height of each class
STAGGER = 0.07  # neighbours in a lane go up and down by this, so that none hides another


def demo(words: Words) -> Demo:
    table = sample_table(SAMPLE, words.language)
    column = cuts(table, words.book)
    feature, best = column.feature, column.result.best.number
    backdrop = _rows(table, column) + _gains(words, column)
    values = [feature.schema.threshold_text(cut.split.threshold) for cut in column]
    offsets = [GAINS.share(midpoint) for midpoint in column.midpoints]
    tour = {"threshold_lowest": 0, "threshold_best": best, "threshold_highest": len(column) - 1}
    prose = words("threshold_prose", name=feature.name, n=len(table), cuts=len(column))
    slider = Slider(words("threshold_dial", name=feature.name), values, offsets)
    frames = [Frame(backdrop, _picture(words, cut), _numbers(words, cut)) for cut in column]
    return slider_demo(prose, slider, frames, words.tour(tour))


def _rows(table: Table, column: ColumnCandidates) -> Markup:
    rows = (
        ROWS.row(value, lane + STAGGER * (-1) ** rank, label)
        for label, lane in enumerate(LANES)
        for rank, value in enumerate(np.sort(column.feature.values[table.target.values == label]))
    )
    classes = class_key(f"{table.target.name} = {name}" for name in table.classes)
    return chart("upper", (ROWS.level(lane, "grid") for lane in LANES), rows, legend=classes)


def _gains(words: Words, column: ColumnCandidates) -> Markup:
    points = zip(column.midpoints, GAIN.of(column), strict=True)
    return chart(
        "lower",
        GAINS.grid([0, 0.1, 0.2, 0.3]),
        GAINS.ticks(np.linspace(*GAINS.across, 7).tolist()),
        GAINS.curve(column.midpoints, GAIN.of(column), "first thin"),
        (GAINS.dot(midpoint, gain, "first small") for midpoint, gain in points),
        legend=line_key(words("gain"), "first"),
    )


def _picture(words: Words, cut: Candidate) -> Markup:
    at = cut.split.threshold
    sides = (
        tag("span", name, ([token(k), numbers.count(n)] for k, n in enumerate(side.counts)))
        for name, side in zip(words.sides, branches_of(cut).sides, strict=True)
    )
    return (
        chart("upper", ROWS.box((ROWS.across[0], at), ROWS.up, "wash"), ROWS.upright(at))
        + tag("div", sides, class_="chart upper sides")
        + chart("lower", GAINS.upright(at), GAINS.dot(at, GAIN.at(cut), "first"))
    )


def _numbers(words: Words, cut: Candidate) -> Markup:
    column = cut.column
    figures = [
        Figure(words("threshold"), column.feature.schema.threshold_text(cut.split.threshold)),
        Figure(words.after, numbers.fixed(CONDITIONAL_ENTROPY.at(cut))),
        Figure(words("gain"), numbers.fixed(GAIN.at(cut)), "first"),
    ]
    summary = words("threshold_wins") if cut.index == column.result.best.number else None
    return readout(
        figures,
        formulas(cut, "threshold", "conditional_entropy", "gain"),
        summary,
        words("rounding"),
    )
