"""One node as JSON: every candidate that was tried there, with all of its scores."""

from collections.abc import Iterator
from dataclasses import asdict, fields

import numpy as np

from dtree_core.data.table import Task
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.candidates import ClassScores, ColumnCandidates, Examination
from dtree_core.export.documents import Document, code, question
from dtree_core.growing.records import Impurity, Search, Unfit

_NO_CLASS_SCORES = dict.fromkeys(field.name for field in fields(ClassScores))


def node_document(examination: Examination) -> Document:
    node, columns = examination.node, examination.columns
    has_classes = node.tree.table.task is Task.CLASSIFICATION
    return {
        "node": node.id,
        "weight": node.weight,
        "entropy": examination.impurity(Impurity.ENTROPY) if has_classes else None,
        "gini": examination.impurity(Impurity.GINI) if has_classes else None,
        "squared_error": None if has_classes else examination.summary.cost,
        "stop": code(node.stop) if node.is_leaf else None,
        "candidates": [each for column in columns for each in _candidates(column, has_classes)],
        "unusable": [
            {"feature": column.feature.name, "reason": code(column.unfit)}
            for column in columns
            if not len(column)
        ],
    }


def _candidates(column: ColumnCandidates, has_classes: bool) -> Iterator[Document]:
    means = None if has_classes else _means(column)
    for candidate in column:
        is_eligible = candidate.unfit is Unfit.FIT
        yield {
            **question(column.feature, candidate.split),
            **(asdict(candidate.classes) if has_classes else _NO_CLASS_SCORES),
            "squared_error": None if has_classes else candidate.squared_error,
            "means": None if means is None else means[candidate.place],
            "known_share": column.known_share,
            "score": candidate.score,
            "eligible": is_eligible,
            "reason": None if is_eligible else code(candidate.unfit),
            "chosen": candidate.is_chosen,
        }


def _means(column: ColumnCandidates) -> list[list[float]]:
    """For each candidate, the mean target in each branch, over the rows that it is scored on."""
    if column.best is None or column.verdict.search != Search.THRESHOLDS:
        return [[side.mean for side in branches_of(each).sides] for each in column]
    # There may be a threshold to every row, so keep running totals rather than divide each time.
    known = branches_of(column.best).known
    values = np.nan_to_num(column.feature.values[known.rows], nan=column.best.split.fill)
    order = np.argsort(values)
    terms = np.stack([known.weights * known.targets, known.weights])[:, order]
    n_left = np.searchsorted(values[order], column.tried.trials["high"])
    left = terms.cumsum(axis=1)[:, n_left - 1]
    right = terms[:, ::-1].cumsum(axis=1)[:, len(values) - n_left - 1]
    return list(np.column_stack([np.divide(*left), np.divide(*right)]).tolist())
