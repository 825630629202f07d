"""Why scikit-learn did what it did at a node. It records only the outcome."""

import math

from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.measures import candidate_name, deciding
from dtree_core.growing.stopping import check_score, why_no_column
from dtree_core.growing.training import Imported
from dtree_core.locale import Message, numbers
from dtree_core.tree import StopReason


def equals_of(chosen: Candidate) -> list[Candidate]:
    """Return the best candidates, if `chosen` is one of them, and otherwise none."""
    node_scores = chosen.column.node_scores
    if not node_scores.winner or abs(node_scores.winner.score - chosen.score) > node_scores.tie:
        return []
    # "Known against missing" is found twice: with the gaps above every value, and below.
    others = (each for each in node_scores.tied if each.split.threshold != -math.inf)
    found = [chosen, *(each for each in others if not each.is_chosen)]
    return sorted(found, key=lambda each: (each.column.index, each.index))


def why_not_best(chosen: Candidate, imported: Imported, decimals: int) -> list[Message]:
    """Say what scikit-learn took, and why the winner was not open to it."""
    node_scores = chosen.column.node_scores
    measure, winner = deciding(node_scores), node_scores.winner
    took = Message(
        "importing.took", name=candidate_name(chosen), score=measure.text(chosen, decimals)
    )
    if winner is None:
        return [took]
    if imported.draws_thresholds:
        key = "importing.by_drawn_thresholds"
    elif imported.draws_columns:
        key = "importing.by_drawn_columns"
    elif not winner.column.feature.is_numeric:
        key = "importing.by_encoding"
    else:
        key = "importing.by_precision"
    return [took, Message(key, rival=candidate_name(winner), best=measure.text(winner, decimals))]


def stop_reason_of(node_scores: NodeScores) -> StopReason:
    """Return why a node is a leaf. If its tree does not say, scoring the node may tell."""
    if node_scores.node.stop_reason is not StopReason.UNSTATED:
        return node_scores.node.stop_reason
    training, winner = node_scores.training, node_scores.winner
    settings = training.kernel_settings
    if winner is None:
        return why_no_column(training.data, settings, node_scores.results)
    reason = check_score(settings, node_scores.summary, winner.column.result)
    if reason is not StopReason.NOT_STOPPED:
        return reason
    if training.imported and training.imported.ccp_alpha:
        return StopReason.PRUNED
    is_full = node_scores.node.tree.n_leaves == training.settings.max_leaf_nodes
    return StopReason.MAX_LEAF_NODES if is_full else StopReason.UNSTATED


def why_pruned(node_scores: NodeScores, imported: Imported) -> Message:
    alpha = numbers.exact(imported.ccp_alpha)
    if limit := node_scores.training.settings.max_leaf_nodes:
        return Message("importing.stop_budget_or_pruned", alpha=alpha, limit=limit)
    return Message("importing.stop_ccp_alpha", alpha=alpha)
