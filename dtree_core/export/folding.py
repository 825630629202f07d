"""Which nodes of a large tree to draw. The rest are folded into the nearest one that is drawn."""

import heapq
from collections.abc import Iterable

import numpy as np

from dtree_core.arrays import Ints, Mask
from dtree_core.tree import Tree

SIBLINGS_AT_ONCE = 40  # a wider node shows its heaviest branches, and more on request
LEVELS_ABOVE = 24  # of a longer path down to a pinned node, the middle is left out
OPENED_SHARE = 0.15  # of the budget, for what lies under a node that was just opened


def unfolded(
    tree: Tree,
    budget: int,
    present: Mask | None = None,
    pinned: Iterable[int] = (),
    opened: Iterable[int] = (),
) -> list[int]:
    """About `budget` of the `present` nodes, in pre-order, heaviest branches first.

    The way to each `pinned` node is always drawn. `opened` lists stubs, most wanted first.
    """
    is_present = tree.parents >= -1 if present is None else present
    if is_present.sum() <= budget:
        return list(np.flatnonzero(is_present).tolist())
    fold = _Fold(tree, is_present, budget)
    pinned = [node for node in pinned if is_present[node]]
    for node in pinned[:1]:
        fold.reach(node)
    for node in opened:
        if is_present[node] and (len(fold.drawn) < budget / 2):
            fold.reach(node)
            fold.spread([node], min(budget, len(fold.drawn) + int(OPENED_SHARE * budget)))
    for node in pinned[1:]:
        if len(fold.drawn) < budget / 2:
            fold.reach(node)
    fold.spread([n for n in fold.drawn if n not in fold.unfolded], budget)
    return sorted(fold.drawn)


class _Fold:
    def __init__(self, tree: Tree, present: Mask, budget: int) -> None:
        self.tree, self.present, self.budget = tree, present, budget
        self.drawn = {tree.root.id}
        self.unfolded: set[int] = set()

    def reach(self, node: int) -> None:
        """Draw the path to a node, its children and, while there is room, the path's siblings."""
        path = [above.id for above in self.tree[node].lineage[-LEVELS_ABOVE:]]
        self.drawn.update(path)
        self.unfold(node)
        for above in reversed(path[:-1]):
            if above not in self.unfolded and len(self.drawn) < self.budget * 2 / 3:
                self.unfold(above)

    def spread(self, start: list[int], limit: int) -> None:
        """Unfold from `start` downwards, the heaviest node first, up to `limit` nodes in all."""
        heap = [(-self.tree.weights[node], node) for node in start]
        heapq.heapify(heap)
        while heap and len(self.drawn) < limit:
            _, node = heapq.heappop(heap)
            if node not in self.unfolded:
                if len(self.drawn) + len(self._hidden_children(node)) > limit:
                    continue
                self.unfold(node)
            for child in self._children(node).tolist():
                if child in self.drawn:
                    heapq.heappush(heap, (-self.tree.weights[child], child))

    def unfold(self, node: int) -> None:
        self.drawn.update(self._hidden_children(node))
        self.unfolded.add(node)

    def _children(self, node: int) -> Ints:
        starts, children = self.tree.families
        family = children[starts[node] : starts[node + 1]]
        return family[self.present[family]]

    def _hidden_children(self, node: int) -> list[int]:
        family = self._children(node)
        heaviest = family[np.argsort(-self.tree.weights[family], kind="stable")].tolist()
        return [child for child in heaviest if child not in self.drawn][:SIBLINGS_AT_ONCE]
