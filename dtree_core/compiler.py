"""All that we ask of numba: to compile kernels into its cache, and to load them from there.

Only `python -m dtree_core.warmup` compiles. Any other process loads what is in the cache, and
starts that one if something is missing. Without numba, or without a folder for its cache, nothing
is ever loaded.
"""

import hashlib
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import Any

Kernel = Callable[..., Any]

PACKAGE = Path(__file__).parent
# Every kernel, and every type and constant that one uses, is defined in these files.
KERNEL_SOURCES = ("compiler.py", "kernels.py", "tree/**/*.py", "growing/**/*.py", "pruning/**/*.py")
WARM_UP = "dtree_core.warmup"  # the program that compiles every kernel
COMPILING_SECONDS = 300  # one that was started this recently is taken to be still at work


class IfNotLoaded(Enum):
    """What to do about a kernel that is called before its compiled form is loaded."""

    RUN_PLAIN = auto()
    LOAD = auto()
    COMPILE = auto()


class NotCompiledError(Exception):
    """Raised in place of compiling, by a kernel whose compiled form is not in the cache."""


_lock = threading.Lock()
_policy = ContextVar("policy", default=IfNotLoaded.RUN_PLAIN)
_declared: dict[Kernel, tuple[Kernel, dict[str, bool]]] = {}  # the source to compile, and options
_loaded: dict[Kernel, Kernel] = {}


def declare(function: Kernel, **options: bool) -> None:
    """Let compiled code call `function`, compiled with these options of numba's."""
    _declared[function] = function, options


def substitute(original: Kernel, declared: Kernel) -> None:
    """Have compiled code call the kernel `declared` wherever its source calls `original`."""
    _declared[original] = _declared.pop(declared)


@contextmanager
def policy(chosen: IfNotLoaded) -> Iterator[None]:
    token = _policy.set(chosen)
    try:
        yield
    finally:
        _policy.reset(token)


def loaded_for(entry: Kernel, arguments: tuple[Any, ...]) -> Kernel | None:
    """Return the compiled form of `entry`, if it is loaded or the `policy` has it loaded now."""
    if entry not in _loaded and _policy.get() is not IfNotLoaded.RUN_PLAIN:
        load(entry, arguments)
    return _loaded.get(entry)


def load(entry: Kernel, arguments: tuple[Any, ...]) -> bool:
    """Load `entry` for these arguments from the cache, or else have another process compile it."""
    with _lock:
        dispatcher = _dispatcher(entry)
        if dispatcher is None:
            return False
        from numba import typeof

        if _policy.get() is IfNotLoaded.COMPILE:
            _register_declared()
        try:
            dispatcher.compile(tuple(map(typeof, arguments)))
        except NotCompiledError:
            _start_warm_up()
            return False
        _loaded[entry] = dispatcher
        return True


@cache
def _dispatcher(entry: Kernel) -> Any:
    """Return numba's wrapper for `entry`, or None if this computer cannot have one."""
    try:
        import numba
    except ImportError:  # it has no wheel for some platforms, and often lags behind NumPy
        return None
    if numba.config.DISABLE_JIT:
        return None
    source, _ = _declared.get(entry, (entry, None))
    # numba's cache does not notice when a callee in another file changes. It files code under
    # the function's name, so compile a copy whose name has a hash of all the sources.
    copy = FunctionType(source.__code__, source.__globals__)
    copy.__qualname__ = f"{entry.__name__}_{source_hash(PACKAGE)}"
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        dispatcher = numba.njit(cache=True, **options)(copy)
    except RuntimeError:  # it found no folder that it can write to
        return None
    _forbid_compiling(dispatcher)
    return dispatcher


def _forbid_compiling(dispatcher: Any) -> None:
    """Have `dispatcher` raise `NotCompiledError` where it would compile, unless `policy` allows."""
    from numba.core import event

    class Guard(event.Listener):  # type: ignore[misc]
        def on_start(self, compiling: Any) -> None:
            is_allowed = _policy.get() is IfNotLoaded.COMPILE
            if compiling.data["dispatcher"] is dispatcher and not is_allowed:
                raise NotCompiledError

        def on_end(self, compiling: Any) -> None:
            pass

    event.register("numba:compile", Guard())


def _register_declared() -> None:
    for function, (source, options) in _declared.items():
        _register(function, source, **options)


@cache
def _register(function: Kernel, source: Kernel, **options: bool) -> None:
    from numba.extending import overload

    @overload(function, jit_options={"error_model": "numpy", **options}, strict=False)  # type: ignore[untyped-decorator]
    @wraps(source)
    def implementation(*types: Any, **named_types: Any) -> Kernel:
        return source


def _start_warm_up() -> None:
    """Start compiling in a process that goes on when this one ends, unless one has just begun."""
    # numba has a cache folder for each folder of source. Every kernel must find the same stamp.
    cache_folder = Path(_dispatcher(_start_warm_up).stats.cache_path)
    stamp = cache_folder / f"compiling_{source_hash(PACKAGE)}"
    if stamp.exists() and time.time() - stamp.stat().st_mtime < COMPILING_SECONDS:
        return
    stamp.touch()
    # It gets none of our streams, or a program that reads them would wait for it.
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-m", WARM_UP, "--background"]
    process = subprocess.Popen(command, cwd=PACKAGE.parent, **streams)
    threading.Thread(target=process.wait, name="compiler", daemon=True).start()


@cache
def source_hash(package: Path) -> str:
    files = sorted(file for pattern in KERNEL_SOURCES for file in package.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
