"""A timeline: when each node of one tree appears, is decided, is cut and is removed.

Growing, α and every other pruning are the same thing to the canvas: frames of nodes keyed by id.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from dtree_core.arrays import Floats, Ints, Mask
from dtree_core.data.table import Table
from dtree_core.evaluation.rates import Rates
from dtree_core.explaining.boosting.stage import Stage
from dtree_core.explaining.route import Route
from dtree_core.explaining.steps import Steps
from dtree_core.pruning.alpha import AlphaPath
from dtree_core.pruning.events import Action, Outcome
from dtree_core.tree import Node, Tree

MOST_LEAVES_HIGHLIGHTED = 60  # a row of blanks reaches every leaf


@dataclass(frozen=True, eq=False)
class Timeline:
    """The arrays give a frame for each node id. `len(timeline)` stands for "never"."""

    tree: Tree
    focus: list[list[int]]  # by frame, the nodes that it is about
    appears: Ints  # it appears, waiting
    decided: Ints  # it shows its question or its answer
    cut: Ints  # it turns into a leaf
    gone: Ints  # it is a ghost (drawn faded) for this one frame, and absent after
    # Where a frame changes the counts: from that frame on, these nodes look as in that tree.
    versions: Mapping[int, Iterable[tuple[int, Tree]]] = field(default_factory=dict)
    # If a row is being predicted: how much of it enters each node, and its number if it has one.
    route: Mapping[int, float] = field(default_factory=dict)
    row_number: int | None = None
    rates: Rates | None = None  # if the cards give percentages
    weights: Floats | None = None  # by row, if its dots differ in size

    def __len__(self) -> int:
        return len(self.focus)

    def present(self, first: int, last: int) -> Mask:
        """The nodes that some frame from `first` to `last` shows, ghosts included."""
        return (self.appears <= last) & (self.gone >= first)

    def waiting_at(self, frame: int) -> frozenset[int]:
        """The nodes that this frame shows with neither a question nor an answer."""
        is_waiting = (self.appears <= frame) & (frame < self.decided) & (frame < self.gone)
        return frozenset(np.flatnonzero(is_waiting).tolist())

    def node_at(self, node_id: int, frame: int) -> Node:
        """Return the node with its counts in this frame. Raising a subtree changes them."""
        trees = [tree for since, tree in self.versions.get(node_id, []) if since <= frame]
        return [self.tree, *trees][-1][node_id]

    def is_leaf_at(self, node_id: int, frame: int) -> bool:
        """Whether this frame shows the node with its answer."""
        is_cut = self.node_at(node_id, frame).is_leaf or frame >= self.cut[node_id]
        return bool(is_cut and frame >= self.decided[node_id])

    def at_frames(self, kept: Ints) -> "Timeline":
        """Return a timeline of these frames only. What happens in any other shows in the next."""

        def moved(frames: Ints) -> Ints:
            later = np.searchsorted(kept, frames).clip(max=len(kept) - 1)
            return np.where(frames < len(self), later, len(kept))

        if len(kept) == len(self):
            return self
        return replace(
            self,
            focus=[self.focus[frame] for frame in kept],
            appears=moved(self.appears),
            decided=moved(self.decided),
            cut=moved(self.cut),
            gone=moved(self.gone),
            versions={node: _Moved(each, moved) for node, each in self.versions.items()},
        )

    def sizes(self) -> Ints:
        """How many nodes each frame shows."""
        shown = self.appears < len(self)
        change = np.bincount(self.appears[shown], minlength=len(self) + 2)
        change -= np.bincount(self.gone[shown] + 1, minlength=len(self) + 2)
        return np.cumsum(change)[: len(self)]


def still_timeline(tree: Tree, focus: list[list[int]] | None = None) -> Timeline:
    """The whole tree, unchanged through as many frames as there are entries in `focus`."""
    focus = focus or [[]]
    never = np.full(len(tree.parents), len(focus))
    appears = never.copy()
    appears[tree.ids] = 0
    return Timeline(tree, focus, appears, appears, never, never.copy())


def route_timeline(route: Route, table: Table) -> Timeline:
    """One frame, with a row's way down the tree."""
    number = None if route.row.index is None else int(table.row_numbers[route.row.index])
    timeline = still_timeline(route.tree, [route.leaves[:MOST_LEAVES_HIGHLIGHTED]])
    return replace(timeline, route=route.shares, row_number=number)


