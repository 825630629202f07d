"""Entropy: each team's chance above, and the questions that name it below."""

from markupsafe import Markup

from dtree_core.concepts.champion import STEPS, TEAMS, Tournament, tournaments
from dtree_core.locale import numbers
from dtree_core.views.concepts.demo import Demo, Frame, Slider, Words
from dtree_core.views.concepts.drawing import Axes, Figure, chart, readout, whole_percent
from dtree_core.views.markup import Content

CHANCES = Axes((0.5, TEAMS + 0.5), (0, 1.14))
QUESTIONS = Axes(CHANCES.across, (TEAMS + 2, 0))  # they hang downwards
HALF_BAR = 0.38
SMALLEST_LABELLED = 0.005
TOUR = {
    "champion_equal": 0,
    "champion_favourites": STEPS // 4,
    "champion_strong": STEPS // 2,
    "champion_certain": STEPS,
}


def demo(words: Words) -> Demo:
    cases = tournaments()
    grid = CHANCES.grid([0, 0.5, 1], whole_percent)
    backdrop = chart("upper tall", grid, legend=words("champion_chances"))
    backdrop += chart("lower short hanging", legend=words("champion_questions"))
    favourites = [numbers.percent(case.chances.shares[0]) for case in cases]
    return Demo(
        words("champion_prose", teams=TEAMS, n=cases[0].mean_questions),
        (Slider(words("champion_dial"), favourites),),
        {(at,): Frame(backdrop, _picture(s), _numbers(words, s)) for at, s in enumerate(cases)},
        words.tour(TOUR),
    )


def _picture(case: Tournament) -> Markup:
    bars: list[Content] = []
    questions: list[Content] = []
    counts: list[Content] = []
    for team, (share, n) in enumerate(zip(case.chances.shares, case.questions, strict=True), 1):
        span = team - HALF_BAR, team + HALF_BAR
        bars.append(CHANCES.box(span, (0, share), "bar first"))
        if share >= SMALLEST_LABELLED:
            class_ = "above" if team == 1 else "above minor"
            bars.append(CHANCES.text(team, share, whole_percent(share), class_))
        questions.append(QUESTIONS.box(span, (n or 0, 0), "bar second"))
        count = numbers.ABSENT if n is None else str(n)
        counts.append(QUESTIONS.text(team, n or 0, count, "below"))
    gaps = (QUESTIONS.level(n, "gap") for n in range(1, TEAMS))  # one block for each question
    return chart("upper tall", bars) + chart("lower short hanging", questions, gaps, counts)


def _numbers(words: Words, case: Tournament) -> Markup:
    figures = [
        Figure(words("entropy_bits"), numbers.fixed(case.chances.entropy()), "first"),
        Figure(words("champion_mean"), numbers.fixed(case.mean_questions), "second"),
    ]
    asked = [n for n in case.questions if n is not None]
    if len(asked) == 1:
        summary = words("champion_known")
    elif min(asked) == max(asked):
        summary = words("champion_even", n=asked[0])
    else:
        summary = words("champion_uneven", few=asked[0], many=asked[-1])
    return readout(figures, [case.chances.entropy_working()], summary)
