"""Tables whose rows can be clicked."""

from dtree_core.explaining.blocks import ResultTable
from dtree_core.locale import Language
from dtree_core.views.markup import Content
from dtree_core.views.tables import clickable_row, list_table, written_cells
from pages.parts.widgets.components import OnPick, clickable


def clickable_table(
    key: str, headings: Content, rows: Content, on_pick: OnPick, class_: str, box_class: str
) -> None:
    """Draw a table in a box that scrolls. `on_pick` gets the value of the row that is clicked."""
    clickable(key, list_table(key, headings, rows, class_, box_class), on_pick)


def results_table(table: ResultTable, language: Language, picked: int, on_pick: OnPick) -> None:
    """Draw a table whose rows can be clicked. Each goes by the number in its first cell."""
    rows = (
        clickable_row(
            row.cells[0],
            written_cells(row.cells, language),
            class_="picked" if row.cells[0] == str(picked) else None,
        )
        for row in table.rows
    )
    headings = written_cells(table.head, language, "th")
    clickable_table(table.id, headings, rows, on_pick, "numbers", "results")
