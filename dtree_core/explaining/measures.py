"""The numbers shown for a candidate, those that a criterion needs, and the one that decides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import assert_never

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.books import Style
from dtree_core.explaining import candidates
from dtree_core.explaining.candidates import Candidate, ColumnCandidates, NodeScores
from dtree_core.explaining.formula import can_be_named
from dtree_core.explaining.labels import condition_text
from dtree_core.growing.criterion import Criterion, Working
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.records import Rejection
from dtree_core.growing.rescore import Listing
from dtree_core.growing.settings import Gaps
from dtree_core.locale import Message, numbers
from dtree_core.tree import Shape


@dataclass(frozen=True)
class Measure:
    name: str  # its entry in `measures.toml`, `terms.toml` and a book's symbols
    impurity: Impurity | None  # that the candidates are scored by; None if any will do
    formula: Callable[[Listing], Floats] = field(compare=False)
    lowest_wins: bool = False

    def heading(self, style: Style) -> Message:
        return style.say(f"measures.{self.name}")

    @property
    def meaning(self) -> Message:
        return Message(f"measures.{self.name}_meaning")

    def of(self, column: ColumnCandidates) -> Floats:
        """Return this measure for each of a column's candidates."""
        return self.formula(column.listing(self.impurity))

    def at(self, candidate: Candidate) -> float:
        return float(self.formula(candidate.listing(self.impurity))[0])

    def text(self, candidate: Candidate, decimals: int = numbers.DECIMALS) -> str:
        value = self.at(candidate)
        is_in_target_units = self.impurity and not candidate.column.node_scores.table.classes
        if is_in_target_units and 0 < value < 0.01:  # those units may be tiny
            return numbers.measure(value, decimals)
        return numbers.fixed(value, decimals)


def _known_shares(listing: Listing) -> Floats:
    known = listing.score.known
    return np.full(len(listing.candidates), min(1.0, known.weight / known.node_weight))


def _costs(listing: Listing) -> Floats:
    return listing.candidates["cost"]


def _impurities(listing: Listing) -> Floats:
    return _costs(listing) / listing.score.known.weight


def _cost_decreases(listing: Listing) -> Floats:
    return candidates.gains_of(listing) * listing.score.known.node_weight


def after_split(impurity: Impurity) -> Measure:
    """Return the measure Σ |Dᵢ|/|D|·impurity(Dᵢ), over the rows where the column is known."""
    return Measure(impurity.key, impurity, _impurities, lowest_wins=True)


def decrease_in(impurity: Impurity) -> Measure:
    return Measure(f"{impurity.key}_decrease", impurity, candidates.gains_of)


KNOWN_SHARE = Measure("known_share", None, _known_shares)
CONDITIONAL_ENTROPY = Measure("conditional_entropy", Impurity.ENTROPY, _impurities)
GAIN = Measure("gain", Impurity.ENTROPY, candidates.gains_of)
SPLIT_INFO = Measure("split_info", None, lambda listing: listing.candidates["split_info"])
GAIN_RATIO = Measure("gain_ratio", Impurity.ENTROPY, candidates.ratios_of)
GINI = after_split(Impurity.GINI)
SQUARED_ERROR = Measure("squared_error", Impurity.SQUARED_ERROR, _costs, lowest_wins=True)
SQUARED_ERROR_DECREASE = Measure("squared_error_decrease", Impurity.SQUARED_ERROR, _cost_decreases)
VARIANCE = Measure("variance", Impurity.SQUARED_ERROR, _impurities)
GINI_GAIN = decrease_in(Impurity.GINI)
ERROR = after_split(Impurity.ERRORS)
SD = after_split(Impurity.SD)
SD_REDUCTION = decrease_in(Impurity.SD)

ENTROPY_MEASURES = (CONDITIONAL_ENTROPY, GAIN, SPLIT_INFO, GAIN_RATIO)
# What there is to compare the criteria by, in the table's order.
CLASS_MEASURES = (*ENTROPY_MEASURES, GINI, GINI_GAIN, ERROR)
NUMBER_MEASURES = (SQUARED_ERROR, SQUARED_ERROR_DECREASE, VARIANCE, SD, SD_REDUCTION)


