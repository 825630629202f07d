"""Which node the Grow page is about: the step's, or the one that was clicked."""

from dtree_core.explaining.candidates import Examination, examine
from dtree_core.explaining.steps import Phase, steps_of
from pages.parts.canvas.cursor import Cursor
from pages.parts.canvas.film import growth_film
from pages.parts.session import Session


def locate(session: Session) -> tuple[Cursor, Examination, Phase]:
    tree, cursor = session.lesson.grown, session.cursors["grow"]
    steps = session.remember("steps", tree, lambda: steps_of(tree))
    if cursor.subject is not tree:
        # A sample opens on its first step, and an upload on its finished tree, with the root's
        # numbers on show. A tree that changes keeps its step, or stays finished.
        is_new_upload = cursor.film is None and not session.lesson.source.is_sample
        if is_new_upload or (cursor.is_at_end and cursor.frame > 0):
            shows_root = is_new_upload or cursor.selected == tree.root.id
            cursor.load(tree, growth_film(steps), len(steps), tree.root.id if shows_root else None)
        else:
            cursor.load(tree, growth_film(steps), cursor.frame)
    node, phase = steps[cursor.frame]
    if cursor.selected is not None and cursor.selected in tree:
        node = tree[cursor.selected]
        phase = Phase.LEAF if node.is_leaf else Phase.SCORE
    return cursor, session.remember("examination", node, lambda: examine(node)), phase
