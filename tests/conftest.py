"""Fixtures that fix how the kernels run, and the options that the tests take."""

from functools import cache

import pytest

from dtree_core import compiler, kernels
from dtree_core.warmup import warm_up

pytest.register_assert_rewrite("tests.reference", "tests.app.screen")

RUN_PLAIN = kernels._run_plain


@cache
def compiled_kernels():
    warm_up()
    return dict(compiler._loaded)


@pytest.fixture
def compiled(monkeypatch):
    """Compiled code only: a call with other types would otherwise run plain, unseen."""
    monkeypatch.setattr(compiler, "_loaded", compiled_kernels())
    monkeypatch.setattr(kernels, "_run_plain", lambda entry, _: pytest.fail(f"{entry} ran plain"))


@pytest.fixture
def plain(monkeypatch):
    """Plain Python, which also checks every index, even if an earlier test has warmed up."""
    monkeypatch.setattr(kernels, "LOADING_SECONDS", float("inf"))
    monkeypatch.setattr(compiler, "_loaded", {})
    monkeypatch.setattr(kernels, "_run_plain", RUN_PLAIN)


def pytest_addoption(parser):
    parser.addoption("--every-combination", action="store_true", help="see test_combinations.py")
    parser.addoption("--walks", type=int, default=2, help="how many random walks in the browser")


def pytest_generate_tests(metafunc):
    if "walk_seed" in metafunc.fixturenames:
        metafunc.parametrize("walk_seed", range(metafunc.config.getoption("walks")))
