"""Whole processes, from a CSV to a printed tree of 20 leaves: `dtree` against a short script."""

import compileall
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from benchmarks import tables
from benchmarks.timing import heading, medians, ms, row
from dtree_core.compiler import PACKAGE
from dtree_core.warmup import warm_up

SCRIPT = """
import sys, pandas, sklearn.tree as tree
table = pandas.read_csv(sys.argv[1])
model = tree.DecisionTreeClassifier(max_leaf_nodes=20).fit(table.iloc[:, :-1], table.iloc[:, -1])
print(tree.export_text(model))
"""
DTREE = ["-m", "dtree_core", "fit", "--preset", "cart", "--max-leaf-nodes", "20"]
ROUNDS = 9


def main() -> None:
    warm_up()
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip does when it installs
    heading("From a CSV to 20 leaves", "`dtree fit`", "The script", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for rows, is_first in ((7_000, True), (50_000, True), (50_000, False)):
            file = Path(folder, "table.csv")
            file.write_bytes(tables.csv(tables.noisy(rows)))
            ours, script = running([*DTREE, file], is_first), running(["-c", SCRIPT, file], False)
            mine, theirs = medians(ours, script, rounds=ROUNDS)
            name = f"{'First after installing' if is_first else 'Warm'}, {rows:,}×20"
            row(name, ms(mine), ms(theirs), f"{mine / theirs:.2f}")


def running(arguments: list, is_first: bool) -> Callable[[], float]:
    """Time Python with these arguments. A first run has an empty cache for compiled kernels."""

    def seconds() -> float:
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if is_first else {})
            options = {"env": environment, "stdout": subprocess.DEVNULL, "start_new_session": True}
            start = time.perf_counter()
            with subprocess.Popen([sys.executable, *arguments], **options) as process:
                assert process.wait() == 0
            elapsed = time.perf_counter() - start
            end_group(process.pid)
            return elapsed

    return seconds


def end_group(leader: int) -> None:
    """End the compiler that a process may have left at work, which would slow the next one."""
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGTERM)
