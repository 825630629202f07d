"""The Prune page's two views: by α, and node by node. Start at `alpha.py`."""
