"""A tree of the α path: its sentence, the weakest link's arithmetic, and the other links."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from dtree_core.caching import cached_property
from dtree_core.display import Display
from dtree_core.explaining.blocks import written
from dtree_core.explaining.labels import edge_condition, split_name
from dtree_core.explaining.notes import pruning_notes
from dtree_core.explaining.pruning_steps import nothing_to_prune
from dtree_core.explaining.symbols import Symbols
from dtree_core.explaining.weakest_link import (
    LINK_HEADINGS,
    alpha_per_row,
    describe_alpha,
    describe_risks,
    link_cells,
    link_headings,
    link_working,
    matching_ccp_alpha,
)
from dtree_core.fitted import FittedTree
from dtree_core.growing.impurity import Impurity
from dtree_core.locale import Message, numbers
from dtree_core.pruning.alpha import Link
from dtree_core.tree import Tree
from dtree_core.turns import give_way
from dtree_core.views.markup import note, tag
from dtree_core.views.tables import cells, class_list, clickable_row, list_table, name_cell

MOST_LINKS = 30
MOST_CONDITIONS = 8
G_COLUMN = LINK_HEADINGS.index("g(t)")


def alpha_sentences(
    fitted: FittedTree, index: int, alpha: float | None, decimals: int
) -> list[Message]:
    """Describe tree `index` of the α path, which is the best one at `alpha`."""
    path, risks = fitted.alpha_path, fitted.pruned.risks
    if fitted.unpruned.root.is_leaf:
        return nothing_to_prune(fitted)
    if risks:
        return describe_risks(path, risks, fitted.alpha_index, index, decimals)
    return describe_alpha(path, alpha, decimals)


def alpha_notes(fitted: FittedTree, index: int, display: Display) -> list[Markup]:
    """Give this tree's α in other units, and say so if the held-out rows chose it."""
    path = fitted.alpha_path
    other_units = matching_ccp_alpha(path, fitted.training, index) or alpha_per_row(path, index)
    notes = [display.text(other_units)] if other_units and not display.large else []
    if fitted.method.uses_held_out:
        notes.append(display.say("prune.validation_note"))
    return list(map(note, notes))


def links_behind(fitted: FittedTree, index: int) -> list[Link]:
    """Return the links of the tree before tree `index`, since those decided what was cut."""
    return fitted.alpha_path.links(max(0, index - 1))


def last_conditions(tree: Tree, node_id: int) -> str:
    """Return the last few conditions on the way from the root to a node."""
    give_way()  # a node may be thousands of levels deep
    return " › ".join(map(edge_condition, tree[node_id].lineage[1:][-MOST_CONDITIONS:]))


@dataclass(frozen=True)
class LinkList:
    fitted: FittedTree
    index: int  # of the tree on show
    display: Display

    @cached_property
    def weakest(self) -> set[int]:
        return set(self.fitted.alpha_path.cuts[max(1, self.index)])

    def table(self, links: list[Link], picked: Link, tip_of: Callable[[int], str]) -> Markup:
        """Return the first links and the picked one. A click sends the id of a link's node."""
        listed = [*links[:MOST_LINKS], *([picked] if picked not in links[:MOST_LINKS] else [])]
        rows = [self._row(link, link is picked, tip_of(link.node.id)) for link in listed]
        names = [
            written(text, self.display.language) for text in link_headings(self.fitted.alpha_path)
        ]
        g, *rate = names[G_COLUMN:]
        headings = [cells(names[:G_COLUMN], "th"), tag("th", g, class_="strong"), cells(rate, "th")]
        return list_table("links", headings, rows, class_="board", box="links")

    def arithmetic(self, link: Link) -> Markup:
        fitted, display = self.fitted, self.display
        work = link_working(fitted.alpha_path, link, display.decimals)
        rows = []
        for key, sums, result in (
            ("prune.as_subtree", work.subtree_sum, work.as_subtree),
            ("prune.as_leaf", work.leaf_sum, work.as_leaf),
            ("prune.equal_at", work.g_sum, work.g),
        ):
            values = cells([tag("b", result), tag("div", sums)])
            rows.append(tag("tr", tag("th", display.say(key)), values))
        heading = tag(
            "h6", tag("span", self._title(link)), " ", display.text(split_name(link.node))
        )
        header = tag("header", heading, self._cost_formula())
        # Under Large type, the rivals need the room.
        notes = None if display.large else note(display.text(*pruning_notes(fitted)))
        return tag(
            "section", header, tag("table", rows), notes, class_="link", data_testid="weakest-link"
        )

    def _title(self, link: Link) -> str:
        if link.node.id in self.weakest:
            return self.display.say("prune.weakest_link")
        return self.display.say("prune.earlier_rival" if self.index else "prune.rival")

    def _cost_formula(self) -> Markup:
        cost = self.fitted.cost
        symbol = Symbols(self.fitted.training.settings.style).function(cost)
        if cost is Impurity.ERRORS:  # a number of rows, where the book's symbol is their share
            symbol = "e"
        leaf_cost = f"{symbol}ₜ" if cost.notation.is_total else f"Nₜ·{symbol}ₜ"
        return tag("var", "C", tag("sub", "α"), f"(T) = Σ {leaf_cost} + α·|T|")

    def _row(self, link: Link, is_picked: bool, tip: str) -> Markup:
        texts = link_cells(self.fitted.alpha_path, link, self.display.decimals)
        name, as_leaf, as_subtree, _, g, *rate = (written(t, self.display.language) for t in texts)
        values = (
            cells([as_leaf, as_subtree, numbers.count(link.leaves)]),
            tag("td", g, class_="strong"),
        )
        class_ = class_list(chosen=link.node.id in self.weakest, picked=is_picked)
        return clickable_row(
            link.node.id, name_cell(name, tip or name), values, cells(rate), class_=class_
        )
