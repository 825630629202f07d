"""Information gain: a table of counts above, and the branches' entropies as areas below."""

from markupsafe import Markup

from dtree_core.concepts.gain import SAMPLE, Division, divisions, real_columns
from dtree_core.concepts.roots import sample_table
from dtree_core.drawing.palette import class_colour
from dtree_core.explaining.branches import RowGroup
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import numbers
from dtree_core.views.concepts.demo import Demo, Frame, Slider, Words
from dtree_core.views.concepts.drawing import Axes, Figure, box_key, chart, line_key, readout, token
from dtree_core.views.markup import Content, tag

AXES = Axes((0, 1), (0, 1.04))
BEFORE, AFTER = "third dashed", "second"


def demo(words: Words) -> Demo:
    table = sample_table(SAMPLE, words.language)
    cases = divisions(table, words.book)
    totals = max(cases)
    legend = (
        line_key(words.before, BEFORE),
        line_key(words.after, AFTER),
        box_key(words("gain"), "bar first"),
        box_key(words("gain_areas"), "block", "minor"),
    )
    backdrop = chart("lower", AXES.grid([0, 0.5, 1]), legend=legend)
    sliders = (
        Slider(
            words("gain_dial", name=name, side=words.sides[0]),
            list(map(str, range(n + 1))),
            (),
            class_colour(k),
        )
        for k, (name, n) in enumerate(zip(table.classes, totals, strict=True))
    )
    frames = {
        at: Frame(backdrop, _counts(words, table.classes, s) + _areas(words, s), _numbers(words, s))
        for at, s in cases.items()
    }
    splits = (at for at in cases if all(cases[at].sides))
    tour = dict(real_columns(table))
    tour[words("gain_useless")] = min(splits, key=lambda at: cases[at].gain)
    tour[words("gain_perfect")] = max(cases, key=lambda at: cases[at].gain)
    column = words.symbols.style.symbols["any_column"]
    prose = words("gain_prose", n=len(table), column=column, before=words.before)
    return Demo(prose, tuple(sliders), frames, tour)


def _counts(words: Words, classes: tuple[str, ...], case: Division) -> Markup:
    def line(name: str, group: RowGroup | None) -> Markup:
        counts = list(map(int, group.counts)) if group else [0] * len(classes)
        entropy = numbers.fixed(group.impurity(Impurity.ENTROPY)) if group else numbers.ABSENT
        cells = (tag("td", tag("b", str(n)), [token(k)] * n) for k, n in enumerate(counts))
        return tag("tr", tag("th", name), cells, tag("td", str(sum(counts))), tag("td", entropy))

    head = tag("tr", tag("td"), (tag("th", h) for h in (*classes, words("rows"), words("entropy"))))
    body = map(line, (*words.sides, words.symbols.rows), (*case.sides, case.everything))
    table = tag("table", tag("thead", head), tag("tbody", body), data_testid="counts")
    return tag("div", table, class_="chart upper tally")


def _areas(words: Words, case: Division) -> Markup:
    """Draw a block for each branch, as wide as its share of the rows and as high as its entropy."""
    blocks: list[Content] = []
    left = 0.0
    for name, side in zip(words.sides, case.sides, strict=True):
        if side:
            right = left + side.weight / case.everything.weight
            blocks.append(AXES.box((left, right), (0, side.impurity(Impurity.ENTROPY)), "block"))
            blocks.append(AXES.text((left + right) / 2, 0, name, "x"))
            left = right
    before, after = case.everything.impurity(Impurity.ENTROPY), case.conditional_entropy
    margin = AXES.box((1.01, 1.03), (after, before), "bar first")
    return chart("lower", blocks, margin, AXES.level(before, BEFORE), AXES.level(after, AFTER))


def _numbers(words: Words, case: Division) -> Markup:
    figures = [
        Figure(words.before, numbers.fixed(case.everything.impurity(Impurity.ENTROPY)), "third"),
        Figure(words.after, numbers.fixed(case.conditional_entropy), "second"),
        Figure(words("gain"), numbers.fixed(case.gain), "first"),
    ]
    summary = None if all(case.sides) else words("gain_no_split")
    return readout(figures, case.working, summary, words("rounding"))
