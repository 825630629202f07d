"""The trees that a page offers to export. The first is the one on screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.evaluation.rates import Rates
from dtree_core.explaining.labels import leaves_label
from dtree_core.growing.training import Training
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.tree import Tree
from pages.parts.canvas.cursor import CanvasCursor


@dataclass(frozen=True)
class Export:
    name: Message  # among the others on offer
    about: Message
    tree: Tree
    training: Training  # the rows that it was grown from
    lesson: Lesson  # for the table, the worked solution and the worksheet
    file_suffix: str = "tree"
    rates: Rates | None = None  # if its nodes give percentages
    waiting: frozenset[int] = frozenset()  # nodes that have yet to split or become leaves
    boosting: Boosting | None = None  # if the tree is only one term of this sum


Exports = Callable[[], list[Export]]  # called only while the menu is open


def finished(lesson: Lesson) -> Export:
    """Return the lesson's tree, after any pruning."""
    about = Message("frame.export_what", leaves=leaves_label(lesson.tree))
    return Export(Message("frame.finished"), about, lesson.tree, lesson.training, lesson)


def unpruned(lesson: Lesson) -> Export:
    about = Message("frame.export_grown", leaves=leaves_label(lesson.grown))
    return Export(Message("frame.grown"), about, lesson.grown, lesson.training, lesson)


def part_grown(whole: Export, cursor: CanvasCursor) -> list[Export]:
    """Return the tree as far as the cursor has grown it, and `whole` if that is another."""
    assert cursor.timeline is not None
    waiting = cursor.timeline.waiting_at(cursor.frame)
    return on_screen(whole, cursor.timeline.tree.cut(waiting), waiting)


def on_screen(whole: Export, tree: Tree, waiting: frozenset[int] = frozenset()) -> list[Export]:
    """Return `tree`, which is a stage on the way to `whole`, and `whole` if that is another."""
    if not waiting and tree.ids.tolist() == whole.tree.ids.tolist():
        return [whole]
    about = Message("frame.export_shown", leaves=leaves_label(tree))
    if waiting:
        key = "frame.export_so_far" if whole.boosting else "frame.export_waiting"  # it has no rules
        about = Message(key, n=len(waiting))
    name = Message("frame.on_screen")
    return [replace(whole, name=name, about=about, tree=tree, waiting=waiting), whole]
