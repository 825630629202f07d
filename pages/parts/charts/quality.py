"""How good a tree is: its score against its depth, and its predictions against the truth."""

from dtree_core.drawing.palette import NUMBER_COLOUR
from dtree_core.evaluation.depth import DepthCurve
from dtree_core.evaluation.scores import Results
from dtree_core.fitted import Part
from pages.parts.charts import ACCENT, GREY, PERCENT, SECOND, axis, mark_x, new_figure, thinned
from pages.parts.charts.figure import Figure
from pages.parts.shell.session import Session

DEPTH_HEIGHT = 400
RESIDUAL_HEIGHT = 190
TICK_EVERY_DEPTH = 12  # up to this depth
LINES = {
    Part.TRAINING: {"color": ACCENT},
    Part.HELD_OUT: {"color": SECOND},
    Part.CROSS_VALIDATED: {"color": "#009E73", "dash": "dash"},
}


def depth_figure(session: Session, curve: DepthCurve, names: dict[Part, str]) -> Figure:
    table, depth = session.lesson.table, session.lesson.tree.depth
    every = 1 if curve.depths[-1] <= TICK_EVERY_DEPTH else None
    across = axis(session.say("predict.depth"), dtick=every)
    ticks, hover = (PERCENT, ".1%") if table.classes else ({"tickformat": "~g"}, ".4~g")
    up = axis(session.say(f"prune.score_{table.task}"), hoverformat=hover, **ticks)
    chart = new_figure(DEPTH_HEIGHT, xaxis=across, yaxis=up, hovermode="x unified")
    for part, scores in curve.scores.items():
        style = {"mode": "lines+markers", "line": {"width": 2.5, **LINES[part]}}
        chart.add_scatter(x=curve.depths, y=scores, name=names[part], **style)
    mark_x(chart, depth, name=session.say("predict.this_depth"), showlegend=True)
    return chart


def residual_figure(session: Session, results: Results) -> Figure:
    """Plot the predicted values against the actual ones. Perfect ones lie on the diagonal."""
    across, up = axis(session.say("predict.actual")), axis(session.say("predict.predicted"))
    chart = new_figure(RESIDUAL_HEIGHT, xaxis=across, yaxis=up, showlegend=False)
    ends, shown = [results.actual.min(), results.actual.max()], thinned(len(results.rows))
    line = {"color": GREY, "width": 1, "dash": "dot"}
    chart.add_scatter(x=ends, y=ends, mode="lines", line=line, hoverinfo="skip")
    chart.add_scatter(
        x=results.actual[shown],
        y=results.predicted[shown],
        text=results.table.row_numbers[results.rows[shown]].tolist(),
        mode="markers",
        marker={"color": NUMBER_COLOUR, "size": 6, "opacity": 0.65},
        hovertemplate="#%{text}: %{x:.4~g} → %{y:.4~g}<extra></extra>",
    )
    return chart
