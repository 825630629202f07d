"""The reasons on one row's way down a tree."""

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.explaining.labels import edge_label
from dtree_core.explaining.route import Route
from dtree_core.locale import numbers
from dtree_core.tree import TIE
from dtree_core.views.markup import tag
from dtree_core.views.tables import class_list

MOST_STEPS = 80
DEEPEST_INDENT = 6


def reasons_html(route: Route, display: Display) -> Markup:
    """List the reason at each node. Each part of a divided row is indented, after its share."""
    items = []
    indents: dict[int, int] = {}
    for node_id in list(route.shares)[:MOST_STEPS]:
        node, share, lead = route.tree[node_id], route.shares[node_id], None
        parent = node.parent
        indents[node_id] = indents[parent.id] if parent else 0
        if parent and share < route.shares[parent.id] * (1 - TIE):
            indents[node_id] += 1
            lead = tag("b", f"{edge_label(node)} · {numbers.percent(share)}")
        reason = display.text(route.reason(node, display.decimals))
        class_ = class_list(leaf=node.is_leaf, fork=len(route.taken(node)) > 1) or None
        style = f"--indent: {min(indents[node_id], DEEPEST_INDENT)}"
        items.append(tag("li", lead, reason, class_=class_, style=style))
    if more := len(route.shares) - len(items):
        items.append(tag("li", display.say("predict.more_steps", n=more), class_="note"))
    return tag("ol", items, class_="reasons", data_testid="reasons")
