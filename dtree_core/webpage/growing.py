"""The Grow chapter: every step of the tree, with each node's candidates and their working."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from dtree_core import progress
from dtree_core.defaults import is_textbook
from dtree_core.drawing.timeline import growth_timeline
from dtree_core.explaining.branches import branches_of
from dtree_core.explaining.candidates import Candidate, NodeScores, score_node
from dtree_core.explaining.manual_splits import price_of_manual_split
from dtree_core.explaining.notes import printed_note, working_notes
from dtree_core.explaining.sentences import describe
from dtree_core.explaining.steps import Phase, steps_of
from dtree_core.fitted import FittedTree
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.tree import Node, Shape
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.canvas.preview import PreviewJson, preview_json
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.candidates import (
    CandidateList,
    best_of_columns,
    columns_to_guess,
    cuts_around,
    cuts_note,
    cuts_tab_name,
    guesses_html,
    pick_value,
    usual_pick,
)
from dtree_core.views.panels.rows import guessing_rows_html, rows_html
from dtree_core.views.panels.working import working_tab
from dtree_core.webpage.chapter import (
    LEAST_GROUP,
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
from dtree_core.webpage.typesetting import formula_html, formulas_html

CUTS_SHARE = 1 / 3  # of the allowance, at most, for one node's cuts: the nodes below need some
MOST_CELLS_REGROUPED = 400  # a table of up to so many has its rows listed under every rival


def growing_chapter(fitted: FittedTree, options: Options, start: int = 0) -> Chapter:
    """Return the chapter, which opens at frame `start`. −1 is the finished tree, at its root."""
    if not options.has_rows:  # there would be nothing to guess from
        options = replace(options, display=replace(options.display, ask=False))
    tree, display = fitted.grown, options.display
    steps, is_kept = steps_of(tree, display.ask), largest_nodes(tree, options.limits.nodes)
    frames = np.flatnonzero(is_kept[steps.nodes])
    by_node, allowance = _views_by_node(fitted, np.flatnonzero(is_kept).tolist(), options)

    views = [by_node[node.id][phase] for node, phase in map(steps.__getitem__, frames.tolist())]
    node_views = []
    for node, by_phase in by_node.items():
        scored = by_phase.get(Phase.SCORE) or by_phase[Phase.LEAF]
        asked_at = int(np.searchsorted(frames, steps.first_at(node)))
        node_views.append(NodeView(node, 0, len(frames), scored))
        if Phase.ASK in by_phase:  # a later entry counts before an earlier one
            node_views.append(NodeView(node, 0, asked_at, by_phase[Phase.ASK]))

    timeline = growth_timeline(steps).at_frames(frames)
    payload = Payload(timeline, fitted.training, display, options.has_rows, is_kept)
    canvas = canvas_with_rules(payload, has_previews=options.has_rows)
    selected = tree.root.id if start < 0 else None
    data = tree_data([canvas], views, node_views, start=start % len(views), selected=selected)
    data = {**data, "otherCut": display.say("webpage.other_cut")}

    left_out = []
    if len(by_node) < len(tree):
        left_out.append(Message("webpage.some_nodes", n=len(by_node), total=len(tree)))
    if (n_columns := len(fitted.table.features)) > options.limits.columns:
        left_out.append(Message("webpage.some_columns", n=options.limits.columns, total=n_columns))
    if allowance.has_refused:
        left_out.append(Message("webpage.some_rivals"))
    return Chapter("grow", display.say("frame.grow"), data, left_out)


def _views_by_node(
    fitted: FittedTree, nodes: list[int], options: Options
) -> tuple[dict[int, dict[Phase, View]], Allowance]:
    """Return each node's views. The largest go first, and so get their rivals' working."""
    tree, allowance, found = fitted.grown, Allowance(options.limits), {}
    largest_first = sorted(nodes, key=lambda node: -tree.weights[node])
    for node in progress.tracked(largest_first, len(nodes)):
        writer = _NodeWriter(fitted, score_node(tree[node], fitted.training), options)
        found[node] = writer.views(allowance)
    return found, allowance


class _NodeWriter:
    """Writes one node's sentences and panels."""

    def __init__(self, fitted: FittedTree, node_scores: NodeScores, options: Options) -> None:
        self.fitted, self.node_scores, self.options = fitted, node_scores, options
        self.node: Node = node_scores.node
        self.display = options.display
        self.lists_rows = options.has_rows and is_textbook(fitted.table)
        self.groups_rows = fitted.table.matrix.size <= MOST_CELLS_REGROUPED
        self.listing = CandidateList(node_scores, self.display)
        self._cut_lists: dict[int, Markup] = {}
        self._axes: dict[tuple[int, str], PreviewJson] = {}

    def views(self, allowance: Allowance) -> dict[Phase, View]:
        panel = self._panel(allowance)
        phases = [Phase.LEAF] if self.node.is_leaf else [Phase.SCORE, Phase.SPLIT]
        views = {phase: View(self._sentence(phase), panel) for phase in phases}
        if self.display.ask and not self.node.is_leaf:
            views[Phase.ASK] = View(self._sentence(Phase.ASK), self._guessing_panel())
        return views

    def _sentence(self, phase: Phase) -> str:
        decimals = self.display.decimals
        said = describe(self.node_scores, phase, decimals)
        if isinstance(self.fitted, Lesson) and self.node.is_manual and phase is not Phase.ASK:
            said.append(price_of_manual_split(self.fitted, self.node, decimals))
        return self.display.text(*said)

    def _panel(self, allowance: Allowance) -> Panel:
        picked = usual_pick(self.node_scores)
        listed = best_of_columns(self.node_scores, picked, self.options.limits.columns)
        listing = self.listing.html("candidates", listed)
        if picked is None:
            return Panel(listing, {"": self._detail(None)})
        bests = [each for each in listed if isinstance(each, Candidate)]
        cuts = [cut for each in bests for cut in cuts_around(each)] if self.lists_rows else []
        if cuts and allowance.take(len(cuts) - 1, CUTS_SHARE):  # an exercise may ask for any cut
            worked = cuts
        else:
            worked = bests if allowance.take(len(bests) - 1) else [picked]
        allowed = [each for each in worked if each.is_chosen or self._may_quote(each)]
        allowance.has_refused |= len(allowed) < len(worked)
        details = {pick_value(candidate): self._detail(candidate) for candidate in allowed}
        if pick_value(picked) not in details:
            return Panel(listing, details | {"": self._detail(None)})
        return Panel(listing, details, pick_value(picked))

    def _may_quote(self, candidate: Candidate) -> bool:
        def sizes() -> Iterator[float]:
            branches = branches_of(candidate)
            yield from (len(group.indexes) for group in (*branches.sides, branches.gaps))

        return self.options.may_quote(sizes())

    def _detail(self, candidate: Candidate | None) -> Detail:
        display = self.display
        tabs = {display.say("grow.tab_working"): tag("div", self._working(candidate))}
        if self.lists_rows and (self.groups_rows or candidate is None or candidate.is_chosen):
            tabs[display.say("grow.tab_rows")] = rows_html(self.node_scores, candidate, display)
        if candidate is None or not self.options.has_rows:
            return Detail(tabs)
        if self.lists_rows and len(candidate.column) > 1:
            tabs[display.text(cuts_tab_name(candidate))] = self._cuts(candidate)
        return Detail(tabs, self._preview(candidate), candidate.index)

    def _working(self, candidate: Candidate | None) -> Iterator[Markup | None]:
        display, least_gaps = self.display, 1 if self.options.has_rows else LEAST_GROUP
        tab = working_tab(self.node_scores, candidate, display, least_gaps)
        if tab.deciding:
            line = formula_html(tab.deciding, self.options)
            yield tag("div", line, class_="deciding-line", data_testid="deciding-line")
        if self.node.parent is None and (printed := printed_note(self.fitted)):
            yield note(display.text(printed), "printed")
        yield tab.counts
        yield formulas_html(tab.sections, self.options)
        if tab.counts:
            yield note(display.text(*working_notes(self.node.tree.schema)))

    def _cuts(self, candidate: Candidate) -> Markup:
        column = candidate.column
        if column.index not in self._cut_lists:
            listed = cuts_around(column.representative or candidate)
            html = tag("div", self.listing.html("cuts", listed), cuts_note(listed, self.display))
            self._cut_lists[column.index] = html
        return self._cut_lists[column.index]

    def _preview(self, candidate: Candidate) -> PreviewJson:
        """Return the preview. An axis has all of its column's cuts, so they share one."""
        if candidate.split.shape is not Shape.THRESHOLD:
            return preview_json(candidate, self.display)
        key = candidate.column.index, str(candidate.split.fill)
        if key not in self._axes:
            self._axes[key] = preview_json(candidate, self.display)
        return self._axes[key]

    def _guessing_panel(self) -> Panel:
        node_scores, display = self.node_scores, self.display

        def detail(guess: Candidate | None) -> Detail:
            rows = guessing_rows_html(node_scores, guess, display) if self.lists_rows else Markup()
            preview = preview_json(guess, display, has_scores=False) if guess else None
            return Detail({display.say("grow.tab_rows"): rows}, preview)

        guesses = enumerate(columns_to_guess(node_scores)[: self.options.limits.columns])
        details = {"": detail(None)} | {str(index): detail(guess) for index, guess in guesses}
        return Panel(guesses_html(node_scores, None, display), details)
