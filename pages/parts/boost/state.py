"""What the Boost page remembers, and which tree and node it is about."""

from dataclasses import dataclass, field, replace

from dtree_core.drawing.timeline import growth_timeline, round_timeline
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.explaining.boosting.candidates import RoundNode
from dtree_core.explaining.boosting.sentences import describe, describe_growth
from dtree_core.explaining.boosting.stage import Stage, Step, frame_at, n_steps, stage_at, step_at
from dtree_core.explaining.steps import Phase, steps_of
from dtree_core.locale import Message
from dtree_core.views.canvas.data import Window
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.address import frame_of
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session


@dataclass
class BoostState:
    cursor: CanvasCursor = field(default_factory=CanvasCursor)  # through the rounds
    node_cursor: CanvasCursor = field(default_factory=CanvasCursor)  # through one tree's nodes
    is_by_node: bool = False
    tab: str = ""
    stage: Stage | None = None
    picked: tuple[RoundNode, int, int] | None = None  # a clicked candidate's column and index
    compared_table: int | None = None  # see `rivals.Compares`


@dataclass(frozen=True)
class View:
    """What is on screen."""

    round_node: RoundNode
    step: Step
    cursor: CanvasCursor
    phase: Phase | None  # of the node's growth, while the steps go node by node

    @property
    def is_by_node(self) -> bool:
        return self.phase is not None

    def sentences(self, decimals: int) -> list[Message]:
        if self.phase:
            return describe_growth(self.round_node, self.phase, decimals)
        return describe(self.round_node, self.step, decimals)

    @property
    def stage(self) -> Stage:
        return self.round_node.stage

    @property
    def canvas_key(self) -> str:
        return "boost_nodes_canvas" if self.is_by_node else "boost_rounds_canvas"


def locate(session: Session, model: Boosting) -> View:
    state = session.state(BoostState)
    cursor = state.cursor
    frame = min(_wanted_frame(session, model, state), n_steps(model) - 1)
    tree_index, step = step_at(frame)
    stage = state.stage = stage_at(model, tree_index, near=state.stage)
    if cursor.subject is not stage:
        first = frame_at(tree_index, Step.FIT if tree_index else Step.START)
        cursor.turn_to(stage, round_timeline(stage), Window(first, n_steps(model)))
    if frame != cursor.frame:
        cursor.move(frame)
    session.position["step"] = str(frame + 1)

    node, linked = stage.grown.root.id, session.linked("tree_step", frame_of, None)
    state.is_by_node = state.is_by_node or linked is not None
    phase = None
    if state.is_by_node:
        cursor, step = state.node_cursor, Step.FIT
        node, phase = _node_at_step(session, cursor, stage, linked or 0)
    if cursor.selected is not None and cursor.selected in stage.grown and step is not Step.START:
        node, step = cursor.selected, Step.FIT
        phase = phase and Phase.SCORE
    round_node = session.remember(
        "boost_node", (stage, node), lambda: RoundNode(stage, stage.grown[node])
    )
    return View(round_node, step, cursor, phase)


def _wanted_frame(session: Session, model: Boosting, state: BoostState) -> int:
    """Return the frame that a link asks for, or else the cursor's."""

    def frame_of_round(text: str) -> int:
        return frame_at(frame_of(text) * len(model.rounds[0].members), Step.FIT)

    if state.cursor.timeline is None:  # another table, which starts from its beginning
        state.is_by_node = False
    frame = session.linked_frames.pop(Page.BOOST, state.cursor.frame)
    return session.linked("round", frame_of_round, frame)


def _node_at_step(
    session: Session, cursor: CanvasCursor, stage: Stage, first: int
) -> tuple[int, Phase]:
    """Step `cursor` through the growth of the stage's tree, and return the node that it is at."""
    steps = steps_of(stage.grown)
    if cursor.subject is not stage:
        weights = stage.weights if stage.method.reweighs else None
        cursor.load(stage, replace(growth_timeline(steps), weights=weights), first)
    session.position["tree_step"] = str(cursor.frame + 1)
    node, phase = steps[cursor.frame]
    return node.id, phase
