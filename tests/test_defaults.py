"""From a spreadsheet to a tree that its owner can read."""

import numpy as np
import pytest

from dtree_core.data.options import ReadOptions
from dtree_core.data.source import Source
from dtree_core.defaults import first_lesson, in_full, is_readable, readable, with_usable_target
from dtree_core.errors import DataError
from tests.data.customers import customers


def test_remarks_and_dates_at_the_end_give_way_to_the_column_before():
    table = with_usable_target(Source("customers.csv", customers())).table
    assert table.target.name == "Left"
    assert [column.name for column in table.features] == ["Bill", "Age", "Joined"]
    assert len(table) == 300  # not only the rows that have a remark


def test_a_target_that_was_asked_for_is_never_replaced():
    source = Source("customers.csv", customers(), ReadOptions(target="Remarks"))
    with pytest.raises(DataError, match="more than 100 classes"):
        _ = with_usable_target(source).table


def test_a_file_with_nothing_to_predict_is_refused_for_its_last_column():
    raw = "\n".join(["Name,Remarks", *(f"name {n}x,remark {n}x" for n in range(150))]).encode()
    with pytest.raises(DataError, match=r"Remarks.*more than 100 classes"):
        _ = with_usable_target(Source("names.csv", raw)).table


def test_the_readable_tree_keeps_the_pattern_and_drops_the_noise():
    lesson = first_lesson(with_usable_target(Source("customers.csv", customers())))
    small = readable(lesson)
    assert (small.tree.n_leaves, is_readable(small), is_readable(lesson)) == (2, True, False)
    np.testing.assert_array_equal(small.held_out, lesson.held_out)
    assert in_full(small).tree.n_leaves > 20
