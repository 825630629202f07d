"""What the server does once, so that it answers a whole class promptly."""

import gc
import importlib
import threading
from functools import cache

from dtree_core import kernels

# What the first page can do without, but an upload or a chart would have to wait for.
SLOW_IMPORTS = ("sklearn.model_selection", "plotly.graph_objects")


@cache
def prepare() -> None:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    kernels.warm_up_apart()
    for module in SLOW_IMPORTS:
        importlib.import_module(module)
    gc.collect()
    gc.freeze()  # or every full collection would walk these libraries, and stall everyone
