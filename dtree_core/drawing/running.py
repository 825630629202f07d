"""Runs Graphviz in other processes.

Graphviz is not thread-safe, holds the GIL, and aborts on some errors. In a server's own process it
could therefore stall every visitor, or lose their work. Here it can do neither.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from dtree_core import turns
from dtree_core.errors import DrawingError
from dtree_core.locale import Message
from dtree_core.progress import NICENESS

Worker = subprocess.Popen[bytes]

# By its path, as `-m` would import our package. `-P` keeps its neighbours from hiding any module.
COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("graphviz_worker.py"))]
MOST_AT_ONCE = 2  # in each pool
LONGEST_SECONDS = 120


class Pool:
    """Worker processes, which are started when they are first needed, and then kept."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self._forget_workers()
        atexit.register(self.close)
        if sys.platform != "win32":  # a forked process must not share its parent's pipes
            os.register_at_fork(after_in_child=self._forget_workers)

    def run_dot(self, source: str, output_format: str) -> bytes:
        """Return what `dot` makes of a graph, or raise a `DrawingError`."""
        turns.end_turn()
        with self._places:
            worker = self._take()
            try:
                drawing = _ask(worker, source, output_format)
            except BaseException:  # its answer, if one comes, must not go to the next graph
                _end(worker)
                raise
            if drawing is None:  # Graphviz may be left in any state
                _end(worker)
                raise DrawingError(Message("export.not_drawn"))
            self._idle.append(worker)
            return drawing

    def close(self) -> None:
        """End the workers that are idle, and so free their memory."""
        while worker := self._next_idle():
            _end(worker)

    def _take(self) -> Worker:
        while worker := self._next_idle():
            if worker.poll() is None:
                return worker
            _end(worker)
        # Its fontconfig warns about any newer system's settings, so it gets no stderr.
        pipe, command = subprocess.PIPE, [*COMMAND, str(self.niceness)]
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def _next_idle(self) -> Worker | None:
        with suppress(IndexError):  # another thread may take the last one at any moment
            return self._idle.pop()
        return None

    def _forget_workers(self) -> None:
        self._idle: list[Worker] = []
        self._places = threading.Semaphore(MOST_AT_ONCE)


# They are apart so that a step, which needs a layout, never waits for somebody's export.
LAYOUTS = Pool(niceness=0)
PICTURES = Pool(niceness=NICENESS)


def _ask(worker: Worker, source: str, output_format: str) -> bytes | None:
    """Return the worker's drawing, or None if it fails, crashes or takes too long."""
    assert worker.stdin and worker.stdout
    deadline = threading.Timer(LONGEST_SECONDS, worker.kill)
    deadline.daemon = True
    deadline.start()
    try:
        pickle.dump((source, output_format), worker.stdin)
        worker.stdin.flush()
        drawing: bytes | None = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return None
    finally:
        deadline.cancel()
    return drawing


def _end(worker: Worker) -> None:
    with suppress(OSError), worker:  # leaving closes its pipes, which may be broken, and waits
        worker.kill()
