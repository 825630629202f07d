"""What is said at each step of boosting."""

from itertools import islice

from dtree_core.arrays import Floats
from dtree_core.defaults import sample_lesson
from dtree_core.ensembles.boosting import adaboost, gradient
from dtree_core.ensembles.boosting.model import Boosting, Ending
from dtree_core.ensembles.boosting.settings import Booster
from dtree_core.explaining.boosting.candidates import RoundNode
from dtree_core.explaining.boosting.figures import Figures
from dtree_core.explaining.boosting.stage import Stage, Step
from dtree_core.explaining.boosting.working import gap_note
from dtree_core.explaining.labels import edge_condition, node_mention, prediction_label, score_label
from dtree_core.explaining.sentences import first_few
from dtree_core.explaining.steps import Phase
from dtree_core.fitted import Part
from dtree_core.lesson import Lesson
from dtree_core.locale import Message, has_wording
from dtree_core.tree import StopReason

MOST_TIED = 2
REAL_RISE = 1 + 1e-6  # of a loss; less may be rounding
CLEAR_RISE = 1.05  # of a held-out error; less is not called overfitting


def describe(round_node: RoundNode, step: Step, decimals: int) -> list[Message]:
    """Say what happens in a step. At `Step.FIT`, that is what happens at this node."""
    stage, n = round_node.stage, Figures(decimals)
    if step is Step.START:
        return _start(stage, n)
    said = [heading(stage)]
    if step is Step.UPDATE:
        return said + _update(stage, n)
    return said + _node(round_node, n) + _pruning(stage, round_node, n)


def describe_growth(round_node: RoundNode, phase: Phase, decimals: int) -> list[Message]:
    """Say what happens at one step of a tree's growth, which comes before any pruning."""
    stage, node = round_node.stage, round_node.node
    said = _node(round_node, Figures(decimals))
    if phase is Phase.SPLIT:
        left, right = node.children
        split = edge_condition(left)
        said = [Message("boost.divided", split=split, left=left.rows, right=right.rows)]
    if stage.method is Booster.XGBOOST and len(stage.tree) < len(stage.grown):
        said.append(Message("boost.pruned_later"))
    return [heading(stage), *said]


def heading(stage: Stage) -> Message:
    facts = {"n": stage.number, "total": len(stage.model.rounds)}
    if len(stage.round.members) > 1:
        return Message("boost.round_for_class", name=stage.class_name, **facts)
    return Message("boost.round", **facts)


def _start(stage: Stage, n: Figures) -> list[Message]:
    model = stage.model
    if stage.method.reweighs:
        weights = stage.weights[stage.rows]
        if weights.min() < weights.max():
            return [Message("boost.start_by_class"), Message("boost.then_reweigh")]
        return [Message("boost.start_equal", n=len(weights)), Message("boost.then_reweigh")]
    first = Message("boost.start_score", score=n(model.start[0]))
    if model.objective.n_classes == 2:
        p = n(model.objective.fitted(stage.before[:1])[0, 0])
        first = Message("boost.start_odds", score=n(model.start[0]), p=p, name=stage.class_name)
    elif model.objective.n_classes:
        first = Message("boost.start_scores", n=model.objective.n_classes)
    return [first, Message(f"boost.then_{stage.method}")]


def _node(round_node: RoundNode, n: Figures) -> list[Message]:
    stage, node = round_node.stage, round_node.node
    where, winner = node_mention(node), round_node.winner if round_node.is_scored else None
    if node.is_leaf or winner is None:
        answer = prediction_label(node, n.decimals)
        key = "boost.leaf_class" if stage.method.reweighs else "boost.leaf_value"
        return [Message(key, node=where, n=node.rows, answer=answer), _why_leaf(round_node)]

    said = [
        Message(f"boost.best_{stage.method}", node=where, split=winner.name, score=n(winner.score))
    ]
    if stage.one_class_is_better:
        return [*said, _one_class(stage, n)]
    if stage.method is Booster.ADABOOST:
        left, right = (stage.table.classes[k] for k in winner.classes)
        said.append(Message("boost.stump_says", left=left, right=right))
    if tied := round_node.tied:
        names = first_few([each.name for each in tied], str, MOST_TIED)
        key = "boost.tie_xgboost" if stage.method is Booster.XGBOOST else "boost.tie"
        said.append(Message(key, names=names))
    if winner.n_gaps and (note := gap_note(winner)):
        said.append(note)
    return said


def _one_class(stage: Stage, n: Figures) -> Message:
    root = stage.grown.root
    key = "boost.one_class_taken" if stage.tree.root.is_leaf else "boost.one_class_refused"
    return Message(key, name=str(root.prediction), error=n(root.impurity))


def passed_over(model: Boosting) -> list[Message]:
    """Point out the first round in which a stump that names one class would have done better."""
    if model.plan.method is not Booster.ADABOOST or model.plan.one_class_stumps:
        return []
    better = (m for m, tree in enumerate(model.trees, 1) if adaboost.one_class_is_better(tree))
    return [Message("boost.one_class_flag", n=number) for number in islice(better, 1)]


