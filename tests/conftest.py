"""Fixtures that fix how the kernels run, whatever the size of the table."""

import threading

import pytest

from dtree_core import kernels

pytest.register_assert_rewrite("tests.reference")


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(kernels, "SMALL_JOB", -1)


@pytest.fixture
def plain(monkeypatch):
    """Plain Python, which also checks every index, even if an earlier test has warmed up."""
    monkeypatch.setattr(kernels, "SMALL_JOB", float("inf"))
    monkeypatch.setattr(kernels, "_warm", threading.Event())
