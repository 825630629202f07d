"""A node's candidates. The tree stores none: its rows are sent down to it and scored again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from dtree_core import kernels
from dtree_core.arrays import Floats, Ints
from dtree_core.books import Style
from dtree_core.caching import cached_property
from dtree_core.data.table import Column, Table
from dtree_core.explaining.symbols import Symbols
from dtree_core.growing import splitter
from dtree_core.growing.criterion import Criterion, tie_tolerance
from dtree_core.growing.feature_sampling import next_seed
from dtree_core.growing.gap_sides import LEFT_BRANCH, RIGHT_BRANCH
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.records import ColumnScore, Cut, Rejection, Rows, Summary
from dtree_core.growing.rescore import ALL, BEST, Listing, rescore, rescore_drawn
from dtree_core.growing.splitter import split_of
from dtree_core.growing.training import Training, keep_rows
from dtree_core.tree import NONE, Node, Shape, Split
from dtree_core.tree.prediction import rows_at
from dtree_core.tree.split import GAPS_LEFT


def gains_of(listing: Listing) -> Floats:
    """Return each candidate's decrease in impurity, with ρ and with J48's correction."""
    return np.asarray(listing.candidates["gain"] - listing.score.correction)


def ratios_of(listing: Listing) -> Floats:
    """Return each candidate's gain / split information, or 0 where it has none."""
    split_infos = listing.candidates["split_info"]
    ratios = np.zeros(len(split_infos))
    np.divide(gains_of(listing), split_infos, out=ratios, where=split_infos > 0)
    return ratios


@dataclass(frozen=True, eq=False)
class Candidate:
    """One way to split a node: a column, with a threshold or a left side where it needs one."""

    column: "ColumnCandidates"
    index: int  # among the column's candidates

    def listing(self, impurity: Impurity | None = None) -> Listing:
        """Return this candidate alone, scored by `impurity` or else by the tree's own."""
        column = self.column
        if self.index == column.result.best.number:  # no need to list all the others
            return column.node_scores.best_by(impurity)[1][column.index]
        whole = column.listing(impurity)
        return Listing(whole.score, whole.categories, whole.candidates[self.index : self.index + 1])

    @cached_property
    def cut(self) -> Cut:
        return splitter.cut_of(self.listing().candidates[0], self.index)

    @property
    def split(self) -> Split:
        """The split to show. Where scikit-learn chose this candidate, it has that tree's threshold.

        That may differ from the one that was scored, though both divide the node's rows alike.
        """
        node_scores = self.column.node_scores
        if node_scores.training.imported and self.is_chosen and node_scores.node.split:
            return node_scores.node.split
        return self.scored_split

    @cached_property
    def scored_split(self) -> Split:
        column, training = self.column, self.column.node_scores.training
        data, settings = training.data, training.kernel_settings
        categories = self.listing().categories
        return split_of(data, settings, column.index, column.result, self.cut, categories)

    @property
    def score(self) -> float:
        """What candidates are ranked by, highest first: the gain ratio, or else the gain."""
        if self.index != self.column.result.best.number:
            return float(self.column.scores[self.index])
        return float(self.column.node_scores.scores_of(self.listing())[0])

    @property
    def rejection(self) -> Rejection:
        limit = Rejection(int(self.listing().candidates[0]["rejection"]))
        return limit if limit is not Rejection.NONE else self.column.rejection

    @property
    def is_chosen(self) -> bool:
        return self.column.chosen_index == self.index


