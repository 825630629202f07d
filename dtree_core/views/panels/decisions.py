"""A pruner that goes node by node: the decision on show, and the list of them all."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from dtree_core.caching import cached_property
from dtree_core.display import Display
from dtree_core.explaining import pruning_steps
from dtree_core.explaining.judgements.common import Judgement
from dtree_core.explaining.labels import node_mention, split_name
from dtree_core.fitted import FittedTree
from dtree_core.locale import Message, numbers
from dtree_core.pruning.events import Action, Outcome
from dtree_core.views.markup import tag
from dtree_core.views.tables import cells, class_list, clickable_row, list_table, name_cell

MOST_LISTED = 60  # of a longer log, the decisions around this one


@dataclass(frozen=True)
class Decisions:
    """One frame: the first `n_made` decisions have been made."""

    fitted: FittedTree
    outcome: Outcome
    n_made: int
    display: Display
    selected: int | None = None  # a node that was clicked

    @cached_property
    def index(self) -> int | None:
        """The decision on show: the frame's own or, for a clicked node, its latest or its next."""
        about = [i for i, event in enumerate(self.outcome.events) if event.node == self.selected]
        if about:
            return max((i for i in about if i < self.n_made), default=about[0])
        return self.n_made - 1 if self.n_made else None

    @cached_property
    def judged(self) -> Judgement | None:
        """The arithmetic of the decision on show, if it has been made."""
        if self.index is None or self.index >= self.n_made:
            return None
        return pruning_steps.judgement(self.fitted, self.outcome, self.index, self.display.decimals)

    @property
    def verdict(self) -> str:
        return "" if self.index is None else self._verdict_of(self.index)

    def sentences(self) -> list[Message]:
        fitted, outcome, index, judged = self.fitted, self.outcome, self.index, self.judged
        if index is None:
            return pruning_steps.opening(fitted, outcome)
        step = index + 2  # as the canvas counts: step 1 is the tree before any decision
        if judged is None:
            node = node_mention(pruning_steps.judged_node(outcome, index))
            return [Message("prune.not_yet", node=node, step=step)]
        if index < self.n_made - 1:
            return [Message("prune.earlier", step=step), *judged.sentences]
        if self.n_made < len(outcome.events):
            return list(judged.sentences)
        return [*judged.sentences, *pruning_steps.closing(fitted, outcome, self.display.decimals)]

    def log(self, listed: Iterable[int]) -> Markup:
        """List these decisions; of one still to come, only its node. A click sends its index."""
        names = map(self.display.text, pruning_steps.decision_headings(self.fitted.method))
        return list_table("log", cells(names, "th"), map(self._row, listed), "board", box="log")

    def _row(self, index: int) -> Markup:
        outcome, decimals = self.outcome, self.display.decimals
        event, is_made = outcome.events[index], index < self.n_made
        name = self.display.text(split_name(pruning_steps.judged_node(outcome, index)))
        sides, verdict = ["", ""], ""
        if is_made:
            sides = [numbers.measure(side, decimals) for side in pruning_steps.sides(event)]
            verdict = self._verdict_of(index)
        changes_tree = (event.action is Action.KEEP) == outcome.grows
        result = tag("td", verdict, class_=class_list(strong=changes_tree))
        class_ = class_list(picked=index == self.index, unfit=not is_made) or None
        return clickable_row(index, name_cell(name, name), cells(sides), result, class_=class_)

    def _verdict_of(self, index: int) -> str:
        return self.display.text(pruning_steps.verdict(self.outcome, self.outcome.events[index]))
