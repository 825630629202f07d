"""Where a canvas is in its timeline."""

from dataclasses import dataclass

from dtree_core.drawing.timeline import Timeline
from dtree_core.views.canvas.data import Window
from dtree_core.views.canvas.payload import Payload
from pages.parts.widgets.cursor import Cursor


@dataclass
class CanvasCursor(Cursor):
    subject: object = None  # what the timeline was made from
    timeline: Timeline | None = None
    payload: Payload | None = None
    version: object = ""  # of the payload that the canvas was last sent
    aside: int | None = None  # while this node is selected, the frame's own path stays lit
    window: Window | None = None  # if it has one, `frame` counts through the whole run

    def load(
        self, subject: object, timeline: Timeline, frame: int = 0, selected: int | None = None
    ) -> None:
        self.subject, self.timeline, self.payload, self.opened = subject, timeline, None, []
        self.move(frame, selected)

    def turn_to(self, subject: object, timeline: Timeline, window: Window) -> None:
        """Show another tree of the run, and leave the position to whoever has it."""
        self.subject, self.timeline, self.payload, self.window = subject, timeline, None, window

    @property
    def local_frame(self) -> int:
        """The frame within its timeline."""
        return self.frame - (self.window.first if self.window else 0)

    def move(self, frame: int, selected: int | None = None) -> None:
        last = len(self.timeline) - 1 if self.timeline else 0
        if self.window:
            last = self.window.n_frames - 1
        super().move(max(0, min(frame, last)), selected)

    @property
    def is_at_end(self) -> bool:
        return self.timeline is not None and self.frame == len(self.timeline) - 1

    @property
    def stamp(self) -> str:
        """The position as text, by which the canvas tells when the panels have caught up."""
        return f"{self.frame}:{'' if self.selected is None else self.selected}:{self.version}"
