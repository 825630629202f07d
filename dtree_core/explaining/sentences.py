"""What happened at a node and why, in plain words. Every number comes from the engine."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from dtree_core.data.table import ColumnSchema
from dtree_core.explaining import imported
from dtree_core.explaining.branches import branches_of, whole
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.labels import (
    condition_text,
    edge_label,
    has_branch_per_value,
    is_known_against_missing,
    node_mention,
    prediction_label,
)
from dtree_core.explaining.measures import GAIN, candidate_name, deciding
from dtree_core.explaining.steps import Phase
from dtree_core.explaining.weights import worded_for
from dtree_core.growing.records import Rejection
from dtree_core.growing.training import Imported
from dtree_core.locale import Argument, Message, numbers
from dtree_core.tree import TIE, Node, Schema, Shape, Split, StopReason
from dtree_core.tree.split import GAPS_LEFT

Item = TypeVar("Item")

MOST_NAMED = 5  # a longer list ends in "and 7 more"


def describe(
    node_scores: NodeScores, phase: Phase, decimals: int = numbers.DECIMALS
) -> list[Message]:
    """Return the sentences for one step of growing."""
    node = node_scores.node
    match phase:
        case Phase.ASK:
            return [holdings(node, decimals), Message("sentences.ask")]
        case Phase.SCORE:
            return [holdings(node, decimals), *why_chosen(node_scores, decimals)]
        case Phase.SPLIT if node.is_manual and node_scores.chosen is not None:
            return list(why_chosen(node_scores, decimals))
        case Phase.SPLIT:
            return list(_describe_split(node_scores))
        case Phase.LEAF:
            return [holdings(node, decimals), *why_leaf(node_scores, decimals)]


def why_leaf(node_scores: NodeScores, decimals: int) -> list[Message]:
    return [why_stopped(node_scores, decimals), _describe_prediction(node_scores.node, decimals)]


def judge_guess(node_scores: NodeScores, guess: Candidate, decimals: int) -> Message:
    """Say whether the audience guessed the winning column."""
    name, score = guess.column.feature.name, deciding(node_scores).text(guess, decimals)
    if any(best.column is guess.column for best in node_scores.tied):
        return Message("sentences.guess_right", name=name)
    return Message("sentences.guess_wrong", name=name, score=score)


def holdings(node: Node, decimals: int = numbers.DECIMALS, name: Message | None = None) -> Message:
    """Say what a node holds, as in "Outlook = Sunny holds 5 rows (3 No and 2 Yes)"."""
    name = name or (Message("sentences.root") if node.parent is None else node_mention(node))
    if node.weight == 0:
        return Message("sentences.holds_nothing", node=name)
    schema = node.tree.schema
    say = partial(worded_for, schema, node=name, n=node.rows, weight=node.weight)
    if not schema.classes:
        return say("sentences.holds_mean", mean=prediction_label(node, decimals))
    present = [(label, n) for label, n in zip(schema.classes, node.counts, strict=True) if n > 0]
    if len(present) == 1 and node.rows > 1:
        return say("sentences.holds_one_class", label=str(node.prediction))
    if len(present) <= MOST_NAMED:
        return say("sentences.holds", counts=tuple(_class_count(schema, pair) for pair in present))
    present.sort(key=lambda pair: -pair[1])
    largest, rest = present[: MOST_NAMED - 1], present[MOST_NAMED - 1 :]
    others = Message("sentences.other_classes", n=sum(n for _, n in rest), classes=len(rest))
    return say("sentences.holds", counts=(*(_class_count(schema, p) for p in largest), others))


def first_few(
    items: Sequence[Item], name: Callable[[Item], Argument], most: int = MOST_NAMED
) -> tuple[Argument, ...]:
    """The names of the first few items, and a count of the rest."""
    if len(items) <= most:
        return tuple(map(name, items))
    named = items[: most - 1]
    return (*map(name, named), Message("sentences.more", n=len(items) - len(named)))


def _class_count(schema: Schema, pair: tuple[str, float]) -> Message:
    name, n = pair
    key = "sentences.count" if name[:1].isalpha() else "sentences.count_of"
    return worded_for(schema, key, n=n, name=name)


def wins_on_little_gain(node_scores: NodeScores) -> bool:
    """Whether gain ratio has picked a split that Quinlan's safeguards would have passed over."""
    winner, settings = node_scores.winner, node_scores.training.kernel_settings
    if winner is None or not settings.by_ratio or settings.average_filter:
        return False
    return GAIN.at(winner) < node_scores.average_gain - TIE


