"""Explains a tree that scikit-learn has fitted. Start at `explanation.py`."""
