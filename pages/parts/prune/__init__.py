"""The parts of the Prune page."""

NODES_DRAWN = 180  # more than on Grow: it is the small nodes, far down, that go first
