"""The canvas of `dtree_core.views` as a Streamlit component, and the cursor that it moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import streamlit as st

from dtree_core.display import Display
from dtree_core.errors import DrawingError
from dtree_core.growing.training import Training
from dtree_core.tree import Tree
from dtree_core.views.canvas.data import STYLE_SHEET, alpha_json, canvas_json, rule_at
from dtree_core.views.canvas.payload import Payload
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.widgets.components import component
from pages.parts.widgets.cursor import Report
from pages.parts.widgets.markup import notices, show

# At worst a tree is drawn as a list (`list.js`), with a line for each node.
MOST_LINES = 23  # for twelve leaves
LINE_HEIGHT, FOOTER_HEIGHT = 21, 80


@dataclass(frozen=True)
class AlphaSlider:
    labels: list[str]  # α at each frame after the first
    typed: str | None  # α at the cursor's frame, which may lie between two labels
    on_typed: Callable[[float], None]


def canvas(
    key: str,
    cursor: CanvasCursor,
    training: Training,
    display: Display,
    *,
    slider: AlphaSlider | None = None,
    has_controls: bool = True,
    has_previews: bool = False,
    on_move: Callable[[], None] = lambda: None,
) -> None:
    """Draw the cursor's timeline in a container named `key`, which sets the canvas's height.

    `training` has the rows that are drawn as dots. With `has_previews`, room is kept for
    `show_preview` whenever a node waits to be scored.
    """
    assert cursor.timeline is not None
    if cursor.payload is None or cursor.payload.display != display:
        cursor.payload = Payload(cursor.timeline, training, display)
    before = cursor.frame

    def on_follow(report: Report) -> None:
        if slider and report.get("typed") is not None:
            slider.on_typed(float(report["typed"]))
        elif cursor.frame != before:
            on_move()

    binding = cursor.bind(f"{key}_state", on_follow)

    # After a change of tree within a run, the browser may still name nodes of the last one.
    n_nodes = len(cursor.timeline.appears)
    pinned = [node for node in [cursor.selected] if node is not None and node < n_nodes]
    opened = [node for node in cursor.opened if node < n_nodes]
    try:
        cursor.version, payload = cursor.payload.at(cursor.local_frame, pinned, opened)
    except DrawingError as error:
        with st.container(key=key):
            show(notices(error.message.text(display.language)))
        return
    # Streamlit sends all of this again if any of it changes, so a plain step changes none of it.
    alpha = alpha_json(slider.labels, slider.typed, cursor.frame) if slider else None
    data = canvas_json(payload, display.language, cursor.window, alpha, has_controls, has_previews)
    rule = rule_at(cursor.timeline, cursor.selected, cursor.local_frame, display)
    position = {"start": cursor.start, "aside": cursor.aside, "rule": rule}
    mount = component("tree_canvas", "canvas/mount.js", style=STYLE_SHEET)
    with st.container(key=key):
        mount(data={**data, **position}, height="stretch", **binding)


def make_room(key: str, trees: Iterable[Tree]) -> None:
    """Make the canvases whose keys start with `key` tall enough to label these trees whole.

    It is for a page that scrolls anyway, and has no effect for a tree of over twelve leaves.
    """
    lines = max((len(tree) for tree in trees if len(tree) <= MOST_LINES), default=0)
    height = f"calc({lines * LINE_HEIGHT + FOOTER_HEIGHT}px * var(--type))"
    st.html(f'<style>[class*="st-key-{key}"] {{ --least-height: {height} }}</style>')
