"""What the Grow page keeps between runs, and which node it is about."""

from dataclasses import dataclass, field

from dtree_core.drawing.timeline import growth_timeline
from dtree_core.explaining.candidates import Candidate, NodeScores, score_node
from dtree_core.explaining.steps import Phase, Steps, steps_of
from dtree_core.growing.training import Training
from dtree_core.tree.split import NodeAddress
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.page import Page
from pages.parts.shell.selection import carry_selection
from pages.parts.shell.session import Session


@dataclass
class GrowState:
    cursor: CanvasCursor = field(default_factory=CanvasCursor)
    tab: str = ""
    shows_code: bool = False  # the Algorithm tab has the lines of `textbook.py` beside its steps
    picked: Candidate | None = None  # the one that was clicked, if it is at the node on show
    was_just_picked: bool = False
    picked_at: tuple[int, int | None] | None = None  # the frame and the selection at that click
    guess: Candidate | None = None  # the audience's, under Ask first
    changed_node: NodeAddress | None = None  # just given a manual split, or relieved of one


def locate(session: Session) -> tuple[CanvasCursor, NodeScores, Phase]:
    tree, cursor = session.lesson.grown, session.state(GrowState).cursor
    asks = session.display.ask
    steps = session.remember("steps", (tree, asks), lambda: steps_of(tree, asks))
    if cursor.subject is not steps:
        cursor.load(steps, growth_timeline(steps), *_first_position(session, cursor, steps))
    carry_selection(session, Page.GROW, cursor)
    return cursor, *shown_node(session, cursor, steps, session.lesson.training)


def shown_node(
    session: Session, cursor: CanvasCursor, steps: Steps, training: Training
) -> tuple[NodeScores, Phase]:
    """Return the scores and the phase of the clicked node, or else of the step's node."""
    tree, (node, phase) = steps.tree, steps[cursor.frame]
    if cursor.selected is not None and cursor.selected in tree:
        node = tree[cursor.selected]
        first = steps.first_at(node.id)
        phase = steps[first][1]  # a leaf, or a node whose first step is still to come
        if not node.is_leaf and cursor.frame > first:
            phase = Phase.SCORE
    return session.remember("node_scores", node, lambda: score_node(node, training)), phase


def _first_position(session: Session, cursor: CanvasCursor, steps: Steps) -> tuple[int, int | None]:
    """Return the frame, and the selected node, with which a new tree is first shown."""
    root, was_finished = steps.tree.root.id, cursor.is_at_end and cursor.frame > 0
    state = session.state(GrowState)
    address, state.changed_node = state.changed_node, None
    if address is not None and (changed := steps.tree.node_at(address)):
        return (len(steps), changed.id) if was_finished else (int(steps.decided[changed.id]), None)
    if (linked := session.linked_frames.pop(Page.GROW, None)) is not None:
        return linked, None
    if cursor.timeline is None and not session.lesson.source.is_sample:  # an upload opens finished
        return len(steps), root
    if was_finished:
        return len(steps), root if cursor.selected == root else None
    if isinstance(before := cursor.subject, Steps) and before.tree is steps.tree:  # Ask first
        return steps.first_at(before[cursor.frame][0].id), None
    return cursor.frame, None
