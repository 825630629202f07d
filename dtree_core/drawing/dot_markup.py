"""Graphviz's HTML-like labels. Users' text enters them through `escape`, and in no other way."""

import html

from dtree_core.locale.direction import isolated
from dtree_core.locale.monospace import printable

# Graphviz refuses a string of over 16,384 bytes, and an escaped character takes up to six.
LONGEST_TEXT = 2_000


def escape(text: str) -> str:
    r"""Text that Graphviz shows as written: `<b>` is no tag, and `\N` is not the node's name."""
    if len(text) > LONGEST_TEXT:
        text = text[: LONGEST_TEXT // 2] + "…" + text[-LONGEST_TEXT // 2 :]
    text = html.escape(isolated(printable(text))).replace("\\", "\\\\")
    return text.replace("]", "&#93;") or " "  # Graphviz trips over a lone `]` and empty text


def tag(name: str, content: str = "", **attributes: object) -> str:
    """An element around `content`, which is markup already. `point_size` is `point-size`."""
    written = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>"


def words(text: str, size: int, colour: str, *, bold: bool = False) -> str:
    content = tag("b", escape(text)) if bold else escape(text)
    return tag("font", content, point_size=size, color=colour)


def cell(content: str = "", **attributes: object) -> str:
    return tag("td", content, **attributes)


def table(rows: list[list[str]], **attributes: object) -> str:
    """A table of cells, with no lines and no spacing unless `attributes` ask for them."""
    plain: dict[str, object] = {"border": 0, "cellborder": 0, "cellspacing": 0, "cellpadding": 0}
    return tag("table", "".join(tag("tr", "".join(row)) for row in rows), **plain | attributes)


def strip(blocks: list[tuple[int, str]], height: int) -> str:
    """Rectangles side by side, each given by its width in points and its colour."""
    cells = [
        cell(width=width, height=height, fixedsize="true", bgcolor=colour)
        for width, colour in blocks
        if width > 0
    ]
    return table([cells], width=sum(width for width, _ in blocks), height=height, fixedsize="true")


def stack(blocks: list[tuple[int, str]], width: int) -> str:
    """Rectangles from the bottom up, each given by its height in points and its colour."""
    rows = [
        [cell(width=width, height=height, fixedsize="true", bgcolor=colour)]
        for height, colour in reversed(blocks)
    ]
    return table(rows, width=width, height=sum(height for height, _ in blocks), fixedsize="true")


def label(markup: str) -> str:
    """Markup as an attribute's value: the outer brackets tell it from a string."""
    return f"<{markup}>"


def tooltip(text: str) -> str:
    """Text as a `tooltip` attribute, in which Graphviz undoes doubled backslashes twice."""
    return escape(text).replace("\\", "\\\\")
