"""A timeline made ready for the browser: folded, laid out by Graphviz, and labelled.

A small tree has one layout, so nothing moves as it grows. A large one has one for each run
of frames in which its size stays about the same, and the canvas glides from one to the next.
"""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import TypedDict

import numpy as np

from dtree_core.arrays import Mask
from dtree_core.caching import cached_property
from dtree_core.display import Display
from dtree_core.drawing.dots import Dots, dots_of
from dtree_core.drawing.folding import unfolded
from dtree_core.drawing.layout import Box, centres
from dtree_core.drawing.palette import VALUE_COLOURS, class_colour
from dtree_core.drawing.shortening import told_apart
from dtree_core.drawing.timeline import Timeline
from dtree_core.growing.training import Training
from dtree_core.tree import Tree
from dtree_core.turns import give_way
from dtree_core.views.canvas.cards import CardJson, card_json, width_of
from dtree_core.views.canvas.dots import dot_answers, dot_scale, dot_sizes

MOST_NODES = 500  # as many marks as a browser moves smoothly; the rest are folded
MOST_LEVELS = 32  # as many as the canvas holds in a projector's height
SMALL_TREE = 32  # nodes
LAYOUT_GROWTH = 1.4
# The way to the current node is opened for this many frames at once, to be ready for the next.
FRAMES_PINNED = 6
LEGEND_EMS = 10  # the room that `canvas.css` gives a class's name


class Layout(TypedDict):
    first: int
    last: int
    ids: list[int]
    parents: list[int | None]  # the nearest ancestor in this layout
    x: list[float]


@dataclass(frozen=True, eq=False)
class Payload:
    timeline: Timeline
    training: Training
    display: Display
    has_dots: bool = True
    only: Mask | None = None  # the nodes that may be drawn, if not all
    _cards: dict[int, list[CardJson]] = field(default_factory=dict)
    _dots: dict[Tree, Dots] = field(default_factory=dict)
    _written: dict[str, str] = field(default_factory=dict)

    def at(self, frame: int, pinned: list[int], opened: list[int]) -> tuple[str, str]:
        """Return a version name, and the JSON that the canvas needs to play every frame.

        The nodes near `frame` are unfolded. Most steps leave both results the same.
        """
        timeline = self.timeline
        start = frame - frame % FRAMES_PINNED
        nearby = [nodes[0] for nodes in timeline.focus[start : start + FRAMES_PINNED + 1] if nodes]
        pinned = [*pinned, *timeline.focus[frame], *nearby]
        layouts = list(self._plain_layouts)
        for index, plain in enumerate(layouts):
            if plain["first"] <= frame <= plain["last"]:
                layouts[index] = self._layout(plain["first"], plain["last"], pinned, opened)
        version = f"{hash((self, *(tuple(layout['ids']) for layout in layouts))):x}"
        if version not in self._written:
            self._written.clear()
            self._written[version] = self._json(layouts, version)
        return version, self._written[version]

    def whole(self) -> str:
        """Return the JSON for a page with no Python behind it, where nothing can be unfolded."""
        return self._json(self._plain_layouts, "whole")

    @property
    def drawn(self) -> list[int]:
        """The nodes that some frame of `whole` draws."""
        return sorted({node for layout in self._plain_layouts for node in layout["ids"]})

    def _json(self, layouts: list[Layout], version: str) -> str:
        timeline, tree = self.timeline, self.timeline.tree
        nodes = {
            node: {
                "end": int(tree.ends[node]),
                "depth": int(tree.depths[node]),
                "decided": int(timeline.decided[node]),
                "cut": int(timeline.cut[node]) if tree.is_split[node] else 0,
                "parent": int(tree.parents[node]),
                "cards": self._cards_of(node),
            }
            for node in {node for layout in layouts for node in layout["ids"]}
        }
        drawing = {
            "version": version,
            "layouts": layouts,
            "nodes": nodes,
            "legend": self._legend(),
            "answers": dot_answers(self._dots_of(tree)),
            "sizes": dot_sizes(self._dots_of(tree), timeline.weights),
            "predicted": {"row": timeline.row_number} if timeline.route else None,
        }
        lifetimes = {
            "focus": timeline.focus,
            "appears": timeline.appears.tolist(),
            "gone": timeline.gone.tolist(),
        }
        return json.dumps(drawing | lifetimes, separators=(",", ":"))

    def _legend(self) -> dict[str, object]:
        tree, table = self.timeline.tree, self.training.table
        target, classes = table.target.schema, table.classes
        keys = [
            (name, told_apart(name, classes, LEGEND_EMS), class_colour(k))
            for k, name in enumerate(classes)
        ]
        scale = dot_scale(self._dots_of(tree), self.display.language) if self.has_dots else ""
        legend: dict[str, object] = {"target": target.name, "classes": keys, "scale": scale}
        if not classes:
            ends = map(self._end_text, target.distinct[[0, -1]].tolist())
            legend["values"] = {"ends": list(ends), "colours": VALUE_COLOURS}
        return legend

    def _end_text(self, value: float) -> str:
        """Write an end of the target's range: roughly, if no row's value may be given."""
        write = self.training.table.target.cell_text
        return write(value) if self.has_dots else "≈ " + write(float(f"{value:.2g}"))

    @cached_property
    def _plain_layouts(self) -> list[Layout]:
        sizes, firsts = np.maximum(self.timeline.sizes(), SMALL_TREE / LAYOUT_GROWTH).tolist(), [0]
        for frame, size in enumerate(sizes):
            if not 1 / LAYOUT_GROWTH <= size / sizes[firsts[-1]] <= LAYOUT_GROWTH + 1e-9:
                firsts.append(frame)
        runs = pairwise([*firsts, len(sizes)])
        return [self._layout(first, end - 1, [], []) for first, end in runs]

    def _layout(self, first: int, last: int, pinned: list[int], opened: list[int]) -> Layout:
        give_way()
        tree = self.timeline.tree
        present = self.timeline.present(first, last)
        if self.only is not None:
            present &= self.only
        ids = unfolded(tree, MOST_NODES, present, pinned, opened, MOST_LEVELS)
        boxes: list[Box] = []
        above: list[int] = []
        for node in ids:
            while above and tree.ends[above[-1]] <= node:
                above.pop()
            width = max(map(width_of, self._cards_of(node)))
            boxes.append(Box(node, above[-1] if above else None, width))
            above.append(node)
        parents = [box.parent for box in boxes]
        return Layout(first=first, last=last, ids=ids, parents=parents, x=_laid_out(tuple(boxes)))

    def _cards_of(self, node: int) -> list[CardJson]:
        if node not in self._cards:
            give_way()
            versions = [(0, self.timeline.tree), *self.timeline.versions.get(node, [])]
            self._cards[node] = [
                card_json(tree[node], since, self.timeline, self._dots_of(tree), self.display)
                for since, tree in versions
            ]
        return self._cards[node]

    def _dots_of(self, tree: Tree) -> Dots:
        """Return the timeline's dots, as they are sent down one version of its tree."""
        if tree not in self._dots:
            dots = dots_of(self.timeline.tree, self.training)
            self._dots[tree] = replace(
                dots, tree=tree, rows=dots.rows if self.has_dots else dots.rows[:0]
            )
        return self._dots[tree]


@lru_cache(maxsize=512)
def _laid_out(boxes: tuple[Box, ...]) -> list[float]:
    x = centres(boxes)
    return [round(x[box.id], 1) for box in boxes]
