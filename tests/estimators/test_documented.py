"""What docs/python.md shows and claims."""

import doctest
import re
from pathlib import Path

import pytest
from pytest import approx

from benchmarks.accuracy import MODELS, accuracy

pytestmark = pytest.mark.usefixtures("compiled")

ROOT = Path(__file__).parents[2]


def test_every_example_runs_and_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = Path("docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    assert {language for language, _ in blocks} == {"pycon"}
    session = "\n".join(code for _, code in blocks)
    examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, page.count(">>> "))


def test_j48_is_as_accurate_on_car_as_wekas():
    assert accuracy("car", MODELS["J48"], seed=0) == approx(0.924, abs=0.01)


def test_a_cart_forest_reaches_97_percent_on_car():
    assert accuracy("car", MODELS["CART forest"], seed=0) >= 0.97


def test_the_forest_is_within_two_points_of_scikit_learns_on_diabetes():
    theirs = accuracy("diabetes", MODELS["scikit-learn's forest"], seed=0)
    assert accuracy("diabetes", MODELS["CART forest"], seed=0) == approx(theirs, abs=0.02)
