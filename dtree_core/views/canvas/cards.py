"""A `NodeCard` in the form that `scene.js` reads."""

from dataclasses import asdict
from typing import Any, NotRequired, TypedDict

from dtree_core.display import Display
from dtree_core.drawing.distribution import distribution
from dtree_core.drawing.dots import Dots
from dtree_core.drawing.node_card import SEPARATOR, node_card, short_edge_label
from dtree_core.drawing.shortening import fitted, text_width
from dtree_core.drawing.timeline import Timeline
from dtree_core.explaining.labels import edge_condition
from dtree_core.explaining.symbols import Symbols
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import Message, numbers
from dtree_core.locale.direction import isolated
from dtree_core.tree import TIE, Node
from dtree_core.views.canvas.dots import DotPart, dot_parts

# These three mirror `cards.js`, which measures the real text; `dot` needs only a fair guess.
FONT_SIZE = 13.5
PADDING = 20
WIDEST_TEXT = 170

NAME_EMS = 32  # the browser wraps a name but never cuts it, so a longer one is shortened here
CLASS_EMS = 12
MOST_CLASSES_NAMED = 4


class CardJson(TypedDict):
    since: int  # the first frame that it holds for
    question: str
    answer: str
    colour: str
    rows: str
    details: list[str]
    edge: str
    tip: str
    bar: list[tuple[str, float]]  # colour and share
    share: float  # of the root's weight
    isManual: bool
    dots: list[DotPart]
    routeShare: NotRequired[float]  # how much of a predicted row enters it
    distribution: NotRequired[dict[str, Any]]


def card_json(node: Node, since: int, timeline: Timeline, dots: Dots, display: Display) -> CardJson:
    """Return a node's card. `dots` are those of the node's own tree."""
    rates, schema, language = timeline.rates, node.tree.schema, display.language
    card = node_card(node, display.decimals, rates)
    counts = [f"{name}: {numbers.count(count)}" for name, count in card.counts.items()]
    value = numbers.measure(node.impurity, display.decimals)
    symbol = Symbols(dots.training.settings.style).function(Impurity.ENTROPY)
    impurity = Message(f"canvas.{schema.impurity}", symbol=symbol, value=value).text(language)
    sizes = [
        each.text(language)
        for each in dict.fromkeys([card.size, Message("labels.rows", n=node.rows)])
    ]
    weight = [Message("labels.weight", n=node.weight).text(language)] if schema.is_weighted else []
    details = [impurity, *weight, *_short_counts(card.counts, node)] if display.details else []
    tip = "\n".join(filter(None, [edge_condition(node), *sizes, *weight, *counts, impurity]))
    share = rates.shares[node.id] if rates else node.weight / node.tree.root.weight
    found = CardJson(
        since=since,
        question=isolated(card.short_question(NAME_EMS)),
        answer=isolated(card.short_answer(NAME_EMS, display.decimals)),
        colour=card.colour,
        rows=sizes[0],
        details=list(map(isolated, details)),
        edge=isolated(_edge(node, timeline)),
        tip=isolated(tip),
        bar=[(colour, round(length, 4)) for colour, length in card.bar],
        share=float(f"{share:.4g}"),
        isManual=node.is_manual,
        dots=dot_parts(dots, *dots.at(node.id)),
    )
    if node.id in timeline.route:
        found["routeShare"] = timeline.route[node.id]
    if (
        display.distributions
        and len(dots.rows)
        and (histogram := distribution(node, dots.training))
    ):
        found["distribution"] = asdict(histogram)
    return found


def width_of(card: CardJson) -> float:
    texts = [card["question"], card["answer"], card["rows"], card["edge"], *card["details"]]
    return round(min(WIDEST_TEXT, FONT_SIZE * max(map(text_width, texts))) + PADDING)


def _edge(node: Node, timeline: Timeline) -> str:
    """Return the branch's label and, where a predicted row divides, the share that takes it."""
    label, route = short_edge_label(node, NAME_EMS), timeline.route
    if node.parent and node.id in route and route[node.id] < route[node.parent.id] * (1 - TIE):
        return label + SEPARATOR + numbers.percent(route[node.id])
    return label


def _short_counts(counts: dict[str, float], node: Node) -> list[str]:
    """Return one line with the first few classes' counts, or none for regression."""
    classes, first = node.tree.schema.classes, list(counts.items())[:MOST_CLASSES_NAMED]
    named = [f"{fitted(name, classes, CLASS_EMS)}: {numbers.count(n)}" for name, n in first]
    return [SEPARATOR.join(named)] if classes else []
