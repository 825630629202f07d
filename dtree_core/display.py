"""How a visitor wants things shown."""

from dataclasses import dataclass

from dtree_core.locale import Argument, Language, Message, numbers, paragraph

DECIMALS = (3, 4, 6)  # on offer


@dataclass(frozen=True)
class Display:
    language: Language = Language.EN
    decimals: int = numbers.DECIMALS
    details: bool = False  # impurity and class counts on every node
    ask: bool = False  # Grow hides each node's scores for one step, while the class guesses
    large: bool = False  # larger type, for a projector
    distributions: bool = False  # a histogram of its column on every split
    all_scores: bool = False  # every criterion's scores for the candidates, not only the book's

    def say(self, key: str, /, **arguments: Argument) -> str:
        """Return one entry of the wording, in the visitor's language."""
        return self.text(Message(key, **arguments))

    def text(self, *sentences: Message) -> str:
        """Return the sentences in the visitor's language, run together."""
        return paragraph(sentences, self.language)
