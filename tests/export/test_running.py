"""Graphviz runs in other processes, where it can neither crash nor stall this one."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtree_core.defaults import sample_lesson
from dtree_core.drawing import running
from dtree_core.drawing.layout import Box, centres
from dtree_core.drawing.picture import PictureFormat, picture
from dtree_core.errors import DrawingError
from dtree_core.locale import Language

GRAPH = "digraph { a -> b }"


@pytest.fixture
def pool():
    pool = running.Pool(niceness=0)
    yield pool
    pool.close()


def test_exports_beside_layouts_are_what_each_is_alone():
    trees = [sample_lesson(name).tree for name in ("play_tennis", "loan", "iris")]
    jobs = [lambda tree=tree: picture(tree, PictureFormat.PNG, Language.ZH) for tree in trees]
    for n in (5, 40):
        boxes = [Box(i, (i - 1) // 2 if i else None, 50 + i) for i in range(n)]
        jobs.append(lambda boxes=boxes: centres(boxes))
    alone = [job() for job in jobs]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda job: job(), jobs * 3)) == alone * 3


@pytest.mark.parametrize("program", ["import os; os._exit(134)", "import time; time.sleep(600)"])
def test_a_worker_that_crashes_or_hangs_costs_one_picture(pool, monkeypatch, program):
    with monkeypatch.context() as patch:
        patch.setattr(running, "COMMAND", [sys.executable, "-c", program])
        patch.setattr(running, "LONGEST_SECONDS", 0.3)
        with pytest.raises(DrawingError):
            pool.run_dot(GRAPH, "svg")
    assert b"<svg" in pool.run_dot(GRAPH, "svg")


def test_a_worker_that_died_while_idle_is_replaced(pool):
    drawing = pool.run_dot(GRAPH, "svg")
    (worker,) = pool._idle
    worker.kill()
    worker.wait()
    assert pool.run_dot(GRAPH, "svg") == drawing


def test_a_graph_that_graphviz_refuses_is_an_error_of_ours(pool):
    with pytest.raises(DrawingError, match="could not draw"):
        pool.run_dot("digraph {", "svg")


def test_a_worker_ends_with_the_process_that_started_it(pool):
    pool.run_dot(GRAPH, "svg")
    (worker,) = pool._idle
    worker.stdin.close()
    assert worker.wait() == 0
