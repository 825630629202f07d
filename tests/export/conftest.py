import csv
import io

import pytest

from dtree_core.data.options import ReadOptions
from dtree_core.data.source import Source
from dtree_core.lesson import Lesson


@pytest.fixture(scope="session")
def lesson_of():
    """Makes an ID3 lesson from a header and rows, using the first column whatever it looks like."""

    def make(header, rows):
        text = io.StringIO()
        csv.writer(text).writerows([header, *rows])
        options = ReadOptions("utf-8", ",", header_row=1, use=(header[0],))
        return Lesson(Source("table.csv", text.getvalue().encode(), options))

    return make


@pytest.fixture(scope="session")
def chain(lesson_of):
    """Alternating labels, which make a tree 249 deep."""
    return lesson_of(["x", "y"], [[x, "AB"[x % 2]] for x in range(250)])
