"""The command line's own member of the family of expected failures."""

from dtree_core.errors import LabError


class UsageError(LabError):
    """What was typed after `dtree` cannot be carried out."""
