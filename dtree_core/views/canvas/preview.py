"""A candidate split as the canvas previews it: the node's dots, sorted into its branches."""

import math
from typing import NotRequired, TypedDict

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.display import Display
from dtree_core.drawing.axis import axis_for
from dtree_core.drawing.dots import LEAST_SHARE, Dots, dots_of
from dtree_core.drawing.shortening import fitted, shorten
from dtree_core.explaining.branches import RowGroup, branches_of, rows_left_of_cuts
from dtree_core.explaining.candidates import Candidate
from dtree_core.explaining.labels import branch_text, is_known_against_missing
from dtree_core.explaining.measures import deciding
from dtree_core.locale import Message, numbers
from dtree_core.locale.direction import isolated
from dtree_core.tree import Shape
from dtree_core.views.canvas.cards import NAME_EMS
from dtree_core.views.canvas.dots import DotId, DotPart, dot_answers, dot_parts, dot_scale

MOST_GROUPS = 24  # branches; any more share the last place
LABEL_EMS, CUT_EMS = 12, 18
MOST_CUTS = 80  # along the axis, about one for every ten pixels
NEAR_CUTS = 8  # on each side of the picked cut, none is left out


class GroupJson(TypedDict):
    label: str
    rows: str
    impurity: str
    dots: list[DotPart]


class CutJson(TypedDict):
    index: int  # among the column's candidates
    at: float  # from 0 to 1 along the axis
    label: str
    score: str
    height: float  # of its score: from 0 for the column's lowest to 1 for its highest
    sides: list[str]  # how many rows go left, and right


class AxisJson(TypedDict):
    ends: list[str]
    note: str  # if the axis is not to scale
    dots: list[tuple[DotPart, float]]  # each with its place, from 0 to 1
    cuts: list[CutJson]
    picked: int


class PreviewJson(TypedDict):
    node: int
    column: str
    measure: str
    score: str  # empty while the class is guessing
    scale: str
    answers: dict[DotId, tuple[str, int | str]]
    groups: list[GroupJson]  # beside an axis, only the rows with a gap
    axis: NotRequired[AxisJson]


def preview_json(candidate: Candidate, display: Display, has_scores: bool = True) -> PreviewJson:
    node_scores, language = candidate.column.node_scores, display.language
    dots = dots_of(node_scores.node.tree, node_scores.training, node_scores.rows)
    measure, branches = deciding(node_scores), branches_of(candidate)
    names = (feature.name for feature in node_scores.table.features)
    found = PreviewJson(
        node=node_scores.node.id,
        column=isolated(fitted(candidate.column.feature.name, names, NAME_EMS)),
        measure=measure.heading(node_scores.style).text(language),
        score=measure.text(candidate, display.decimals) if has_scores else "",
        scale=dot_scale(dots, language),
        answers=dot_answers(dots),
        groups=[],
    )
    gaps, gaps_label = branches.gaps, display.say("canvas.gaps")
    if candidate.split.shape is Shape.THRESHOLD and not is_known_against_missing(candidate.split):
        if math.isinf(fill := candidate.split.fill):  # the gaps take a side, but have no place
            is_gap = np.isnan(candidate.column.feature.values[node_scores.rows])
            gaps = RowGroup(node_scores, np.flatnonzero(is_gap))
            gaps_label = display.say("canvas.gaps_left" if fill < 0 else "canvas.gaps_right")
        found["axis"] = _axis(candidate, branches.known, dots, display, has_scores)
    else:
        labels = [side.label for side in branches.sides]
        found["groups"] = [
            _group(side, fitted(side.label, labels, LABEL_EMS), dots, display, has_scores)
            for side in _at_most(MOST_GROUPS, branches.sides, display)
        ]
    if len(gaps.indexes):
        found["groups"].append(_group(gaps, gaps_label, dots, display, has_impurity=False))
    return found


