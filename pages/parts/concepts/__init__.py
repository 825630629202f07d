"""The Concepts page: which demo is open, and the lesson that it leads to. Start at `player.py`."""
