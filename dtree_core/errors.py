"""Expected failures: each carries a message, in both languages, that the user can act on."""

from dtree_core.locale import Language, Message


class LabError(ValueError):
    """Something the user gave us cannot be used."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.text(Language.EN)


class DataError(LabError):
    """A file or table cannot be used."""


class SettingsError(LabError):
    """A setting is out of range, or does not suit the table."""


class UsageError(LabError):
    """What was typed after `dtree` cannot be carried out."""


class DrawingError(LabError):
    """Graphviz failed, crashed or took too long."""
