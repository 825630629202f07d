"""The concepts' wording in one language. All visitors share the books, so it takes no session."""

from dataclasses import dataclass

from dtree_core.locale import Argument, Language, Message


@dataclass(frozen=True)
class Words:
    language: Language

    def __call__(self, entry: str, /, **arguments: Argument) -> str:
        return Message(f"concepts.{entry}", **arguments).text(self.language)
