"""A candidate's arithmetic: each formula with the counts in it, then its result.

The results are the splitter's own numbers. Only the branches' impurities, which it does not keep,
are worked out here, by the same kernel.
"""

import math
from collections.abc import Iterator, Sequence

from dtree_core.data.table import Quantity
from dtree_core.explaining import measures
from dtree_core.explaining.blocks import Formulas
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.candidates import Candidate
from dtree_core.explaining.formula import MOST_TERMS, Formula, equation, series
from dtree_core.explaining.measures import Measure
from dtree_core.explaining.node_working import GroupWriter
from dtree_core.explaining.weights import worded_for
from dtree_core.growing import j48
from dtree_core.growing.criterion import Working
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.thresholds import midpoint
from dtree_core.locale import Message, numbers
from dtree_core.tree import Shape


def working(
    candidate: Candidate, decimals: int = numbers.DECIMALS, also: Sequence[Measure] = ()
) -> list[Formulas]:
    """Return the sections that lead to the candidate's score, then those for the `also` measures.

    The line that gives a measure has that measure's name as its id.
    """
    wanted = [*measures.needed_measures(candidate.column.node_scores), *also]
    writer = _CandidateWriter(candidate, decimals, wanted)
    sections = [writer.setup()]
    for measure in dict.fromkeys(wanted):
        sections += writer.section_for(measure)
    return [section for section in sections if section.lines]


def deciding_formula(candidate: Candidate, decimals: int = numbers.DECIMALS) -> Formula:
    """Return the line of `working` that gives the score by which candidates are ranked."""
    measure = measures.deciding(candidate.column.node_scores)
    if measure == measures.GAIN:
        return _CandidateWriter(candidate, decimals, [measure]).gain_line(with_sum=False)
    lines = (line for section in working(candidate, decimals) for line in section.lines)
    return next(line for line in lines if line.id == measure.name)


