"""The Fit and Regions tabs: the tree's answers over its rows, as far as it has grown."""

import numpy as np

from dtree_core.drawing.regions import typical_values
from dtree_core.explaining.candidates import Candidate
from dtree_core.tree import Tree
from dtree_core.views.markup import note
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show

HEIGHT = 280
REGIONS_HEIGHT = 255


def panel(session: Session, picked: Candidate | None) -> None:
    from pages.parts.charts import chart, fit  # Plotly stays off the page's first paint

    wanted = picked.column.feature if picked else None
    if column := fit.column_for(session.lesson.grown, session.lesson.table, wanted):
        chart(fit.figure(session, _so_far(session), column, HEIGHT), "fit")
    else:
        show(note(session.say("grow.fit_needs_numbers")))


def regions_panel(session: Session) -> None:
    from pages.parts.charts import chart
    from pages.parts.charts.regions import figure
    from pages.parts.widgets import regions

    grown, tree = session.lesson.grown, _so_far(session)
    axes = regions.choose_axes(session, grown)
    held = session.remember("typical", grown, lambda: typical_values(session.lesson.training))
    chart(figure(session, tree, axes, held, REGIONS_HEIGHT), "regions")
    texts = [column.cell_text(v) for column, v in zip(tree.schema.features, held, strict=True)]
    regions.other_columns(session, tree, axes, texts, "predict.held_typical")


def _so_far(session: Session) -> Tree:
    cursor = session.state(GrowState).cursor
    assert cursor.timeline is not None
    return session.lesson.grown.cut(np.flatnonzero(cursor.timeline.decided > cursor.frame).tolist())
