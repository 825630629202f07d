"""The forest's settings, the tabs, and which of its trees is on the canvas."""

import math
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.changing.algorithm import with_algorithm
from dtree_core.drawing.regions import plottable
from dtree_core.ensembles.forest import Forest, ForestSettings
from dtree_core.evaluation.forest_report import Report
from dtree_core.explaining.forest import suits_cart_better
from dtree_core.explaining.labels import leaves_label
from dtree_core.growing.settings import Preset
from dtree_core.locale import Message
from dtree_core.options import options_of
from dtree_core.tree import Tree
from pages.parts.canvas import canvas
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.forest.row_chooser import keep_row_in_link
from pages.parts.forest.state import ForestState
from pages.parts.shell.address import up_to
from pages.parts.shell.exports import Export, finished, part_grown
from pages.parts.shell.frame import sentence
from pages.parts.shell.session import Session
from pages.parts.widgets.choices import dropdown, tab_bar
from pages.parts.widgets.components import component, sent_by
from pages.parts.widgets.markup import markdown

TABS = ("error", "trees", "votes", "importance", "regions")


@dataclass(frozen=True)
class TabContext:
    """What a tab works with. Each tab has its own use for the sentence and the canvas."""

    forest: Forest
    report: Report
    index: int  # of the tree on show
    tab: str
    sentence_pane: DeltaGenerator
    tree_pane: DeltaGenerator

    @property
    def tree(self) -> Tree:
        return self.forest.trees[self.index]

    def show(self, session: Session, said: list[Message], cursor: CanvasCursor) -> None:
        is_growing = self.tab == "trees"
        with self.sentence_pane:
            sentence(session, said)
            if self.tab == "error" and suits_cart_better(session.lesson):
                _offer_cart(session)
        with self.tree_pane:
            key = "forest_growth_canvas" if is_growing else "forest_still_canvas"
            training, display = self.forest.trainings[self.index], session.display
            canvas(key, cursor, training, display, has_controls=is_growing, has_previews=is_growing)


def _offer_cart(session: Session) -> None:
    def choose() -> None:
        session.propose(lambda now: with_algorithm(now, Preset.CART, session.history.on_this_table))

    label, tip = session.say("forest.try_cart"), session.say("forest.try_cart_help")
    st.button(label, "try_cart", tip, on_click=choose)


def exports(session: Session, context: TabContext, cursor: CanvasCursor) -> list[Export]:
    """Return the forest's tree on screen, and the lesson's single tree."""
    lesson, number = session.lesson, context.index + 1
    member = Export(
        name=Message("forest.tree_n", n=number),
        about=Message("frame.export_member", n=number, leaves=leaves_label(context.tree)),
        tree=context.tree,
        training=context.forest.trainings[context.index],
        lesson=lesson,
        file_suffix=f"tree{number}",
    )
    single = replace(finished(lesson), name=Message("frame.single_tree"))
    return [*part_grown(member, cursor), single]


def settings(session: Session) -> None:
    lesson, chosen = session.lesson, session.lesson.forest_settings

    def number(name: str, value: int, most: float = math.inf) -> None:
        def change(new: int) -> None:
            session.propose_options("forest_settings", **{name: new})

        option = options_of(ForestSettings)[name]
        low, high = option.range or (0, most)
        st.number_input(
            markdown(session.say(f"forest.{name}")),
            min_value=int(low),
            max_value=int(min(high, most)),
            step=int(option.step),
            help=markdown(session.say(f"forest.{name}_help")),
            **session.bind(f"forest_{name}", value, change),
        )

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="forest_settings"):
        number("n_trees", chosen.n_trees)
        number("max_features", chosen.columns_drawn(lesson.table), len(lesson.table.features))
        number("seed", chosen.seed)


def tabs(session: Session, forest: Forest) -> tuple[str, int]:
    """Draw the tabs, and return the open one and the index of the tree on show."""
    n_trees, state = len(forest.trees), session.state(ForestState)
    cursor = state.shown_tree
    if number := session.linked("tree", partial(up_to, n_trees), None):
        cursor.move(number - 1)
    if cursor.frame >= n_trees:
        cursor.move(n_trees - 1)
    if cursor.frame:
        session.position["tree"] = str(cursor.frame + 1)

    keep_row_in_link(session, state)

    def choose(index: int) -> None:
        # A quick key press also sends the value that the list still shows, which is not a choice.
        if not sent_by("turning", "report"):
            cursor.move(index)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="tabs"):
        has_regions = len(plottable(forest.trees[0], session.lesson.table)) > 1
        labels = {n: session.say(f"forest.tab_{n}") for n in TABS if n != "regions" or has_regions}
        tab = tab_bar(session, "forest_tab", state, labels)
        names = {index: session.say("forest.tree_n", n=index + 1) for index in range(n_trees)}
        binding = session.bind("forest_tree", cursor.frame, choose)
        dropdown(session.say("forest.tree"), names, binding)
    if tab != "trees":
        binding = cursor.bind("turning")  # a clicker goes from one tree to the next
        component("turning", "forest/turning.js")(
            data={"start": cursor.start, "last": n_trees - 1}, **binding
        )
    return tab, cursor.frame
