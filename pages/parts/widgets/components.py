"""Our own browser code, as Streamlit components. There is no build step."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from markupsafe import Markup
from streamlit.components.v2.types import ComponentRenderer

from dtree_core.views.assets import joined_script
from pages.parts.widgets.internals import with_selectors

FOLDER = Path(__file__).parents[1]

OnPick = Callable[[str], None]


@cache
def component(name: str, *modules: str, style: Path | None = None) -> ComponentRenderer:
    """Register a component. Streamlit takes one script, so the modules are joined into one.

    A component with a `style` sheet of its own is shielded from the page's.
    """
    script = joined_script(*(FOLDER / module for module in modules))
    css = style.read_text(encoding="utf-8") if style else None
    return st.components.v2.component(
        name, js=with_selectors(script), css=css, isolate_styles=bool(style)
    )


def sent_by(key: str, name: str) -> Any:
    """Return what a component has sent under this name, or None.

    Streamlit may call a component's callback after it has left the page, and lost its state.
    """
    return st.session_state.get(key, {}).get(name)


def clickable(key: str, content: Markup, on_pick: OnPick) -> None:
    """Show HTML. A click on an element with `data-pick` hands that value to `on_pick`."""

    def on_change() -> None:
        if (pick := sent_by(key, "pick")) is not None:
            on_pick(pick)

    mount = component("clickable", "widgets/clickable.js")
    mount(key=key, data={"html": str(content)}, on_pick_change=on_change)
