"""The server frees what visitors leave behind, and a page outlives a failure of Graphviz."""

import gc
import weakref
from types import SimpleNamespace

import pytest

from dtree_core.drawing import running
from dtree_core.views.canvas import payload
from pages.parts.shell import server
from tests.app.screen import words


class Visit:
    """Like a session, it refers to itself."""

    def __init__(self):
        self.itself = self


@pytest.fixture
def without_automatic_collection():
    gc.disable()
    yield
    gc.unfreeze()
    gc.enable()


@pytest.mark.usefixtures("without_automatic_collection")
def test_visitors_are_freed_after_they_leave(monkeypatch):
    """The first arrives before the server freezes the libraries' objects, and so is among them."""
    visits = {"first": Visit()}
    watched, alive = {}, []
    company = [{"first", "second"}, {"first"}, set()]

    def live_sessions():
        present = company.pop(0)
        for name in present - visits.keys():
            visits[name] = Visit()
        watched.update({name: weakref.ref(visit) for name, visit in visits.items()})
        for name in visits.keys() - present:
            del visits[name]
        return present

    def sleep(seconds):
        if seconds == server.CHECK_SECONDS:
            alive.append({name for name, reference in watched.items() if reference()})

    monkeypatch.setattr(server.internals, "live_sessions", live_sessions)
    monkeypatch.setattr(server.internals, "take_over_removing_downloads", lambda: lambda: None)
    monkeypatch.setattr(server, "runtime", SimpleNamespace(exists=lambda: bool(company)))
    monkeypatch.setattr(server, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(server, "warm_up", lambda policy: None)
    server._maintain()
    assert alive == [{"first", "second"}, {"first"}, set()]


def test_a_tree_that_cannot_be_laid_out_leaves_a_notice_and_its_numbers(run_page, monkeypatch):
    payload._laid_out.cache_clear()
    monkeypatch.setattr(running, "_ask", lambda *question: None)
    text = words(run_page("pages/grow.py", sample="play_tennis"))
    assert "Graphviz could not draw this tree." in text
    assert "Outlook has the highest gain" in text
