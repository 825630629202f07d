"""Formulas for the page, as MathML: a browser sets that with no script and no font to fetch."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from dtree_core.explaining.blocks import Formulas, written
from dtree_core.explaining.formula import Formula
from dtree_core.export.rendering.mathml import mathml
from dtree_core.views.markup import tag
from dtree_core.webpage.chapter import Options


def formula_html(formula: Formula, options: Options) -> Markup:
    remark = tag("em", options.display.text(formula.note)) if formula.note else None
    return tag("p", _mathml(formula.source), remark)


def formulas_html(sections: Iterable[Formulas], options: Options) -> Markup:
    paragraphs = []
    for section in sections:
        lines = [line for line in section.lines if options.has_rows or not line.quotes_rows]
        if lines and section.title:
            paragraphs.append(tag("h6", written(section.title, options.display.language)))
        paragraphs += [formula_html(line, options) for line in lines]
    return tag("div", paragraphs, class_="formulas", data_testid="formulas")


@lru_cache(maxsize=256)  # a node's candidates share their first lines
def _mathml(source: str) -> Markup:
    return mathml(Formula(source))
