"""Small SVG charts. They use percentages, so a chart fills any box and its text never shrinks."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from dtree_core.drawing.palette import class_colour
from dtree_core.explaining.formula import Formula
from dtree_core.locale import numbers
from dtree_core.views.markup import Content, tag, term

FRACTION = re.compile(r"\((\d+)/(\d+)\)")

Format = Callable[[float], str]


@dataclass(frozen=True)
class Axes:
    """Draws in the data's units. A `class_` is one or more class names from `concepts.css`."""

    across: tuple[float, float] = (0, 1)
    up: tuple[float, float] = (0, 1)

    def share(self, x: float) -> float:
        return (x - self.across[0]) / (self.across[1] - self.across[0])

    def line(self, x: tuple[float, float], y: tuple[float, float], class_: str) -> Markup:
        x1, x2, y1, y2 = *map(self._x, x), *map(self._y, y)
        return tag("line", x1=x1, x2=x2, y1=y1, y2=y2, class_=class_)

    def level(self, y: float, class_: str) -> Markup:
        return self.line(self.across, (y, y), class_)

    def upright(self, x: float, class_: str = "handle") -> Markup:
        return self.line((x, x), self.up, class_)

    def box(
        self, x: tuple[float, float], y: tuple[float, float], class_: str, colour: str | None = None
    ) -> Markup:
        width = self.share(x[1]) - self.share(x[0])
        height = self._drop(y[0]) - self._drop(y[1])
        size = {"width": f"{width:z.2%}", "height": f"{height:z.2%}"}
        return tag("rect", x=self._x(x[0]), y=self._y(y[1]), **size, class_=class_, fill=colour)

    def dot(self, x: float, y: float, class_: str) -> Markup:
        return tag("circle", cx=self._x(x), cy=self._y(y), r=6, class_=class_)

    def row(self, x: float, y: float, label: int) -> Markup:
        """Draw a row of a table, in its class's colour and shape."""
        size = {"x": -5, "y": -5, "width": 10, "height": 10}  # for browsers that ignore the CSS's
        shape = tag("rect", **size, class_=f"row shape{label}", fill=class_colour(label))
        return tag("svg", shape, x=self._x(x), y=self._y(y))

    def text(self, x: float, y: float, words: str, class_: str = "") -> Markup:
        return tag("text", words, x=self._x(x), y=self._y(y), class_=class_ or None)

    def curve(self, xs: Iterable[float], ys: Iterable[float], class_: str) -> Markup:
        """Draw a curve in a stretched unit square, since a polyline takes no percentages."""
        pairs = zip(xs, ys, strict=True)
        points = " ".join(f"{self.share(x):.4f},{self._drop(y):.4f}" for x, y in pairs)
        line = tag("polyline", points=points, class_=class_)
        return tag("svg", line, viewBox="0 0 1 1", preserveAspectRatio="none")

    def grid(self, ys: Iterable[float], write: Format = numbers.trimmed) -> list[Content]:
        return [[self.level(y, "grid"), self.text(self.across[0], y, write(y), "y")] for y in ys]

    def ticks(self, xs: Iterable[float], write: Format = numbers.trimmed) -> list[Content]:
        return [self.text(x, self.up[0], write(x), "x") for x in xs]

    def _x(self, x: float) -> str:
        return f"{self.share(x):z.2%}"

    def _y(self, y: float) -> str:
        return f"{self._drop(y):z.2%}"

    def _drop(self, y: float) -> float:
        return (self.up[1] - y) / (self.up[1] - self.up[0])


def chart(area: str, *shapes: Content, legend: Content = None) -> Markup:
    """Return a chart for the "upper" or "lower" `area` of the picture, or the "whole" of it."""
    heading = tag("div", legend, class_="key") if legend else None
    return tag("div", heading, tag("svg", shapes, aria_hidden="true"), class_=f"chart {area}")


def line_key(name: str, class_: str) -> Markup:
    return tag("span", tag("svg", Axes().level(0.5, class_), aria_hidden="true"), name)


def box_key(name: str, class_: str, importance: str | None = None) -> Markup:
    """Return a legend's entry for a box. A "minor" one is left out on a phone."""
    sample = tag("svg", Axes().box((0, 1), (0, 1), class_), aria_hidden="true")
    return tag("span", sample, name, class_=importance)


def token(label: int) -> Markup:
    """Return a class's marker, as `Axes.row` draws it, for use among text."""
    return tag("i", class_=f"token shape{label}", style=f"background: {class_colour(label)}")


def class_key(classes: Iterable[str]) -> list[Markup]:
    return [tag("span", token(label), name) for label, name in enumerate(classes)]


def whole_percent(share: float) -> str:
    return f"{numbers.fixed(100 * share, 0)}%"


class Figure(NamedTuple):
    name: str
    value: str
    class_: str = "plain"  # that of its line in the picture


def readout(
    figures: Iterable[Figure], working: Iterable[Formula], summary: str | None, note: str = ""
) -> Markup:
    """Return the numbers beside a picture: the figures, their working, and a sentence."""
    large = (term(figure.name, figure.value, class_=figure.class_) for figure in figures)
    return tag(
        "div",
        tag("dl", large, data_testid="figures"),
        tag("div", (tag("p", _stacked(formula.text)) for formula in working), class_="working"),
        summary and tag("p", summary, class_="verdict"),
        note and tag("small", note),
    )


def _stacked(text: str) -> Content:
    """Set each "(a/b)" as a stacked fraction. Streamlit's typesetting would need a round trip."""
    found = FRACTION.search(text)
    if found is None:
        return text
    parts = tag("span", found[1]), tag("span", "/", class_="unseen"), tag("span", found[2])
    fraction = tag("span", parts, class_="fraction")
    return [text[: found.start()], fraction, _stacked(text[found.end() :])]