def why_chosen(node_scores: NodeScores, decimals: int) -> Iterator[Message]:
    winner, chosen, measure = node_scores.winner, node_scores.chosen, deciding(node_scores)
    if node_scores.node.is_manual and chosen is not None:
        yield _manual_split(chosen, winner, decimals)
        return
    if node_scores.training.imported and chosen is not None:
        yield from _imported_split(chosen, node_scores.training.imported, decimals)
        return
    if winner is None:
        return
    score, tied = measure.text(winner, decimals), node_scores.tied
    if len(tied) == 1:
        yield best_score_sentence(winner, decimals)
    else:
        if tied[1].column is not winner.column:
            key = "sentences.tie_leftmost"
        elif winner.split.shape is Shape.THRESHOLD:
            key = "sentences.tie_lowest"
        else:
            key = "sentences.tie_first"
        yield Message(key, names=first_few(tied, candidate_name), score=score)
    if winner.score == 0:
        yield Message("sentences.zero_gain")
    passed_over = [
        column.feature.name
        for column in node_scores.columns
        if column.rejection is Rejection.BELOW_AVERAGE and column.result.score > winner.score + TIE
    ]
    average = numbers.fixed(node_scores.average_gain, decimals)
    if passed_over:
        yield Message("sentences.passed_over", names=first_few(passed_over, str), average=average)
    if wins_on_little_gain(node_scores):
        gain = GAIN.text(winner, decimals)
        yield Message("sentences.little_gain", gain=gain, average=average)


def best_score_sentence(candidate: Candidate, decimals: int) -> Message:
    """Say that a candidate has the best score, and what that is."""
    node_scores = candidate.column.node_scores
    measure = deciding(node_scores)
    return Message(
        f"sentences.best_{measure.name}",
        name=candidate_name(candidate),
        term=node_scores.style.term(measure.name),
        score=measure.text(candidate, decimals),
    )


def _manual_split(chosen: Candidate, winner: Candidate | None, decimals: int) -> Message:
    measure = deciding(chosen.column.node_scores)
    facts = {"name": candidate_name(chosen), "score": measure.text(chosen, decimals)}
    if winner is None:
        return Message("sentences.own_alone", **facts)
    rival, best = candidate_name(winner), measure.text(winner, decimals)
    if rival == facts["name"]:
        return Message("sentences.own_same", **facts)
    is_tied = math.isclose(chosen.score, winner.score, rel_tol=TIE)
    key = "sentences.own_tied" if is_tied else "sentences.own_other"
    return Message(key, **facts, rival=rival, best=best)


def _imported_split(chosen: Candidate, facts: Imported, decimals: int) -> list[Message]:
    node_scores, name = chosen.column.node_scores, candidate_name(chosen)
    if node_scores.summary.is_pure:
        return [Message("importing.rounding_noise", name=name)]
    equals = imported.equals_of(chosen)
    if not equals:
        return imported.why_not_best(chosen, facts, decimals)
    if len(equals) == 1:
        return [best_score_sentence(chosen, decimals)]
    saw_all = not (facts.draws_columns or facts.draws_thresholds)
    is_by_chance = saw_all and equals[0].column is not equals[-1].column  # it shuffles the columns
    key = "importing.tie" if is_by_chance else "importing.tie_taken"
    score = deciding(node_scores).text(chosen, decimals)
    return [Message(key, names=first_few(equals, candidate_name), score=score, name=name)]


