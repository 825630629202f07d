"""What the tests of every format ask of a reading."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from dtree_core.data.options import ReadOptions
from dtree_core.data.reading import read_table
from dtree_core.errors import DataError
from dtree_core.locale import Language, paragraph

QUICK = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def cells(reading):
    return {c.name: [c.cell_text(value) for value in c.values] for c in reading.table.columns}


def refusal(raw, **options):
    with pytest.raises(DataError) as caught:
        read_table(raw, ReadOptions(**options))
    message = caught.value.message
    assert message.text(Language.EN) != message.text(Language.ZH)
    return message.key.removeprefix("reading."), dict(message.arguments)


def check_sound(reading):
    table = reading.table
    assert len(table) and table.features and not table.target.gaps
    for column in table.columns:
        assert len(column.values) == len(table) and not np.isinf(column.values).any()
    for language in Language:
        assert paragraph(reading.summary + reading.notices, language)


def fault(name):
    """The bytes of one of the invented files that are easy to misread."""
    return (Path(__file__).with_name("faults") / name).read_bytes()
