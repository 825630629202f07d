"""A coin's entropy, Gini index and error rate, against its chance of heads."""

from markupsafe import Markup

from dtree_core.concepts.chances import STEPS, Chances, Unit, coins
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import numbers
from dtree_core.views.concepts.demo import Demo, Frame, Position, Slider, Switch, Words
from dtree_core.views.concepts.drawing import Axes, Figure, chart, line_key, readout, whole_percent

AXES = Axes((0, 1), (0, 1.04))
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
CSS_CLASSES = ("first", "second dashed", "third dotted")
FAIR, BENT, NEARLY = STEPS // 2, STEPS * 4 // 5, STEPS - 1
TOUR = {"coin_fair": FAIR, "coin_bent": BENT, "coin_nearly": NEARLY, "coin_certain": STEPS}


def demo(words: Words) -> Demo:
    cases = coins()
    frames: dict[Position, Frame] = {}
    for switched, unit in enumerate(Unit):
        backdrop = _backdrop(words, cases, unit)
        for at, coin in enumerate(cases):
            picture = _picture(coin, unit)
            frames[at, switched] = Frame(backdrop, picture, _numbers(words, coin, unit))
    fair, nearly = cases[FAIR], cases[NEARLY]
    chance = whole_percent(nearly.shares[0])
    prose = words("coin_prose", fair=fair.entropy(), chance=chance, nearly=nearly.entropy())
    slider = Slider(words("coin_dial"), [whole_percent(coin.shares[0]) for coin in cases])
    switch = Switch(words("coin_unit"), [words(unit) for unit in Unit])
    return Demo(prose, (slider, switch), frames, words.tour(TOUR), follows_pointer=True)


def _names(words: Words, unit: Unit) -> tuple[str, ...]:
    return words(f"entropy_{unit}"), words("gini"), words("error_rate")


def _measures(coin: Chances, unit: Unit) -> tuple[float, ...]:
    return coin.entropy(unit), coin.gini, coin.error_rate


def _backdrop(words: Words, cases: list[Chances], unit: Unit) -> Markup:
    heads = [coin.shares[0] for coin in cases]
    by_measure = zip(*(_measures(coin, unit) for coin in cases), strict=True)
    curves = zip(by_measure, CSS_CLASSES, strict=True)
    return chart(
        "whole",
        AXES.grid(QUARTERS),
        AXES.ticks(QUARTERS, whole_percent),
        (AXES.curve(heads, curve, class_) for curve, class_ in curves),
        legend=list(map(line_key, _names(words, unit), CSS_CLASSES)),
    )


def _picture(coin: Chances, unit: Unit) -> Markup:
    heads, marks = coin.shares[0], zip(_measures(coin, unit), CSS_CLASSES, strict=True)
    dots = [AXES.dot(heads, value, class_) for value, class_ in marks]
    return chart("whole", AXES.upright(heads), reversed(dots))


def _numbers(words: Words, coin: Chances, unit: Unit) -> Markup:
    values = map(numbers.fixed, _measures(coin, unit))
    working = (
        coin.entropy_working(unit, words.symbols.function(Impurity.ENTROPY)),
        coin.gini_working(),
        coin.error_working(),
    )
    summary = words(f"coin_in_{unit}", factor=numbers.fixed(Unit.NATS.per_bit))
    return readout(map(Figure, _names(words, unit), values, CSS_CLASSES), working, summary)
