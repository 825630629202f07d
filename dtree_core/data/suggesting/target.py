"""Which column to predict, and whether as classes or as a quantity.

Each sign that a column is the target is worth some points, and the most points win.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from dtree_core.data.inference.header import is_unnamed
from dtree_core.data.inference.kinds import target_kind
from dtree_core.data.inference.parsing import FEW_VALUES
from dtree_core.data.limits import MAX_CLASSES
from dtree_core.data.suggesting.names import Hint, words_of
from dtree_core.data.suggesting.profile import Profile
from dtree_core.data.table import Kind, Task

LEAST_FILLED = 1 / 3  # of the rows: a target with fewer would drop most of the table
DOUBT = 1.5  # points: a column this close to the best is offered beside it
MOST_RIVALS = 3
FEWEST_ALIKE = 3  # columns, to make a series
FEWEST_AMOUNTS = 5  # different numbers
ROWS_PER_CLASS = 5
MANY_CLASSES = 10
NEARLY_CONSTANT = 0.99  # the share of the rows that have the commonest value
MOST_WORDS_IN_CLASS = 3
EXERCISE_ROWS = 100
MOSTLY_FILLED = 0.9


class Sign(StrEnum):
    """Evidence for or against a column. The weightiest in its favour is the reason given."""

    NAMED_LABEL = auto()  # "class"
    NAMED_OUTCOME = auto()  # "survived" over classes, or "price" over numbers
    NAMED_IN_PART = auto()  # "heart disease" or "unit price"
    NAMED_RATING = auto()  # "status"
    NAMED_VAGUELY = auto()  # "credit score" or "passenger class"
    NAMED_DESCRIPTION = auto()  # "age"
    NAMELESS = auto()  # where the others have names
    LAST = auto()
    LAST_IN_EXERCISE = auto()  # a table of a few rows nearly always ends in its target
    FIRST = auto()  # and it holds classes
    ONLY_CATEGORIES = auto()
    GROUPS_ROWS = auto()
    TWO_CLASSES = auto()
    SOME_GAPS = auto()
    MANY_GAPS = auto()
    NEARLY_CONSTANT = auto()
    IN_SERIES = auto()
    TYPED_FREELY = auto()


# Set so that a sound last column loses only to a telling name, or to several signs together.
POINTS = {
    Sign.NAMED_LABEL: 4.25,
    Sign.NAMED_OUTCOME: 3.85,
    Sign.LAST: 2.5,
    Sign.NAMED_IN_PART: 2.1,
    Sign.NAMED_RATING: 2.1,
    Sign.ONLY_CATEGORIES: 2.0,
    Sign.LAST_IN_EXERCISE: 1.5,
    Sign.NAMED_VAGUELY: 1.4,
    Sign.GROUPS_ROWS: 1.4,
    Sign.FIRST: 1.25,
    Sign.TWO_CLASSES: 1.0,
    Sign.SOME_GAPS: -0.75,
    Sign.NEARLY_CONSTANT: -1.25,
    Sign.IN_SERIES: -1.5,
    Sign.TYPED_FREELY: -2.0,
    Sign.NAMED_DESCRIPTION: -2.5,
    Sign.NAMELESS: -2.5,
    Sign.MANY_GAPS: -3.5,
}


@dataclass(frozen=True)
class TargetGuess:
    name: str
    signs: tuple[Sign, ...]

    @property
    def points(self) -> float:
        return sum(POINTS[sign] for sign in self.signs)

    @property
    def best_sign(self) -> Sign | None:
        in_favour = [sign for sign in self.signs if POINTS[sign] > 0]
        return max(in_favour, key=POINTS.__getitem__, default=None)


def can_be_target(column: Profile) -> bool:
    is_too_varied = not column.is_quantitative and column.n_values > MAX_CLASSES
    return column.filled_share >= LEAST_FILLED and not column.is_date and not is_too_varied


def are_answers(column: Profile) -> bool:
    """Whether its words, though all different, may be the answers of a small guessing game."""
    are_short = all(len(text.split()) <= MOST_WORDS_IN_CLASS for text in column.cells.spellings)
    is_small = column.n_known == len(column.texts) <= 2 * MANY_CLASSES
    has_digits = any(map(str.isdigit, "".join(column.cells.spellings)))
    return is_small and are_short and not has_digits and column.hint is not Hint.DESCRIPTION


def rank_targets(columns: Sequence[Profile]) -> list[TargetGuess]:
    """Return the columns that can be predicted, the likeliest first; the later one, on a tie."""
    usable = [column for column in columns if can_be_target(column)]
    varied = [column for column in usable if column.n_values > 1] or usable
    guesses = [TargetGuess(column.name, tuple(_signs(column, varied))) for column in varied]
    return sorted(guesses, key=lambda guess: guess.points)[::-1]


def closest(ranked: Sequence[TargetGuess]) -> list[str]:
    """Return the likeliest target, and the few that are nearly as likely."""
    return [each.name for each in ranked[:MOST_RIVALS] if each.points >= ranked[0].points - DOUBT]


def rivals_of(ranked: Sequence[TargetGuess]) -> list[str]:
    """Return the `closest` columns, and the last one, which a person may well have expected."""
    last = [guess.name for guess in ranked if Sign.LAST in guess.signs]
    return list(dict.fromkeys([*closest(ranked), *last]))


def likelier_task(target: Profile) -> Task | None:
    """Return the task that a target's whole numbers suggest, if the reader would take the other."""
    if not target.is_whole:
        return None
    values, n_rows = target.parsed.quantities.distinct, target.n_known
    are_consecutive = np.ptp(values) < 2 * len(values)
    is_named_class = target.hint is Hint.LABEL and words_of(target.name)[-1] not in ("y", "target")
    if (target.declared or target_kind(target.parsed)) is Kind.NUMERIC:
        recur = len(values) <= min(MAX_CLASSES, n_rows / ROWS_PER_CLASS)
        are_labels = len(values) == 2 or (is_named_class and are_consecutive)
        return Task.CLASSIFICATION if are_labels and recur else None
    if len(values) > max(2, n_rows / 2) and (len(values) > FEWEST_AMOUNTS or not are_consecutive):
        return Task.REGRESSION  # hardly any two rows would share a class
    are_uneven = not are_consecutive and len(set(np.diff(values))) > 1
    if len(values) >= FEWEST_AMOUNTS and are_uneven and not is_named_class:
        return Task.REGRESSION
    return None


