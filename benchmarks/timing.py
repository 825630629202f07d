"""Times rivals turn by turn, so that a slow spell of the machine falls on all of them."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROUNDS = 5


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def seconds() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return seconds


def medians(*rivals: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """Each rival returns its own seconds. A first round warms them up, and is not counted."""
    times = [[rival() for rival in rivals] for _ in range(rounds + 1)]
    return [median(each) for each in zip(*times[1:], strict=True)]


def megabytes(field: str = "VmHWM", process: int | str = "self") -> float:
    """Peak memory, or with "VmRSS" the present. `getrusage` would count a parent's too."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.01)}f} ms"
