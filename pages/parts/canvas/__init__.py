"""The canvas that draws every tree, with its step controls and α slider. Start at `payload.py`."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from dtree_core.display import Display
from dtree_core.errors import DrawingError
from dtree_core.locale import Message, wording
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.canvas.payload import Payload
from pages.parts.widgets.components import component
from pages.parts.widgets.cursor import Report
from pages.parts.widgets.markup import notices, show

READABLE_NODES = 100
PICTURE = ("dom", "scene", "cards", "lens", "stage", "camera")
MODULES = (*PICTURE, "outline", "transport", "keys", "main")


@dataclass(frozen=True)
class AlphaSlider:
    labels: list[str]  # α at each frame after the first
    typed: str | None  # α at the cursor's frame, which may lie between two labels
    on_typed: Callable[[float], None]


def canvas(
    key: str,
    cursor: CanvasCursor,
    display: Display,
    *,
    slider: AlphaSlider | None = None,
    has_controls: bool = True,
    budget: int = READABLE_NODES,
    on_move: Callable[[], None] = lambda: None,
) -> None:
    """Draw the cursor's timeline in a container named `key`, which sets the canvas's height."""
    assert cursor.timeline is not None
    if cursor.payload is None or cursor.payload.display != display:
        cursor.payload = Payload(cursor.timeline, display, budget)
    before = cursor.frame

    def on_follow(report: Report) -> None:
        if slider and report.get("typed") is not None:
            slider.on_typed(float(report["typed"]))
        elif cursor.frame != before:
            on_move()

    binding = cursor.bind(f"{key}_state", on_follow)

    pinned = [] if cursor.selected is None else [cursor.selected]
    try:
        cursor.version, payload = cursor.payload.at(cursor.frame, pinned, cursor.opened)
    except DrawingError as error:
        with st.container(key=key):
            show(notices(error.message.text(display.language)))
        return
    data = {
        "film": payload,
        "start": cursor.start,
        "hasControls": has_controls,
        "alpha": slider and {"labels": slider.labels, "typed": slider.typed, "frame": cursor.frame},
        "words": {
            name.removeprefix("ui_"): Message(f"canvas.{name}", n="#").text(display.language)
            for name in wording("canvas")
            if name.startswith("ui_")
        },
    }
    scripts = (f"canvas/{name}.js" for name in MODULES)
    mount = component("tree_canvas", *scripts, style="canvas/canvas.css")
    with st.container(key=key):
        mount(data=data, height="stretch", **binding)
