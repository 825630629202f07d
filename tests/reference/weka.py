"""Weka's J48, at full precision, for many tables in one JVM.

Needs Debian's `weka`, or `java` and $WEKA_JAR. `java` runs J48Oracle.java from its source.
"""

import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pytest import approx

from dtree_core.caching import cached_property
from dtree_core.data.table import Table
from dtree_core.tree import Shape
from tests.needs import needs

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
DRIVER = Path(__file__).with_name("J48Oracle.java")


@dataclass(frozen=True, eq=False)
class Job:
    """The training rows must hold at least two classes."""

    table: Table
    options: str = ""  # as on Weka's command line: "-U -M 5", "-C 0.1 -S"
    rows: np.ndarray | None = None  # the training rows; None for all
    queries: np.ndarray | None = None  # [feature, row]

    @cached_property
    def columns(self):
        return (*self.table.features, self.table.target)

    @cached_property
    def training(self):
        cells = np.stack([column.values for column in self.columns])
        return cells if self.rows is None else cells[:, self.rows]

    @cached_property
    def declared(self):
        """Each column's categories among the training rows. Any other would add leaves."""
        return [
            [] if column.is_numeric else np.unique(cells[~np.isnan(cells)]).astype(int).tolist()
            for column, cells in zip(self.columns, self.training, strict=True)
        ]


@dataclass(frozen=True)
class Node:
    """Columns, categories and classes are places in the job's table."""

    label: int
    counts: list
    column: int | None
    threshold: float | None
    values: list  # a category for each child, unless there is a threshold
    children: list


@dataclass(frozen=True, eq=False)
class Answer:
    root: Node
    distributions: np.ndarray  # [query, class]


def run(jobs):
    """An `Answer` for each job."""
    needs(JAR.exists() and shutil.which("java") is not None, "Weka")
    with tempfile.TemporaryDirectory() as folder:
        for index, job in enumerate(jobs):
            Path(folder, f"{index}.arff").write_text(arff(job))
        done = subprocess.run(
            ["java", "-Xss64m", "-XX:TieredStopAtLevel=1", "-cp", JAR.resolve(), DRIVER],
            input="".join(f"{index}.arff {job.options}\n" for index, job in enumerate(jobs)),
            cwd=folder,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    replies = map(json.loads, done.stdout.splitlines())
    return [
        Answer(_node(job, *tree), np.array([_by_class(job, shares) for shares in answers]))
        for job, (tree, answers) in zip(jobs, replies, strict=True)
    ]


def assert_same_tree(node, expected):
    """The same splits, thresholds, class weights and leaf classes."""
    assert node.counts == approx(expected.counts, abs=1e-6)
    assert len(node.children) == len(expected.children)
    if node.is_leaf:
        assert node.prediction == node.tree.schema.classes[expected.label]
        return
    assert node.split.column == expected.column
    if node.split.shape is Shape.THRESHOLD:
        assert node.split.threshold == expected.threshold
    else:
        assert node.split.values.tolist() == expected.values
    for child, expected_child in zip(node.children, expected.children, strict=True):
        assert_same_tree(child, expected_child)


def arff(job):
    lines = ["@relation table"]
    for index, values in enumerate(job.declared):
        kind = "{" + ",".join(map(str, values)) + "}" if values else "numeric"
        lines.append(f"@attribute a{index} {kind}")
    rows = job.training.T.tolist()
    if job.queries is not None:
        rows += [[*query, np.nan] for query in job.queries.T.tolist()]
    records = (",".join(map(_cell, row, job.declared)) for row in rows)
    return "\n".join([*lines, "@data", *records, ""])


def _cell(value, declared):
    """Weka accepts no unseen category, so one becomes a gap."""
    if np.isnan(value) or (declared and value not in declared):
        return "?"
    return str(int(value)) if declared else repr(value)


def _node(job, label, counts, column, threshold, children):
    values = [] if column is None else job.declared[column]
    return Node(
        job.declared[-1][label],
        _by_class(job, counts),
        column,
        None if values else threshold,
        values,
        [_node(job, *child) for child in children],
    )


def _by_class(job, amounts):
    found = dict(zip(job.declared[-1], amounts, strict=True))
    return [found.get(k, 0.0) for k in range(len(job.table.classes))]
