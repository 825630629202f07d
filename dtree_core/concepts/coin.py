"""A coin, from one that never shows heads to one that always does."""

from dtree_core.concepts.chances import Chances

STEPS = 100


def coins(steps: int = STEPS) -> list[Chances]:
    """The chances of heads and tails."""
    return [Chances((heads / steps, (steps - heads) / steps)) for heads in range(steps + 1)]