def growth_timeline(steps: Steps) -> Timeline:
    tree, never = steps.tree, np.full(len(steps.decided), len(steps))
    appears = np.concatenate([[0], steps.decided[tree.parents[1:]]])
    focus = [[node] for node in steps.nodes.tolist()]
    return Timeline(tree, focus, appears, steps.decided, never, never)


def round_timeline(stage: Stage) -> Timeline:
    """A frame for the fit of a round's tree, and one for its update.

    The first tree has one before those, with only its root. What γ prunes is a ghost in the fit.
    """
    grown, fit = stage.grown, int(stage.tree_index == 0)
    timeline = still_timeline(grown, [*[[grown.root.id]] * (fit + 1), []])
    decided = np.full(len(grown), fit)
    timeline.appears[1:] = fit
    timeline.cut[grown.is_split & ~stage.tree.is_split] = fit
    timeline.gone[np.setdiff1d(grown.ids, stage.tree.ids)] = fit
    weights = stage.weights if stage.method.reweighs else None
    return replace(timeline, decided=decided, weights=weights)


def alpha_timeline(path: AlphaPath) -> Timeline:
    """A frame for each tree of the α path. The first points at the links that will go first."""
    first_to_go = path.cuts[1] if path.alphas else []
    timeline, tree = still_timeline(path.tree, [first_to_go, *path.cuts[1:]]), path.tree
    timeline.cut[tree.is_split] = path.cut_at[tree.is_split]
    timeline.gone[tree.ids[1:]] = path.cut_at[tree.parents[tree.ids[1:]]]
    return timeline


def pruning_timeline(outcome: Outcome) -> Timeline:
    """The tree before pruning, then a frame for each decision."""
    tree, events = outcome.start, outcome.events
    focus = [[], *([int(e.raising.ids[0]) if e.raising else e.node] for e in events)]
    timeline = still_timeline(tree, focus)
    if outcome.grows:
        return _growing(timeline, outcome)
    recounted: dict[int, list[int]] = {}
    for frame, event in enumerate(events, 1):
        removed = np.arange(event.node + 1, tree.ends[event.node])
        if event.action is Action.KEEP:
            continue
        if event.raising:
            removed = np.setdiff1d([event.node, *removed], event.raising.ids)
            for node in event.raising.ids.tolist():
                recounted.setdefault(node, []).append(frame)
        else:
            timeline.cut[event.node] = frame
        timeline.gone[removed] = np.minimum(timeline.gone[removed], frame)
    tree_at = lru_cache(maxsize=64)(outcome.after)
    versions = {node: _Versions(frames, tree_at) for node, frames in recounted.items()}
    return replace(timeline, versions=versions)


def _growing(timeline: Timeline, outcome: Outcome) -> Timeline:
    """Fill in pre-pruning: children appear when their split is tried, as ghosts if refused."""
    tree = timeline.tree
    versions: dict[int, _Versions] = {}
    timeline.appears[tree.ids[1:]] = len(timeline)
    decided = timeline.appears.copy()
    for frame, event in enumerate(outcome.events, 1):
        children = [child.id for child in tree[event.node].children]
        decided[[event.node, *children]] = timeline.appears[children] = frame
        if event.action is Action.CUT:
            timeline.cut[event.node] = timeline.gone[children] = frame
            as_leaves = _Versions([0], lambda _, at=children: tree.cut(at))
            versions |= dict.fromkeys(children, as_leaves)
    return replace(timeline, decided=decided, versions=versions)


@dataclass(frozen=True)
class _Versions:
    """A node's (frame, tree) pairs. Most nodes are never drawn, so trees are made on request."""

    frames: list[int]
    tree_at: Callable[..., Tree]

    def __iter__(self) -> Iterator[tuple[int, Tree]]:
        return ((frame, self.tree_at(frame)) for frame in self.frames)


@dataclass(frozen=True)
class _Moved:
    """A node's (frame, tree) pairs in a timeline with fewer frames, also made on request."""

    versions: Iterable[tuple[int, Tree]]
    moved: Callable[[Ints], Ints]

    def __iter__(self) -> Iterator[tuple[int, Tree]]:
        return ((int(self.moved(np.array(frame))), tree) for frame, tree in self.versions)
