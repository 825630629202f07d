"""The weakest link's arithmetic, and the table of the other links."""

from functools import cache, partial

from dtree_core.views.panels.links import LinkList, last_conditions, links_behind
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.session import Session
from pages.parts.widgets.components import clickable
from pages.parts.widgets.markup import show


def panel(session: Session, cursor: CanvasCursor) -> None:
    lesson, index = session.lesson, cursor.frame
    path = lesson.alpha_path
    links = session.remember("links", (path, index), lambda: links_behind(lesson, index))
    if not links:
        return
    picked = next((link for link in links if link.node.id == cursor.selected), links[0])
    listing = LinkList(lesson, index, session.display)
    tip_of = session.remember("tips", path.tree, lambda: cache(partial(last_conditions, path.tree)))

    def select(node: str) -> None:
        cursor.move(cursor.frame, int(node))

    show(listing.arithmetic(picked))
    clickable("links", listing.table(links, picked, tip_of), select)
