"""Small pieces of HTML. `tag` escapes whatever it is given, so users' text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from dtree_core.drawing.palette import class_colour
from dtree_core.drawing.shortening import told_apart
from dtree_core.locale.direction import isolated

CLASS_EMS, BAR_NAME_EMS = 8, 13  # the room that the style sheets give these names

Content = str | Iterable["Content"] | None


def tag(name: str, *content: Content, **attributes: object) -> Markup:
    """Return an HTML element, escaping plain strings. `class_` is class, `data_pick` data-pick."""
    if tip := attributes.get("title"):
        attributes["title"] = isolated(str(tip))
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{_joined(content)}</{name}>")


def note(text: Content, test_id: str | None = None) -> Markup:
    """Return a paragraph in small grey type."""
    return tag("p", text, class_="note", data_testid=test_id)


def term(name: str, *value: Content, **attributes: object) -> Markup:
    """Return a name and its value, as one entry of a `dl`."""
    return tag("div", tag("dt", name), tag("dd", value), **attributes)


def class_name(classes: tuple[str, ...], index: int) -> Markup:
    """Return a class's name with its colour. The two are always shown together."""
    name = classes[index]
    label = told_apart(name, classes, CLASS_EMS)
    return tag("span", label, class_="class", style=f"--class: {class_colour(index)}", title=name)


def bar_list(bars: Sequence[tuple[str, float, str, str | None]], test_id: str) -> Markup:
    """Return a bar for each (name, size, size as text, colour or None for the accent)."""
    longest = max((size for _, size, _, _ in bars), default=0.0) or 1.0
    names, rows = [name for name, _, _, _ in bars], []
    for name, size, text, colour in bars:
        bar = tag("i", style=f"width: {size / longest:.1%}; background: {colour or ''}")
        label = told_apart(name, names, BAR_NAME_EMS)
        rows.append(tag("tr", tag("td", label, title=name), tag("td", bar), tag("td", text)))
    return tag("table", tag("tbody", rows), class_="bars", data_testid=test_id)


def _joined(content: Content) -> str:
    if content is None:
        return ""
    if isinstance(content, Markup):
        return content
    return escape(isolated(content)) if isinstance(content, str) else "".join(map(_joined, content))
