"""Our own browser code, as Streamlit components. There is no build step."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.components.v2.types import ComponentRenderer

from pages.parts.widgets.internals import with_selectors

FOLDER = Path(__file__).parents[1]

OnPick = Callable[[str], None]


@cache
def component(name: str, *modules: str, style: str | None = None) -> ComponentRenderer:
    """Register a component. Streamlit takes one script, so the modules are joined into one.

    A component with a `style` sheet of its own is shielded from the page's.
    """
    script = "\n".join((FOLDER / module).read_text(encoding="utf-8") for module in modules)
    script = re.sub(r"^import [^;]*;|^export (?!default)", "", script, flags=re.MULTILINE)
    css = style and (FOLDER / style).read_text(encoding="utf-8")
    return st.components.v2.component(
        name, js=with_selectors(script), css=css, isolate_styles=bool(style)
    )


def clickable(key: str, content: Markup, on_pick: OnPick) -> None:
    """Show HTML. A click on an element with `data-pick` hands that value to `on_pick`."""

    def on_change() -> None:
        if (pick := st.session_state[key].get("pick")) is not None:
            on_pick(pick)

    mount = component("clickable", "widgets/clickable.js")
    mount(key=key, data={"html": str(content)}, on_pick_change=on_change)
