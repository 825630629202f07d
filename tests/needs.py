"""The one rule for tests that depend on a program which may not be installed."""

import os

import pytest


def needs(available: bool, what: str) -> None:
    """Skip the test if `what` is not available; on CI, where a skip would go unseen, fail it."""
    if available:
        return
    message = f"{what} is not installed"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
