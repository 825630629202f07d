"""Weakest-link pruning: the smallest subtree that minimises C_α(T) = Σ R(t) + α·|T|, for every α.

As a subtree Tₜ, node t costs R(Tₜ) + α·|Tₜ|; as a leaf, R(t) + α. The two are equal at

    g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1),

and the node with the least g is the weakest link: the first to go as α rises.
"""

import heapq
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.caching import cached_property
from dtree_core.data.table import Table
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import numbers
from dtree_core.pruning.costs import leaf_costs
from dtree_core.tree import TIE, Node, Tree, batches, losses, score_of
from dtree_core.tree.walking import Arrivals
from dtree_core.turns import give_way

TYPED_DIGITS = 8  # an α with more significant digits is taken to have been computed


@dataclass(frozen=True)
class Link:
    """An inner node, with the two sides of its comparison."""

    node: Node
    leaf_cost: float  # R(t)
    subtree_cost: float  # R(Tₜ)
    leaves: int  # |Tₜ|
    g: float


@dataclass(frozen=True, eq=False)
class AlphaPath:
    """The sequence of best trees. Tree 0 is unpruned, and tree k is best from `alphas[k − 1]`."""

    tree: Tree
    cost: Impurity
    costs: Floats  # R(t) by node
    alphas: tuple[float, ...]  # ascending; starts at 0 only if some split saves nothing
    cut_at: Ints  # by node, the index of the first tree in which it does not split; 0 for a leaf
    _labels: dict[int, list[str]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.alphas) + 1

    def index_for(self, alpha: float | None) -> int:
        """Return the index of the best tree at this α. None stands for no pruning at all."""
        if alpha is None:
            return 0
        return bisect_right(self.alphas, alpha + _margin(alpha, self.tree, self.costs))

    def alpha_at(self, index: int) -> float | None:
        return self.alphas[index - 1] if index else None

    def changes_at(self, alpha: float) -> bool:
        """Whether this α is one of `alphas`, give or take rounding."""
        index, margin = self.index_for(alpha), _margin(alpha, self.tree, self.costs)
        return index > 0 and alpha <= self.alphas[index - 1] + margin

    def label(self, alpha: float, decimals: int = numbers.DECIMALS) -> str:
        """Write any α: one of `alphas` as `labels` does, and a short one as it was typed.

        Any other, such as one kept from another tree's path, is rounded, but to no fewer decimals
        than still give the same tree and differ from every label.
        """
        if self.changes_at(alpha):
            return self.g_label(alpha, decimals)
        if float(f"{alpha:.{TYPED_DIGITS}g}") != alpha:
            for enough in range(decimals, numbers.EXACT_DIGITS):
                text = numbers.measure(alpha, enough)
                is_label = float(text) in map(float, self.labels(decimals))
                if not is_label and self.index_for(float(text)) == self.index_for(alpha):
                    return text
        return numbers.exact(alpha)

    def labels(self, decimals: int = numbers.DECIMALS) -> list[str]:
        if decimals not in self._labels:  # a long path's take a while, and every sentence asks
            self._labels[decimals] = numbers.told_apart(self.alphas, decimals)
        return self._labels[decimals]

    def g_label(self, g: float, decimals: int = numbers.DECIMALS) -> str:
        """Write a g(t) as `labels` does if it is one of `alphas`, and otherwise plainly."""
        if self.changes_at(g):
            index = self.index_for(g)
            first = max(0, index - 2)  # its neighbours decide how many decimals it needs
            return numbers.told_apart(self.alphas[first : index + 1], decimals)[index - 1 - first]
        return numbers.told_apart([g], decimals)[0]

    def typed(self, alpha: float, decimals: int = numbers.DECIMALS) -> float:
        """Return the exact α that is displayed as `alpha`, or else `alpha` itself."""
        shown = zip(self.alphas, self.labels(decimals), strict=True)
        return next((exact for exact, label in shown if float(label) == alpha), alpha)

    def tree_at(self, index: int) -> Tree:
        return self.tree.cut(np.flatnonzero(self.tree.is_split & (self.cut_at <= index)).tolist())

    def links(self, index: int) -> list[Link]:
        """Return the inner nodes of one tree, weakest first; those that go next lead."""
        tree = self.tree_at(index)
        inner = np.flatnonzero(tree.is_split)
        below = tree.sum_leaves(self.costs)[inner]
        leaves = tree.sum_leaves(tree.is_leaf)[inner]
        g = np.maximum(0, self.costs[inner] - below) / (leaves - 1)
        next_to_go = np.isin(inner, self.cuts[index + 1] if len(inner) else [])
        return [
            Link(tree[inner[i]], self.costs[inner[i]], below[i], int(leaves[i]), g[i])
            for i in np.argsort(np.where(next_to_go, -1, g), kind="stable")
        ]

    @cached_property
    def cuts(self) -> list[list[int]]:
        """For each tree, the topmost nodes that are leaves in it and not in the one before."""
        cuts: list[list[int]] = [[] for _ in range(len(self))]
        above = np.where(self.tree.parents >= 0, self.cut_at[self.tree.parents.clip(0)], len(self))
        for node in np.flatnonzero(self.tree.is_split & (self.cut_at < above)).tolist():
            cuts[self.cut_at[node]].append(node)
        return cuts

    @cached_property
    def leaves(self) -> Ints:
        """|T| of each tree."""
        return np.rint(self._sum_over_leaves(np.ones(len(self.costs)))).astype(np.int64)

    @cached_property
    def leaves_with_empty(self) -> Ints:
        """Each tree's leaves, the empty ones too. An empty leaf stays until its parent is cut."""
        empty = self.tree.ids[self.tree.weights[self.tree.ids] <= 0]
        removed = np.bincount(self.cut_at[self.tree.parents[empty]], minlength=len(self))
        return np.asarray(self.leaves + len(empty) - removed.cumsum())

    @cached_property
    def fit_costs(self) -> Floats:
        """Σ R(t) over the leaves of each tree."""
        return self._sum_over_leaves(self.costs)

    def cost_of(self, subtree: Tree, alpha: float) -> float:
        """C_α of any pruning of this tree."""
        return float(self.costs[subtree.is_leaf].sum()) + alpha * subtree.n_leaves

    def total_cost(self, indexes: Ints, alphas: Floats) -> Floats:
        """C_α(T) for each pair of a tree's index and an α."""
        return np.asarray(self.fit_costs[indexes] + alphas * self.leaves[indexes])

    def scores(self, table: Table, rows: Ints) -> Floats:
        """Return each tree's accuracy, or RMSE, on these rows of `table`."""
        totals = np.zeros(len(self))
        for _, by_tree in self.losses(table, rows):
            totals += [loss.sum() for loss in by_tree]
        return np.array([score_of(table.task, total / len(rows)) for total in totals])

    def losses(self, table: Table, rows: Ints) -> Iterator[tuple[Ints, Iterator[Floats]]]:
        """Yield some of `rows` at a time, each time with their losses under every tree in turn."""
        for batch, reached in batches(self.tree, table.matrix[:, rows]):
            in_batch = reached._replace(row=reached.row - batch.start)
            yield rows[batch], self._losses(table, table.target.values[rows[batch]], in_batch)

    def _losses(self, table: Table, actual: Floats, reached: Arrivals) -> Iterator[Floats]:
        """Yield each row's loss, tree by tree, in one array: only rows under a cut change."""
        tree = self.tree
        row, node, share = reached.by_node()
        answers = share[:, np.newaxis] * tree.outputs[node]
        mixed = np.zeros((len(actual), answers.shape[1]))
        np.add.at(mixed, row, answers)
        loss = losses(table.task, tree.decide(mixed), actual)
        for cuts in self.cuts:
            for cut in cuts:
                give_way()
                under = slice(*np.searchsorted(node, [cut, tree.ends[cut]]))
                answer, moved = share[under, np.newaxis] * tree.outputs[cut], row[under]
                np.add.at(mixed, moved, answer - answers[under])
                answers[under] = answer
                loss[moved] = losses(table.task, tree.decide(mixed[moved]), actual[moved])
            yield loss

    def _sum_over_leaves(self, per_node: Floats) -> Floats:
        """Sum `per_node` over each tree's leaves. A node is a leaf until its parent is cut."""
        ids = self.tree.ids[self.tree.weights[self.tree.ids] > 0]
        until = np.concatenate([[len(self)], self.cut_at[self.tree.parents[ids[1:]]]])
        change = np.bincount(self.cut_at[ids], per_node[ids], len(self) + 1)
        change -= np.bincount(until, per_node[ids], len(self) + 1)
        return np.maximum(0.0, np.cumsum(change)[:-1])


