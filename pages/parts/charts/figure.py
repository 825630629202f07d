"""A chart as the plain dictionaries that Plotly's JavaScript reads.

Plotly's own `Figure` checks and copies every value, which takes longer than all the rest of a
step. Here the tests have it do the checking instead. So nest the keys: `line_width` is not read.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import plotly.graph_objects as go
import plotly.io


@dataclass
class Figure:
    layout: dict[str, Any]
    traces: list[dict[str, Any]] = field(default_factory=list)

    def add_scatter(self, **trace: Any) -> None:
        self.traces.append({"type": "scatter", **trace})

    def add_bar(self, **trace: Any) -> None:
        self.traces.append({"type": "bar", **trace})

    def add_heatmap(self, **trace: Any) -> None:
        self.traces.append({"type": "heatmap", **trace})

    def add_shape(self, **shape: Any) -> None:
        self.layout.setdefault("shapes", []).append(shape)


class AsPlotly(go.Figure):  # type: ignore[misc]
    """What `st.plotly_chart` takes without checking it. It asks only for `to_dict`."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure

    def to_dict(self) -> dict[str, Any]:
        layout = {"template": _template(), **self._figure.layout}
        return _without_none({"data": self._figure.traces, "layout": layout})


def _without_none(part: dict[str, Any]) -> dict[str, Any]:
    """As in Plotly's own classes, None leaves an option unset."""
    return {
        key: _without_none(value) if isinstance(value, dict) else value
        for key, value in part.items()
        if value is not None
    }


@cache
def _template() -> dict[str, Any]:
    """Return the default template, which is Streamlit's: the browser fills in its colours."""
    return {"layout": plotly.io.templates[plotly.io.templates.default].to_plotly_json()["layout"]}
