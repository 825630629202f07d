"""The arithmetic of one group of rows: its impurity, with the counts or the values in it."""

from collections.abc import Iterable

from dtree_core.explaining.branches import RowGroup, whole
from dtree_core.explaining.candidates import NodeScores
from dtree_core.explaining.formula import MOST_TERMS, Formula, equation, series
from dtree_core.explaining.measures import Measure
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import Message, numbers


def impurity_working(node_scores: NodeScores, decimals: int = numbers.DECIMALS) -> list[Formula]:
    """Return the working of the node's own impurity, of the kind that the tree is grown by."""
    return node_working(node_scores, (), decimals)


def node_working(
    node_scores: NodeScores, shown: Iterable[Measure], decimals: int = numbers.DECIMALS
) -> list[Formula]:
    """Return the working of the node's own impurity, and of those behind the `shown` measures."""
    if not len(node_scores.rows):
        return []
    writer, rows = GroupWriter(node_scores, decimals), whole(node_scores)
    impurities = [measure.impurity for measure in shown if measure.impurity]
    lines = []
    for impurity in dict.fromkeys([*impurities, node_scores.criterion.impurity]):
        lines += writer.impurity(writer.symbols.rows, rows, impurity)
    if node_scores.training.kernel_settings.min_variation and rows.mean:
        lines.append(writer.variation(rows))
    return list(dict.fromkeys(lines))  # the SD's lines begin with the squared error's


def impurity_formula(impurity: Impurity, shares: Iterable[str], is_open: bool = False) -> str:
    """Write an impurity's formula with these shares in it and, if `is_open`, an ellipsis."""
    notation = impurity.notation
    terms = series((notation.term.format(p=share) for share in shares), notation.joint)
    return notation.formula.format(terms=f"{terms}{notation.joint}…" if is_open else terms)


class GroupWriter:
    """Writes numbers, and the formulas that need only one group of a node's rows."""

    def __init__(self, node_scores: NodeScores, decimals: int) -> None:
        self.node_scores, self.symbols, self.decimals = node_scores, node_scores.symbols, decimals

    def number(self, value: float) -> str:
        """Write an impurity or a score. In a target's own units, it may be tiny or huge."""
        write = numbers.trimmed if self.node_scores.table.classes else numbers.measure
        return write(value, self.decimals)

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
            return self._squares(name, group)
        if impurity is Impurity.SD:
            return [*self._squares(name, group), self._deviation(name, group)]
        counts = group.counts.tolist()
        first = self.share(counts[0], sum(counts)).strip("()") if len(counts) == 2 else ""
        symbol, result = self.symbols.impurity(impurity, name, first), group.impurity(impurity)
        text = equation(symbol, self.of_counts(impurity, counts), self.number(result))
        return [Formula(text, id="branch" if group.label else "before")]

    def variation(self, group: RowGroup) -> Formula:
        deviation, mean = group.impurity(Impurity.SD), abs(group.mean)
        quotient = f"{self.measure(deviation)} / {self.measure(mean)}"
        text = equation(f"CV({self.symbols.rows})", quotient, numbers.percent(group.variation))
        return Formula(text, Message("working.variation"))

    def _squares(self, name: str, group: RowGroup) -> list[Formula]:
        lines = group.lines(most=MOST_TERMS + 1)
        factors = ["" if line.weight == 1 else f"{self.measure(line.weight)}·" for line in lines]
        targets = self.node_scores.table.target.values[[line.row for line in lines]]
        rows, mean = list(zip(factors, targets, strict=True)), self.term(group.mean)
        total = series(factor + self.term(y) for factor, y in rows)
        average = f"({total}) / {self.measure(group.weight)}"
        squares = series(f"{factor}({self.measure(y)} − {mean})²" for factor, y in rows)
        symbol = self.symbols.impurity(Impurity.SQUARED_ERROR, name)
        return [
            Formula(equation(f"mean({name})", average, self.measure(group.mean)), quotes_rows=True),
            Formula(equation(symbol, squares, self.measure(group.squared_error)), quotes_rows=True),
        ]

    def _deviation(self, name: str, group: RowGroup) -> Formula:
        root = f"√[{self.measure(group.squared_error)} / {self.measure(group.weight)}]"
        result = self.measure(group.impurity(Impurity.SD))
        return Formula(equation(self.symbols.impurity(Impurity.SD, name), root, result))
