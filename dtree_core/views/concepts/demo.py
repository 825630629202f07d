"""What a concept is made of: a few sentences, some controls, and a frame for each position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from dtree_core.books import Book, style_of
from dtree_core.explaining.measures import CONDITIONAL_ENTROPY
from dtree_core.explaining.symbols import Symbols, plain
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import Argument, Language, Message

Position = tuple[int, ...]  # the setting of each control, from 0


@dataclass(frozen=True)
class Slider:
    label: str
    values: Sequence[str]  # as read out at each setting
    offsets: Sequence[float] = ()  # of the settings, from 0 to 1; evenly spaced if not given
    colour: str | None = None


@dataclass(frozen=True)
class Switch:
    label: str
    values: Sequence[str]


@dataclass(frozen=True)
class Frame:
    backdrop: Markup  # many frames share one, and it is sent and painted once
    picture: Markup
    numbers: Markup


@dataclass(frozen=True)
class Demo:
    prose: str
    controls: tuple[Slider | Switch, ...]
    frames: Mapping[Position, Frame]
    tour: Mapping[str, Position]  # what a clicker steps through; a control left out is at 0
    follows_pointer: bool = False  # the first slider runs along the picture's own axis

    def find(self, text: str) -> int:
        """Return the index of the frame at a position such as "4-3", or raise `ValueError`."""
        return list(map(position_text, self.frames)).index(text)

    def landmark(self, index: int) -> int:
        """Return the index of the frame at one position of the tour."""
        named = list(self.tour.values())[index]
        return list(self.frames).index(named + (0,) * (len(self.controls) - len(named)))


def slider_demo(prose: str, slider: Slider, frames: list[Frame], tour: dict[str, Position]) -> Demo:
    """Return a demo with one slider, which runs along the picture, and a frame for each setting."""
    by_position: dict[Position, Frame] = {(at,): frame for at, frame in enumerate(frames)}
    return Demo(prose, (slider,), by_position, tour, follows_pointer=True)


def position_text(position: Position) -> str:
    """Return a position as the address and the browser write it: "4-3"."""
    return "-".join(map(str, position))


@dataclass(frozen=True)
class Words:
    language: Language
    book: Book | None = None

    @property
    def symbols(self) -> Symbols:
        return Symbols(style_of(self.book))

    @property
    def before(self) -> str:
        """The book's symbol for the entropy before a split."""
        return plain(self.symbols.impurity(Impurity.ENTROPY))

    @property
    def after(self) -> str:
        """The book's symbol for the entropy after a split or, if it has none, a name."""
        symbol = plain(self.symbols.measure(CONDITIONAL_ENTROPY.name))
        return symbol or CONDITIONAL_ENTROPY.heading(self.symbols.style).text(self.language)

    @property
    def sides(self) -> tuple[str, str]:
        return self.symbols.branch(1), self.symbols.branch(2)

    def __call__(self, entry: str, /, **arguments: Argument) -> str:
        return Message(f"concepts.{entry}", **arguments).text(self.language)

    def tour(self, settings: Mapping[str, int]) -> dict[str, Position]:
        """Return a `Demo.tour`, from the first control's setting for each entry of the wording."""
        return {self(entry): (setting,) for entry, setting in settings.items()}
