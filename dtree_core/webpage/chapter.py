"""A chapter of the page: a canvas, and what stands beside it at each of its positions."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.locale import Message
from dtree_core.locale.direction import isolated
from dtree_core.views.canvas.data import AlphaJson, Window, canvas_json, rule_at
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.canvas.preview import PreviewJson
from dtree_core.webpage.limits import Limits

Json = Mapping[str, object]
LEAST_GROUP = 5  # rows. The counts or the mean of fewer would all but give those rows away


@dataclass(frozen=True)
class Options:
    display: Display = field(default_factory=Display)
    has_rows: bool = True  # if not, it has no dots, and quotes no row's values
    limits: Limits = field(default_factory=Limits)

    def may_quote(self, sizes: Iterable[float]) -> bool:
        """Whether a split that the tree does not make may be worked out, given its groups' rows."""
        return self.has_rows or all(n == 0 or n >= LEAST_GROUP for n in sizes)


@dataclass(frozen=True)
class Chapter:
    id: str  # its name in the address, after the "#"
    title: str
    data: Json  # for `tree_chapter.js`, or for `flipbook.js`
    left_out: Sequence[Message] = ()  # where it is cut short
    words: str = ""  # said about it in a lecture
    clicks: int | None = None  # of a clicker, before the next chapter; None for all its steps


@dataclass(frozen=True)
class Detail:
    """What one row of a panel's list shows when it is picked."""

    tabs: Mapping[str, Markup]  # by name
    preview: PreviewJson | None = None
    cut: int | None = None  # the one that is picked on the preview's axis


@dataclass(frozen=True, eq=False)
class Panel:
    listing: Markup | None = None  # a table, whose rows have a `data-pick`
    details: Mapping[str, Detail] = field(default_factory=dict)  # by `data-pick`
    picked: str = ""
    jumps: Mapping[str, int] = field(default_factory=dict)  # the rows that lead to another frame
    ending: Markup | None = None
    plots: Markup | None = None  # above the canvas


class View(NamedTuple):
    sentence: str
    panel: Panel


class NodeView(NamedTuple):
    """What is shown while a node is selected, from one frame to another."""

    node: int
    first: int
    last: int
    view: View


def canvas_with_rules(
    payload: Payload,
    window: Window | None = None,
    alpha: AlphaJson | None = None,
    has_controls: bool = True,
    has_previews: bool = False,
) -> Json:
    """Return a canvas's data, with each drawn node's rule from every frame in which it changes."""
    timeline, display, rules = payload.timeline, payload.display, {}
    for node in payload.drawn:
        versions = (since for since, _ in timeline.versions.get(node, []))
        changes = sorted({0, int(timeline.decided[node]), int(timeline.cut[node]), *versions})
        frames = (frame for frame in changes if frame < len(timeline))
        rules[node] = [(frame, rule_at(timeline, node, frame, display)) for frame in frames]
    canvas = canvas_json(
        payload.whole(), display.language, window, alpha, has_controls, has_previews
    )
    return {**canvas, "rules": rules}


def folding_note(payload: Payload) -> list[Message]:
    """Say so if the canvas cannot draw every node."""
    n_shown = int((payload.timeline.appears < len(payload.timeline)).sum())
    if len(payload.drawn) >= n_shown:
        return []
    return [Message("webpage.folded", n=len(payload.drawn), total=n_shown)]


def tree_data(
    canvases: Sequence[Json],
    views: Sequence[View],
    node_views: Sequence[NodeView] = (),
    *,
    start: int = 0,
    selected: int | None = None,
    is_list_first: bool = True,
    picks_are_nodes: bool = False,
) -> Json:
    """Return a chapter's data. There is a view for each frame, and a canvas for each window."""
    writer = _Writer()
    return {
        "canvases": canvases,
        "views": [writer.view(view) for view in views],
        "nodeViews": [{**each._asdict(), "view": writer.view(each.view)} for each in node_views],
        "panels": [writer.panel(panel) for panel in writer.panels],
        "pieces": list(writer.pieces),
        "start": {"frame": start, "selected": selected},
        "isListFirst": is_list_first,
        "picksAreNodes": picks_are_nodes,
    }


class _Writer:
    """Numbers the panels, and the pieces of HTML or JSON in them, so that each is written once."""

    def __init__(self) -> None:
        self.panels: dict[Panel, int] = {}
        self.pieces: dict[str, int] = {}

    def view(self, view: View) -> Json:
        index = self.panels.setdefault(view.panel, len(self.panels))
        return {"sentence": isolated(view.sentence), "panel": index}

    def panel(self, panel: Panel) -> Json:
        return {
            "listing": self._piece(panel.listing),
            "details": {pick: self._detail(detail) for pick, detail in panel.details.items()},
            "picked": panel.picked,
            "jumps": panel.jumps,
            "ending": self._piece(panel.ending),
            "plots": self._piece(panel.plots),
        }

    def _detail(self, detail: Detail) -> Json:
        return {
            "tabs": {name: self._piece(html) for name, html in detail.tabs.items()},
            "preview": self._piece(json.dumps(detail.preview, ensure_ascii=False)),
            "cut": detail.cut,
        }

    def _piece(self, text: str | None) -> int:
        return self.pieces.setdefault(str(text or ""), len(self.pieces))
