"""A candidate's arithmetic: each formula with the counts in it, then its result.

The results are the splitter's own numbers. Only the branches' impurities, which it does not keep,
are worked out here, by the same kernel.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import assert_never

from dtree_core.data.table import Quantity
from dtree_core.explaining import measures
from dtree_core.explaining.blocks import Formulas
from dtree_core.explaining.branches import RowGroup, branches_of, whole
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.formula import MOST_TERMS, Formula, equation, series, subscript
from dtree_core.explaining.weights import worded_for
from dtree_core.growing import j48
from dtree_core.growing.criterion import Working
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.thresholds import midpoint
from dtree_core.locale import Message, numbers
from dtree_core.tree import Shape


def working(candidate: Candidate, decimals: int = numbers.DECIMALS) -> list[Formulas]:
    """Return the sections of the working that lead to the candidate's score."""
    writer = _CandidateWriter(candidate, decimals)
    criterion = candidate.column.node_scores.criterion
    match criterion.working:
        case Working.GAIN:
            sections = [writer.gain()]
        case Working.RATIO:
            sections = [writer.gain(), writer.ratio()]
        case Working.LOWEST_IMPURITY:
            sections = [writer.weighted_impurity(criterion.impurity)]
        case Working.SQUARED_ERROR:
            sections = [writer.squared_error()]
        case _:
            assert_never(criterion.working)
    return [section for section in (writer.setup(), *sections) if section.lines]


def deciding_formula(candidate: Candidate, decimals: int = numbers.DECIMALS) -> Formula:
    """Return the line of `working` that gives the score by which candidates are ranked."""
    lines = working(candidate, decimals)[-1].lines
    if measures.deciding(candidate.column.node_scores) == measures.SQUARED_ERROR:
        return next(line for line in lines if line.id == "squares_left")
    return [line for line in lines if line.id != "average"][-1]


def full_working(candidate: Candidate, decimals: int = numbers.DECIMALS) -> list[Formulas]:
    """Return `working`, then the sections for the other scores in the candidates table."""
    sections = {section.id: section for section in working(candidate, decimals)}
    if candidate.column.node_scores.table.classes:
        writer = _CandidateWriter(candidate, decimals)
        for other in (writer.gain(), writer.ratio(), writer.weighted_impurity(Impurity.GINI)):
            sections.setdefault(other.id, other)
    return list(sections.values())


def impurity_working(node_scores: NodeScores, decimals: int = numbers.DECIMALS) -> list[Formula]:
    """Return the working of the node's own impurity, of the kind that the tree is grown by."""
    return _Writer(decimals).impurity("D", whole(node_scores), node_scores.criterion.impurity)


def node_working(node_scores: NodeScores, decimals: int = numbers.DECIMALS) -> list[Formula]:
    """Return the working of the node's impurities, for when no candidate is worked through."""
    if not len(node_scores.rows):
        return []
    compared = [Impurity.ENTROPY, Impurity.GINI] if node_scores.table.classes else []
    writer, rows = _Writer(decimals), whole(node_scores)
    impurities = dict.fromkeys([*compared, node_scores.criterion.impurity])
    return [line for impurity in impurities for line in writer.impurity("D", rows, impurity)]


def impurity_formula(impurity: Impurity, shares: Iterable[str], is_open: bool = False) -> str:
    """Write an impurity's formula with these shares in it and, if `is_open`, an ellipsis."""
    notation = impurity.notation
    terms = series((notation.term.format(p=share) for share in shares), notation.joint)
    return notation.formula.format(terms=f"{terms}{notation.joint}…" if is_open else terms)


