"""A tree that fits on a page: drawn, or as an indented outline."""

import re
from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Mask
from dtree_core.drawing.dot import display_graph
from dtree_core.drawing.dot_cards import DotCards
from dtree_core.drawing.running import PICTURES
from dtree_core.explaining.blocks import Drawing
from dtree_core.explaining.labels import edge_condition
from dtree_core.export.tree_text import tree_text
from dtree_core.locale import Language, Message
from dtree_core.locale.monospace import INDENT, printable
from dtree_core.tree import Tree

# In points. A picture of this size shrinks onto an A4 page with its smallest text at about 5.5.
WIDEST = 1000
TALLEST = 1200
BUDGETS = (40, 30, 24, 18, 14, 10, 6)  # nodes to draw, tried in turn
SCALE = 0.7  # of a small picture, so that its text matches the page's
MOST_LINES = 100
DEEPEST_LINE = 20


@dataclass(frozen=True)
class Picture:
    svg: str
    is_whole: bool


@dataclass(frozen=True)
class Outline:
    text: str
    cut: Message | None


def picture(drawing: Drawing, language: Language) -> Picture:
    """As much of the tree as can be read in print, as an element to put inside a page."""
    cards = DotCards(language, drawing.details, drawing.decimals, whole_labels=False)
    for budget in BUDGETS:
        graph = display_graph(drawing.tree, cards, budget)
        file = PICTURES.run_dot(graph.source, "svg").decode()
        size = re.search(r'<svg width="(\d+)pt" height="(\d+)pt"', file)
        assert size, "Graphviz opens every SVG in this way"
        width, height, rest = int(size[1]), int(size[2]), file[size.end() :]
        if width <= WIDEST and height <= TALLEST:
            break
    # Two pictures on one page would repeat each other's ids.
    rest = re.sub(r'<g id="[^"]*"', "<g", rest)
    return Picture(f'<svg width="{SCALE * width:.0f}pt"{rest}', len(drawing.tree) <= budget)


def outline(drawing: Drawing, language: Language) -> Outline:
    """The tree's text, down to the depth that fits."""
    tree = drawing.tree
    every_node = np.ones(len(tree.parents), bool)
    depth = max(1, min(DEEPEST_LINE, depth_within(tree, every_node, MOST_LINES)))
    top = tree.cut(node for node in tree.inner if tree.depths[node] == depth)
    lines = tree_text(top, language, decimals=drawing.decimals).split("\n")
    # The root has no line unless it is a leaf. A node that was cut for brevity is no leaf.
    leaves = tree.ids[~tree.is_split[tree.ids]]  # with the empty ones
    for index, node in enumerate(top.ids[1:].tolist()):
        if tree.is_split[node] and not top.is_split[node]:
            n_leaves = int(np.count_nonzero((node < leaves) & (leaves < tree.ends[node])))
            rest = Message("solution.folded", branch=edge_condition(tree[node]), n=n_leaves)
            lines[index] = INDENT * (depth - 1) + printable(rest.text(language))
    cut = Message("solution.outline_cut", depth=depth) if depth < tree.depth else None
    if len(lines) > MOST_LINES:
        cut = Message("solution.outline_short", n=MOST_LINES, total=len(lines))
    return Outline("\n".join(lines[:MOST_LINES]), cut)


def depth_within(tree: Tree, counted: Mask, most: int) -> int:
    """The greatest depth down to which the tree has at most this many `counted` nodes."""
    by_level = np.bincount(tree.depths[tree.ids], counted[tree.ids])
    return int(np.searchsorted(by_level.cumsum(), most, side="right")) - 1
