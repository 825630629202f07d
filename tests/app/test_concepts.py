import re
from itertools import product

import pytest

from dtree_core.locale import Language
from pages.parts.concepts.syllabus import CONCEPTS, book_of

PAGE = "pages/concepts.py"


def notices(app):
    bodies = (each.proto.body for each in app.get("html"))
    return "".join(body for body in bodies if '<p role="alert"' in body)


@pytest.mark.parametrize(("name", "language"), list(product(CONCEPTS, Language)))
def test_every_position_has_a_clean_frame(name, language):
    book = book_of(name, language)
    assert set(book.frames) == set(product(*(range(len(dial.values)) for dial in book.dials)))
    assert {book.opening, book.ending} <= set(book.frames)
    assert len(set(book.tour.values())) == len(book.tour)
    for frame in book.frames.values():
        assert not re.search(r"\b(nan|inf|None|np\.)\b|-0\.0+\b", "".join(vars(frame).values()))


@pytest.mark.parametrize("name", CONCEPTS)
def test_a_link_opens_each_concept(run_page, name):
    app = run_page(PAGE, concept=name)
    assert app.session_state.session.views["concept"].concept == name
    assert notices(app) == ""


@pytest.mark.parametrize(
    ("link", "refused", "shown"),
    [
        ({"concept": "magic", "at": "3"}, "concept=magic", "champion"),
        ({"concept": "gain", "at": "6-0"}, "at=6-0", "gain"),
        ({"concept": "threshold", "at": "x"}, "at=x", "threshold"),
        ({"concept": "magic", "preset": "c99"}, "preset=c99", "champion"),
    ],
)
def test_a_bad_parameter_falls_back_with_a_notice(run_page, link, refused, shown):
    app = run_page(PAGE, **link)
    place = app.session_state.session.views["concept"]
    book = book_of(shown, Language.EN)
    assert (place.concept, place.position(book)) == (shown, book.opening)
    assert refused in notices(app)
