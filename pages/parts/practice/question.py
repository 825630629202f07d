"""The card that asks the question and takes the answer, and sums up at the end."""

from collections import Counter
from itertools import zip_longest

from markupsafe import Markup

from dtree_core.locale import numbers
from dtree_core.practice.attempt import Attempt, Grade
from dtree_core.practice.boosting import RoundExercise
from dtree_core.practice.questions import ChoiceQuestion, Question
from dtree_core.practice.written import LONGEST_ANSWER
from dtree_core.views.markup import note, tag, term
from pages.parts.practice.state import PracticeState
from pages.parts.shell.session import Session
from pages.parts.widgets.components import component, sent_by

KEY = "practice_card"


def card(session: Session, state: PracticeState) -> None:
    attempt, question = state.attempt, state.attempt.question
    # It names the question on screen, so that a double click cannot answer the next one unseen.
    turn = f"{state.subject}:{attempt.index}"

    def on_send() -> None:
        sent = sent_by(KEY, "sent")
        if not sent or sent["turn"] != turn:
            return
        if sent["action"] == "answer":
            state.attempt = state.attempt.answered(sent["answer"])
        elif sent["action"] == "help":
            state.attempt = state.attempt.helped()
        elif sent["action"] == "again":
            state.start_again()
        else:
            state.take_another()

    body = _asked(session, attempt, question) if question else _finished(session, attempt)
    html = tag("form", _progress(attempt), body, class_="question", autocomplete="off")
    mount = component("practice_card", "practice/card.js")
    mount(key=KEY, data={"html": str(html), "turn": turn}, on_sent_change=on_send)


def _progress(attempt: Attempt) -> Markup:
    """Return a strip with a cell for each question, coloured by its grade."""
    grades = (mark and mark.grade.name.lower() for mark in map(attempt.mark, attempt.required))
    cells = (tag("i", data_grade=grade) for grade in grades)
    return tag("div", cells, class_="strip", aria_hidden="true")


def _asked(session: Session, attempt: Attempt, question: Question) -> list[Markup | None]:
    required, progress = attempt.required, session.say("practice.extra")
    if attempt.index is not None and attempt.index in required:
        progress = session.say(
            "practice.progress", n=required.index(attempt.index) + 1, total=len(required)
        )
    count = tag("span", progress, data_testid="progress")
    helping = _button(session.say(f"practice.after_{attempt.help.name.lower()}"), "help", "link")
    again = _button(session.say("practice.again"), "again", "link", session.say("practice.sure"))
    return [
        tag("h5", session.text(question.prompt), id="prompt", data_testid="prompt"),
        note(session.text(question.note)) if question.note else None,
        _answer_box(session, attempt, question),
        tag("footer", helping, count, again if attempt.marks else None),
    ]


def _answer_box(session: Session, attempt: Attempt, question: Question) -> Markup:
    if isinstance(question, ChoiceQuestion):
        findings = question.findings if attempt.has_worked_up_to(question) else ()
        found = (numbers.fixed(value, session.display.decimals) for value in findings)
        options = zip_longest(map(session.text, question.options), found)
        return _group(*(_option(index, *option) for index, option in enumerate(options)))
    box = tag(
        "input",
        placeholder=session.say("practice.placeholder"),
        maxlength=LONGEST_ANSWER,
        enterkeyhint="go",
        aria_labelledby="prompt",
        data_first="",
        data_testid="answer",
    )
    return tag("div", box, _button(session.say("practice.check"), "answer", "main"), class_="entry")


def _option(index: int, text: str, finding: str | None) -> Markup:
    content = tag("span", text), tag("small", finding) if finding else None
    return tag("button", content, title=text, data_action="answer", value=index)


def _finished(session: Session, attempt: Attempt) -> list[Markup | None]:
    earned = Counter(mark.grade for mark in attempt.marks if mark)
    tally = []
    for grade in Grade:
        name, count = grade.name.lower(), numbers.count(earned[grade])
        tally.append(term(session.say(f"practice.grade_{name}"), count, data_grade=name))
    another = _button(session.say("practice.another"), "another", "main")
    finished, what_next = "practice.finished", "practice.review"
    if isinstance(attempt.exercise, RoundExercise):
        finished, what_next = "practice_rounds.finished", "practice_rounds.next"
    return [
        tag("h5", session.say(finished), id="prompt", data_testid="prompt"),
        note(session.say(what_next)),
        tag("dl", tally, class_="tally", data_testid="tally"),
        _group(another, _button(session.say("practice.again"), "again")),
    ]


def _group(*buttons: Markup) -> Markup:
    """Group buttons. The group takes the focus, so that one Enter too many presses none of them."""
    attributes = {"role": "group", "aria_labelledby": "prompt", "tabindex": -1, "data_first": ""}
    return tag("div", buttons, class_="options", **attributes)


def _button(text: str, action: str, kind: str | None = None, sure: str | None = None) -> Markup:
    """Return a button. Given `sure`, it asks that at the first click and acts at the second."""
    return tag("button", text, data_action=action, data_sure=sure, class_=kind and f"{kind}-button")
