"""Overfitting: what the tree answers over the plane above, and its accuracy by depth below."""

import numpy as np
from markupsafe import Markup

from dtree_core.concepts import overfitting
from dtree_core.concepts.overfitting import Fit
from dtree_core.drawing.palette import class_colour
from dtree_core.lesson import Lesson
from dtree_core.locale import numbers
from dtree_core.views.concepts.demo import Demo, Frame, Slider, Words, slider_demo
from dtree_core.views.concepts.drawing import (
    Axes,
    Figure,
    chart,
    class_key,
    line_key,
    readout,
    whole_percent,
)

PLANE = Axes()
ACCURACIES = (0.45, 1.02)
TRAINING, HELD_OUT, TRUTH = "first", "second", "third thin dashed"


def demo(words: Words) -> Demo:
    lesson = overfitting.noisy_lesson()
    cases = overfitting.fits(lesson)
    best, axes = overfitting.best_fit(cases), Axes((0, cases[-1].depth), ACCURACIES)
    backdrop = _points(words, lesson) + _curves(words, axes, cases)
    tour = {
        "overfitting_shallow": 1,
        "overfitting_best": best.depth,
        "overfitting_full": cases[-1].depth,
    }
    n, noise = len(lesson.training.rows), whole_percent(overfitting.NOISE)
    prose = words("overfitting_prose", n=n, noise=noise, held_out=len(lesson.held_out))
    slider = Slider(words("overfitting_dial"), [str(fit.depth) for fit in cases])
    frames = [Frame(backdrop, _picture(axes, fit), _numbers(words, fit, best)) for fit in cases]
    return slider_demo(prose, slider, frames, words.tour(tour))


def _points(words: Words, lesson: Lesson) -> Markup:
    table, along = lesson.table, np.linspace(0, 1)
    (xs, ys), labels = table.matrix, table.target.values
    return chart(
        "upper tall crowded",
        PLANE.curve(along, overfitting.boundary(along), TRUTH),
        (PLANE.row(xs[row], ys[row], int(labels[row])) for row in lesson.training.rows),
        legend=[class_key(table.classes), line_key(words("overfitting_truth"), TRUTH)],
    )


def _curves(words: Words, axes: Axes, cases: list[Fit]) -> Markup:
    depths = [fit.depth for fit in cases]
    return chart(
        "lower short",
        axes.grid([0.5, 0.75, 1], whole_percent),
        axes.ticks(depths),
        axes.curve(depths, (fit.training.score for fit in cases), TRAINING),
        axes.curve(depths, (fit.held_out.score for fit in cases), HELD_OUT),
        legend=[line_key(words("training"), TRAINING), line_key(words("held_out"), HELD_OUT)],
    )


def _picture(axes: Axes, fit: Fit) -> Markup:
    patches = (
        PLANE.box((p.low[0], p.high[0]), (p.low[1], p.high[1]), "patch", class_colour(p.answer))
        for p in fit.patches
    )
    return chart("upper tall behind", patches) + chart(
        "lower short",
        axes.upright(fit.depth),
        axes.dot(fit.depth, fit.training.score, TRAINING),
        axes.dot(fit.depth, fit.held_out.score, HELD_OUT),
    )


def _numbers(words: Words, fit: Fit, best: Fit) -> Markup:
    figures = [
        Figure(words("leaves"), numbers.count(len(fit.patches))),
        Figure(words("training"), numbers.percent(fit.training.score), TRAINING),
        Figure(words("held_out"), numbers.percent(fit.held_out.score), HELD_OUT),
    ]
    key = "overfitting_under" if fit.depth < best.depth else "overfitting_over"
    if fit is best:
        key = "overfitting_peak"
    score = numbers.percent(best.held_out.score)
    working = [
        overfitting.accuracy_working(words("training"), fit.training),
        overfitting.accuracy_working(words("held_out"), fit.held_out),
    ]
    return readout(figures, working, words(key, depth=best.depth, score=score))
