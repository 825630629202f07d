"""On a server, visitors' runs take turns, in the order that they arrive.

Python runs one thread at a time. Runs that overlap hand the processor back and forth hundreds of
times, so that all of them finish late, and in all take longer than they would one after another.
A run that outlasts its turn goes on beside the others, and pauses for them wherever it can.
Where no run takes a turn, as on the command line, nothing ever pauses.
"""

import threading
import time
import weakref
from dataclasses import dataclass, field

TURN_SECONDS = 0.1  # several times what a step takes
# Long work goes on for the first of these between pauses, and pauses for the second at most.
STRETCH_SECONDS, PAUSE_SECONDS = 0.01, 0.06


@dataclass(eq=False)
class Turn:
    has_begun: threading.Event = field(default_factory=threading.Event)
    is_given_up: threading.Event = field(default_factory=threading.Event)
    ends_at: float = 0.0

    def begin(self) -> None:
        self.ends_at = time.monotonic() + TURN_SECONDS
        self.has_begun.set()

    def wait_until_over(self, at_most: float = threading.TIMEOUT_MAX) -> None:
        began_waiting = time.monotonic()
        if self.has_begun.wait(at_most):
            self.is_given_up.wait(min(self.ends_at, began_waiting + at_most) - time.monotonic())


@dataclass
class ThreadState:
    """It lasts as long as its thread. Streamlit starts one for a run, and ends it with the run."""

    goes_on_until: float  # without pausing
    turn: Turn | None = None


_lock = threading.Lock()
_last: list[Turn] = []  # the latest to be taken, once there is one
_local = threading.local()


def wait_for_turn() -> None:
    """Return once every run that arrived earlier has finished, or has had its turn."""
    state = _state()
    if state.turn:  # a page's body asks too, since it may be run alone
        return
    state.turn = mine = Turn()
    weakref.finalize(state, mine.is_given_up.set)
    with _lock:
        ahead, _last[:] = list(_last), [mine]
    for turn in ahead:
        turn.wait_until_over()
    mine.begin()
    state.goes_on_until = mine.ends_at


def end_turn() -> None:
    """Let the next run begin, since this one is about to wait for something else."""
    if turn := _state().turn:
        turn.is_given_up.set()


def give_way() -> None:
    """If this thread has been at work for long, pause for the runs that have not."""
    state = _state()
    if time.monotonic() >= state.goes_on_until:
        for turn in list(_last):
            turn.wait_until_over(PAUSE_SECONDS)
        state.goes_on_until = time.monotonic() + STRETCH_SECONDS


def _state() -> ThreadState:
    if not hasattr(_local, "state"):
        _local.state = ThreadState(goes_on_until=time.monotonic() + TURN_SECONDS)
    state: ThreadState = _local.state
    return state
