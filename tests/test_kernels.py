"""One source, run two ways: as plain Python and compiled."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from dtree_core import compiler, kernels
from dtree_core.compiler import source_hash
from dtree_core.data.table import Task
from dtree_core.explaining.candidates import score_node
from dtree_core.growing.grow import grow
from dtree_core.growing.records import CANDIDATE
from dtree_core.growing.runtime.packing import build_arrays
from dtree_core.growing.splitter import best_candidate
from dtree_core.growing.training import Training
from dtree_core.pruning import error_based
from dtree_core.tree import arrivals
from tests.conftest import compiled_kernels
from tests.reference.tables import (
    queries_for,
    random_settings,
    random_table,
    settings_for,
    table_of,
    tree_of,
)

PACKAGE = Path(kernels.__file__).parent


def results_of(training, x):
    """The arrays that must be equal to the last bit; and the root's scores, which use log₂."""
    tree = grow(training)
    exact = [*(tree.arrays.nodes[name] for name in tree.arrays.nodes.dtype.names), *tree.arrays[1:]]
    exact += arrivals(tree, x, np.arange(x.shape[1]))
    if training.table.classes:
        events = error_based.prune(tree, training, 0.25, raising=True).events
        exact.append([(event.node, event.as_raised) for event in events])
    columns = score_node(tree.root, training).columns
    exact += [column.listing().candidates["rejection"] for column in columns]
    return exact, np.concatenate([column.scores for column in columns])


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize("seed", range(40))
def test_both_ways_give_the_same_results(request, task, seed):
    table = random_table(seed, task, rows=(10, 90))
    training, x = Training.of(table, random_settings(table, seed)), queries_for(table, seed)
    request.getfixturevalue("plain")
    exact, scores = results_of(training, x)
    request.getfixturevalue("compiled")
    compiled_exact, compiled_scores = results_of(training, x)
    np.testing.assert_equal(exact, compiled_exact)
    np.testing.assert_allclose(scores, compiled_scores, rtol=0, atol=1e-13)


@pytest.mark.parametrize("preset", ["cart", "c45", "j48"])
def test_passing_over_candidates_never_changes_the_best(monkeypatch, preset):
    """The scores creep up by about a tie at a time, which is where a short cut would go wrong."""
    table, random = table_of(x=[1, 2], y="ab"), np.random.default_rng(0)
    settings, tie = Training.of(table, settings_for(table, preset)).kernel_settings, 0.01
    for _ in range(300):
        candidates = np.zeros(40, CANDIDATE)
        candidates["gain"] = random.normal(0.002, 0.006, 40).cumsum().round(3)
        candidates["split_info"] = random.choice([0, 1, 1.01], 40)
        candidates["rejection"] = random.choice(random.choice([0, 0, 5, 6, 7], 3), 40)
        index, rejection = best_candidate(candidates, settings, tie)
        with monkeypatch.context() as patch:
            patch.setattr("dtree_core.growing.splitter.FEW_CANDIDATES", 40)
            assert (index, rejection) == best_candidate(candidates, settings, tie)


@pytest.fixture
def ticking(monkeypatch):
    """Nothing is loaded, the cache is full, and a plain job takes a millisecond for each node."""
    compiled_kernels()
    monkeypatch.setattr(compiler, "_loaded", {})
    monkeypatch.setattr(kernels, "_plain_seconds", defaultdict(float))
    monkeypatch.setattr(kernels, "LOADING_SECONDS", 0.05)
    clock = count(step=0.001)
    monkeypatch.setattr(kernels, "time", SimpleNamespace(thread_time=lambda: next(clock)))


@pytest.mark.parametrize(("y", "depth"), [("A" * 99 + "B", 1), ("AB" * 50, 99)])
def test_only_a_long_job_goes_over_to_compiled_code(ticking, y, depth):
    assert tree_of(table_of(x=range(100), y=y), "cart").depth == depth
    assert (build_arrays in compiler._loaded) == (depth == 99)


def test_many_short_jobs_count_as_one_long_one(ticking):
    for _ in range(50):
        tree_of(table_of(x=range(4), y="AABB"), "cart")
    assert build_arrays in compiler._loaded


