"""Leaves, accuracy and cost against α, with a marker where the slider is."""

from dataclasses import dataclass

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.fitted import Part
from dtree_core.pruning.alpha import AlphaPath
from dtree_core.pruning.risk import Risks
from dtree_core.views.panels.results import rows_name
from pages.parts.charts import (
    ACCENT,
    GREY,
    PERCENT,
    SECOND,
    WASH,
    axis,
    mark_x,
    new_figure,
    thinned,
)
from pages.parts.charts.figure import Figure
from pages.parts.shell.session import Session

HEIGHT = 205
LINEAR_SPAN = 12  # values of α spread over a wider ratio than this get a logarithmic axis
MARGIN = 1.25
MINIMUM_MARKER = {"color": SECOND, "size": 9, "symbol": "circle", "line": {"width": 0}}
ONE_SE_MARKER = {"color": SECOND, "size": 14, "symbol": "diamond-open", "line": {"width": 2}}


@dataclass(frozen=True)
class AlphaAxis:
    """Each tree of the α path holds from one edge to the next. α = 0 sits at the left edge."""

    edges: Floats
    is_log: bool

    @classmethod
    def of(cls, path: AlphaPath, alpha: float | None = None) -> "AlphaAxis":
        positive = [each for each in path.alphas if each > 0] or [1.0]
        is_log = positive[-1] / positive[0] > LINEAR_SPAN
        left = positive[0] / MARGIN if is_log else 0.0
        right = max(positive[-1], alpha or 0) * MARGIN
        return cls(np.maximum(left, [0.0, *path.alphas, right]), is_log)

    @property
    def middles(self) -> Floats:
        low, high = self.edges[:-1], self.edges[1:]
        return np.asarray(np.sqrt(low) * np.sqrt(high) if self.is_log else low / 2 + high / 2)

    def steps(self, by_tree: Floats, **line: object) -> dict[str, object]:
        return {
            "x": self.edges,
            "y": [*by_tree, by_tree[-1]],
            "mode": "lines",
            "line": {"shape": "hv", **line},
        }

    def layout(self) -> dict[str, object]:
        ends = self.edges[[0, -1]]
        if not self.is_log:
            return axis("α", range=ends)
        ticks = "D2" if ends[1] / ends[0] < 2e3 else None
        return axis("α", type="log", range=np.log10(ends), dtick=ticks, tickformat="~g")


def accuracy_figure(session: Session, alpha: float | None) -> Figure:
    lesson = session.lesson
    has_classes = bool(lesson.table.classes)
    chart, x = _with_leaves(session, alpha, f"prune.score_{lesson.table.task}", has_classes)
    for (name, scores), colour in zip(lesson.path_scores.items(), (ACCENT, SECOND), strict=False):
        line = {"color": colour, "width": 2.5 if name is Part.HELD_OUT else 2}
        style = {"yaxis": "y2", "yhoverformat": ".1%" if has_classes else ".4~g"}
        chart.add_scatter(
            name=session.text(rows_name(session.lesson, name)), **style, **x.steps(scores, **line)
        )
    return chart


def cost_figure(session: Session, alpha: float | None) -> Figure:
    """Plot C_α of the best tree: the lower envelope of one straight line for each tree."""
    path = session.lesson.alpha_path
    chart, x = _with_leaves(session, alpha, "prune.cost")
    indexes = np.minimum(np.arange(len(x.edges)), len(path) - 1)
    on_left = {"yaxis": "y2", "yhoverformat": ".4~g"}
    total = {"x": x.edges, "y": path.total_cost(indexes, x.edges), "mode": "lines"}
    fit = x.steps(path.fit_costs, color=SECOND)
    chart.add_scatter(
        name=session.say("prune.total_cost"), line={"color": ACCENT}, **on_left, **total
    )
    chart.add_scatter(name=session.say("prune.fit_cost"), **on_left, **fit)
    return chart


def risk_figure(session: Session, risks: Risks, alpha: float | None) -> Figure:
    """Plot each tree's error with its standard error, the minimum, and the 1-SE choice."""
    table = session.lesson.table
    title = f"prune.risk_{table.task}"
    chart, x = _with_leaves(session, alpha, title, bool(table.classes), "closest")
    on_left = {"yaxis": "y2", "mode": "markers", "yhoverformat": ".1%" if table.classes else ".4~g"}
    labels = session.lesson.alpha_path.labels(session.display.decimals)
    names = [session.say("canvas.ui_unpruned"), *(f"α = {label}" for label in labels)]

    def hover(indexes: list[int]) -> dict[str, object]:
        """Name each tree by its α on the slider, though its point is drawn midway to the next."""
        return {"text": [names[index] for index in indexes], "hoverinfo": "text+y+name"}

    shown = thinned(len(risks.risk))
    bars = {"array": risks.standard_error[shown], "color": ACCENT, "thickness": 1, "width": 0}
    points = {"x": x.middles[shown], "y": risks.risk[shown], "marker": {"color": ACCENT, "size": 5}}
    name = session.say("prune.risk_line")
    chart.add_scatter(name=name, error_y=bars, **points, **on_left, **hover(shown.tolist()))
    for key, alpha_index, marker in (
        ("prune.risk_minimum", risks.minimum, MINIMUM_MARKER),
        ("prune.risk_one_se", risks.one_se, ONE_SE_MARKER),
    ):
        point = {"x": [x.middles[alpha_index]], "y": [risks.risk[alpha_index]]}
        chart.add_scatter(
            name=session.say(key), marker=marker, **point, **on_left, **hover([alpha_index])
        )
    ceiling = {"y0": risks.ceiling, "y1": risks.ceiling, "yref": "y2"}
    line = {"color": SECOND, "width": 1, "dash": "dash"}
    chart.add_shape(type="line", x0=0, x1=1, xref="paper", line=line, **ceiling)
    return chart


def _with_leaves(
    session: Session,
    alpha: float | None,
    title: str,
    is_share: bool = False,
    hover: str = "x unified",
) -> tuple[Figure, AlphaAxis]:
    """Start a chart with the leaves as a grey area on the right axis. The left is for lines."""
    path, leaves = session.lesson.alpha_path, session.say("prune.leaves")
    x = AlphaAxis.of(path, alpha)
    whole_ticks = {"dtick": 1} if path.leaves_with_empty[0] < 5 else {"nticks": 5}
    right = axis(leaves, side="right", showgrid=False, rangemode="tozero", **whole_ticks)
    ticks = PERCENT if is_share else {"tickformat": "~g"}
    left = axis(session.say(title), overlaying="y", side="left", tickmode="auto", nticks=5, **ticks)
    labels = path.labels(session.display.decimals)
    decimals = max((len(label.partition(".")[2]) for label in labels), default=0)
    across = {**x.layout(), "hoverformat": f".{decimals}f"}
    chart = new_figure(HEIGHT, xaxis=across, yaxis=right, yaxis2=left, hovermode=hover)
    area = {"fill": "tozeroy", "fillcolor": WASH}
    chart.add_scatter(
        name=leaves, **area, **x.steps(path.leaves_with_empty.astype(float), color=GREY, width=1)
    )
    mark_x(chart, max(x.edges[0], alpha or 0))
    return chart, x
