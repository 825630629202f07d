"""The concepts in teaching order, each with the lesson that it leads to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dtree_core.defaults import in_english_for, sample_lesson, with_preset
from dtree_core.growing.settings import Preset
from dtree_core.lesson import Lesson
from dtree_core.locale import Language
from dtree_core.views.concepts.demo import Words
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session

DENSITY = "6"  # its index among the watermelons' features


@dataclass(frozen=True)
class Concept:
    sample: str
    preset: Preset = Preset.ID3
    page: Page = Page.GROW
    view: Mapping[str, str] = field(default_factory=dict)  # what to show there, as a link says it

    def lesson(self, language: Language) -> Lesson:
        return in_english_for(with_preset(sample_lesson(self.sample), self.preset), language)


CONCEPTS = {
    "champion": Concept("restaurant"),
    "coin": Concept("iris", Preset.CART),
    "gain": Concept("play_tennis"),
    "identifier": Concept("watermelon_2_numbered"),
    "threshold": Concept("watermelon_3", view={"tab": "cuts", "column": DENSITY}),
    "overfitting": Concept("diabetes", Preset.CART, Page.PRUNE),
}


def words_for(session: Session) -> Words:
    return Words(session.display.language, session.lesson.settings.book)
