"""Runs take turns. Here a turn and a pause have no time limit, so only the order decides."""

import threading
from queue import Empty, Queue

import pytest

from dtree_core import turns

PATIENCE, A_MOMENT = 30, 0.05  # seconds to wait for what must happen, and for what must not


@pytest.fixture
def run(monkeypatch):
    """Starts a thread, and returns a queue of functions for it to call, and one of its replies."""
    monkeypatch.setattr(turns, "_last", [])
    monkeypatch.setattr(turns, "TURN_SECONDS", 1000)
    monkeypatch.setattr(turns, "PAUSE_SECONDS", 1000)
    all_orders = []

    def run(*first):
        orders, done = Queue(), Queue()

        def obey():
            for order in iter(orders.get, None):
                order()
                done.put(order)

        threading.Thread(target=obey, daemon=True).start()
        all_orders.append(orders)
        for order in first:
            orders.put(order)
        return orders, done

    yield run
    for orders in all_orders:
        orders.put(None)


def assert_waiting(done):
    with pytest.raises(Empty):
        done.get(timeout=A_MOMENT)


@pytest.mark.parametrize("ending", [None, turns.end_turn], ids=["finishes", "waits for a job"])
def test_a_run_begins_when_the_one_ahead_is_out_of_the_way(run, ending):
    first, first_done = run(turns.wait_for_turn)
    first_done.get(timeout=PATIENCE)
    _, second_done = run(turns.wait_for_turn)
    assert_waiting(second_done)
    first.put(ending)
    assert second_done.get(timeout=PATIENCE) is turns.wait_for_turn


def test_a_long_run_lets_the_next_begin_and_pauses_for_it(run, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    long, long_done = run(turns.wait_for_turn)
    long_done.get(timeout=PATIENCE)
    monkeypatch.setattr(turns, "TURN_SECONDS", 1000)
    quick, quick_done = run(turns.wait_for_turn, turns.give_way)
    assert [quick_done.get(timeout=PATIENCE) for _ in "ab"] == [turns.wait_for_turn, turns.give_way]
    long.put(turns.give_way)
    assert_waiting(long_done)
    quick.put(None)
    assert long_done.get(timeout=PATIENCE) is turns.give_way
