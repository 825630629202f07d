"""A boosted model's error after each round."""

from dtree_core.arrays import Floats
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.fitted import Part
from dtree_core.lesson import Lesson


def errors_by_round(lesson: Lesson, model: Boosting) -> dict[Part, Floats]:
    """Return the error rate, or the MSE, on the training rows and on any held-out ones."""
    return {part: model.losses_by_round(rows) for part, rows in lesson.scored_rows.items()}
