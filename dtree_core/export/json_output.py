"""A table's reading, a tree and a node's candidates as JSON, at full precision.

Other programs read these: a field may be added, but none may change its meaning.
"""

import json
import math
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

from dtree_core.arrays import Floats, Ints
from dtree_core.data.reading import Reading
from dtree_core.data.table import ColumnSchema, Task
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.explaining import measures
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.candidates import Candidate, ColumnCandidates, NodeScores
from dtree_core.explaining.labels import by_categories, edge_label
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.records import Rejection, Search
from dtree_core.lesson import Lesson
from dtree_core.tree import Node, Shape, Split, StopReason, Tree
from dtree_core.tree.split import GAPS_LEFT

Json: TypeAlias = dict[str, object]

TREE_FORMAT = 1
CLASS_FIELDS = {each.name: each for each in (*measures.ENTROPY_MEASURES, measures.GINI)}
CLASS_FIELDS |= {"gini_gain": measures.GINI_GAIN, "error": measures.ERROR}
NUMBER_FIELDS = {"squared_error": measures.SQUARED_ERROR, "sd_reduction": measures.SD_REDUCTION}
MEASURE_FIELDS = (*CLASS_FIELDS, *NUMBER_FIELDS, "means")


def json_text(document: Json) -> str:
    """Write strict JSON: a number that is not finite is a bug, and raises an error."""
    return json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2)


def reading_document(reading: Reading) -> Json:
    table = reading.table
    return {
        "rows": len(table),
        "target": table.target.name,
        "task": table.task,
        "columns": [
            {"name": column.name, "kind": column.kind, "role": column.role, "missing": column.gaps}
            for column in table.columns
        ],
        "encoding": reading.encoding,
        "separator": reading.separator,
        "sheet": reading.sheet,
        "sheets": list(reading.sheets),
        "header_row": reading.header_row,
    }


def tree_document(lesson: Lesson) -> Json:
    """The pruned tree as a flat list in pre-order, so that depth is no problem for any reader."""
    table, scores = lesson.table, None
    if len(lesson.held_out):
        by_part = {part.value: score for part, score in lesson.scores(lesson.tree).items()}
        scores = {"measure": "rmse" if table.task is Task.REGRESSION else "accuracy", **by_part}
    return {
        "format": TREE_FORMAT,
        "target": table.target.name,
        "task": table.task,
        "classes": list(table.classes) or None,
        "cost": lesson.cost,
        "alphas": list(lesson.alpha_path.alphas),
        "scores": scores,
        "nodes": [_node(node) for node in lesson.tree],
    }


def boosting_document(model: Boosting) -> Json:
    """Every round with its trees, and the final score of each training row."""
    table, objective = model.table, model.objective
    scores = model.scores(table.matrix[:, model.training.rows])

    def nodes(tree: Tree) -> list[Json]:
        return [_node(node) | {"gaps": _side_of_gaps(node.split)} for node in tree]

    return {
        "method": model.plan.method,
        "target": table.target.name,
        "classes": list(table.classes) or None,
        "positive": table.classes[objective.positive] if objective.n_classes == 2 else None,
        "rate": model.plan.rate,
        "start": model.start.tolist() if objective.n_outputs > 1 else float(model.start[0]),
        "rounds": [
            {
                "trees": [{"nodes": nodes(member.tree)} for member in each.members],
                "error": each.error,
                "alpha": each.alpha,
                "z": each.z,
                "loss": each.loss,
            }
            for each in model.rounds
        ],
        "scores": (scores if objective.n_outputs > 1 else scores[:, 0]).tolist(),
    }


def _side_of_gaps(split: Split | None) -> str | None:
    if split is None or not math.isinf(split.fill):
        return None
    return "left" if split.fill == GAPS_LEFT else "right"


def question(feature: ColumnSchema | None, split: Split | None) -> Json:
    """What a split asks. `values` is the left side of a binary split of categories."""
    if feature is None or split is None:
        return {"feature": None, "threshold": None, "values": None}
    split = by_categories(feature, split)
    is_subset = split.shape is Shape.SUBSET
    has_threshold = split.shape is Shape.THRESHOLD and math.isfinite(split.threshold)
    return {
        "feature": feature.name,
        "threshold": feature.stated(float(split.threshold)) if has_threshold else None,
        "values": [feature.categories[value] for value in split.values] if is_subset else None,
    }


