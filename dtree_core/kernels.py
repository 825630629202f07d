"""Runs the engine's inner functions, the kernels, as plain Python or compiled by numba.

A kernel is an ordinary function, so it can be read, stepped through and called like any other.
Where it goes through a node's rows it uses NumPy, so plain Python is quick enough for most jobs.

There is one rule, in `run`: a job runs as plain Python until that has taken longer than loading
its compiled form would. If there is none yet, another process compiles it, and the job goes on
meanwhile. So nothing ever waits for the compiler. The results are the same either way.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, cast

import numpy as np

from dtree_core import compiler, turns
from dtree_core.compiler import Kernel

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Function = TypeVar("Function", bound=Kernel)

LOADING_SECONDS = 2.0  # about what it takes to import numba and read its cache

unsigned = np.uint32  # an index of this type spares compiled code the check for a negative one


def kernel(function: Function) -> Function:
    """Mark a function as written in the part of Python that numba can compile."""
    # Set explicitly: numba would otherwise inherit the caller's setting.
    compiler.declare(function, _nrt=True)
    return function


def lean_kernel(function: Function) -> Function:
    """Mark a kernel that neither makes nor returns an array.

    It is compiled without reference counting, which would otherwise triple an inner loop's time.
    """
    compiler.declare(function, _nrt=False)
    return function


def inline_kernel(function: Function) -> Function:
    """Mark a lean kernel that is called so often that it is worth copying into its callers."""
    compiler.declare(function, _nrt=False, forceinline=True)
    return function


def instead_of(original: Kernel) -> Callable[[Function], Function]:
    """Mark a kernel as what compiled code calls in place of `original`, which uses NumPy."""

    def mark(function: Function) -> Function:
        compiler.substitute(original, function)
        return function

    return mark


def run(entry: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call the kernel `entry`: compiled if that is loaded, and otherwise as plain Python."""
    turns.give_way()
    if compiled := compiler.loaded_for(entry, arguments):
        with suppress(compiler.NotCompiledError):  # it was compiled for other types of argument
            return cast(Result, compiled(*arguments))
    try:
        return cast(Result, _run_plain(entry, arguments))
    except CompiledNowError:
        return run(entry, *arguments)


class CompiledNowError(Exception):
    """Ends a plain job whose compiled form has just been loaded, so that `run` starts it again."""


def _run_plain(entry: Kernel, arguments: tuple[Any, ...]) -> Any:
    job = _PlainJob(entry, arguments, counted_until=time.thread_time())
    token = _job.set(job)
    try:
        check_for_compiled()
        return entry(*arguments)
    finally:
        job.count_time()
        _job.reset(token)


@dataclass
class _PlainJob:
    entry: Kernel
    arguments: tuple[Any, ...]
    counted_until: float  # the processor time that this thread had used

    def count_time(self) -> None:
        now = time.thread_time()
        _plain_seconds[self.entry] += now - self.counted_until
        self.counted_until = now


_job: ContextVar[_PlainJob | None] = ContextVar("job", default=None)
# Since each entry last tried to load. It adds up over calls: a forest is many small jobs.
_plain_seconds: defaultdict[Kernel, float] = defaultdict(float)


def check_for_compiled() -> None:
    """Raise `CompiledNowError` if the plain job has taken long, and its compiled form loads."""
    if job := _job.get():
        turns.give_way()
        job.count_time()
        if _plain_seconds[job.entry] >= LOADING_SECONDS:
            is_loaded = compiler.load(job.entry, job.arguments)
            job.count_time()
            _plain_seconds[job.entry] = 0.0
            if is_loaded:
                raise CompiledNowError


@instead_of(check_for_compiled)
@inline_kernel
def _already_compiled() -> None:
    pass


def where(condition: Any, if_true: Any, if_false: Any) -> Any:
    """`if_true if condition else if_false`, for one condition or for an array of them."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


@instead_of(where)
@inline_kernel
def _where(condition: Any, if_true: Any, if_false: Any) -> Any:
    return if_true if condition else if_false