@dataclass(frozen=True, eq=False)
class ColumnCandidates:
    """Every candidate on one column, as arrays: a numeric column may have thousands."""

    node_scores: "NodeScores"
    index: int
    _listings: dict[Impurity, Listing] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.result.n_candidates

    def __iter__(self) -> Iterator[Candidate]:
        return (Candidate(self, index) for index in range(len(self)))

    def listing(self, impurity: Impurity | None = None) -> Listing:
        """Return all the candidates, scored by `impurity` or else by the tree's own."""
        impurity = impurity or self.node_scores.criterion.impurity
        if len(self) <= 1:
            return self.node_scores.best_by(impurity)[1][self.index]
        if impurity not in self._listings:
            _, (self._listings[impurity],) = self.node_scores.rescore(impurity, {self.index: ALL})
        return self._listings[impurity]

    @property
    def feature(self) -> Column:
        return self.node_scores.table.features[self.index]

    @cached_property
    def result(self) -> ColumnScore:
        return self.node_scores.results[self.index]

    @property
    def best(self) -> Candidate | None:
        return Candidate(self, self.result.best.number) if len(self) else None

    @property
    def representative(self) -> Candidate | None:
        """The candidate that stands for the column: the one that the node takes, or its best."""
        return self.best if self.chosen_index is None else Candidate(self, self.chosen_index)

    @property
    def rejection(self) -> Rejection:
        result = self.result
        if result.rejection is Rejection.NONE and result.gain < self.node_scores.least_gain:
            return Rejection.BELOW_AVERAGE
        return result.rejection

    @property
    def known_share(self) -> float:
        """ρ: the share of the node's weight on which this column is known."""
        known = self.result.known
        return min(1.0, known.weight / known.node_weight) if known.node_weight > 0 else 0.0

    def known_impurity(self, impurity: Impurity) -> float:
        """Return the impurity, before splitting, of the rows where this column is known."""
        known = self.node_scores.best_by(impurity)[1][self.index].score.known
        return known.cost / known.weight if known.weight > 0 else 0.0

    @cached_property
    def chosen_index(self) -> int | None:
        """Which of these candidates the node splits by, if any."""
        node = self.node_scores.node
        if node.split is None or node.split.column != self.index or not len(self):
            return None
        is_given = node.is_manual or self.node_scores.training.imported
        if not is_given or node.split.shape is Shape.MULTIWAY:
            return self.result.best.number
        if node.split.shape is Shape.THRESHOLD:
            cuts = self.cuts_like(node.split)
            index = np.searchsorted(
                self.listing().candidates["high"][cuts], node.split.threshold, "right"
            )
            return int(cuts[min(int(index), len(cuts) - 1)])
        present = set(self.listing().categories)
        sides = (present & set(node.split.values), present - set(node.split.values))
        return next((each.index for each in self if set(each.scored_split.values) in sides), None)

    def cuts_like(self, split: Split) -> Ints:
        """Return the indexes of the thresholds that send the gaps where `split` does, ascending."""
        if not math.isinf(split.fill):
            return np.arange(len(self))
        side = LEFT_BRANCH if split.fill == GAPS_LEFT else RIGHT_BRANCH
        return np.flatnonzero(np.isin(self.listing().candidates["side"], [side, NONE]))

    @cached_property
    def midpoints(self) -> Floats:
        candidates = self.listing().candidates
        return np.asarray(candidates["low"] / 2 + candidates["high"] / 2)

    @cached_property
    def scores(self) -> Floats:
        return self.node_scores.scores_of(self.listing())