def alpha_path(tree: Tree, cost: Impurity) -> AlphaPath:
    costs = leaf_costs(tree, cost)
    goes_at, parents = _break_even(tree, costs), tree.parents.tolist()
    inner = tree.inner
    for node in inner[1:]:  # a node goes no later than its parent
        goes_at[node] = min(goes_at[node], goes_at[parents[node]])

    alphas: list[float] = []
    cut_at = np.zeros(len(costs), np.int64)
    for node in sorted(inner, key=goes_at.__getitem__):
        margin = _margin(goes_at[node], tree, costs)
        if not alphas or goes_at[node] > alphas[-1] + margin:
            alphas.append(goes_at[node] if goes_at[node] > margin else 0.0)
        cut_at[node] = len(alphas)
    return AlphaPath(tree, cost, costs, tuple(alphas), cut_at)


def _break_even(tree: Tree, costs: Floats) -> list[float]:
    """For each inner node t, the α at which it would go if it were the root: its last g(t).

    By then every link below t with a smaller g has gone, and the others are still there. So,
    from the leaves up, start with t's own split and take in the strongest links below it for as
    long as their g is at least t's. This finds the textbook's sequence without rescanning the tree.
    """
    as_leaf, weights, (starts, children) = costs.tolist(), tree.weights.tolist(), tree.child_index
    goes_at = [0.0] * len(as_leaf)
    heaps: dict[int, list[tuple[float, float, int]]] = {}  # of (−g, cost saved, leaves added)
    for node in reversed(tree.inner):
        give_way()
        occupied = [c for c in children[starts[node] : starts[node + 1]].tolist() if weights[c] > 0]
        links, *others = sorted((heaps.pop(c, []) for c in occupied), key=len, reverse=True)
        for other in others:
            for link in other:
                heapq.heappush(links, link)
        saved = max(0.0, as_leaf[node] - sum(as_leaf[c] for c in occupied))
        added = len(occupied) - 1
        while links and -links[0][0] >= saved / added:
            _, more_saved, more_added = heapq.heappop(links)
            saved, added = saved + more_saved, added + more_added
        goes_at[node] = saved / added
        heapq.heappush(links, (-goes_at[node], saved, added))
        heaps[node] = links
    return goes_at


def _margin(alpha: float, tree: Tree, costs: Floats) -> float:
    """How close two α must be to count as one. Tiny targets make tiny costs, so it shrinks too."""
    return TIE * max(alpha, min(1.0, float(costs[tree.ids[0]])))