def _signs(column: Profile, columns: Sequence[Profile]) -> Iterator[Sign]:
    others = [other for other in columns if other is not column]
    if column is columns[-1]:
        yield Sign.LAST
        if len(column.texts) < EXERCISE_ROWS:
            yield Sign.LAST_IN_EXERCISE
    elif column is columns[0] and _holds_classes(column):
        yield Sign.FIRST
    yield from _signs_in_name(column, others)
    yield from _signs_in_cells(column)
    if len(others) >= FEWEST_ALIKE:
        stands_out = column in (columns[0], columns[-1]) or len(others) >= 2 * FEWEST_ALIKE
        if stands_out and _holds_classes(column) and not any(map(_holds_classes, others)):
            yield Sign.ONLY_CATEGORIES
        if all(_are_alike(column, other) for other in _neighbours(column, others)):
            yield Sign.IN_SERIES


def _signs_in_name(column: Profile, others: Sequence[Profile]) -> Iterator[Sign]:
    words, hint, has_classes = words_of(column.name), column.hint, _holds_classes(column)
    if words == ["y"] and any(other.name in ("x", "X") for other in others):
        return  # a coordinate
    if is_unnamed(column.name) and not any(is_unnamed(other.name) for other in others):
        yield Sign.NAMELESS
    elif hint is Hint.DESCRIPTION:
        yield Sign.NAMED_DESCRIPTION
    elif hint is Hint.LABEL and (len(words) == 1 or (has_classes and words[-1] != "class")):
        yield Sign.NAMED_LABEL
    elif hint is (Hint.EVENT if has_classes else Hint.AMOUNT):
        yield Sign.NAMED_OUTCOME if len(words) == 1 else Sign.NAMED_IN_PART
    elif hint in (Hint.RATING, Hint.LABEL):
        yield Sign.NAMED_RATING if len(words) == 1 else Sign.NAMED_VAGUELY


def _signs_in_cells(column: Profile) -> Iterator[Sign]:
    counts = column.cells.counts
    if column.n_values == 2 and _holds_classes(column):
        yield Sign.TWO_CLASSES
    if counts.max() > NEARLY_CONSTANT * column.n_known:
        yield Sign.NEARLY_CONSTANT
    if column.filled_share < 1:
        yield Sign.SOME_GAPS if column.filled_share >= MOSTLY_FILLED else Sign.MANY_GAPS
    if (
        not column.is_quantitative
        and column.n_values > MANY_CLASSES
        and (counts == 1).mean() > 1 / 3
    ):
        yield Sign.TYPED_FREELY
    # Collections without a header are often listed class by class. Equal groups are not a sign:
    # a table of every combination has them in its first column.
    n_runs = np.count_nonzero(np.diff(column.cells.codes)) + 1
    is_grouped = n_runs <= 2 * column.n_values <= 2 * column.n_known / ROWS_PER_CLASS
    if is_unnamed(column.name) and is_grouped and len(set(counts)) > 1:
        yield Sign.GROUPS_ROWS


def _holds_classes(column: Profile) -> bool:
    """Whether it holds words, or a few whole numbers that recur."""
    few = min(FEW_VALUES, column.n_known / 2)
    return not column.is_quantitative or (column.is_whole and column.n_values <= few)


def _neighbours(column: Profile, others: Sequence[Profile]) -> list[Profile]:
    return sorted(others, key=lambda other: abs(other.index - column.index))[:FEWEST_ALIKE]


def _are_alike(a: Profile, b: Profile) -> bool:
    """Whether two columns are items of one series: `Q1` and `Q2`, or with the same answers."""
    if not (is_unnamed(a.name) or is_unnamed(b.name)):
        first, second = words_of(a.name), words_of(b.name)
        return first[:1] == second[:1] or first[-1:] == second[-1:]
    if a.is_numeric and b.is_numeric:
        return a.is_whole == b.is_whole and 1 / 2 <= a.n_values / b.n_values <= 2
    return set(a.cells.spellings) == set(b.cells.spellings)