def deciding(node_scores: NodeScores) -> Measure:
    """Return the measure that picks the winner.

    The lowest impurity and the largest decrease pick the same one, and books differ on which they
    give. With gaps, columns are scored on different rows, so only their decreases can be compared.
    """
    *earlier, last = _steps(node_scores.criterion)
    by_lowest = node_scores.criterion.working in (Working.LOWEST_IMPURITY, Working.SQUARED_ERROR)
    if by_lowest and not _divides_gaps(node_scores) and last.name not in node_scores.style.ranks_by:
        return earlier[0]
    return last


def needed_measures(node_scores: NodeScores) -> list[Measure]:
    """Return the measure that decides, with those that the book works out along with it."""
    steps = _steps(node_scores.criterion)
    essential = [deciding(node_scores), *([GAIN, SPLIT_INFO] if GAIN_RATIO in steps else [])]
    omitted = node_scores.style.omits
    needed = [each for each in steps if each in essential or each.name not in omitted]
    return [KNOWN_SHARE, *needed] if _divides_gaps(node_scores) else needed


def book_measures(node_scores: NodeScores) -> list[Measure]:
    """Return the usual columns of the candidates table: the book's, for the tree's impurity."""
    by_entropy = node_scores.criterion.impurity is Impurity.ENTROPY
    related = ENTROPY_MEASURES if by_entropy else ()
    printed = [measure for measure in related if measure.name not in node_scores.style.omits]
    return with_needed_measures(node_scores, printed)


def all_measures(node_scores: NodeScores) -> list[Measure]:
    """Return every criterion's columns. Like the others, they are the same at every node."""
    compared = CLASS_MEASURES if node_scores.table.classes else NUMBER_MEASURES
    return with_needed_measures(node_scores, compared)


def with_needed_measures(node_scores: NodeScores, others: Iterable[Measure]) -> list[Measure]:
    """Return the needed measures and these others, in the table's order."""
    needed = needed_measures(node_scores)
    wanted = {*needed, *others}
    in_order = dict.fromkeys([KNOWN_SHARE, *CLASS_MEASURES, *NUMBER_MEASURES, *needed])
    return [measure for measure in in_order if measure in wanted]


def _steps(criterion: Criterion) -> list[Measure]:
    """Return the measures that lead to a criterion's score, which comes last."""
    match criterion.working:
        case Working.GAIN:
            return [CONDITIONAL_ENTROPY, GAIN]
        case Working.RATIO:
            return list(ENTROPY_MEASURES)
        case Working.LOWEST_IMPURITY | Working.DECREASE:
            return [after_split(criterion.impurity), decrease_in(criterion.impurity)]
        case Working.SQUARED_ERROR:
            return [SQUARED_ERROR, SQUARED_ERROR_DECREASE]
        case _:
            assert_never(criterion.working)


def _divides_gaps(node_scores: NodeScores) -> bool:
    training = node_scores.training
    is_fractional = training.settings.gaps is Gaps.FRACTIONAL and not training.imported
    return is_fractional and any(column.gaps for column in node_scores.table.features)


def candidate_name(candidate: Candidate) -> str:
    """Return "Outlook" for a multiway split, or else its left side: "petal length ≤ 2.45"."""
    feature, split = candidate.column.feature, candidate.split
    if split.shape is Shape.MULTIWAY:
        return feature.name
    return condition_text(feature.schema, split, 0)


def working_title(candidate: Candidate) -> str:
    """Return `candidate_name`, after its letter if that is all that the formulas call it."""
    name = candidate_name(candidate)
    letter = candidate.column.node_scores.style.symbols["any_column"]
    return name if can_be_named(candidate.column.feature.name) else f"{letter}: {name}"


def rejection_reason(column: ColumnCandidates, rejection: Rejection) -> Message | None:
    """Return why a column, or one of its candidates, cannot win."""
    if rejection is Rejection.NONE:
        return None
    if rejection is Rejection.ONE_VALUE:
        above = (node.split for node in column.node_scores.node.lineage[:-1])
        if any(s and s.column == column.index and s.shape is Shape.MULTIWAY for s in above):
            return Message("measures.used_up")
    return Message(f"measures.{rejection.name.lower()}")
