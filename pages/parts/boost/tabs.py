"""The Boost page's tabs. Those on the whole model are here; Working has a file of its own."""

from functools import partial

import streamlit as st

from dtree_core.drawing.regions import plottable
from dtree_core.evaluation.rounds import errors_by_round
from dtree_core.explaining.boosting.one_row import RowSum
from dtree_core.explaining.boosting.sentences import blow_up, describe_errors, ending
from dtree_core.explaining.boosting.stage import Step, frame_at
from dtree_core.explaining.boosting.tables import rounds_table
from dtree_core.views.markup import note, tag
from pages.parts.boost import working_tab
from pages.parts.boost.state import BoostState, View
from pages.parts.ensemble import rivals
from pages.parts.predict import form
from pages.parts.predict.state import current_row, follow_address
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import unless_abandoned
from pages.parts.widgets.choices import tab_bar
from pages.parts.widgets.markup import show, show_formulas
from pages.parts.widgets.tables import results_table

ERRORS_HEIGHT, REGIONS_HEIGHT = 230, 330
TABS = ("working", "error", "row", "regions")


def draw(session: Session, view: View) -> None:
    state, model = session.state(BoostState), view.stage.model
    has_regions = len(plottable(model.trees[0], model.table)) > 1
    labels = {n: session.say(f"boost.tab_{n}") for n in TABS if n != "regions" or has_regions}
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="tabs"):
        tab = tab_bar(session, "boost_tab", state, labels)
        st.space("stretch")
        binding = session.bind("by_node", state.is_by_node, partial(setattr, state, "is_by_node"))
        st.toggle(session.say("boost.by_node"), **binding)
    follow_address(session)
    with st.container(key="tab", gap="xsmall"):
        match tab:
            case "working":
                working_tab.draw(session, view)
            case "error":
                _errors(session, view)
            case "row":
                _one_row(session, view)
            case "regions":
                _regions(session, view)


def _rounds_done(view: View) -> int:
    """Return how many rounds the score on screen has had."""
    return view.stage.index + (view.step is Step.UPDATE and view.stage.ends_round)


def _go_to_round(session: Session, view: View, number: int | str) -> None:
    """Go to the step that ends the round with this number."""
    state, last_tree = session.state(BoostState), int(number) * len(view.stage.round.members) - 1
    state.cursor.move(max(0, frame_at(last_tree, Step.UPDATE)))


def _errors(session: Session, view: View) -> None:
    from pages.parts.charts import chart, rounds  # Plotly stays off the page's first paint

    lesson, model, decimals = session.lesson, view.stage.model, session.display.decimals
    errors = unless_abandoned(
        session, "round_errors", model, lambda: errors_by_round(lesson, model)
    )
    if errors is None:
        return
    go_to = partial(_go_to_round, session, view)
    chart(rounds.figure(session, errors, view.stage.number, ERRORS_HEIGHT), "round_errors", go_to)
    said = [*describe_errors(model, errors, decimals), *blow_up(model), *ending(model)]
    show(note(session.text(*said), "errors"))
    rivals.side_by_side(session, session.state(BoostState))
    table = session.remember(
        "rounds", (model, decimals), lambda: rounds_table(model, errors, decimals)
    )
    results_table(table, session.display.language, view.stage.number, go_to)


def _one_row(session: Session, view: View) -> None:
    model, decimals = view.stage.model, session.display.decimals
    row = current_row(session)
    form.panel(session, row, model)
    found = session.remember("row_sum", (model, row), lambda: RowSum.of(model, row))
    show(tag("b", session.text(*found.verdict(decimals)), data_testid="verdict"))
    show_formulas([found.working(decimals)], session.display.language)
    table = session.remember("row_table", (found, decimals), lambda: found.table(decimals))
    go_to, language = partial(_go_to_round, session, view), session.display.language
    results_table(table, language, view.stage.number, go_to)


def _regions(session: Session, view: View) -> None:
    from pages.parts.ensemble.regions import regions_panel

    model, n_rounds = view.stage.model, _rounds_done(view)
    so_far = session.remember("so_far", (model, n_rounds), lambda: model.up_to(n_rounds))
    regions_panel(session, model, so_far, REGIONS_HEIGHT)
    show(note(session.say("boost.regions_after", n=n_rounds)))
