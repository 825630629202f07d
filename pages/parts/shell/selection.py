"""The node that was clicked stays selected from one page to the next."""

from dataclasses import dataclass

from dtree_core.tree import Node
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session


@dataclass
class Selection:
    node: Node | None = None  # of the grown tree, whose ids every pruning keeps
    page: Page | None = None  # that was last drawn with it
    shown: int | None = None  # what that page selected: the node, or what is left of it
    is_carried: bool = False  # from another page, rather than clicked on this one


def carry_selection(session: Session, page: Page, cursor: CanvasCursor) -> bool:
    """On coming to a page, select the node there too; after that, note any other that is clicked.

    A node that was pruned gives way to its nearest ancestor. Grow goes on to the node's step.
    Returns whether the selection came from another page.
    """
    selection, grown = session.state(Selection), session.lesson.grown
    if selection.node and selection.node.tree is not grown:
        selection.node = selection.shown = None
    if selection.page not in (page, None):
        _select(cursor, selection.node, may_advance=page is Page.GROW)
        selection.is_carried = True
    elif cursor.selected != selection.shown:
        selection.node = None if cursor.selected is None else grown[cursor.selected]
        selection.is_carried = False
    selection.page, selection.shown = page, cursor.selected
    return selection.is_carried


def _select(cursor: CanvasCursor, node: Node | None, may_advance: bool) -> None:
    timeline, frame = cursor.timeline, cursor.frame
    assert timeline is not None
    if node is None:
        # An upload opens on Grow with its root selected, which nobody has clicked.
        if cursor.selected not in (None, timeline.tree.root.id):
            cursor.move(frame)
        return
    if may_advance and timeline.appears[node.id] > frame:
        frame = int(timeline.decided[node.id])
    is_living = (timeline.appears <= frame) & (frame < timeline.gone)
    nearest = (each.id for each in reversed(node.lineage) if is_living[each.id])
    cursor.move(frame, next(nearest, None))
