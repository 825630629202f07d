import re
from itertools import product

import pytest

from dtree_core.locale import Language
from dtree_core.views.concepts.demo import Words
from dtree_core.views.concepts.demos import demo_of
from pages.parts.concepts.state import ConceptsState
from pages.parts.concepts.syllabus import CONCEPTS
from tests.app.screen import components

PAGE = "pages/concepts.py"


def notices(app):
    bodies = (each.proto.body for each in app.get("html"))
    return "".join(body for body in bodies if '<p role="alert"' in body)


@pytest.mark.parametrize(("name", "language"), list(product(CONCEPTS, Language)))
def test_every_position_has_a_clean_frame(name, language):
    demo = demo_of(name, Words(language))
    assert set(demo.frames) == set(
        product(*(range(len(control.values)) for control in demo.controls))
    )
    for stop, named in enumerate(demo.tour.values()):
        assert list(demo.frames)[demo.landmark(stop)][: len(named)] == named
    assert len(set(demo.tour.values())) == len(demo.tour)
    for frame in demo.frames.values():
        assert frame.picture
        assert re.search(r"\d\.\d", frame.numbers)
        assert not re.search(r"\b(nan|inf|None|np\.)\b|-0\.0+\b", "".join(vars(frame).values()))


@pytest.mark.parametrize("name", CONCEPTS)
def test_a_link_opens_each_concept(run_page, name):
    app = run_page(PAGE, concept=name)
    (cover,) = (data["cover"] for data in components(app) if "cover" in data)
    assert f'data-concept="{name}"' in cover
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
    state = app.session_state.session.state(ConceptsState)
    demo = demo_of(shown, Words(Language.EN))
    assert (state.concept, state.cursor(demo).frame) == (shown, demo.landmark(0))
    assert refused in notices(app)
