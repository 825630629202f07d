"""Which concept the visitor is at, and where they left each one's dials."""

from dataclasses import dataclass, field
from typing import NoReturn

import streamlit as st

from dtree_core.locale import Message
from pages.parts.address import LONGEST_QUOTED
from pages.parts.concepts.book import Book, Position, written
from pages.parts.concepts.syllabus import CONCEPTS, book_of
from pages.parts.session import Session


@dataclass
class Place:
    concept: str = next(iter(CONCEPTS))
    positions: dict[str, Position] = field(default_factory=dict)

    def position(self, book: Book) -> Position:
        return self.positions.get(self.concept, book.opening)

    def move(self, concept: str, book: Book, text: str) -> bool:
        """Go to the position that is written so, if the book has one."""
        found = next((position for position in book.frames if written(position) == text), None)
        if found is not None:
            self.positions[concept] = found
        return found is not None


def locate(session: Session) -> Place:
    """The visitor's place, which a link's `concept` and `at` set once."""
    place: Place = session.views.setdefault("concept", Place())
    concept, at = session.link.pop("concept", place.concept), session.link.pop("at", None)
    if concept not in CONCEPTS:
        _refuse(session, "concept", concept)
    place.concept = concept
    if at is not None and not place.move(concept, book_of(concept, session.display.language), at):
        _refuse(session, "at", at)
    return place


def choose(session: Session, place: Place) -> None:
    with st.container(key="tabs"):
        st.segmented_control(
            session.say("frame.concepts"),
            list(CONCEPTS),
            format_func=lambda name: session.say(f"concepts.{name}_tab"),
            required=True,
            label_visibility="collapsed",
            width="stretch",
            **session.bind("concept", place.concept, lambda new: setattr(place, "concept", new)),
        )


def _refuse(session: Session, name: str, value: str) -> NoReturn:
    session.notices.append(Message("frame.bad_parameter", name=name, value=value[:LONGEST_QUOTED]))
    st.rerun()  # the frame has already shown this run's notices
