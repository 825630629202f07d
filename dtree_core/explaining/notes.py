"""The small print that goes with any printed working, on screen or on paper."""

from dtree_core.defaults import sample_lesson
from dtree_core.fitted import FittedTree
from dtree_core.growing.settings import Settings
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.pruning.settings import Method
from dtree_core.tree import Schema

ROUNDING = Message("grow.rounding")  # why 40×0.049 is printed as 1.95


def working_notes(schema: Schema) -> list[Message]:
    """Return the notes for arithmetic on the training rows."""
    return [Message("working.by_weight"), ROUNDING] if schema.is_weighted else [ROUNDING]


def pruning_notes(fitted: FittedTree) -> list[Message]:
    """Return the notes for the arithmetic of a tree's pruning."""
    if printed := printed_note(fitted, of_pruning=True):
        return [printed]
    if fitted.method in (Method.REDUCED_ERROR, Method.PRE_VALIDATION):
        return [ROUNDING]  # these count held-out rows, which have no weights
    notes = working_notes(fitted.unpruned.schema)
    if fitted.unpruned.n_empty and not fitted.method.counts_classes:
        return [Message("working.empty_leaves"), *notes]
    return notes


def book_note(lesson: Lesson) -> Message:
    """Say whose symbols the app is using, and where to change that."""
    book = lesson.settings.book
    return Message("books.follows", book=book.authors) if book else Message("books.choose")


def printed_note(fitted: FittedTree, of_pruning: bool = False) -> Message | None:
    """Return the note on where a sample's book prints other figures than ours, if it has one.

    There is none once the rows or the settings behind those figures have been changed. The note
    belongs beside the pruning if the sample opens pruned, and otherwise beside the growing.
    """
    if not isinstance(fitted, Lesson):
        return None
    sample = fitted.source.sample
    if sample is None or sample.printed is None or bool(sample.pruning) != of_pruning:
        return None
    usual = sample_lesson(sample.id)
    if of_pruning and fitted.pruning != usual.pruning:
        return None
    has_same_rows = (fitted.source.options, fitted.holdout) == (usual.source.options, usual.holdout)
    has_same_scores = _scoring(fitted.settings) == _scoring(usual.settings)
    return sample.printed if has_same_rows and has_same_scores else None


def _scoring(settings: Settings) -> tuple[object, ...]:
    """Return the settings that change the candidates at the root, or their gains."""
    return settings.criterion.impurity, settings.branching, settings.class_weight
