"""Where a canvas is in its timeline."""

from dataclasses import dataclass

from dtree_core.drawing.timeline import Timeline
from pages.parts.canvas.payload import Payload
from pages.parts.widgets.cursor import Cursor


@dataclass
class CanvasCursor(Cursor):
    subject: object = None  # what the timeline was made from
    timeline: Timeline | None = None
    payload: Payload | None = None
    version: object = ""  # of the payload that the canvas was last sent
    aside: int | None = None  # while this node is selected, the frame's own path stays lit

    def load(
        self, subject: object, timeline: Timeline, frame: int = 0, selected: int | None = None
    ) -> None:
        self.subject, self.timeline, self.payload, self.opened = subject, timeline, None, []
        self.move(frame, selected)

    def move(self, frame: int, selected: int | None = None) -> None:
        last = len(self.timeline) - 1 if self.timeline else 0
        super().move(max(0, min(frame, last)), selected)

    @property
    def is_at_end(self) -> bool:
        return self.timeline is not None and self.frame == len(self.timeline) - 1

    @property
    def stamp(self) -> str:
        """The position as text, by which the canvas tells when the panels have caught up."""
        return f"{self.frame}:{'' if self.selected is None else self.selected}:{self.version}"