@dataclass
class _Writer:
    """Writes numbers, and the formulas that need only one group of rows."""

    decimals: int

    def number(self, value: float) -> str:
        return numbers.trimmed(value, self.decimals)

    def measure(self, value: float) -> str:
        return numbers.measure(value, self.decimals)

    def term(self, value: float) -> str:
        """Write a measure that follows a plus or a minus."""
        return f"({self.measure(value)})" if value < 0 else self.measure(value)

    def share(self, part: float, total: float) -> str:
        return f"({self.measure(part)}/{self.measure(total)})"

    def of_counts(self, impurity: Impurity, counts: list[float]) -> str:
        return impurity_formula(impurity, (self.share(n, sum(counts)) for n in counts if n > 0))

    def impurity(self, name: str, group: RowGroup, impurity: Impurity) -> list[Formula]:
        if impurity is Impurity.SQUARED_ERROR:
            return self.squares(name, group)
        formula, result = self.of_counts(impurity, group.counts.tolist()), group.impurity(impurity)
        text = equation(f"{impurity.notation.symbol}({name})", formula, self.number(result))
        return [Formula(text, id="branch" if group.label else "before")]

    def squares(self, name: str, group: RowGroup) -> list[Formula]:
        factors = ["" if w == 1 else f"{self.measure(w)}·" for w in group.weights[: MOST_TERMS + 1]]
        rows, mean = list(zip(factors, group.targets, strict=False)), self.term(group.mean)
        total = series(factor + self.term(y) for factor, y in rows)
        average = f"({total}) / {self.measure(group.weight)}"
        squares = series(f"{factor}({self.measure(y)} − {mean})²" for factor, y in rows)
        return [
            Formula(equation(f"mean({name})", average, self.measure(group.mean))),
            Formula(equation(f"SSE({name})", squares, self.measure(group.squared_error))),
        ]