def code(reason: IntEnum) -> str:
    """A reason in the spelling of the flags: `StopReason.MAX_DEPTH` is "max-depth"."""
    if reason is StopReason.MANUAL:
        return "own"
    return reason.name.lower().replace("_", "-")


def _node(node: Node) -> Json:
    classes, parent = node.tree.schema.classes, node.parent
    return {
        "id": node.id,
        "parent": parent.id if parent else None,
        "branch": edge_label(node) if parent else None,
        "weight": node.weight,
        "counts": dict(zip(classes, node.counts, strict=True)) if classes else None,
        "prediction": node.prediction,
        **question(node.feature, node.split),
        "stop": code(node.stop_reason) if node.is_leaf else None,
    }


def node_document(node_scores: NodeScores) -> Json:
    node, columns = node_scores.node, node_scores.columns
    has_classes = node.tree.schema.task is Task.CLASSIFICATION
    return {
        "node": node.id,
        "weight": node.weight,
        "entropy": node_scores.impurity(Impurity.ENTROPY) if has_classes else None,
        "gini": node_scores.impurity(Impurity.GINI) if has_classes else None,
        "error": node_scores.impurity(Impurity.ERRORS) if has_classes else None,
        "squared_error": None if has_classes else node_scores.cost(Impurity.SQUARED_ERROR),
        "sd": None if has_classes else node_scores.impurity(Impurity.SD),
        "stop": code(node.stop_reason) if node.is_leaf else None,
        "candidates": [each for column in columns for each in _candidates(column, has_classes)],
        "unusable": [
            {"feature": column.feature.name, "reason": code(column.rejection)}
            for column in columns
            if not len(column)
        ],
    }


def _candidates(column: ColumnCandidates, has_classes: bool) -> Iterator[Json]:
    if not len(column):
        return
    measured = (CLASS_FIELDS if has_classes else NUMBER_FIELDS).items()
    values: dict[str, list[Any]] = {name: each.of(column).tolist() for name, each in measured}
    if not has_classes:
        values["means"] = _means(column)
    for candidate in column:
        is_eligible = candidate.rejection is Rejection.NONE
        yield {
            **question(column.feature.schema, candidate.split),
            **dict.fromkeys(MEASURE_FIELDS),
            **{name: each[candidate.index] for name, each in values.items()},
            "known_share": column.known_share,
            "score": candidate.score,
            "eligible": is_eligible,
            "reason": None if is_eligible else code(candidate.rejection),
            "chosen": candidate.is_chosen,
            **(
                {"gaps": _side_of_gaps(candidate.split)}
                if column.node_scores.training.imported
                else {}
            ),
        }


def _means(column: ColumnCandidates) -> list[list[float]]:
    """For each candidate, the mean target in each branch, over the rows that it is scored on."""
    if column.best is None or column.result.search != Search.THRESHOLDS:
        return [[side.mean for side in branches_of(each).sides] for each in column]
    # There may be a threshold to every row, so keep running totals rather than divide each time.
    means = np.zeros((len(column), 2))
    first, last = Candidate(column, 0), Candidate(column, len(column) - 1)
    tries_gaps_on_each_side = math.isinf(last.scored_split.fill)
    for each in [first, last] if tries_gaps_on_each_side else [last]:
        cuts = column.cuts_like(each.scored_split)
        means[cuts] = _means_at(each, cuts)
    return list(means.tolist())


def _means_at(candidate: Candidate, cuts: Ints) -> Floats:
    """Return the two means for each of `cuts`, which all treat gaps as `candidate` does."""
    column, known = candidate.column, branches_of(candidate).known
    values = column.feature.values[known.rows]
    values = np.where(np.isnan(values), candidate.scored_split.fill, values)
    order = np.argsort(values)
    terms = np.stack([known.weights * known.targets, known.weights])[:, order]
    n_left = np.searchsorted(values[order], column.listing().candidates["high"][cuts])
    left = terms.cumsum(axis=1)[:, n_left - 1]
    right = terms[:, ::-1].cumsum(axis=1)[:, len(values) - n_left - 1]
    return np.column_stack([np.divide(*left), np.divide(*right)])
