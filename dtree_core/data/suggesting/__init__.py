"""What to make of a table: its target, its task, what to set aside. Start at `suggestions.py`."""
