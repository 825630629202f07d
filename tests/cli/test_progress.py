"""A long command shows that it is alive. Here every command counts as long."""

import pytest

from dtree_core import progress
from dtree_core.cli import progress_line


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(progress, "SHOW_EVERY", 0)
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "ADVICE_SECONDS", 0)


def test_a_terminal_gets_a_line_that_is_wiped_before_the_result(dtree, slow, monkeypatch):
    piped = dtree("fit iris.csv --max-depth 3 --prune cv --folds 4")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    shown = dtree("fit iris.csv --max-depth 3 --prune cv --folds 4")
    assert "2 of 4 done… 50%" in shown.err
    assert "\r" not in piped.err
    *_, last, wiped, rest = shown.err.split("\r")
    assert (wiped.strip(), rest, shown.out) == ("", piped.err, piped.out)
    assert len(wiped) >= len(last)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("labor.csv --preset cart", ["--max-leaf-nodes", "--gaps most-common"]),
        ("labor.csv --preset cart --gaps most-common", ["--max-leaf-nodes"]),
        ("labor.csv --preset cart --max-leaf-nodes 9", []),
    ],
)
def test_a_slow_tree_says_once_what_to_set(dtree, slow, line, advice):
    said = dtree(f"fit {line} --prune cv").err
    flags = ("--max-leaf-nodes", "--gaps most-common")
    assert [flag for flag in flags for _ in range(said.count(flag))] == advice
