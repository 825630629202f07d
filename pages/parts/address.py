"""The address bar: `/grow?sample=play_tennis&preset=c45&step=3&lang=en`.

It is read once, when a visit begins, and rewritten after every run. It holds stable ids, never
labels. A parameter that cannot be used falls back to its default, with a notice.
"""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from dtree_core.defaults import sample_lesson, with_method, with_preset
from dtree_core.growing.settings import Preset
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, Message, numbers
from dtree_core.pruning.choice import Method
from dtree_core.pruning.costs import Cost
from pages.parts.canvas.looks import Display
from pages.parts.components import component
from pages.parts.session import Session

# In place of `sample`: the table was the visitor's own, and no link can bring it back.
OWN_TABLE = "own"
LONGEST_QUOTED = 40
LANGUAGE_TAGS = {Language.EN: "en", Language.ZH: "zh-CN"}  # tell the browser which glyphs to use

_LESSON_PARAMETERS: dict[str, Callable[[Lesson, str], Lesson]] = {
    "sample": lambda _, text: sample_lesson(text),
    "preset": lambda lesson, text: with_preset(lesson, Preset(text)),
    "cost": lambda lesson, text: lesson.but(pruning=replace(lesson.pruning, cost=Cost(text))),
    "alpha": lambda lesson, text: lesson.but(
        pruning=replace(lesson.pruning, method=Method.ALPHA, alpha=float(text))
    ),
    "prune": lambda lesson, text: with_method(lesson, Method(text)),
}


def begin_visit(default_sample: str, stepped: str) -> Session:
    prefers_chinese = (st.context.locale or "").lower().startswith("zh")
    display = Display(Language.ZH if prefers_chinese else Language.EN)
    session = Session(sample_lesson(default_sample), display, link=st.query_params.to_dict())
    if OWN_TABLE in st.query_params:
        session.notices.append(Message("frame.open_again"))
    for name in ["lang"] if OWN_TABLE in st.query_params else ["lang", *_LESSON_PARAMETERS, "step"]:
        if (text := st.query_params.get(name)) is None:
            continue
        try:
            _apply(session, name, text, stepped)
        except (KeyError, ValueError):
            notice = Message("frame.bad_parameter", name=name, value=text[:LONGEST_QUOTED])
            session.notices.append(notice)
    return session


def parameters(session: Session) -> dict[str, str]:
    """What every page's address says about the lesson."""
    lesson, language = session.lesson, session.display.language.value
    if not lesson.source.is_sample:
        return {OWN_TABLE: "1", "lang": language}
    found = {"sample": lesson.source.name, "preset": lesson.settings.preset.value}
    if lesson.pruning.cost is not None:
        found["cost"] = lesson.pruning.cost.value
    implied = with_preset(sample_lesson(lesson.source.name), lesson.settings.preset).method
    if lesson.method.takes_alpha and lesson.pruning.alpha is not None:
        found["alpha"], implied = numbers.exact(lesson.pruning.alpha), Method.ALPHA
    if lesson.method is not implied:
        found["prune"] = lesson.method.value
    return {**found, "lang": language}


def write(session: Session, **position: str) -> None:
    wanted = parameters(session) | (position if session.lesson.source.is_sample else {})
    data = {"query": urlencode(wanted), "language": LANGUAGE_TAGS[session.display.language]}
    component("address", "address.js")(key="address", data=data)


def _apply(session: Session, name: str, text: str, stepped: str) -> None:
    if name == "lang":
        session.show_as(language=Language(text))
    elif name == "step":
        if int(text) < 1:
            raise ValueError(text)
        session.cursors[stepped].frame = int(text) - 1
    else:
        lesson = _LESSON_PARAMETERS[name](session.lesson, text)
        _ = lesson.tree  # a lesson that cannot be grown raises a LabError, which is a ValueError
        session.lesson = lesson
