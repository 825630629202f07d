"""What a node shows, the same on the canvas, in pictures and in text."""

from dataclasses import dataclass, replace

from dtree_core.drawing.palette import NUMBER_COLOUR, class_colour
from dtree_core.drawing.shortening import fitted, shorten, text_width
from dtree_core.evaluation.rates import Rates
from dtree_core.explaining.labels import class_mention, edge_label, prediction_label
from dtree_core.locale import Message, numbers
from dtree_core.tree import Node

SEPARATOR = " · "  # between facts on one line


@dataclass(frozen=True)
class NodeCard:
    node: Node
    question: str  # the column that it splits on; empty for a leaf
    answer: str
    size: Message  # its rows, or their share of all
    colour: str  # of its answer
    impurity: Message  # the one that the tree was grown by, under its name
    counts: dict[str, float]  # the weight of each class that is present
    bar: list[tuple[str, float]]  # colours and shares: of its classes, or its mean in the range

    def short_question(self, ems: float) -> str:
        names = (feature.name for feature in self.node.tree.schema.features)
        return fitted(self.question, names, ems)

    def short_answer(self, ems: float, decimals: int) -> str:
        """Return the answer with its class's name shortened. Any rate beside it stays whole."""
        name = prediction_label(self.node, decimals)
        return self.answer.replace(name, fitted(name, self.node.tree.schema.classes, ems))


def short_edge_label(node: Node, ems: float) -> str:
    """Return the label of the branch into `node`, shortened so that its siblings' still differ."""
    label = edge_label(node)
    if node.parent is None or text_width(label) <= ems:
        return shorten(label, ems)
    return fitted(label, map(edge_label, node.parent.children), ems)


def node_card(node: Node, decimals: int, rates: Rates | None = None) -> NodeCard:
    """Return a node's card. With `rates`, it gives percentages: "74% churn", "18% of rows"."""
    schema, present = node.tree.schema, [(k, n) for k, n in enumerate(node.counts) if n > 0]
    bar = [(class_colour(k), n / node.weight) for k, n in present]
    colour, write = class_colour(int(node.tree.predictions[node.id])), numbers.fixed
    if not schema.classes:
        colour, write = NUMBER_COLOUR, numbers.measure
        low, high = schema.target.distinct[[0, -1]].tolist()
        filled = (float(node.prediction) - low) / (high - low) if high > low else 1
        bar = [(colour, filled)] if node.weight > 0 else []
    card = NodeCard(
        node=node,
        question=node.feature.name if node.feature else "",
        answer=prediction_label(node, decimals),
        size=Message("labels.rows", n=node.rows),
        colour=colour,
        impurity=Message(f"export.{schema.impurity}", value=write(node.impurity, decimals)),
        counts={schema.classes[k]: n for k, n in present},
        bar=bar,
    )
    return _with_rates(card, rates) if rates and node.weight > 0 else card


def _with_rates(card: NodeCard, rates: Rates) -> NodeCard:
    node, schema = card.node, card.node.tree.schema
    size = Message("answer.share", share=numbers.whole_percent(rates.shares[node.id]))
    if not schema.classes:
        return replace(card, answer=numbers.rounded(float(node.prediction)), size=size)
    shares, answer = rates.outcomes[node.id].tolist(), int(node.tree.predictions[node.id])
    rate = f"{numbers.whole_percent(shares[answer])} {class_mention(schema, answer)}"
    bar = [(class_colour(k), share) for k, share in enumerate(shares) if share > 0]
    return replace(card, answer=rate if node.is_leaf else card.answer, size=size, bar=bar)
