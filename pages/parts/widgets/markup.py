"""Showing HTML, and the escapers that keep users' text as text in Markdown and in Plotly."""

import html
import re
from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from dtree_core.explaining.blocks import Formulas, written
from dtree_core.explaining.formula import Formula
from dtree_core.export.rendering.as_markdown import escape_markdown
from dtree_core.locale import Language
from dtree_core.locale.direction import isolated
from dtree_core.views.markup import Content, tag

WORD_JOINER = "\u2060"


def show(*content: Content) -> None:
    st.html(str(tag("div", *content)))


def markdown(text: str) -> str:
    """Escape text for widget labels and `st.markdown`.

    Backslashes disarm Markdown itself. Streamlit then still turns `<=` and `->` into symbols,
    `:name:` into an emoji and addresses into links, so an invisible joiner breaks those up.
    """
    text = re.sub(r"(?<=[<>~-])(?=[=>-])|(?<=[:@])(?=\S)|(?<=www)(?=\.)", WORD_JOINER, text)
    return escape_markdown(text)


def plotly(text: str) -> str:
    """Escape text for Plotly, which reads tags, entities and, in a hover template, %{…}."""
    return html.escape(isolated(text), quote=False).replace("%", "&#37;")


def typeset(formulas: Iterable[Formula], language: Language) -> str:
    """Return Markdown with a paragraph for each formula: inline, so that it can wrap."""
    paragraphs = []
    for formula in formulas:
        remark = f" *{markdown(formula.note.text(language))}*" if formula.note else ""
        paragraphs.append(f"${formula.latex}$" + remark)
    return "\n\n".join(paragraphs)


def show_formulas(sections: Iterable[Formulas], language: Language) -> None:
    paragraphs = []
    for section in sections:
        if section.title:
            paragraphs.append(f"**{markdown(written(section.title, language))}**")
        paragraphs.append(typeset(section.lines, language))
    with st.container(key="formulas"):
        st.markdown("\n\n".join(paragraphs))


def notices(*texts: str) -> Markup:
    """Return each text as a warning, which a screen reader announces."""
    return tag("div", (tag("p", text, role="alert") for text in texts), class_="notices")
