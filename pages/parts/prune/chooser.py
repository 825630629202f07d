"""The top of the Prune panel: the method, and that method's options."""

import streamlit as st

from dtree_core.data.holdout import Holdout
from dtree_core.defaults import HELD_OUT_SHARE, with_method
from dtree_core.pruning.costs import costs_for
from dtree_core.pruning.settings import Method, methods_for
from dtree_core.views.markup import tag
from pages.parts.prune.state import PruneState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.markup import markdown, show
from pages.parts.widgets.options import option_control

OPTIONS = {
    Method.ALPHA: ("cost",),
    Method.CV: ("cost", "folds", "one_se", "weighted_risk"),
    Method.HELD_OUT: ("cost", "one_se"),
    Method.BOTTOM_UP: ("alpha", "cost"),
    Method.ERROR_BASED: ("confidence", "raising", "continuity"),
    Method.REDUCED_ERROR: ("prune_ties",),
    Method.CHI_SQUARE: ("significance",),
    Method.LEAF_PENALTY: ("penalty",),
}


def chooser(session: Session) -> None:
    lesson, state = session.lesson, session.state(PruneState)
    # An unpruned tree is shown on the α slider's first position.
    method = Method.ALPHA if lesson.pruning.method is Method.NONE else lesson.pruning.method

    def choose(wanted: Method) -> None:
        if lesson.obstacle(wanted):
            state.blocked_method = wanted
        else:
            session.propose(lambda current: with_method(current, wanted))

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="method"):
        labels = {each: session.text(each.label) for each in methods_for(lesson.settings.preset)}
        dropdown(session.say("prune.method"), labels, session.bind("method", method, choose))
        names = OPTIONS.get(method, ())
        if lesson.settings.class_weight is None:
            names = tuple(name for name in names if name != "weighted_risk")
        if len(names) == 1:
            _option(session, names[0], is_alone=True)
        elif names:
            with st.popover(session.say("prune.options"), key="method_options"):
                for name in names:
                    _option(session, name, is_alone=False)
    if state.blocked_method:
        _explain_obstacle(session, state.blocked_method)
        state.blocked_method = None


def _option(session: Session, name: str, is_alone: bool) -> None:
    if name == "alpha":
        alpha, decimals = session.lesson.pruning.alpha or 0.0, session.display.decimals
        label = session.lesson.alpha_path.label(alpha, decimals)
        option_control(session, "pruning", name, "prune", shown=float(label))
        return
    if name != "cost":
        option_control(session, "pruning", name, "prune")
        return
    lesson = session.lesson  # its cost may follow the criterion, and then that one is shown
    costs = {each: session.say(f"prune.cost_{each.key}") for each in costs_for(lesson.table.task)}
    binding = session.bind(
        "pruning_cost", lesson.cost, lambda new: session.propose_options("pruning", cost=new)
    )
    visibility = "collapsed" if is_alone else "visible"
    dropdown(session.say("prune.cost"), costs, binding, width=210, label_visibility=visibility)


def _explain_obstacle(session: Session, method: Method) -> None:
    """Say why the method cannot be used, and offer held-out rows if that is all it lacks."""

    def hold_out() -> None:
        holdout = Holdout(HELD_OUT_SHARE)
        session.propose(lambda lesson: with_method(lesson.but(holdout=holdout), method))

    obstacle = session.lesson.obstacle(method)
    with st.container(key="obstacle", gap="xsmall"):
        show(tag("p", session.text(obstacle) if obstacle else None, role="alert"))
        if method.uses_held_out:
            label = markdown(session.say("prune.hold_out", share=f"{HELD_OUT_SHARE:.0%}"))
            st.button(label, on_click=hold_out, type="primary", key="hold_out")