def _describe_split(node_scores: NodeScores) -> Iterator[Message]:
    node, chosen = node_scores.node, node_scores.chosen
    if node.feature is None or node.split is None or chosen is None:
        return

    def takes(child: Node) -> Message:
        return Message("sentences.takes", branch=edge_label(child), n=child.rows)

    taken = [child for child in node.children if child.weight > 0]
    if len(taken) > MOST_NAMED:
        least, most = min(child.rows for child in taken), max(child.rows for child in taken)
        key = "sentences.split_evenly" if least == most else "sentences.split_widely"
        yield Message(key, feature=node.feature.name, n=len(taken), least=least, most=most)
    elif has_branch_per_value(node.feature, node.split):
        yield Message("sentences.split", feature=node.feature.name, parts=tuple(map(takes, taken)))
    else:
        left, right = (child.rows for child in node.children)
        question = _yes_or_no_question(node.feature, node.split)
        yield Message("sentences.split_in_two", question=question, left=left, right=right)

    gaps = int(np.isnan(chosen.column.feature.values[node_scores.rows]).sum())
    if gaps and math.isnan(node.split.fill):
        branches = branches_of(chosen)
        total = numbers.count(branches.known.weight)
        shares = first_few(branches.sides, lambda side: f"{numbers.count(side.weight)}/{total}")
        yield Message("sentences.gaps_divided", n=gaps, shares=shares)
    elif gaps and math.isinf(node.split.fill):
        if not is_known_against_missing(node.split):
            key = "sentences.gaps_say_yes" if node.split.fill < 0 else "sentences.gaps_say_no"
            yield Message(key, n=gaps)
    elif gaps:
        fill = node.feature.cell_text(node.split.fill)
        yield Message("sentences.gaps_filled", n=gaps, value=fill)
    if empty := [child for child in node.children if child.weight == 0]:
        names = first_few(empty, edge_label)
        yield Message("sentences.empty_branches", names=names, label=prediction_label(node))


def _yes_or_no_question(feature: ColumnSchema, split: Split) -> Message:
    """Put a binary split into words, as in "whether Outlook is Overcast"."""
    if is_known_against_missing(split):
        return Message("sentences.whether_known", feature=feature.name)
    if split.shape is Shape.THRESHOLD:
        key = "sentences.whether_or_missing" if split.fill == GAPS_LEFT else "sentences.whether"
        return Message(key, condition=condition_text(feature, split._replace(fill=math.nan), 0))
    names = [feature.categories[value] for value in split.values]
    key = "sentences.whether_is" if len(names) == 1 else "sentences.whether_among"
    values = first_few(names, lambda name: Message("labels.quoted", text=name))
    return Message(key, feature=feature.name, values=values)


def why_stopped(node_scores: NodeScores, decimals: int) -> Message:
    node, settings = node_scores.node, node_scores.training.settings
    reason = imported.stop_reason_of(node_scores)
    if reason is StopReason.PRUNED and node_scores.training.imported:
        return imported.why_pruned(node_scores, node_scores.training.imported)
    facts: dict[str, Argument] = {"m": settings.min_objects, "two_m": 2 * settings.min_objects}
    # A limit's stop reason is named after its setting.
    if (limit := getattr(settings, reason.name.lower(), None)) is not None:
        facts["limit"] = numbers.exact(limit)
    if reason is StopReason.MIN_IMPURITY:
        facts["score"] = numbers.measure(node.impurity, decimals)
    elif reason is StopReason.MIN_VARIATION:
        facts["score"] = numbers.percent(whole(node_scores).variation)
        facts["share"] = numbers.exact(round(100 * settings.min_variation, numbers.EXACT_DIGITS))
    elif reason is StopReason.MIN_SCORE and node_scores.winner:
        facts["score"] = numbers.measure(node_scores.winner.score, decimals)
    elif reason is StopReason.MIN_IMPURITY_DECREASE and node_scores.winner:
        decrease = node_scores.winner.column.result.gain * node.weight / node.tree.root.weight
        facts["score"] = numbers.measure(decrease, decimals)
    if reason is StopReason.PURE and not node.tree.schema.classes:
        return Message("sentences.stop_same_value")
    return worded_for(node.tree.schema, f"sentences.stop_{reason.name.lower()}", **facts)


def _describe_prediction(node: Node, decimals: int) -> Message:
    label = prediction_label(node, decimals)
    if node.stop_reason in (StopReason.PURE, StopReason.EMPTY):
        return Message("sentences.says", label=label)
    if not node.tree.schema.classes:
        return worded_for(node.tree.schema, "sentences.says_mean", label=label)
    top = [count for count in node.counts if count >= max(node.counts) - TIE * node.weight]
    key = "sentences.says_first" if len(top) > 1 else "sentences.says_majority"
    return worded_for(node.tree.schema, key, label=label)
