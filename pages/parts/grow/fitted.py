"""The Fit tab: the steps of a regression tree over its rows, as far as it has grown."""

import numpy as np

from dtree_core.explaining.candidates import Candidate
from pages.parts.markup import show, tag
from pages.parts.session import Session

HEIGHT = 280


def panel(session: Session, picked: Candidate | None) -> None:
    from pages.parts.charts import chart, fit  # Plotly stays off the page's first paint

    tree, cursor = session.lesson.grown, session.cursors["grow"]
    column = fit.column_for(tree, picked.column.feature if picked else None)
    if column is None or cursor.film is None:
        show(tag("p", session.say("grow.fit_needs_numbers"), class_="note"))
        return
    so_far = tree.cut(np.flatnonzero(cursor.film.decided > cursor.frame).tolist())
    chart(fit.figure(session, so_far, column, HEIGHT), "fit")
