"""The picture above a boosted tree: the rows' weights, or the fit and the residuals."""

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.drawing.round_plots import Kind, Mark, Plot, plots
from dtree_core.explaining.blocks import written
from dtree_core.explaining.boosting.stage import Stage, Step
from dtree_core.views.markup import tag


def plots_html(stage: Stage, step: Step, display: Display) -> Markup:
    """Return the plots. `gliding.js` matches their elements from step to step by `data-key`."""
    found = enumerate(plots(stage, step, display.decimals))
    return tag("div", (_plot(display, index, plot) for index, plot in found), class_="plots")


def _plot(display: Display, index: int, plot: Plot) -> Markup:
    title, across = display.text(plot.title), written(plot.across, display.language)
    area = tag("div", (_mark(display, mark) for mark in plot.marks), class_="area", data_key="area")
    return tag(
        "div",
        tag("p", title, title=title, data_key="title"),
        area,
        tag("small", across, data_key="across"),
        role="img",
        aria_label=title,
        data_key=index,
        data_testid="plot",
    )


def _mark(display: Display, mark: Mark) -> Markup:
    places = f"--x: {mark.x:.2%}; --y: {mark.y:.2%}; --length: {mark.length:.2%}"
    style = f"{places}; --size: {mark.size:.1f}px; --class: {mark.colour or 'none'}"
    if mark.kind is not Kind.DOT:
        return tag("i", mark.text, class_=mark.kind, style=style, data_key=mark.key)
    return tag(
        "i",
        class_="dot wrong" if mark.is_wrong else "dot",
        style=style,
        title=display.say("boost.plot_tip", n=str(mark.row_number), value=mark.text),
        data_key=mark.key,
        data_row_number=mark.row_number,
    )
