"""α pruning in words and in arithmetic."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import count

import numpy as np

from dtree_core.explaining.blocks import Text
from dtree_core.explaining.formula import equation, series
from dtree_core.explaining.labels import leaves_label, node_mention, score_label, split_name
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.settings import Preset
from dtree_core.growing.training import Training
from dtree_core.locale import Argument, Message, numbers
from dtree_core.pruning.alpha import AlphaPath, Link
from dtree_core.pruning.risk import Risks
from dtree_core.tree import Node, Shape, Tree

MOST_LEAVES_SUMMED = 4
CCP_DECIMALS = 5
LINK_HEADINGS: tuple[Text, ...] = (Message("prune.node"), "R(t)", "R(Tₜ)", "|Tₜ|", "g(t)")
SKLEARN_CRITERIA = (Criterion.GAIN, Criterion.GINI, Criterion.SQUARED_ERROR)


@dataclass(frozen=True)
class LinkWorking:
    """A link's cost as a subtree, its cost as a leaf and its g(t), each with its arithmetic."""

    as_subtree: str  # "2 + 2α"
    subtree_sum: str
    as_leaf: str  # "3.245 + α"
    leaf_sum: str
    g: str  # "α = 1.245"
    g_sum: str


def link_working(path: AlphaPath, link: Link, decimals: int = numbers.DECIMALS) -> LinkWorking:
    def cost_sum(node: Node) -> str:
        """Write a node's cost as Nₜ × its impurity, or as one number if it is a total."""
        cost = float(path.costs[node.id])
        if path.cost.notation.is_total:
            return numbers.measure(cost, decimals)
        factors = (numbers.measure(value, decimals) for value in (node.weight, cost / node.weight))
        return "×".join(factors)

    tree, node = link.node.tree, link.node
    subtree, leaf = (numbers.measure(c, decimals) for c in (link.subtree_cost, link.leaf_cost))
    below = [node.id + int(at) for at in tree.is_leaf[node.id : tree.ends[node.id]].nonzero()[0]]
    terms = [cost_sum(tree[at]) for at in below[:MOST_LEAVES_SUMMED]]
    if len(below) > MOST_LEAVES_SUMMED:
        terms.append("…")
    return LinkWorking(
        as_subtree=f"{subtree} + {link.leaves}α",
        subtree_sum=equation("R(Tₜ)", series(terms), subtree),
        as_leaf=f"{leaf} + α",
        leaf_sum=equation("R(t)", cost_sum(node), leaf),
        g=f"α = {path.g_label(link.g, decimals)}",
        g_sum=f"g(t) = ({leaf} − {subtree}) / ({link.leaves} − 1)",
    )


def describe_risks(
    path: AlphaPath, risks: Risks, chosen: int, on_show: int, decimals: int = numbers.DECIMALS
) -> list[Message]:
    error = partial(score_label, path.tree.schema, decimals=decimals)
    where = Message("methods.risk_held_out", n=risks.n_rows)
    if risks.n_folds:
        where = Message("methods.risk_cv", n=risks.n_folds)
    kind = Message(f"methods.error_{path.tree.schema.task}")
    if risks.is_weighted and path.tree.schema.classes:
        kind = Message("methods.error_weighted")
    least, leaves = error(risks.risk[risks.minimum]), path.leaves_with_empty.tolist()
    best_size = leaves[risks.minimum]
    said = [
        Message("methods.risk_minimum", where=where, error=kind, risk=least, n=best_size),
        Message("methods.risk_one_se", ceiling=error(risks.ceiling), n=leaves[risks.one_se]),
    ]
    if chosen:
        alpha = path.labels(decimals)[chosen - 1]
        said.append(Message("methods.risk_chosen", alpha=alpha, n=leaves[chosen]))
    else:
        said.append(Message("methods.risk_chosen_unpruned"))
    if on_show != chosen:
        said.append(Message("methods.risk_elsewhere", risk=error(risks.risk[on_show])))
    return said


def matching_ccp_alpha(path: AlphaPath, training: Training, alpha_index: int) -> Message | None:
    """Give scikit-learn's `ccp_alpha` for a tree of the path, if it prunes this kind alike."""
    settings, weight = training.settings, path.tree.root.weight
    is_alike = settings.preset is Preset.CART and settings.criterion in SKLEARN_CRITERIA
    ends = [end / weight for end in (0.0, *path.alphas)[alpha_index : alpha_index + 2]]
    if training.imported:  # any less would have left a larger tree than the one that we were given
        ends[0] = max(ends[0], training.imported.ccp_alpha)
    if not is_alike or path.cost is not settings.criterion.impurity or not any(ends):
        return None
    low, *high = _rounded_inwards(ends)
    if training.imported or _could_be_sklearns(path.tree, training):
        key = "prune.ccp_alpha" if high else "prune.ccp_alpha_above"
    else:
        key = "methods.ccp_units" if high else "methods.ccp_units_above"
    return Message(key, weight=weight, low=low, high=tuple(high))


