"""The node-by-node pruners from their definitions, on the trees of `naive.py`.

Each changes the tree in place, and yields (node, as a leaf, as a subtree) as it decides.
"""

from dataclasses import replace
from math import sqrt

from tests.reference import naive, naive_alpha
from tests.reference.naive import TIE, weight


def filled_leaves(node):
    return [leaf for leaf in node.leaves() if leaf.rows]


def errors(node):
    return weight(node.rows) * naive.error_rate(node.rows)


def pessimistic(node):
    if node.children:
        w, leaves = weight(node.rows), filled_leaves(node)
        corrected = sum(errors(leaf) + 0.5 for leaf in leaves)
        bound = corrected + sqrt(max(0, corrected * (w - corrected) / w))
        yield node, errors(node) + 0.5, bound
        if errors(node) + 0.5 <= bound + TIE:
            node.children = []
        for child in node.children:
            yield from pessimistic(child)


def bottom_up(node, costs, alpha):
    if node.children:
        for child in node.children:
            yield from bottom_up(child, costs, alpha)
        as_subtree = sum(costs[leaf] + alpha for leaf in filled_leaves(node))
        yield node, costs[node] + alpha, as_subtree
        has_only_leaves = not any(child.children for child in node.children)
        if has_only_leaves and costs[node] + alpha <= as_subtree + TIE:
            node.children = []


class Validation:
    """A row with a gap goes down every branch, in the shares of the training rows."""

    def __init__(self, learner, held_out):
        table = learner.table
        cells = naive.cells_of(table.matrix[:, held_out])
        self.learner = learner
        self.rows = list(map(naive.Row, cells, table.target.values[held_out].tolist()))

    def reduced_error(self, node, rows, prune_ties):
        if node.children:
            for child, part in self.divide(node, rows):
                yield from self.reduced_error(child, part, prune_ties)
            as_leaf, as_subtree = self.as_leaf(node, rows), self.as_subtree(node, rows)
            yield node, as_leaf, as_subtree
            if as_leaf < as_subtree + (TIE if prune_ties else -TIE):
                node.children = []

    def pre_prune(self, node, rows):
        if node.children:
            parts, as_leaf = self.divide(node, rows), self.as_leaf(node, rows)
            as_split = sum(self.as_leaf(c if c.rows else node, part) for c, part in parts)
            yield node, as_leaf, as_split
            if as_split > as_leaf - TIE:
                node.children = []
            else:
                for child, part in parts:
                    yield from self.pre_prune(child, part)

    def as_leaf(self, node, rows):
        answer = self.learner.answer(naive.Node(node.rows), ())
        return sum(row.share * loss(self.learner, answer, row.target) for row in rows)

    def as_subtree(self, node, rows):
        if not node.children:
            return self.as_leaf(node, rows)
        return sum(
            self.as_subtree(child, part) if child.rows else self.as_leaf(node, part)
            for child, part in self.divide(node, rows)
        )

    def divide(self, node, rows):
        question, parts = node.split.question, [[] for _ in node.children]
        for row in rows:
            is_new = row.cells[question.column] not in self.learner.seen[question.column]
            is_unknown = question.threshold is None and is_new
            branch = question.branch([None] * len(row.cells) if is_unknown else row.cells)
            for place, child in enumerate(node.children):
                share = (
                    weight(child.rows) / weight(node.rows) if branch is None else place == branch
                )
                parts[place].append(replace(row, share=row.share * share))
        return list(zip(node.children, parts, strict=True))


def loss(learner, answer, target):
    if not learner.table.classes:
        return (answer[0] - target) ** 2
    return float(naive.first_best(range(len(answer)), answer.__getitem__) != target)


def losses_at(learner, root, cost, alpha, rows):
    """Each row's loss under the best subtree at this α, or under the whole tree for None."""
    costs = naive_alpha.leaf_costs(root, cost)
    leaves = set() if alpha is None else set(naive_alpha.best_leaves(root, costs, alpha))

    def copy(node):
        return replace(node, children=[] if node in leaves else list(map(copy, node.children)))

    tree, tests = copy(root), Validation(learner, rows).rows
    return [loss(learner, learner.answer(tree, row.cells), row.target) for row in tests]
