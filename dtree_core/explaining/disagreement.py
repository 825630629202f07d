"""Why two algorithms treat the same rows differently, from their own numbers."""

import math
from dataclasses import dataclass

from dtree_core.caching import cached_property
from dtree_core.evaluation.comparison import Comparison, agree
from dtree_core.explaining import measures
from dtree_core.explaining.candidates import Candidate, NodeScores, score_node
from dtree_core.explaining.labels import node_name
from dtree_core.explaining.measures import Measure
from dtree_core.explaining.sentences import why_stopped
from dtree_core.lesson import Lesson
from dtree_core.locale import Language, Message
from dtree_core.tree import TIE, Node, StopReason


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    lesson: Lesson
    node: Node  # in `lesson.tree`

    @cached_property
    def node_scores(self) -> NodeScores:
        return score_node(self.node, self.lesson.training)

    @property
    def measure(self) -> Measure:
        return measures.deciding(self.node_scores)

    @property
    def is_raised(self) -> bool:
        return bool(self.lesson.grown.parents[self.node.id] != self.node.tree.parents[self.node.id])

    @property
    def chosen(self) -> Candidate | None:
        """The candidate that it splits by; None for a leaf, or for a split that was raised here."""
        return None if self.is_raised else self.node_scores.chosen


def sides_of(comparison: Comparison) -> list[Side]:
    """Return each tree's side at the first disagreement. Repeated names are numbered."""
    presets = (lesson.settings.preset for lesson in comparison.lessons)
    names = [Message(f"labels.{preset}").text(Language.EN) for preset in presets]
    names = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    return [Side(*each) for each in zip(names, comparison.lessons, comparison.nodes, strict=False)]


def explain_comparison(sides: list[Side], decimals: int) -> list[Message]:
    """Say where the sides first differ, and what each does there. Those that split come first."""
    if not sides:
        return [Message("compare.all_agree")]
    ordered = sorted(sides, key=lambda side: side.chosen is None)
    said = [Message("compare.differ_at", node=node_name(ordered[0].node))]
    for index, side in enumerate(ordered):
        said += _explain_side(side, ordered[:index], decimals)
    return said


def _explain_side(side: Side, earlier: list[Side], decimals: int) -> list[Message]:
    """Name an earlier side that splits alike, or else say why this one differs from the first."""
    if not earlier or earlier[0].chosen is None or side.chosen is None:
        return _what_it_does(side, decimals)
    for other in earlier:
        if agree(other.node, side.node, side.lesson.training):
            facts = _choice_facts(side, side.chosen, decimals)
            return [Message("compare.agrees", other=other.name, **facts)]
    return [_why_it_differs(earlier[0], earlier[0].chosen, side, side.chosen, decimals)]


def _what_it_does(side: Side, decimals: int) -> list[Message]:
    node, name = side.node, side.name
    if side.chosen is not None:
        return [Message("compare.takes", **_choice_facts(side, side.chosen, decimals))]
    grown = side.lesson.grown[node.id].feature
    if side.is_raised and node.feature:
        return [Message("compare.raised", who=name, question=node.feature.name)]
    if node.stop_reason is StopReason.PRUNED and grown:
        return [Message("compare.pruned", who=name, question=grown.name)]
    return [Message("compare.stops", who=name), why_stopped(side.node_scores, decimals)]


def _why_it_differs(a: Side, of_a: Candidate, b: Side, of_b: Candidate, decimals: int) -> Message:
    """Say how b scores the column that a took, and what b takes instead."""
    column, choice = b.node_scores.columns[of_a.column.index], _choice_facts(b, of_b, decimals)
    if column is of_b.column:
        return Message("compare.other_cut", other=a.name, **choice)
    rival, reason = column.best, measures.rejection_reason(column, column.rejection)
    if rival is None or reason is not None:
        name = column.feature.name
        return Message("compare.rules_out", reason=reason or "", column=name, **choice)
    rival_score = b.measure.text(rival, decimals)
    facts = {"rival": measures.candidate_name(rival), "rival_score": rival_score, **choice}
    if math.isclose(rival.score, of_b.score, rel_tol=TIE):
        return Message("compare.tie", **facts)
    is_divided = (a.measure, b.measure) == (measures.GAIN, measures.GAIN_RATIO)
    if is_divided and math.isclose(measures.GAIN.at(rival), measures.GAIN.at(of_a)):
        split_info = measures.SPLIT_INFO.text(rival, decimals)
        term = b.node_scores.style.term(measures.SPLIT_INFO.name)
        return Message("compare.divides", term=term, split_info=split_info, **facts)
    return Message("compare.prefers", **facts)


def _choice_facts(side: Side, candidate: Candidate, decimals: int) -> dict[str, str | Message]:
    return {
        "who": side.name,
        "name": measures.candidate_name(candidate),
        "measure": side.node_scores.style.term(side.measure.name),
        "score": side.measure.text(candidate, decimals),
    }