@dataclass(frozen=True, eq=False)
class NodeScores:
    """A node's rows, and what scoring them finds. Nothing is scored until it is asked for."""

    node: Node
    training: Training
    rows: Ints  # ascending
    shares: Floats  # how much of each is here
    style: Style  # that they are explained in
    _best: dict[Impurity, tuple[Summary, list[Listing]]] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        return self.training.table

    @property
    def criterion(self) -> Criterion:
        return self.training.settings.criterion

    @property
    def symbols(self) -> Symbols:
        return Symbols(self.style, self.table.target.name)

    @cached_property
    def weights(self) -> Floats:
        return self.shares * self.training.data.weight[self.rows]

    @cached_property
    def _sorted_rows(self) -> Rows:
        share_by_row = np.zeros(len(self.table))
        share_by_row[self.rows] = self.shares
        order = keep_rows(self.training.data.order, share_by_row > 0)
        return Rows(order, share_by_row[order[0]])

    def rescore(self, impurity: Impurity, wanted: dict[int, int]) -> tuple[Summary, list[Listing]]:
        """Score some columns by `impurity`. `wanted` gives each an index, BEST or ALL."""
        data, rows = self.training.data, self._sorted_rows
        settings = self.training.kernel_settings._replace(impurity=impurity.code)
        columns, indexes = np.array(list(wanted), np.int64), np.array([*wanted.values()], np.int64)
        return kernels.run(rescore, data, settings, rows, columns, indexes)

    def best_by(self, impurity: Impurity | None = None) -> tuple[Summary, list[Listing]]:
        """Return each column's best candidate under the tree's criterion, scored by `impurity`."""
        impurity = impurity or self.criterion.impurity
        if impurity not in self._best:
            wanted = dict.fromkeys(range(len(self.table.features)), BEST)
            if impurity is not self.criterion.impurity:
                wanted = {column: each.best.number for column, each in enumerate(self.results)}
            self._best[impurity] = self.rescore(impurity, wanted)
        return self._best[impurity]

    def scores_of(self, listing: Listing) -> Floats:
        return ratios_of(listing) if self.criterion.is_ratio else gains_of(listing)

    @property
    def summary(self) -> Summary:
        return self.best_by()[0]

    def cost(self, impurity: Impurity) -> float:
        return self.best_by(impurity)[0].cost

    def impurity(self, impurity: Impurity) -> float:
        summary, _ = self.best_by(impurity)
        return summary.cost / summary.weight if summary.weight > 0 else 0.0

    @cached_property
    def results(self) -> list[ColumnScore]:
        """Each column's score. One that the node did not draw has no candidates."""
        results = [listing.score for listing in self.best_by()[1]]
        data, settings, rows = self.training.data, self.training.kernel_settings, self._sorted_rows
        if settings.max_features >= len(results):
            return results
        branches = (node.branch for node in self.node.lineage[1:])
        seed = reduce(next_seed, branches, self.training.settings.seed)
        drawn = kernels.run(rescore_drawn, data, settings, rows, seed)
        pairs = zip(results, drawn, strict=True)
        return [seen if seen.rejection is Rejection.NOT_DRAWN else full for full, seen in pairs]

    @cached_property
    def columns(self) -> tuple[ColumnCandidates, ...]:
        return tuple(ColumnCandidates(self, index) for index in range(len(self.results)))

    @cached_property
    def average_gain(self) -> float:
        return splitter.average_gain(self.training.data.many_valued, self.results)

    @property
    def averaged_gains(self) -> list[float]:
        """The gains that `average_gain` is the mean of."""
        pairs = zip(self.results, self.training.data.many_valued, strict=True)
        return [
            each.gain for each, is_out in pairs if each.rejection is Rejection.NONE and not is_out
        ]

    @cached_property
    def least_gain(self) -> float:
        # By gain itself the best column is never below the average, so the filter has no effect.
        if self.summary.weight <= 0 or not self.criterion.is_ratio:
            return -math.inf
        data, settings = self.training.data, self.training.kernel_settings
        return splitter.least_gain(data.many_valued, settings, self.summary, self.results)

    @cached_property
    def winner(self) -> Candidate | None:
        """The candidate with the best score, whether or not the node went on to split by it."""
        if self.summary.weight <= 0:
            return None
        data, settings = self.training.data, self.training.kernel_settings
        column = splitter.best_column(data.many_valued, settings, self.summary, self.results)
        return None if column == NONE else self.columns[column].best

    @cached_property
    def chosen(self) -> Candidate | None:
        """The candidate that the node splits by: the winner, or a manual split."""
        taken = (column for column in self.columns if column.chosen_index is not None)
        return next((column.representative for column in taken), None)

    @property
    def tie(self) -> float:
        """How close two scores must be to tie."""
        return tie_tolerance(self.training.kernel_settings, self.summary)

    @cached_property
    def tied(self) -> tuple[Candidate, ...]:
        """The winner and its equals: other columns' best, and other cuts on its own column."""
        winner = self.winner
        if winner is None:
            return ()
        equals = np.flatnonzero(np.abs(winner.column.scores - winner.score) <= self.tie).tolist()
        rivals = [Candidate(winner.column, index) for index in equals if index > winner.index]
        rivals += [c.best for c in self.columns if c is not winner.column and c.best is not None]
        allowed = (rival for rival in rivals if rival.rejection is Rejection.NONE)
        return (winner, *(each for each in allowed if abs(each.score - winner.score) <= self.tie))


def score_node(node: Node, training: Training, style: Style | None = None) -> NodeScores:
    """Score a node of the tree that `training` grew, with the splitter that decided it."""
    rows, shares = rows_at(node, training.table, training.rows)
    return NodeScores(node, training, rows, shares, style or training.settings.style)
