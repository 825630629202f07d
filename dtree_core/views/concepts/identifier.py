"""Gain ratio: the rows in groups above, and both scores against the number of groups below."""

from markupsafe import Markup

from dtree_core.concepts.identifier import SAMPLE, Grouping, groupings
from dtree_core.concepts.roots import formulas, sample_table
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.measures import GAIN, GAIN_RATIO, SPLIT_INFO
from dtree_core.explaining.working import deciding_formula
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


def demo(words: Words) -> Demo:
    table = sample_table(SAMPLE, words.language)
    cases = groupings(table, words.book)
    axes = Axes((cases[0].n_values, cases[-1].n_values), (0, 1.04))
    classes = class_key(f"{table.target.name} = {name}" for name in table.classes)
    backdrop = chart("upper short", legend=classes) + _curves(words, axes, cases)
    overtakes = next(at for at, case in enumerate(cases) if case.wins_on_gain)
    tour = {
        "identifier_few": 0,
        "identifier_overtakes": overtakes,
        "identifier_each": len(cases) - 1,
    }
    prose = words("identifier_prose", n=len(table))
    slider = Slider(words("identifier_dial"), [str(case.n_values) for case in cases])
    frames = [Frame(backdrop, _picture(axes, case), _numbers(words, case)) for case in cases]
    return slider_demo(prose, slider, frames, words.tour(tour))


def _curves(words: Words, axes: Axes, cases: list[Grouping]) -> Markup:
    sizes, made_up = [case.n_values for case in cases], [case.candidate for case in cases]
    name, rival = cases[0].rival.column.feature.name, cases[0].rival

    def mark(entry: str, score: float, class_: str, side: str) -> list[Markup]:
        text = words(entry, name=name, score=numbers.fixed(score))
        label = axes.text(sizes[0], score, text, f"{class_} {side} start")
        return [axes.level(score, f"{class_} thin dashed"), label]

    return chart(
        "lower tall",
        axes.grid([0, 0.5, 1]),
        axes.ticks(sizes[::3]),
        mark("identifier_rival_gain", GAIN.at(rival), "first", "above"),
        mark("identifier_rival_ratio", GAIN_RATIO.at(rival), "second", "below"),
        axes.curve(sizes, map(GAIN.at, made_up), "first"),
        axes.curve(sizes, map(GAIN_RATIO.at, made_up), "second"),
        legend=[line_key(words("gain"), "first"), line_key(words("gain_ratio"), "second")],
    )


def _picture(axes: Axes, case: Grouping) -> Markup:
    made_up, x = case.candidate, case.n_values
    sides = branches_of(made_up).sides
    groups = (tag("div", (token(int(label)) for label in side.targets)) for side in sides)
    dots = axes.dot(x, GAIN_RATIO.at(made_up), "second"), axes.dot(x, GAIN.at(made_up), "first")
    above = tag("div", groups, class_="chart upper short piles")
    return above + chart("lower tall behind", axes.upright(x)) + chart("lower tall", dots)


def _numbers(words: Words, case: Grouping) -> Markup:
    made_up = case.candidate
    figures = [
        Figure(words("gain"), numbers.fixed(GAIN.at(made_up)), "first"),
        Figure(words("split_info"), numbers.fixed(SPLIT_INFO.at(made_up))),
        Figure(words("gain_ratio"), numbers.fixed(GAIN_RATIO.at(made_up)), "second"),
    ]
    name = case.rival.column.feature.name
    by_gain = words("identifier_piles") if case.wins_on_gain else name
    by_ratio = words("identifier_piles") if case.wins_on_ratio else name
    summary = words("identifier_verdict", by_gain=by_gain, by_ratio=by_ratio)
    working = [deciding_formula(case.candidate), *formulas(case.candidate, "gain_ratio")]
    return readout(figures, working, summary, words("rounding"))
