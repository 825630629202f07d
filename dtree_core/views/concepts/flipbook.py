"""A whole demo in the form that `flipbook.js` reads, so that a drag needs no Python."""

import numpy as np
from markupsafe import Markup

from dtree_core.views.concepts.demo import Demo, Slider, Switch, Words, position_text
from dtree_core.views.markup import tag


def flipbook_json(words: Words, name: str, demo: Demo, link: str | None) -> dict[str, object]:
    """Return the demo's cover, controls and frames. `link` leads to its lesson."""
    controls = [{"values": list(each.values), "places": _offsets(each)} for each in demo.controls]
    return {"cover": str(skeleton(words, name, demo, link)), "dials": controls, **_frames(demo)}


def _frames(demo: Demo) -> dict[str, object]:
    """Return each distinct piece of HTML once, and for each frame the pieces in its slots."""
    pieces: dict[str, int] = {}
    frames = {
        position_text(position): {
            slot: pieces.setdefault(str(html), len(pieces)) for slot, html in vars(frame).items()
        }
        for position, frame in demo.frames.items()
    }
    return {"pieces": list(pieces), "frames": frames, "positions": list(frames)}


def _offsets(control: Slider | Switch) -> list[float]:
    if isinstance(control, Slider) and control.offsets:
        return list(map(float, control.offsets))
    return list(map(float, np.linspace(0, 1, len(control.values))))


def skeleton(words: Words, name: str, demo: Demo, link: str | None) -> Markup:
    """Return the HTML that all frames share. `flipbook.js` fills each `data-slot` from a frame."""
    controls = list(enumerate(demo.controls))
    switches = (_switch(number, each) for number, each in controls if isinstance(each, Switch))
    sliders = (_slider(number, each) for number, each in controls if isinstance(each, Slider))
    buttons = (
        tag("button", label, type="button", data_landmark=position_text(position))
        for label, position in demo.tour.items()
    )
    tour = tag("div", buttons, role="group", aria_label=words("tour"), title=words("tour_keys"))
    layers = tag("div", data_slot="backdrop"), tag("div", data_slot="picture")
    class_ = "drawing draggable" if demo.follows_pointer else "drawing"
    picture = tag("div", layers, class_=class_, role="figure", aria_label=words(f"{name}_picture"))
    return tag(
        "article",
        tag("header", tag("h2", words(f"{name}_title")), tag("p", demo.prose)),
        tag("section", picture, sliders, tag("footer", tour, switches)),
        tag("div", data_slot="numbers"),
        link and tag("a", words(f"{name}_lesson"), href=link, data_testid="lesson"),
        class_="concept",
        data_concept=name,
    )


def _slider(number: int, slider: Slider) -> Markup:
    """Return a slider whose value is a share of its track: thresholds are unevenly spaced."""
    limits = {"min": 0, "max": 1, "step": "any"}
    track = tag("input", type="range", **limits, data_dial=number, aria_label=slider.label)
    caption = tag("p", slider.label, tag("b", data_value=number), aria_hidden="true")
    style = slider.colour and f"--thumb: {slider.colour}"
    return tag("div", track, caption, class_="slider", style=style)


def _switch(number: int, switch: Switch) -> Markup:
    options = (
        tag("label", tag("input", type="radio", name_=number, value=index, data_dial=number), value)
        for index, value in enumerate(switch.values)
    )
    return tag("div", options, role="radiogroup", aria_label=switch.label)
