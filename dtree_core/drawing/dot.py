"""A tree as a Graphviz graph. A node's name in the graph is its id."""

from collections import Counter

import graphviz

from dtree_core.drawing.dot_cards import OUTLINE, WHITE, Attributes, DotCards
from dtree_core.drawing.folding import unfolded
from dtree_core.tree import Node, Tree
from dtree_core.turns import give_way

# Simplified Chinese faces are named, or a Japanese one may be picked for the same characters.
FONTS = "Helvetica Neue,Arial,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"
BRANCH_COLOUR = "#C3CAD3"
THINNEST_BRANCH = 1.2  # in points, with no rows
THICKEST_BRANCH = 9.0  # with all of them

# Lengths are in inches. pygraphviz takes the first `charset=` in the source as its encoding, so
# ours must come before any in users' text.
_GRAPH = {
    "charset": "UTF-8",
    "bgcolor": WHITE,
    "fontname": FONTS,
    "margin": "0",
    "nodesep": "0.2",
    "ordering": "out",
    "outputorder": "edgesfirst",
    "pad": "0.25",
    "ranksep": "0.12",
    "tooltip": " ",
}
_CARD = {
    "color": OUTLINE,
    "fillcolor": WHITE,
    "fontname": FONTS,
    "margin": "0.15,0.09",
    "penwidth": "1.2",
    "shape": "box",
    "style": "rounded,filled",
}
_BRANCH = {"arrowhead": "none", "color": BRANCH_COLOUR, "fontname": FONTS, "tooltip": " "}
_LABEL = {"color": WHITE, "height": "0", "width": "0", "margin": "0.06,0.02", "style": "filled"}
_TO_LABEL = {"tailport": "s", "headport": "n", "minlen": "4"}  # the edge from a card to a label
_TO_CARD = {"weight": "100"}  # from a label to its card: heavy, so that it stays upright
_TO_STUB = _TO_LABEL | {"style": "dotted", "minlen": "5", "penwidth": "2"}


def whole_graph(tree: Tree, cards: DotCards) -> graphviz.Digraph:
    """Return the graph to edit or hand to another program: every node, with labelled edges."""
    graph = _empty_graph(tree, cards)
    graph.graph_attr["ranksep"] = "0.4"
    for node in tree:
        give_way()
        graph.node(str(node.id), **cards.node(node))
        if node.parent:
            graph.edge(
                str(node.parent.id), str(node.id), **cards.branch(node), **_stroke(node, cards)
            )
    return graph


def display_graph(tree: Tree, cards: DotCards, budget: int) -> graphviz.Digraph:
    """Return the graph to look at: at most `budget` nodes, and stubs that count the rest.

    `dot` puts an edge's label beside the edge, where it is easily read as its neighbour's. Here
    each label is a small node of its own, on the branch above its card.
    """
    graph = _empty_graph(tree, cards)
    drawn = unfolded(tree, budget)
    for node in map(tree.__getitem__, drawn):
        give_way()
        name = str(node.id)
        graph.node(name, **cards.node(node))
        if node.parent:
            label = f"branch{name}"
            graph.node(label, **cards.branch(node), **_LABEL)
            graph.edge(str(node.parent.id), label, **_stroke(node, cards), **_TO_LABEL)
            graph.edge(label, name, **_stroke(node, cards), **_TO_CARD)
    for parent, folded in _folded_below(tree, set(drawn)).items():
        stub = f"folded{parent}"
        graph.node(stub, **cards.stub(folded))
        graph.edge(str(parent), stub, **_TO_STUB)
    return graph


def _empty_graph(tree: Tree, cards: DotCards) -> graphviz.Digraph:
    graph_attr = _GRAPH | {"label": cards.legend(tree)}
    return graphviz.Digraph("tree", graph_attr=graph_attr, node_attr=_CARD, edge_attr=_BRANCH)


def _stroke(node: Node, cards: DotCards) -> Attributes:
    """Return the line style of the branch into `node`: the more rows take it, the wider."""
    share = cards.rates.shares[node.id] if cards.rates else node.weight / node.tree.root.weight
    width = THINNEST_BRANCH + share * (THICKEST_BRANCH - THINNEST_BRANCH)
    return {"penwidth": f"{width:.2f}", "style": "solid" if node.weight > 0 else "dashed"}


def _folded_below(tree: Tree, drawn: set[int]) -> dict[int, int]:
    """For each drawn node that has undrawn children, how many nodes they stand for."""
    parents = tree.parents.tolist()
    drawn_above: dict[int, int] = {}  # for each undrawn node, the nearest drawn one above it
    for node in tree.ids.tolist():
        if node not in drawn:
            drawn_above[node] = drawn_above.get(parents[node], parents[node])
    return Counter(drawn_above.values())