class _CandidateWriter(_Writer):
    """Writes each section of one candidate's working."""

    def __init__(self, candidate: Candidate, decimals: int) -> None:
        super().__init__(decimals)
        self.candidate, self.column = candidate, candidate.column
        self.settings = candidate.column.node_scores.training.kernel_settings
        self.branches = branches_of(candidate)
        self.has_gaps = len(self.branches.gaps.indexes) > 0
        self.d = "D̃" if self.has_gaps else "D"  # Zhou writes D̃ for the rows without a gap

    def setup(self) -> Formulas:
        """Write what comes before any score: the threshold, J48's minimums, and ρ."""
        candidate, settings, known = self.candidate, self.settings, self.column.result.known
        is_threshold, lines = candidate.split.shape is Shape.THRESHOLD, []
        if is_threshold and self.column.feature.quantity is Quantity.NUMBER:
            low, high = candidate.cut.low, candidate.cut.high
            mean = f"({numbers.exact(low)} + {numbers.exact(high)}) / 2".replace("+ -", "− ")
            middle = equation("t", mean, numbers.exact(midpoint(low, high)))
            lines.append(Formula(middle, Message("working.midpoint"), id="threshold"))
            if settings.release8:
                snapped = f"t → {numbers.exact(candidate.split.threshold)}"
                lines.append(Formula(snapped, Message("working.snapped")))
        m, schema = self.number(settings.min_objects), self.column.node_scores.node.tree.schema
        if settings.release8 and is_threshold:
            least = self.number(j48.min_side_weight(settings, known.weight))
            share = f"{j48.SIDE_SHARE}·{self.share(known.weight, settings.classes_seen)}"
            bounds = f"max({m}, min({j48.SIDE_CAP}, {share}))"
            note = worded_for(schema, "working.least_side")
            lines.append(Formula(equation("s", bounds, least), note))
        elif settings.release8:
            lines.append(Formula(f"M = {m}", worded_for(schema, "working.least_branch")))
        if self.has_gaps:
            share = self.share(known.weight, known.node_weight)
            note = Message("working.rho_squares" if settings.is_regression else "working.rho")
            lines.append(Formula(equation("ρ", share, self.number(self.column.known_share)), note))
        return Formulas(lines, "setup", Message("working.setup"))

    def gain(self) -> Formulas:
        result, entropy = self.column.result, Impurity.ENTROPY
        gain = measures.GAIN.at(self.candidate)
        after = self.number(measures.CONDITIONAL_ENTROPY.at(self.candidate))
        steps, note = [self._decrease(entropy, after)], None
        if result.correction:
            uncorrected = self.number(gain + result.correction)
            steps[0] += f" − (log₂{result.n_thresholds}) / {self.number(result.known.node_weight)}"
            steps.append(f"{uncorrected} − {self.number(result.correction)}")
            note = Message("working.correction", n=result.n_thresholds)
        lines = [
            *self.impurity(self.d, self.branches.known, entropy),
            *self._branch_impurities(entropy),
            Formula(equation(f"H({self.d}|A)", self._weighted(entropy), after), id="after"),
            Formula(equation("g(D, A)", *steps, self.number(gain)), note, id="gain"),
        ]
        return Formulas(lines, "gain", Message("working.gain"))

    def ratio(self) -> Formulas:
        candidate, node_scores, settings = self.candidate, self.column.node_scores, self.settings
        sizes, note = [side.weight for side in self.branches.sides], None
        if settings.release8 and self.has_gaps:
            sizes, note = [*sizes, self.branches.gaps.weight], Message("working.gaps_are_a_branch")
        split_info = self.number(measures.SPLIT_INFO.at(candidate))
        ratio = measures.GAIN_RATIO.at(candidate)
        quotient = f"{self.number(measures.GAIN.at(candidate))} / {split_info}"
        lines = [
            Formula(equation("IV(A)", self.of_counts(Impurity.ENTROPY, sizes), split_info), note),
            Formula(equation("ratio(D, A)", quotient, self.number(ratio)), id="ratio"),
        ]
        average = node_scores.average_gain
        if settings.by_ratio and settings.average_filter and not math.isnan(average):
            gains = node_scores.averaged_gains
            mean = f"({series(map(self.number, gains))}) / {len(gains)}"
            passes = self.column.result.gain >= node_scores.least_gain
            note = Message("working.above_average" if passes else "working.below_average")
            lines.append(Formula(equation("mean(g)", mean, self.number(average)), note, "average"))
        return Formulas(lines, "ratio", Message("working.ratio"))

    def weighted_impurity(self, impurity: Impurity) -> Formulas:
        """Write the branches' weighted impurity, and its decrease if that is what decides."""
        measure, decrease = measures.after_split(impurity), measures.decrease_in(impurity)
        name, after = f"{impurity.notation.symbol}({self.d}, A)", measure.at(self.candidate)
        lines = list(self._branch_impurities(impurity))
        lines.append(Formula(equation(name, self._weighted(impurity), self.number(after))))
        if measures.deciding(self.column.node_scores) == decrease:
            lines += self.impurity(self.d, self.branches.known, impurity)
            difference = self._decrease(impurity, self.number(after))
            result = self.number(decrease.at(self.candidate))
            lines.append(Formula(equation(difference, result), decrease.meaning))
        return Formulas(lines, measure.name, Message(f"working.{measure.name}"))

    def squared_error(self) -> Formulas:
        d, after = self.d, self.measure(measures.SQUARED_ERROR.at(self.candidate))
        total = series(self.measure(side.squared_error) for side in self.branches.sides)
        before = self.measure(self.column.result.known.cost)
        decrease = self.measure(measures.SQUARED_ERROR_DECREASE.at(self.candidate))
        lines = [
            *self._branch_impurities(Impurity.SQUARED_ERROR),
            Formula(equation(f"SSE({d}, A)", total, after), id="squares_left"),
            Formula(equation(f"SSE({d}) − SSE({d}, A)", f"{before} − {after}", decrease)),
        ]
        return Formulas(lines, "squared_error", Message("working.squared_error"))

    def _branch_impurities(self, impurity: Impurity) -> Iterator[Formula]:
        for n, side in enumerate(self.branches.sides[:MOST_TERMS], 1):
            yield from self.impurity(f"D{subscript(n)}", side, impurity)

    def _weighted(self, impurity: Impurity) -> str:
        total = self.branches.known.weight
        return series(
            f"{self.share(side.weight, total)}·{self.number(side.impurity(impurity))}"
            for side in self.branches.sides
        )

    def _decrease(self, impurity: Impurity, after: str) -> str:
        difference = f"{self.number(self.column.known_impurity(impurity))} − {after}"
        rho = self.number(self.column.known_share)
        return f"{rho} × ({difference})" if self.has_gaps else difference
