"""R's rpart, for many tables in one call. Needs Debian's `r-cran-rpart`."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from tests.needs import needs
from tests.reference.replay import Node

DRIVER = Path(__file__).with_name("rpart.R")


def run(tables):
    """The root of the fully grown tree for each table. The tables must have no gaps."""
    needs(_is_installed(), "R's rpart")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.csv") for index in range(len(tables))]
        for file, table in zip(files, tables, strict=True):
            file.write_text(_csv(table))
        done = subprocess.run(["Rscript", DRIVER, *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    lines = [line.split() for line in done.stdout.splitlines()]
    return [_tree(*lines[3 * index : 3 * index + 3]) for index in range(len(tables))]


def cross_validate(datasets, max_depth):
    """For each (x, y, fold of each row, from 1): rpart's cp, xerror and xstd, whole tree first."""
    needs(_is_installed(), "R's rpart")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.csv") for index in range(len(datasets))]
        for file, columns in zip(files, datasets, strict=True):
            np.savetxt(file, np.transpose(columns), "%.17g", ",", header="x,y,fold", comments="")
        command = ["Rscript", DRIVER.with_name("rpart_xval.R"), str(max_depth), *files]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    lines = [np.array(line.split()[::-1], float) for line in done.stdout.splitlines()]
    return [lines[3 * index : 3 * index + 3] for index in range(len(datasets))]


def _is_installed():
    command = ["Rscript", "-e", "library(rpart)"]
    return bool(shutil.which("Rscript")) and not subprocess.run(command).returncode


def _csv(table):
    header = [f"x{index}" for index in range(len(table.features))] + ["y"]
    columns = [
        [repr(value) if column.is_numeric else f"v{value:.0f}" for value in column.values.tolist()]
        for column in (*table.features, table.target)
    ]
    return "".join(",".join(row) + "\n" for row in [header, *zip(*columns, strict=True)])


def _tree(numbers, names, leaf_of_row):
    """rpart numbers the children of node n as 2n and 2n + 1."""
    name_of, leaves = dict(zip(map(int, numbers), names, strict=True)), np.array(leaf_of_row, int)

    def node(n):
        if name_of[n] == "<leaf>":
            return Node(frozenset(np.flatnonzero(leaves == n).tolist()))
        left, right = node(2 * n), node(2 * n + 1)
        return Node(left.rows | right.rows, int(name_of[n].removeprefix("x")), (left, right))

    return node(1)
