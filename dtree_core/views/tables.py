"""Tables as HTML, and the rows and cells that several of them have."""

from collections.abc import Iterable

from markupsafe import Markup

from dtree_core.data.lines import Line
from dtree_core.data.table import Table
from dtree_core.drawing.shortening import told_apart
from dtree_core.explaining.blocks import ResultTable, Text, written
from dtree_core.locale import Language, numbers
from dtree_core.views.markup import Content, class_name, tag

COLUMN_EMS = 10  # the least room that a table gives a column's name


def html_table(headings: Content, rows: Content, test_id: str, class_: str = "") -> Markup:
    """Return a table from its `th` cells and its `tr` rows. Its class defaults to its test id."""
    head, body = tag("thead", tag("tr", headings)), tag("tbody", rows)
    return tag("table", head, body, class_=class_ or test_id, data_testid=test_id)


def list_table(test_id: str, headings: Content, rows: Content, class_: str, box: str) -> Markup:
    """Return a table inside a box that scrolls, whose class is `box`."""
    return tag("div", html_table(headings, rows, test_id, class_), class_=f"list {box}")


def clickable_row(value: object, *content: Content, class_: str | None) -> Markup:
    return tag("tr", content, class_=class_, data_pick=value, tabindex=0)


def plain_table(table: ResultTable, language: Language) -> Markup:
    """Render a table of results, with its marked rows in bold."""
    rows = (
        tag("tr", written_cells(row.cells, language), class_="chosen" if row.is_marked else None)
        for row in table.rows
    )
    return html_table(written_cells(table.head, language, "th"), rows, table.id, "numbers")


def written_cells(texts: Iterable[Text], language: Language, element: str = "td") -> list[Markup]:
    return cells((written(text, language) for text in texts), element)


def cells(texts: Iterable[Content], element: str = "td") -> list[Markup]:
    return [tag(element, text) for text in texts]


def name_cell(name: str, title: str | None = None) -> Markup:
    """Return a cell whose text is cut short if it does not fit. `title` is its tooltip."""
    return tag("td", tag("div", tag("span", name), title=title))


def column_label(table: Table, name: str) -> str:
    """Return a column's name, written so that it differs from the others' when it is cut short."""
    return told_apart(name, (column.name for column in table.columns), COLUMN_EMS)


def answer_cell(table: Table, line: Line) -> Markup:
    """Return a line's class or value and, in a table of counts, how many rows have each."""
    parts: list[Markup | str] = []
    for value, n in line.counts.items():
        answer = class_name(table.classes, int(value)) if table.classes else numbers.exact(value)
        counted = [tag("span", answer, f" × {numbers.count(n)}"), " "]  # it may wrap at the space
        parts += counted if table.has_counts else [answer]
    return tag("td", parts, class_="counted" if table.has_counts else None)


def column_heading(table: Table, name: str, class_: str | None = None) -> Markup:
    return tag("th", column_label(table, name), title=name, class_=class_)


def value_cell(text: str) -> Markup:
    """Return the cell for one value of the data, with "?" for a missing one."""
    return tag("td", text or "?", title=text, class_=None if text else "gap")


def window(index: int, total: int, size: int) -> range:
    """Return the indexes of the rows to list: at most `size` of `total`, around `index`."""
    first = max(0, min(index - size // 2, total - size))
    return range(first, min(total, first + size))


def class_list(**applies: object) -> str:
    """Return the names of the true arguments, as an element's class."""
    return " ".join(name for name, is_on in applies.items() if is_on)


def counts_html(
    table: ResultTable, classes: tuple[str, ...], language: Language, corner: str | None = None
) -> Markup:
    """Render a `counts_table`. Given a `corner` to head it, its last row is shown as the total."""
    others = (written(text, language) for text in table.head[2 + len(table.classes) :])
    headings = [*(class_name(classes, k) for k in table.classes), *others]
    first = None if corner is None else tag("div", corner, title=corner)
    rows = []
    for row in table.rows:
        symbol, name, *counts = (written(cell, language) for cell in row.cells)
        label = tag("td", tag("div", tag("var", symbol), name, title=name))
        is_total = corner is not None and row is table.rows[-1]
        rows.append(tag("tr", label, cells(counts), class_="total" if is_total else None))
    return html_table(cells([first, *headings], "th"), rows, "counts")
