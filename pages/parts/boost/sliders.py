"""The sliders for XGBoost's λ and γ. Either changes every round, so each move boosts again."""

import math
from dataclasses import replace
from typing import Any

from dtree_core.ensembles.boosting import gradient
from dtree_core.ensembles.boosting.fit import boost
from dtree_core.ensembles.boosting.settings import HOMEWORK_LINES, UnsuitedError
from dtree_core.errors import LabError
from dtree_core.explaining.boosting.stage import Step, frame_at
from dtree_core.lesson import Lesson
from dtree_core.locale import numbers
from pages.parts.boost.state import BoostState
from pages.parts.shell.session import Session
from pages.parts.widgets.components import component, sent_by

KEY = "boost_sliders"
SYMBOLS = {"reg_lambda": "λ", "gamma": "γ"}
LAMBDA_STOPS = [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100]
MOST_EVEN_STOPS = 40
DECADES, IN_A_DECADE = 4, (1, 1.5, 2, 3, 5, 7)


def sliders(session: Session) -> None:
    lesson = session.lesson

    def on_move() -> None:
        moved = sent_by(KEY, "moved") or {}
        changes: dict[str, Any] = {
            name: float(value) for name, value in moved.items() if name in SYMBOLS
        }
        cursor = session.state(BoostState).cursor
        if cursor.frame == frame_at(0, Step.START):  # where there is no tree to watch
            cursor.move(frame_at(0, Step.FIT))
        try:
            boosting = replace(session.lesson.boosting, **changes)
            session.adopt(session.lesson.but(boosting=boosting), slider=" ".join(changes))
        except LabError as error:
            session.notices.append(error.message)

    first_round = replace(lesson.boosting, rounds=1, rate=None, reg_lambda=0.0, gamma=0.0)
    subject = lesson.training, first_round
    stops = {
        "reg_lambda": LAMBDA_STOPS,
        "gamma": session.remember(
            "gamma_stops", subject, lambda: _gamma_stops(lesson.but(boosting=first_round))
        ),
    }
    data = {
        "sliders": [
            {
                "name": name,
                "symbol": symbol,
                "label": session.say(f"boost.{name}_help"),
                "stops": stops[name],
                "text": numbers.exact(getattr(lesson.boosting, name)),
            }
            for name, symbol in SYMBOLS.items()
        ],
        "refusal": session.say("boost.bad_number"),
        "answered": (sent_by(KEY, "moved") or {}).get("id"),
    }
    mount = component("boost_sliders", "boost/sliders.js")
    mount(key=KEY, data=data, on_moved_change=on_move)


def _gamma_stops(lesson: Lesson) -> list[float]:
    """Return round numbers from 0 to past the first round's highest gain.

    A large table's gains differ a thousandfold, so its stops grow by factors.
    """
    try:
        members = boost(lesson.training, lesson.boosting).rounds[0].members
    except UnsuitedError:
        members = ()
    highest = max((gradient.gains(each.grown).max() for each in members), default=0.0) or 1.0
    power = math.floor(math.log10(highest))
    if lesson.table.n_lines < HOMEWORK_LINES:
        steps = (digit * 10.0 ** (power + shift) for shift in (-2, -1, 0) for digit in (1, 2, 5))
        step = next(each for each in steps if each * MOST_EVEN_STOPS > highest)
        stops = [step * index for index in range(1, math.floor(highest / step) + 3)]
    else:
        powers = range(power - DECADES + 1, power + 2)
        stops = [digit * 10.0**each for each in powers for digit in IN_A_DECADE]
        stops = stops[: sum(stop <= highest for stop in stops) + 1]
    return [0.0, *(float(f"{stop:.3g}") for stop in stops)]
