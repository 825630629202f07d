"""The Thresholds tab: every cut on the picked column, as a chart and as a list."""

from functools import partial

from dtree_core.explaining.candidates import Candidate
from dtree_core.tree import Shape
from dtree_core.views.markup import note
from dtree_core.views.panels.candidates import CandidateList, cuts_around, cuts_note
from pages.parts.grow.candidates import on_click, pick
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import show


def panel(session: Session, picked: Candidate | None) -> None:
    if picked is None or picked.split.shape is Shape.MULTIWAY:
        name = picked.column.feature.name if picked else ""
        key = "grow.one_way_to_split" if picked else "grow.nothing_scored"
        show(note(session.say(key, name=name)))
        return
    column = picked.column
    if column.feature.is_numeric:
        _chart(session, picked)
    listed = cuts_around(picked)
    listing = CandidateList(column.node_scores, session.display, picked, can_choose=True)
    clickable("cuts", listing.html("cuts", listed), partial(on_click, session, column.node_scores))
    if remark := cuts_note(listed, session.display):
        show(remark)


def _chart(session: Session, picked: Candidate) -> None:
    from pages.parts.charts import chart, thresholds  # Plotly stays off the page's first paint

    def on_pick(index: int) -> None:
        pick(session, Candidate(picked.column, index))

    chart(thresholds.figure(session, picked), "thresholds", on_pick)