class _CandidateWriter(GroupWriter):
    """Writes each section of one candidate's working, for the `wanted` measures."""

    def __init__(self, candidate: Candidate, decimals: int, wanted: Sequence[Measure]) -> None:
        super().__init__(candidate.column.node_scores, decimals)
        self.candidate, self.column, self.wanted = candidate, candidate.column, wanted
        self.settings = self.node_scores.training.kernel_settings
        self.branches = branches_of(candidate)
        self.has_gaps = len(self.branches.gaps.indexes) > 0
        self.d = self.symbols.known_rows if self.has_gaps else self.symbols.rows

    def section_for(self, measure: Measure) -> Iterator[Formulas]:
        """Yield the section that `measure` is the subject of, if any."""
        if measure == measures.GAIN:
            yield self.gain()
        elif measure == measures.GAIN_RATIO:
            yield self.ratio()
        elif measure == measures.SQUARED_ERROR:
            yield self.squared_error()
        elif measure.lowest_wins and measure.impurity:
            yield self.weighted_impurity(measure.impurity)

    def setup(self) -> Formulas:
        """Write what comes before any score: the threshold, J48's minimums, and ρ."""
        candidate, settings, known = self.candidate, self.settings, self.column.result.known
        is_threshold, lines = candidate.split.shape is Shape.THRESHOLD, []
        # An imported threshold may have been drawn, or lie midway in other units.
        is_midway = math.isfinite(candidate.split.threshold) and (
            candidate.split.threshold == candidate.scored_split.threshold
        )
        if is_threshold and is_midway and self.column.feature.quantity is Quantity.NUMBER:
            low, high = candidate.cut.low, candidate.cut.high
            mean = f"({numbers.exact(low)} + {numbers.exact(high)}) / 2".replace("+ -", "− ")
            middle = equation("t", mean, numbers.exact(midpoint(low, high)))
            lines.append(
                Formula(middle, Message("working.midpoint"), "threshold", quotes_rows=True)
            )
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
            is_sum = self.node_scores.criterion.working is Working.SQUARED_ERROR
            note = Message("working.rho_squares" if is_sum else "working.rho", known=self.d)
            lines.append(Formula(equation("ρ", share, self.number(self.column.known_share)), note))
        return Formulas(lines, "setup", Message("working.setup"))

    def gain(self) -> Formulas:
        entropy, after = Impurity.ENTROPY, measures.CONDITIONAL_ENTROPY
        lines = [*self.impurity(self.d, self.branches.known, entropy), *self._branches(entropy)]
        if has_symbol := bool(self._symbol(after)):
            lines.append(self._line(after, self._weighted(entropy), rows=self.d))
        return self._section(measures.GAIN, [*lines, self.gain_line(with_sum=not has_symbol)])

    def gain_line(self, with_sum: bool) -> Formula:
        """Write the information gain as a subtraction, with any correction for thresholds.

        `with_sum` writes out the entropy after the split, which has no symbol in some books.
        """
        result, entropy = self.column.result, Impurity.ENTROPY
        steps, note = [self._decrease(entropy, self._value(measures.CONDITIONAL_ENTROPY))], None
        if with_sum:
            steps.insert(0, self._decrease(entropy, f"[{self._weighted(entropy)}]"))
        if result.correction:
            charge = f" − (log₂{result.n_thresholds}) / {self.number(result.known.node_weight)}"
            uncorrected = self.number(measures.GAIN.at(self.candidate) + result.correction)
            steps = [step + charge for step in steps]
            steps.append(f"{uncorrected} − {self.number(result.correction)}")
            note = Message("working.correction", n=result.n_thresholds)
        return self._line(measures.GAIN, *steps, note=note)

    def ratio(self) -> Formulas:
        node_scores, settings = self.node_scores, self.settings
        sizes, note = [side.weight for side in self.branches.sides], None
        if settings.release8 and self.has_gaps:
            sizes, note = [*sizes, self.branches.gaps.weight], Message("working.gaps_are_a_branch")
        quotient = f"{self._value(measures.GAIN)} / {self._value(measures.SPLIT_INFO)}"
        lines = [
            self._line(measures.SPLIT_INFO, self.of_counts(Impurity.ENTROPY, sizes), note=note),
            self._line(measures.GAIN_RATIO, quotient),
        ]
        average = node_scores.average_gain
        if settings.by_ratio and settings.average_filter and not math.isnan(average):
            gains = node_scores.averaged_gains
            name = f"mean({self.symbols.measure('gain').partition('(')[0]})"
            mean = f"({series(map(self.number, gains))}) / {len(gains)}"
            passes = self.column.result.gain >= node_scores.least_gain
            note = Message("working.above_average" if passes else "working.below_average")
            lines.append(Formula(equation(name, mean, self.number(average)), note, "average"))
        return self._section(measures.GAIN_RATIO, lines)

    def weighted_impurity(self, impurity: Impurity) -> Formulas:
        """Write the branches' weighted impurity and, if it is wanted, its decrease."""
        after, decrease = measures.after_split(impurity), measures.decrease_in(impurity)
        lines, note, known = [], None, self.branches.known
        if decrease in self.wanted or impurity is self.node_scores.criterion.impurity:
            lines += self.impurity(self.d, known, impurity)
        if impurity is Impurity.ERRORS:
            wrong = self.measure(after.at(self.candidate) * known.weight)
            note = Message("working.wrong", n=wrong, total=self.measure(known.weight))
        lines += self._branches(impurity)
        lines.append(self._line(after, self._weighted(impurity), rows=self.d, note=note))
        if decrease in self.wanted:
            lines.append(self._line(decrease, self._decrease(impurity, self._value(after))))
        return self._section(decrease if impurity is Impurity.SD else after, lines)

    def squared_error(self) -> Formulas:
        after, decrease = measures.SQUARED_ERROR, measures.SQUARED_ERROR_DECREASE
        total = series(self.measure(side.squared_error) for side in self.branches.sides)
        before = self.measure(self.branches.known.squared_error)
        lines = [
            *self._branches(Impurity.SQUARED_ERROR),
            self._line(after, total, rows=self.d),
            self._line(decrease, f"{before} − {self._value(after)}", rows=self.d),
        ]
        if measures.VARIANCE in self.wanted:
            mean = f"{self._value(after)} / {self.measure(self.branches.known.weight)}"
            lines.append(self._line(measures.VARIANCE, mean, rows=self.d))
        return self._section(after, lines)

    def _section(self, measure: Measure, lines: list[Formula]) -> Formulas:
        title = Message("working.title", term=self.node_scores.style.term(measure.name))
        return Formulas(lines, measure.name, title)

    def _line(
        self, measure: Measure, *steps: str, rows: str | None = None, note: Message | None = None
    ) -> Formula:
        """Write a measure's symbol, the steps that lead to it, and its value."""
        text = equation(self._symbol(measure, rows), *steps, self._value(measure))
        return Formula(text, note, measure.name)

    def _symbol(self, measure: Measure, rows: str | None = None) -> str:
        return self.symbols.measure(measure.name, self.column.feature.name, rows)

    def _value(self, measure: Measure) -> str:
        return self.number(measure.at(self.candidate))

    def _branches(self, impurity: Impurity) -> Iterator[Formula]:
        for n, side in enumerate(self.branches.sides[:MOST_TERMS], 1):
            yield from self.impurity(self.symbols.branch(n), side, impurity)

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
