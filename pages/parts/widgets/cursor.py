"""A position that both Python and the browser can move: a step, a tree of a forest, a slider.

It has one owner at a time. When Python moves it, it issues a new revision with the starting
state. From then on the browser owns it, and reports from older revisions are ignored.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from pages.parts.widgets.components import sent_by

MOST_OPENED = 12

Report = Mapping[str, Any]


@dataclass
class Cursor:
    frame: int = 0
    selected: int | None = None  # a node that was clicked, until the next step
    opened: list[int] = field(default_factory=list)  # folded nodes that were clicked, latest first
    start: dict[str, object] = field(default_factory=dict)  # to send to the browser

    def move(self, frame: int, selected: int | None = None) -> None:
        """Take the position over from the browser."""
        self.frame, self.selected = frame, selected
        self.start = {
            "revision": uuid4().hex,
            "frame": frame,
            "selected": selected,
            "opened": list(self.opened),
        }

    def follow(self, report: Report | None) -> bool:
        """Take the position from the browser's report, if that is of this revision."""
        if not report or report["revision"] != self.start.get("revision"):
            return False
        self.frame, self.selected = report["frame"], report.get("selected")
        opened = report.get("opened", [])
        latest = list(dict.fromkeys(opened))[:MOST_OPENED]
        self.opened = [node for node in opened if node in latest]
        return True

    def bind(self, key: str, on_follow: Callable[[Report], None] | None = None) -> dict[str, Any]:
        """Return the arguments that make a component report to this cursor. Then send `start`."""
        if key not in st.session_state:  # newly mounted, as after a change of page
            self.move(self.frame, self.selected)

        def on_report() -> None:
            report = sent_by(key, "report")
            if self.follow(report) and on_follow:
                on_follow(report)

        return {"key": key, "on_report_change": on_report}
