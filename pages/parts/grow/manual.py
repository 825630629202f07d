"""A manual split, or leaf, in place of the algorithm's; and undoing it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtree_core.explaining import manual_splits
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.sentences import wins_on_little_gain
from dtree_core.growing.settings import CutBy
from dtree_core.locale import Message
from dtree_core.tree import Node
from pages.parts.grow.state import GrowState
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import ButtonKind

BUTTON_WORDING = {
    "own_split": ("grow.own_split", "grow.own_split_help"),
    "own_undo": ("grow.own_undo", "grow.own_undo_help"),
    "own_stop": ("grow.own_stop", "grow.own_stop_help"),
}


def choose(session: Session, node: Node, candidate: Candidate | None) -> None:
    choice = manual_splits.manual_split_at(node, candidate)
    session.state(GrowState).changed_node = choice.address
    session.propose(lambda lesson: manual_splits.with_manual_split(lesson, choice))


def undo(session: Session, node: Node) -> None:
    address = session.state(GrowState).changed_node = node.address
    session.propose(lambda lesson: manual_splits.without_manual_split(lesson, address))


def describe_cost(session: Session, node: Node) -> list[Message]:
    """Return the sentence on what this node's manual split cost, if it has one."""
    if not node.is_manual:
        return []
    lesson, decimals = session.lesson, session.display.decimals
    compute = partial(manual_splits.price_of_manual_split, lesson, node, decimals)
    return [session.remember("price", (node, decimals), compute)]


def buttons(session: Session, node: Node, picked: Candidate | None, most: int) -> None:
    """Draw the first few buttons that apply: as many as fit beside the tabs."""
    actions: list[tuple[str, ButtonKind, Callable[[], None]]] = []
    if picked and not picked.is_chosen:
        actions.append(("own_split", "primary", lambda: choose(session, node, picked)))
    if node.is_manual:
        actions.append(("own_undo", "secondary", lambda: undo(session, node)))
    if not node.is_leaf:
        actions.append(("own_stop", "secondary", lambda: choose(session, node, None)))
    for key, kind, action in actions[:most]:
        label, tip = map(session.say, BUTTON_WORDING[key])
        st.button(label, key, help=tip, on_click=action, type=kind)


def offer_safeguards(session: Session, node_scores: NodeScores) -> None:
    def add() -> None:
        session.propose_options("settings", cut_by=CutBy.GAIN, average_filter=True)

    if not node_scores.node.is_leaf and wins_on_little_gain(node_scores):
        label, tip = session.say("grow.safeguards"), session.say("grow.safeguards_help")
        st.button(label, help=tip, on_click=add, key="safeguards")
