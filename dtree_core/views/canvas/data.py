"""What `canvas.js` is loaded with, around its payload: the controls, the words and a rule."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from dtree_core.display import Display
from dtree_core.drawing.timeline import Timeline
from dtree_core.explaining.rules import describe_rule
from dtree_core.locale import Language, Message, wording
from dtree_core.locale.direction import isolated

STYLE_SHEET = Path(__file__).with_name("canvas.css")


class Window(NamedTuple):
    """Where one timeline lies in a longer run of frames, which goes through many trees."""

    first: int
    n_frames: int  # of the whole run


class AlphaJson(TypedDict):
    labels: list[str]  # α at each frame after the first
    typed: dict[str, object] | None  # a frame, and an α there that lies between two labels


class CanvasJson(TypedDict):
    timeline: str  # as `Payload` writes it
    window: dict[str, int] | None
    alpha: AlphaJson | None
    hasControls: bool
    hasPreviews: bool
    words: dict[str, str]


def canvas_json(
    payload: str,
    language: Language,
    window: Window | None = None,
    alpha: AlphaJson | None = None,
    has_controls: bool = True,
    has_previews: bool = False,
) -> CanvasJson:
    return CanvasJson(
        timeline=payload,
        window={"first": window.first, "frames": window.n_frames} if window else None,
        alpha=alpha,
        hasControls=has_controls,
        hasPreviews=has_previews,
        words=_words(language),
    )


def alpha_json(labels: list[str], typed: str | None, frame: int) -> AlphaJson:
    """Return the α slider. `typed` is the α at `frame`, which need not be that frame's label."""
    is_between = typed != [None, *labels][frame]
    return AlphaJson(labels=labels, typed={"frame": frame, "text": typed} if is_between else None)


def rule_at(timeline: Timeline, node_id: int | None, frame: int, display: Display) -> str | None:
    """Return a node's rule, as that node stands in a frame."""
    if node_id is None or node_id not in timeline.tree:
        return None
    node, is_leaf = timeline.node_at(node_id, frame), timeline.is_leaf_at(node_id, frame)
    rule = describe_rule(node, is_leaf, display.language, display.decimals)
    return isolated(display.text(rule)) if rule else None


@cache
def _words(language: Language) -> dict[str, str]:
    return {
        name.removeprefix("ui_"): Message(f"canvas.{name}", n="#").text(language)
        for name in wording("canvas")
        if name.startswith("ui_")
    }
