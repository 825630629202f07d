"""Plotly charts, and the look that they share. Colours must read on light and on dark."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

ACCENT = "#7A6CF0"
SECOND = "#D6456F"
GREY = "#8B8FA3"
WASH = "rgba(139, 143, 163, 0.18)"
FONT = {"size": 13}
FIXED = {"fixedrange": True, "zeroline": False, "automargin": True}


def new_figure(height: int, **layout: Any) -> go.Figure:
    figure = go.Figure(
        layout={
            "height": height,
            "margin": {"l": 0, "r": 0, "t": 6, "b": 0},
            "font": FONT,
            "dragmode": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": FONT},
        }
    )
    figure.update_layout(layout)
    return figure


def axis(title: str, **options: Any) -> dict[str, Any]:
    """`title` must already be escaped."""
    heading = {"text": title, "font": FONT, "standoff": 4}
    return {"title": heading, "tickfont": FONT, **FIXED, **options}


def chart(figure: go.Figure, key: str, on_select: Callable[[], None] | None = None) -> None:
    config = {"displayModeBar": False}
    if on_select is None:
        st.plotly_chart(figure, key=key, config=config)
    else:
        st.plotly_chart(
            figure, key=key, config=config, on_select=on_select, selection_mode="points"
        )
