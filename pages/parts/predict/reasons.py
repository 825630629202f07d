"""Under the form: the class shares, and a sentence for each node on the row's way."""

import numpy as np
from markupsafe import Markup

from dtree_core.drawing.palette import class_colour
from dtree_core.explaining.labels import answer_label
from dtree_core.explaining.notes import ROUNDING
from dtree_core.explaining.route import Route
from dtree_core.locale import numbers
from dtree_core.views.markup import class_name, note, tag
from dtree_core.views.panels.route import reasons_html
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

MOST_CLASSES_LISTED = 6
MOST_TERMS = 6


def panel(session: Session, route: Route) -> None:
    table = route.tree.schema
    answer = answer_label(table, route.prediction, session.display.decimals)
    heading = tag("h6", tag("span", table.target.name), " ", tag("b", answer))
    details = _class_shares(route) if table.classes else _mixture(session, route)
    section = tag("section", heading, details, class_="answer", data_testid="answer")
    show(section, reasons_html(route, session.display))


def _class_shares(route: Route) -> Markup:
    classes = route.tree.schema.classes
    ranked = np.argsort(-route.output, kind="stable")[:MOST_CLASSES_LISTED].tolist()
    bar = (
        tag("span", style=f"flex: {share:.4f}; background: {class_colour(index)}")
        for index, share in enumerate(route.output)
        if share > 0
    )
    names = (
        tag("span", class_name(classes, index), " ", numbers.percent(route.output[index]))
        for index in sorted(ranked)
    )
    return tag("div", bar, class_="balance") + tag("p", names, class_="classes")


def _mixture(session: Session, route: Route) -> Markup | None:
    """Return the weighted sum of the leaves' means, if the row reaches several."""
    if len(route.leaves) == 1:
        return None
    table, decimals = route.tree.schema, session.display.decimals
    terms = [
        f"{numbers.percent(route.shares[leaf])} × "
        + answer_label(table, route.tree.predictions[leaf], decimals)
        for leaf in route.leaves[:MOST_TERMS]
    ]
    if len(route.leaves) > MOST_TERMS:
        terms.append("…")
    return note("= " + " + ".join(terms)) + note(session.text(ROUNDING))
