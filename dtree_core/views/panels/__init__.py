"""The tables and the working that stand beside the canvas. Start at `candidates.py`."""