def _why_leaf(round_node: RoundNode) -> Message:
    stage = round_node.stage
    match round_node.node.stop_reason:
        case StopReason.PURE if round_node.node.rows == 1:
            return Message("boost.stop_one_row")
        case StopReason.MAX_DEPTH:
            return Message("boost.stop_depth", depth=stage.model.plan.max_depth)
        case StopReason.PURE if stage.method.reweighs:
            return Message("boost.stop_one_class")
        case StopReason.PURE:
            return Message("boost.stop_one_residual")
        case StopReason.MIN_WEIGHT_FRACTION_LEAF:
            return Message("boost.stop_too_light", least=stage.model.plan.min_child_weight)
        case StopReason.NO_CANDIDATE:
            return Message("boost.stop_no_candidate")
    return Message("boost.stop_no_gain")


def _pruning(stage: Stage, round_node: RoundNode, n: Figures) -> list[Message]:
    """Say what γ does to this node or, at the root, to the tree."""
    node, gamma = round_node.node, n(stage.model.plan.gamma)
    if stage.method is not Booster.XGBOOST or not stage.model.plan.gamma:
        return []
    if node.id not in stage.tree:
        return [Message("boost.pruned_above", gamma=gamma)]
    if node.is_leaf:
        return []
    if not stage.tree.is_split[node.id]:
        answer = prediction_label(node, n.decimals)
        return [Message("boost.pruned_here", gamma=gamma, answer=answer)]
    if gradient.gains(stage.grown)[node.id] < stage.model.plan.gamma:
        return [Message("boost.shielded", gamma=gamma)]
    n_pruned = len(stage.grown.inner) - len(stage.tree.inner)
    return [Message("boost.pruned_below", gamma=gamma, n=n_pruned)] if n_pruned else []


def _update(stage: Stage, n: Figures) -> list[Message]:
    model, this = stage.model, stage.round
    if stage.method.reweighs:
        said = [Message("boost.vote", error=n(this.error), alpha=n(this.alpha))]
        said += [Message("boost.heavier", n=len(stage.wrong_rows))] if this.error else []
    else:
        key = "boost.added" if model.plan.rate == 1 else "boost.added_at_rate"
        said = [Message(key, rate=n(model.plan.rate))]
    if not stage.ends_round:
        return [*said, Message("boost.other_classes")]

    if this.loss is not None:
        name = Message("boost.log_loss" if model.table.classes else "boost.squared_loss")
        key = (
            "boost.loss_rises" if this.loss > REAL_RISE * stage.loss_before else "boost.loss_falls"
        )
        if n(stage.loss_before) == n(this.loss):
            key = "boost.loss_stays"
        before = {} if key == "boost.loss_stays" else {"before": n(stage.loss_before)}
        said.append(Message(key, loss=name, after=n(this.loss), **before))
    if model.table.classes:
        said.append(Message("boost.wrong_so_far", n=stage.n_wrong_after, total=len(stage.rows)))
    return said + (ending(model) if stage.number == len(model.rounds) else [])


def ending(model: Boosting) -> list[Message]:
    """Say why there are fewer rounds than were asked for, if there are."""
    if model.ending is Ending.ALL_ROUNDS or len(model.rounds) == model.plan.rounds:
        return []
    return [Message(f"boost.ending_{model.ending.value}", n=len(model.rounds))]


def too_light_to_start(model: Boosting) -> list[Message]:
    """Say so if XGBoost's first tree has no split because of `min_child_weight`."""
    reason = model.rounds[0].members[0].grown.root.stop_reason
    if reason is not StopReason.MIN_WEIGHT_FRACTION_LEAF:
        return []
    return [Message("boost.too_light_flag", least=model.plan.min_child_weight)]


def blow_up(model: Boosting) -> list[Message]:
    """Warn of the first round in which the training loss rises, if there is one."""
    first = Stage(model, 0, 0, model.up_to(0).scores(model.table.matrix))
    last = first.loss_before
    for number, each in enumerate(model.rounds, 1):
        if each.loss is None:
            break
        if each.loss > REAL_RISE * last + 1e-12 * first.loss_before:
            return [Message("boost.blows_up", n=number)]
        last = each.loss
    return []


def describe_errors(model: Boosting, errors: dict[Part, Floats], decimals: int) -> list[Message]:
    """Say where the held-out error is lowest, and whether the later rounds overfit."""
    if Part.HELD_OUT not in errors:
        return [Message("boost.no_held_out")]
    trained, held_out = errors[Part.TRAINING], errors[Part.HELD_OUT]
    best = int(held_out.argmin())
    lowest, last = (score_label(model.table, held_out[i], decimals) for i in (best, -1))
    said = [Message("boost.lowest_held_out", n=best + 1, error=lowest)]
    if held_out[-1] > CLEAR_RISE * held_out[best] and trained[-1] <= trained[best]:
        said.append(Message("boost.overfits", error=last))
    return said


def printed_note(lesson: Lesson) -> Message | None:
    """Return where a sample's book prints other figures than ours, while its boosting is that."""
    key = f"samples.{lesson.source.name}_boosting_printed"
    if not (lesson.source.is_sample and has_wording(key)):
        return None
    fresh = sample_lesson(lesson.source.name)
    ours, theirs = ((x.boosting, x.holdout, x.settings.class_weight) for x in (lesson, fresh))
    return (
        Message(key) if ours == theirs and lesson.source.options == fresh.source.options else None
    )
