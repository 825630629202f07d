"""What the server does apart from any visitor, so that it answers a whole class promptly."""

import ctypes
import gc
import importlib
import platform
import threading
import time
from contextlib import suppress
from functools import cache

import pyarrow
from streamlit import runtime

from dtree_core.compiler import IfNotLoaded
from dtree_core.drawing.running import PICTURES
from dtree_core.warmup import warm_up
from pages.parts.widgets import internals

FIRST_PAGE_SECONDS = 2  # loading libraries would slow the first page down, so it goes first
# What the first page can do without, but an upload or a chart would have to wait for.
SLOW_IMPORTS = ("sklearn.model_selection", "clevercsv", "pages.parts.charts")
# With Python's own, a class sets off a full collection every few seconds, which stalls everyone.
COLLECTION_THRESHOLDS = (10_000, 10, 20)
CHECK_SECONDS = 10  # between looks for visitors who have left, and for files that they fetched


@cache
def prepare() -> None:
    internals.forbid_address_lookup()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    # Arrow's own allocator does not return finished threads' memory to the system.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    threading.Thread(target=_maintain, name="maintenance", daemon=True).start()


def _maintain() -> None:
    remove_old_downloads = internals.take_over_removing_downloads()
    time.sleep(FIRST_PAGE_SECONDS)
    with suppress(RuntimeError):  # which importing raises if the server is being stopped
        for module in SLOW_IMPORTS:
            importlib.import_module(module)
        warm_up(IfNotLoaded.LOAD)
    gc.collect()
    gc.freeze()  # or every full collection would walk these libraries, and stall everyone

    sessions: set[str] = set()
    while runtime.exists():
        remove_old_downloads()
        before, sessions = sessions, internals.live_sessions()
        if before - sessions:
            _free_memory(is_idle=not sessions)
        time.sleep(CHECK_SECONDS)


def _free_memory(is_idle: bool) -> None:
    """Give the memory of visitors who have left back to the system."""
    if is_idle:  # now a stall harms nobody, and the first visitors were frozen with the libraries
        PICTURES.close()
        gc.unfreeze()
    gc.collect()  # a session refers to itself, so nothing else frees it
    if is_idle:
        gc.freeze()
    if platform.libc_ver()[0] == "glibc":  # which keeps what is freed, unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
