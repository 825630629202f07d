"""Where Graphviz's `dot` puts a tree's nodes, given only the size of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import graphviz

from dtree_core.drawing.running import LAYOUTS

POINTS_PER_INCH = 72
GAP = 10  # between neighbours, in points


@dataclass(frozen=True)
class Box:
    id: int
    parent: int | None
    width: float  # in points: of the node or of the label on its branch, whichever is wider


def centres(boxes: Sequence[Box]) -> dict[int, float]:
    """The x of each box's centre, in points. Siblings stay in the order given."""
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": str(GAP / POINTS_PER_INCH), "splines": "none"},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    for box in boxes:
        graph.node(str(box.id), width=f"{box.width / POINTS_PER_INCH:.3f}")
        if box.parent is not None:
            graph.edge(str(box.parent), str(box.id))
    lines = map(str.split, LAYOUTS.run_dot(graph.source, "plain").decode().splitlines())
    return {int(f[1]): float(f[2]) * POINTS_PER_INCH for f in lines if f[0] == "node"}
