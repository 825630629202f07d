"""A boosted model's error against its number of rounds."""

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.fitted import Part
from pages.parts.charts import ACCENT, PERCENT, SECOND, UNFADED, axis, mark_x, new_figure
from pages.parts.charts.figure import Figure
from pages.parts.shell.session import Session

COLOURS = {Part.TRAINING: ACCENT, Part.HELD_OUT: SECOND}
FEW_ROUNDS = 12  # each has a tick and a visible point


def figure(session: Session, errors: dict[Part, Floats], shown: int, height: int) -> Figure:
    """Return a line for each part of the rows, with the round numbered `shown` marked."""
    table, rounds = session.lesson.table, np.arange(len(errors[Part.TRAINING])) + 1
    are_few = len(rounds) <= FEW_ROUNDS
    across = axis(session.say("boost.rounds"), tickformat="d", dtick=1 if are_few else None)
    ticks = PERCENT if table.classes else {"tickformat": "~g"}
    up = axis(session.say(f"prune.risk_{table.task}"), rangemode="tozero", **ticks)
    chart = new_figure(height, xaxis=across, yaxis=up, hovermode="x unified", showlegend=True)
    for part, curve in errors.items():
        chart.add_scatter(
            x=rounds,
            y=curve,
            customdata=rounds.tolist(),
            name=session.say(f"prune.{part}"),
            mode="lines+markers",
            line={"color": COLOURS[part]},
            marker={"size": 7 if are_few else 2},
            unselected=UNFADED,
            yhoverformat=".1%" if table.classes else ".4~g",
        )
    mark_x(chart, shown)
    return chart
