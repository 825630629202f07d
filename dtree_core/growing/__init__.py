"""Growing a tree. Start at `loop.py`, which holds the textbook's six steps."""
