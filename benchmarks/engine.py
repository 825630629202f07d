"""The engine against scikit-learn and Weka: warm, on one thread, fully grown.

Both sides start from coded columns in memory. Our time includes sorting them.
"""

import ctypes
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.tree._tree import ccp_pruning_path

from benchmarks import tables
from benchmarks.timing import heading, medians, megabytes, ms, row, timed
from dtree_core import compiler
from dtree_core.data.reading import read_table
from dtree_core.data.table import Column, Kind, Role, Table
from dtree_core.ensembles.forest import ForestSettings, grow_forest
from dtree_core.explaining.candidates import NodeScores, score_node
from dtree_core.explaining.measures import CLASS_MEASURES
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.growing.criterion import Criterion
from dtree_core.growing.grow import grow
from dtree_core.growing.impurity import Impurity
from dtree_core.growing.settings import Preset, Settings, preset_settings
from dtree_core.growing.training import Training
from dtree_core.pruning.alpha import alpha_path
from dtree_core.pruning.prune import prune
from dtree_core.pruning.settings import Pruning, default_method
from dtree_core.tree import Tree
from dtree_core.warmup import warm_up
from tests.reference import weka

CART, J48 = preset_settings(Preset.CART), preset_settings(Preset.J48)
JVM_WARM_UPS = 3
ROWS_FOR_20_000_NODES = 112_000


def main(folder: Path | None) -> None:
    warm_up()
    small, large = table_of(tables.noisy(10_000)), table_of(tables.noisy(100_000))
    adult = [("adult", read_table((folder / "adult.csv").read_bytes()).table)] if folder else []
    car = read_table((SAMPLE_FOLDER / "car.csv").read_bytes()).table

    heading("Fit", "Ours", "Rival's", "Ratio")
    for name, table in (("10k×20", small), ("100k×20", large)):
        for criterion in ("gini", "entropy"):
            settings = replace(CART, criterion=Criterion(criterion))
            rival = fitting(DecisionTreeClassifier(criterion=criterion, random_state=0), table)
            race(f"CART, {criterion}, {name}", growing(table, settings), rival)
    table = table_of(tables.regression(20_000))
    rival = fitting(DecisionTreeRegressor(random_state=0), table)
    race("Regression, 20k×20", growing(table, preset_settings(Preset.CART, table.task)), rival)
    for name, table in [("car", car), *adult]:
        rival = fitting(DecisionTreeClassifier(criterion="entropy", random_state=0), table)
        race(f"ID3, {name}", growing(table, Settings()), rival)
    for name, table in [*adult, ("10k×20", small)]:
        with warm_weka(table) as rival:
            race(f"J48, pruned, {name}, against Weka", growing(table, J48), rival)
    forest = timed(lambda: grow_forest(Training.of(replace(small), CART), ForestSettings()))
    rival = fitting(RandomForestClassifier(n_jobs=-1, random_state=0), small)
    race("100 trees, 10k×20, every core", forest, rival)
    race_alpha_path()
    with mock.patch.object(compiler, "_loaded", {}), mock.patch.object(compiler, "load", never):
        rival = fitting(DecisionTreeClassifier(random_state=0), small)
        race("With nothing compiled: CART, gini, 10k×20", growing(small, CART), rival)
    report_scaling(small, large)


def never(*arguments: object) -> bool:
    return False


def race(name: str, ours: Callable[[], float], rival: Callable[[], float]) -> None:
    mine, theirs = medians(ours, rival)
    row(name, ms(mine), ms(theirs), f"{mine / theirs:.2f}")


def race_alpha_path() -> None:
    """The path alone: scikit-learn's public method would fit the tree again first."""
    table = table_of(tables.noisy(ROWS_FOR_20_000_NODES))
    tree, theirs = tree_of(table, CART), DecisionTreeClassifier(random_state=0)
    fitting(theirs, table)()
    ours = timed(lambda: alpha_path(replace(tree), Impurity.GINI))
    race(f"α path, {len(tree):,} nodes", ours, timed(lambda: ccp_pruning_path(theirs.tree_)))


def report_scaling(small: Table, large: Table) -> None:
    heading("Scale, CART", "Measured")
    less, more = medians(growing(small, CART), growing(large, CART))
    row("Time, 100k rows against 10k", f"{more / less:.1f} ×")
    less, more = (tree_of(table, CART).weights.sum() for table in (small, large))
    row("Rows summed over all nodes, 100k against 10k", f"{more / less:.1f} ×")
    (less, _), (more, peak) = (memory_apart(len(table)) for table in (small, large))
    row("Added memory, 100k rows against 10k", f"{more / less:.1f} × ({more:.0f} MB)")
    row("The whole process, 100k×20", f"{peak:.0f} MB")
    training = Training.of(table_of(tables.noisy(50_000)), CART)
    root = grow(training).root
    (seconds,) = medians(timed(lambda: class_measures(score_node(root, training))))
    row("The root's candidates, 50k×20", ms(seconds))


def class_measures(node_scores: NodeScores) -> list[float]:
    return [measure.at(column.best) for column in node_scores.columns for measure in CLASS_MEASURES]


def table_of(frame: pd.DataFrame) -> Table:
    columns = []
    for name, cells in frame.items():
        role = Role.TARGET if name == "y" else Role.FEATURE
        if pd.api.types.is_numeric_dtype(cells):
            columns.append(Column(name, Kind.NUMERIC, role, cells.to_numpy(float).copy()))
        else:
            codes, names = pd.factorize(cells)
            columns.append(Column(name, Kind.CATEGORICAL, role, codes.astype(float), tuple(names)))
    return Table(tuple(columns), np.arange(len(frame)) + 1)


def tree_of(table: Table, settings: Settings) -> Tree:
    training = Training.of(replace(table), settings)  # a copy has not been sorted yet
    pruning = Pruning(default_method(settings.preset))
    return prune(grow(training), training, pruning, held_out=np.zeros(0, np.int64)).tree


def growing(table: Table, settings: Settings) -> Callable[[], float]:
    return timed(lambda: tree_of(table, settings))


def fitting(estimator, table: Table) -> Callable[[], float]:
    x, y = np.asfortranarray(table.matrix.T, np.float32), table.target.values
    return timed(lambda: estimator.fit(x, y))


@contextmanager
def warm_weka(table: Table) -> Iterator[Callable[[], float]]:
    with tempfile.NamedTemporaryFile("w", suffix=".arff") as file:
        print(weka.arff(weka.Job(table)), file=file, flush=True)
        command = ["java", "-cp", weka.JAR, Path(__file__).with_name("J48Timer.java"), file.name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as java:

            def seconds() -> float:
                print(file=java.stdin, flush=True)
                return float(java.stdout.readline())

            for _ in range(JVM_WARM_UPS):
                seconds()
            yield seconds


def memory_apart(rows: int) -> list[float]:
    """The megabytes that one fit adds at its peak, and those of a process that does only that."""
    command = [sys.executable, "-m", __spec__.name, str(rows)]
    return list(map(float, subprocess.check_output(command).split()))


def _print_memory(rows: int) -> None:
    warm_up()
    table = table_of(tables.noisy(rows))
    ctypes.CDLL(None).malloc_trim(0)  # or the fit would reuse what making the table freed
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before = megabytes("VmRSS")
    tree_of(table, CART)
    print(megabytes() - before, megabytes())


if __name__ == "__main__":
    _print_memory(int(sys.argv[1]))