def test_a_table_that_cannot_be_written_to_runs_compiled_too(compiled):
    table = table_of(x=range(4), y="AABB")
    tree, x = tree_of(table, "cart"), replace(table).matrix
    x.flags.writeable = False
    assert arrivals(tree, x, np.arange(4)).node.tolist() == [1, 1, 2, 2]


# Every node tries to load the compiled kernels. An empty program stands in for the compiler.
LONG_JOB = """
import subprocess
from dtree_core import compiler, kernels
from tests.reference.tables import table_of, tree_of
kernels.LOADING_SECONDS, started, start = 0, [], subprocess.Popen
def fake(command, **options):
    started.append(command[1:3])
    return start([command[0], "-c", ""], **options)
compiler.subprocess = type(subprocess)("fake")
vars(compiler.subprocess).update(Popen=fake, DEVNULL=subprocess.DEVNULL)
print(tree_of(table_of(x=range(6), y="ABABAB"), "cart").depth, len(compiler._loaded), started)
"""


def test_kernels_in_different_folders_start_only_one_compiler(tmp_path):
    as_the_app_does = "from dtree_core.warmup import warm_up; warm_up(compiler.IfNotLoaded.LOAD)"
    program = f"{LONG_JOB}{as_the_app_does}; print(len(started))"
    assert output_of(program, NUMBA_CACHE_DIR=str(tmp_path)).endswith("\n1")


def test_with_nothing_compiled_a_job_finishes_and_leaves_one_compiler_at_work(tmp_path):
    printed = output_of(LONG_JOB, NUMBA_CACHE_DIR=str(tmp_path))
    assert printed == "5 0 [['-m', 'dtree_core.warmup']]"
    assert list(tmp_path.rglob("*.nbc")) == []


@pytest.mark.parametrize(
    "setting_up",
    [
        "import sys; sys.modules['numba'] = None",
        "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'",
        "from numba.core import caching; caching.CacheImpl._locator_classes = []",
    ],
    ids=["no numba", "switched off", "no folder for its cache"],
)
def test_where_nothing_can_be_compiled_a_job_finishes_all_the_same(setting_up):
    assert output_of(setting_up + LONG_JOB) == "5 0 []"


def test_the_compilers_cache_key_follows_the_layout_of_a_node(tmp_path):
    same, changed = (shutil.copytree(PACKAGE, tmp_path / name) for name in ("same", "changed"))
    nodes = changed / "tree" / "nodes.py"
    nodes.write_bytes(nodes.read_bytes().replace(b'"i8"', b'"i4"'))
    assert source_hash(PACKAGE) == source_hash(same) != source_hash(changed)


def test_every_kernel_is_in_a_file_that_the_cache_key_covers():
    decorator = re.compile(rb"^\s*@[\w.]*kernel\b", re.MULTILINE)
    with_kernels = {file for file in PACKAGE.rglob("*.py") if decorator.search(file.read_bytes())}
    covered = {file for pattern in compiler.KERNEL_SOURCES for file in PACKAGE.glob(pattern)}
    assert PACKAGE / "growing" / "builder.py" in with_kernels
    assert with_kernels <= covered


def output_of(code, **environment):
    """What a fresh interpreter prints when it runs `code`."""
    options = {"cwd": PACKAGE.parent, "env": os.environ | environment, "text": True}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def modules_after(code):
    return set(output_of(f"{code}\nimport sys; print(*sys.modules)").split())


def test_a_textbook_table_never_waits_for_the_compiler():
    loaded = modules_after(
        "from dtree_core.defaults import sample_lesson\n"
        "from dtree_core.explaining.candidates import score_node\n"
        "lesson = sample_lesson('play_tennis')\n"
        "score_node(lesson.alpha_path.tree.root, lesson.training).chosen"
    )
    assert not loaded & {"numba", "sklearn"}


def test_the_core_never_imports_streamlit():
    loaded = modules_after(
        "import importlib, pkgutil, dtree_core\n"
        "for module in pkgutil.walk_packages(dtree_core.__path__, 'dtree_core.'):\n"
        "    if not module.name.endswith('__main__'):\n"
        "        importlib.import_module(module.name)"
    )
    assert "dtree_core.growing.builder" in loaded
    assert "streamlit" not in loaded
