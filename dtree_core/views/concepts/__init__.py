"""The demos of the ideas behind a tree, a file to each. Start at `demo.py`."""
