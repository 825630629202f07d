"""Sends the canvas the preview of a candidate split.

It has a small component of its own, `preview_relay.js`. Sent with the canvas's data, it would have
Streamlit send the whole tree again at every step.
"""

from collections.abc import Callable

from dtree_core.display import Display
from dtree_core.explaining.candidates import Candidate
from dtree_core.views.canvas.preview import preview_json
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.widgets.components import component, sent_by

KEY = "preview_relay"


def show_preview(
    cursor: CanvasCursor,
    candidate: Candidate | None,
    display: Display,
    *,
    on_pick: Callable[[Candidate], None],
    is_requested: bool = False,
    has_scores: bool = True,
) -> None:
    """Have the canvas preview `candidate`, and tell `on_pick` of a cut that is dragged.

    A node that has already been decided gets a preview only if one `is_requested`.
    """

    def on_cut() -> None:
        cut = sent_by(KEY, "cut")
        if candidate and cut and cut["of"] == subject:
            on_pick(Candidate(candidate.column, int(cut["index"])))

    assert cursor.timeline is not None
    node = candidate and candidate.column.node_scores.node
    if node and cursor.frame >= cursor.timeline.decided[node.id] and not is_requested:
        candidate = None
    subject = candidate and f"{cursor.stamp}:{candidate.column.index}"
    data = {
        "version": cursor.version,
        "frame": cursor.frame,
        "selected": cursor.selected,
        "subject": subject,
        "isRequested": is_requested,
        "preview": candidate and preview_json(candidate, display, has_scores),
    }
    component(KEY, "canvas/preview_relay.js")(key=KEY, data=data, on_cut_change=on_cut)
