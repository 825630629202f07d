"""The Boost chapter: each round's fit and update, with its plots, candidates and rows."""

from dataclasses import replace

from markupsafe import Markup

from dtree_core import progress
from dtree_core.drawing.timeline import round_timeline
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.explaining.boosting.candidates import RoundCandidate, RoundNode
from dtree_core.explaining.boosting.sentences import describe
from dtree_core.explaining.boosting.stage import Step, frame_at, stages
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.views.canvas.data import Window
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.markup import note
from dtree_core.views.panels.round import (
    candidates_html,
    pick_value,
    round_rows_html,
    step_notes,
    step_working,
    winner_at,
)
from dtree_core.views.panels.round_plots import plots_html
from dtree_core.webpage.chapter import (
    Chapter,
    Detail,
    NodeView,
    Options,
    Panel,
    View,
    canvas_with_rules,
    tree_data,
)
from dtree_core.webpage.limits import Allowance, largest_nodes
from dtree_core.webpage.typesetting import formulas_html

MOST_NODES = 31  # of each tree: all of one that is four levels deep


def boosting_chapter(lesson: Lesson, model: Boosting, options: Options, start: int = 0) -> Chapter:
    """Return the first trees and the last one. It opens at frame `start`, and −1 is the end."""
    display, n_trees = options.display, len(model.trees)
    kept = sorted({*range(n_trees)[: options.limits.boosted_trees - 1], n_trees - 1})
    writer, n_frames = _RoundWriter(lesson, options), 1 + 2 * len(kept)
    canvases, views, node_views, is_folded = [], [], [], False
    for index, stage in progress.tracked(enumerate(stages(model, kept)), len(kept)):
        steps = [Step.FIT, Step.UPDATE] if index else list(Step)
        root = RoundNode(stage, stage.grown.root)
        views += [writer.view(root, step) for step in steps]
        fit, is_kept = frame_at(index, Step.FIT), largest_nodes(stage.grown, MOST_NODES)
        for node in is_kept.nonzero()[0].tolist():
            view = writer.node_view(RoundNode(stage, stage.grown[node]), views[fit])
            node_views.append(NodeView(node, fit, fit + 1, view))
        payload = Payload(round_timeline(stage), model.training, display, options.has_rows, is_kept)
        canvases.append(canvas_with_rules(payload, Window(frame_at(index, steps[0]), n_frames)))
        is_folded = is_folded or not is_kept.all()

    left_out = []
    if len(kept) < n_trees:
        left_out.append(Message("webpage.some_trees", n=len(kept) - 1, total=n_trees))
    if is_folded:
        left_out.append(Message("webpage.folded_trees", n=MOST_NODES))
    if writer.allowance.has_refused:
        left_out.append(Message("webpage.some_rivals"))
    data = tree_data(canvases, views, node_views, start=start % n_frames)
    return Chapter("boost", display.say("frame.boost"), data, left_out)


class _RoundWriter:
    """Writes the sentence and the panel for each step of a round, and for each of its nodes."""

    def __init__(self, lesson: Lesson, options: Options) -> None:
        self.lesson, self.options, self.display = lesson, options, options.display
        self.allowance = Allowance(options.limits)

    def view(self, root: RoundNode, step: Step) -> View:
        plots = plots_html(root.stage, step, self.display) if self.options.has_rows else None
        return View(self._sentence(root, step), replace(self._panel(root, step), plots=plots))

    def node_view(self, round_node: RoundNode, of_root: View) -> View:
        """Return a clicked node's view, under the plots of its tree's fit."""
        if round_node.node.parent is None:
            return of_root
        panel = replace(self._panel(round_node, Step.FIT), plots=of_root.panel.plots)
        return View(self._sentence(round_node, Step.FIT), panel)

    def _sentence(self, round_node: RoundNode, step: Step) -> str:
        return self.display.text(*describe(round_node, step, self.display.decimals))

    def _panel(self, round_node: RoundNode, step: Step) -> Panel:
        def detail(picked: RoundCandidate | None) -> Detail:
            sections = step_working(round_node, step, picked, self.display.decimals)
            return Detail({"": formulas_html(sections, self.options)})

        ending, winner = self._ending(round_node, step), winner_at(round_node, step)
        if winner is None:
            return Panel(details={"": detail(None)}, ending=ending)
        listed, lists_all = round_node.listed(), round_node.lists_all
        if not self.options.has_rows:  # a column's every cut would give its values away
            bests = {each.key for each in round_node.column_bests if self._may_quote(each)}
            listed, lists_all = [each for each in listed if each.key in bests], False
        if not self._may_quote(winner):
            return Panel(details={"": detail(None)}, ending=ending)
        rivals = [each for each in listed if each.key != winner.key]
        worked = [winner, *rivals] if self.allowance.take(len(listed) - 1) else [winner]
        listing = candidates_html(listed, winner, self.display)
        if not lists_all:
            listing += note(self.display.say("webpage.best_of_each"))
        details = {pick_value(each): detail(each) for each in worked}
        return Panel(listing, details, pick_value(winner), ending=ending)

    def _may_quote(self, candidate: RoundCandidate) -> bool:
        sizes = (len(side.rows) for side in candidate.sides)
        return candidate.is_chosen or self.options.may_quote(sizes)

    def _ending(self, round_node: RoundNode, step: Step) -> Markup:
        notes = step_notes(self.lesson, round_node, step)
        if self.options.has_rows:
            return round_rows_html(round_node, step, notes, self.display)
        return note(self.display.text(*notes), "notes")