def alpha_per_row(path: AlphaPath, alpha_index: int) -> Message | None:
    """Give α for a cost in errors as Breiman does, who sets it against the error rate."""
    if path.cost is not Impurity.ERRORS or not path.alphas:
        return None
    key = "methods.alpha_per_row" if alpha_index else "methods.alpha_per_row_first"
    alpha = path.alphas[max(0, alpha_index - 1)]
    return Message(key, weight=path.tree.root.weight, alpha=_per_row(path, alpha))


def _per_row(path: AlphaPath, errors: float) -> str:
    return numbers.measure(errors / path.tree.root.weight, CCP_DECIMALS)


def _rounded_inwards(ends: list[float]) -> list[str]:
    """Round the low end up and the high end down, so that any α between gives the same tree."""
    for decimals in count(CCP_DECIMALS):
        low, *high = (Decimal(end).scaleb(decimals) for end in ends)
        steps = [math.ceil(low), *map(math.floor, high)]
        is_rough = 0 < low < 10 or any(step <= steps[0] for step in steps[1:])
        if not is_rough:
            break
    return [f"{Decimal(step).scaleb(-decimals):f}" for step in steps]


def _could_be_sklearns(tree: Tree, training: Training) -> bool:
    """Whether scikit-learn could grow this tree: it divides no row, and one-hot encodes."""
    splits = tree.arrays.nodes[tree.is_split]
    has_gaps = np.isnan(training.table.matrix[:, training.rows]).any()
    groups = (splits["shape"] == Shape.SUBSET) & (splits["n_values"] > 1)
    multiway = (splits["shape"] == Shape.MULTIWAY) & (splits["n_values"] > 2)
    return not (has_gaps or groups.any() or multiway.any() or tree.arrays.nodes["is_manual"].any())


def describe_alpha(
    path: AlphaPath, alpha: float | None, decimals: int = numbers.DECIMALS
) -> list[Message]:
    """Say which splits were the last to go at this α, and why; or which will be the first."""
    if not path.alphas:
        return [Message("weakest_link.nothing_to_prune")]
    alpha_index = path.index_for(alpha)
    leaves = leaves_label(path.tree_at(alpha_index))
    if alpha is not None and alpha_index > 0:
        remains = "weakest_link.left" if alpha_index < len(path.alphas) else "weakest_link.root"
        return [_describe_cut(path, alpha, decimals), Message(remains, leaves=leaves)]
    first = path.labels(decimals)[0]
    said = [Message("weakest_link.unpruned", leaves=leaves, alpha=first, splits=_splits(path, 1))]
    if alpha is not None:
        said.insert(0, Message("weakest_link.too_low", typed=path.label(alpha, decimals)))
    return said


def _describe_cut(path: AlphaPath, alpha: float, decimals: int) -> Message:
    index = path.index_for(alpha)
    nodes, g = path.cuts[index], path.alphas[index - 1]
    facts: dict[str, Argument] = {
        "splits": _splits(path, index),
        "g": path.labels(decimals)[index - 1],
        "alpha": path.label(alpha, decimals),
    }
    if g == 0:
        return Message("weakest_link.free", **facts)
    if len(nodes) > 1:
        return Message("weakest_link.cuts", **facts)
    n_added = path.tree_at(index - 1).n_leaves - path.tree_at(index).n_leaves
    if n_added == 1:
        return Message("weakest_link.cut", **facts)
    saving = numbers.measure(g * n_added, decimals)
    return Message("weakest_link.cut_subtree", saving=saving, n=n_added, **facts)


def _splits(path: AlphaPath, index: int) -> Message:
    """Name the split that tree `index` is the first to lack or, if several tie, count them."""
    node, *others = (path.tree[each] for each in path.cuts[index])
    if others:
        return Message("weakest_link.several", n=1 + len(others))
    column = node.feature.name if node.feature else ""
    return Message("weakest_link.split", column=column, node=node_mention(node))


def link_headings(path: AlphaPath) -> list[Text]:
    """Return the headings of `link_cells`. A cost in errors also has g(t) as a rate."""
    if path.cost is Impurity.ERRORS:
        return [*LINK_HEADINGS, f"g(t) / {numbers.measure(path.tree.root.weight)}"]
    return list(LINK_HEADINGS)


def link_cells(path: AlphaPath, link: Link, decimals: int) -> list[Text]:
    costs = (numbers.measure(cost, decimals) for cost in (link.leaf_cost, link.subtree_cost))
    g = path.g_label(link.g, decimals)
    rate = [_per_row(path, link.g)] if path.cost is Impurity.ERRORS else []
    return [split_name(link.node), *costs, str(link.leaves), g, *rate]