def _at_most(most: int, sides: tuple[RowGroup, ...], display: Display) -> list[RowGroup]:
    if len(sides) <= most:
        return list(sides)
    rest = sides[most - 1 :]
    label = Message("sentences.more", n=len(rest)).text(display.language)
    indexes = np.concatenate([side.indexes for side in rest])
    return [*sides[: most - 1], RowGroup(rest[0].node_scores, indexes, label)]


def _group(
    group: RowGroup, label: str, dots: Dots, display: Display, has_impurity: bool
) -> GroupJson:
    impurity, line = group.node_scores.criterion.impurity, ""
    if has_impurity:
        text = numbers.measure(group.impurity(impurity), display.decimals)
        symbol = group.node_scores.symbols.function(impurity)
        line = Message(f"canvas.{impurity.key}", symbol=symbol, value=text).text(display.language)
    return GroupJson(
        label=isolated(label),
        rows=Message("labels.rows", n=group.n_rows).text(display.language),
        impurity=line,
        dots=_dots_in(group, dots)[1],
    )


def _dots_in(group: RowGroup, dots: Dots) -> tuple[Ints, list[DotPart]]:
    """Return the group's rows that are dots, and those dots."""
    node_scores = group.node_scores
    rows = dots.rows[np.isin(dots.rows, group.rows)]
    shares = node_scores.shares[np.searchsorted(node_scores.rows, rows)]
    is_seen = shares >= LEAST_SHARE
    return rows[is_seen], dot_parts(dots, rows[is_seen], shares[is_seen])


def _axis(
    candidate: Candidate, known: RowGroup, dots: Dots, display: Display, has_scores: bool
) -> AxisJson:
    column, feature = candidate.column, candidate.column.feature
    values = np.where(np.isnan(feature.values), candidate.split.fill, feature.values)
    placed = RowGroup(known.node_scores, known.indexes[np.isfinite(values[known.rows])])
    scale = axis_for(values[placed.rows])
    rows, parts = _dots_in(placed, dots)
    axis = AxisJson(
        ends=[feature.cell_text(end) for end in scale.ends],
        note=Message("canvas.in_order").text(display.language) if scale.is_by_rank else "",
        dots=list(zip(parts, scale.places(values[rows]).round(4).tolist(), strict=True)),
        cuts=[],
        picked=candidate.index,
    )
    if not has_scores:  # a cut would give away the best one
        return axis

    measure = deciding(column.node_scores)
    scores = measure.of(column)
    heights = (scores - scores.min()) / (np.ptp(scores) or 1)
    cuts = column.cuts_like(candidate.split)
    cuts = cuts[np.isfinite(column.midpoints[cuts])]
    places = np.zeros(len(column))
    places[cuts] = scale.places(column.midpoints[cuts])
    n_left = rows_left_of_cuts(candidate)
    for index in _cuts_to_send(candidate, cuts, places[cuts]):
        each = Candidate(column, index)
        sides = (float(n_left[index]), known.n_rows - float(n_left[index]))
        cut = CutJson(
            index=index,
            at=round(float(places[index]), 4),
            label=isolated(shorten(branch_text(feature.schema, each.split, 0), CUT_EMS)),
            score=measure.text(each, display.decimals),
            height=round(float(heights[index]), 3),
            sides=[Message("labels.rows", n=n).text(display.language) for n in sides],
        )
        axis["cuts"].append(cut)
    return axis


def _cuts_to_send(candidate: Candidate, cuts: Ints, places: Floats) -> list[int]:
    """Return all of `cuts` or, of many, some along the axis, the best and the nearest."""
    if len(cuts) <= MOST_CUTS:
        return list(cuts.tolist())
    evenly = np.searchsorted(places, np.linspace(0, 1, MOST_CUTS))
    picked, best = np.searchsorted(cuts, [candidate.index, candidate.column.result.best.number])
    wanted = np.concatenate([evenly, picked + np.arange(-NEAR_CUTS, NEAR_CUTS + 1), [best]])
    return list(cuts[np.unique(wanted.clip(0, len(cuts) - 1))].tolist())
