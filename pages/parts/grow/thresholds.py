"""The Thresholds tab: every cut on the picked column, as a chart and as a list."""

from dtree_core.explaining.candidates import Candidate
from dtree_core.tree import Shape
from pages.parts.grow.candidates import CandidateList, pick
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import note, show
from pages.parts.widgets.tables import window

MOST_LISTED = 120  # of a longer list, those around the picked one


def panel(session: Session, picked: Candidate | None) -> None:
    if picked is None or picked.split.shape is Shape.MULTIWAY:
        name = picked.column.feature.name if picked else ""
        key = "grow.one_way_to_split" if picked else "grow.nothing_scored"
        show(note(session.say(key, name=name)))
        return
    column = picked.column
    if column.feature.is_numeric:
        _chart(session, picked)
    listed = [Candidate(column, at) for at in window(picked.index, len(column), MOST_LISTED)]
    listing = CandidateList(session, column.node_scores, picked)
    listing.show("cuts", listing.rows(listed))
    if len(listed) < len(column):
        show(note(session.say("grow.cuts_listed", n=len(listed), total=len(column))))


def _chart(session: Session, picked: Candidate) -> None:
    from pages.parts.charts import chart, thresholds  # Plotly stays off the page's first paint

    def on_pick(index: int) -> None:
        pick(session, Candidate(picked.column, index))

    chart(thresholds.figure(session, picked), "thresholds", on_pick)
