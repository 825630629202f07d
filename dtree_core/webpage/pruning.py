"""The Prune chapters: the α slider with each weakest link, and another pruner's decisions."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from dtree_core import progress
from dtree_core.drawing.timeline import alpha_timeline, pruning_timeline
from dtree_core.explaining.blocks import Formulas
from dtree_core.explaining.labels import split_name
from dtree_core.explaining.notes import pruning_notes
from dtree_core.export.rendering.mathml import mathml
from dtree_core.fitted import FittedTree
from dtree_core.locale import Message
from dtree_core.pruning.events import Outcome
from dtree_core.views.canvas.data import alpha_json
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.markup import note, tag
from dtree_core.views.panels.decisions import MOST_LISTED, Decisions
from dtree_core.views.panels.links import (
    MOST_LINKS,
    LinkList,
    alpha_notes,
    alpha_sentences,
    last_conditions,
    links_behind,
)
from dtree_core.views.panels.results import figures, figures_on_path
from dtree_core.views.tables import window
from dtree_core.webpage.chapter import (
    Chapter,
    Detail,
    Options,
    Panel,
    View,
    canvas_with_rules,
    folding_note,
    tree_data,
)
from dtree_core.webpage.typesetting import formulas_html


def alpha_chapter(fitted: FittedTree, options: Options) -> Chapter:
    """Return the α slider. Of a long path it has the smallest trees, and some of the rest."""
    path, display, chosen = fitted.alpha_path, options.display, fitted.alpha_index
    indexes = sorted({0, chosen, *_spread(len(path), options.limits.prunings)})
    alphas = {index: path.alpha_at(index) for index in indexes}
    if fitted.alpha is not None:
        alphas[chosen] = fitted.alpha
    tip_of = cache(partial(last_conditions, path.tree))
    views = []
    for before, index in progress.tracked(pairwise([-1, *indexes]), len(indexes)):
        said = alpha_sentences(fitted, index, alphas[index], display.decimals)
        if n_skipped := index - before - 1:
            said.insert(0, Message("webpage.skipped_trees", n=n_skipped))
        views.append(View(display.text(*said), _links_panel(fitted, index, tip_of, options)))

    start, alpha, labels = indexes.index(chosen), alphas[chosen], path.labels(display.decimals)
    typed = None if alpha is None else path.label(alpha, display.decimals)
    slider = alpha_json([labels[index - 1] for index in indexes[1:]], typed, start)
    timeline = alpha_timeline(path).at_frames(np.array(indexes))
    payload = Payload(timeline, fitted.training, display, options.has_rows)
    canvas = canvas_with_rules(payload, alpha=slider)
    data = tree_data([canvas], views, start=start, is_list_first=False, picks_are_nodes=True)

    left_out = folding_note(payload)
    if len(indexes) < len(path):
        left_out.append(Message("webpage.some_alphas", n=len(indexes), total=len(path)))
    title = "webpage.prune_by_alpha" if fitted.pruned.outcome else "frame.prune"
    return Chapter("prune", display.say(title), data, left_out)


def _spread(n_trees: int, most: int) -> list[int]:
    """Choose about `most` trees of an α path, and return their indexes.

    Half are its smallest trees. The others lie further apart as the trees grow larger.
    """
    if n_trees <= most:
        return list(range(n_trees))
    dense = most // 2
    from_end = [*range(1, dense), *np.geomspace(dense, n_trees, most - dense + 1).round().tolist()]
    return [n_trees - int(each) for each in from_end]


def _links_panel(
    fitted: FittedTree, index: int, tip_of: Callable[[int], str], options: Options
) -> Panel:
    display, links = options.display, links_behind(fitted, index)[:MOST_LINKS]
    ending = tag(
        "div", alpha_notes(fitted, index, display), figures_on_path(fitted, index, display)
    )
    if not links:
        return Panel(ending=ending)
    listing = LinkList(fitted, index, display)
    details = {str(link.node.id): Detail({"": listing.arithmetic(link)}) for link in links}
    return Panel(
        listing.table(links, links[0], tip_of), details, next(iter(details)), ending=ending
    )


def decisions_chapter(
    fitted: FittedTree, outcome: Outcome, options: Options, start: int = 0
) -> Chapter:
    """Return a pruner's decisions: of many, those at the largest nodes. −1 starts at the last."""
    display, events = options.display, outcome.events
    weights = outcome.start.weights[[event.node for event in events]]
    largest = np.argsort(-weights, kind="stable")[: options.limits.prunings].tolist()
    kept = sorted({*largest, len(events) - 1}) if events else []  # the last ends on the final tree
    frames = [0, *(index + 1 for index in kept)]
    jumps = {str(index): frame for frame, index in enumerate(kept, 1)}

    views = []
    for frame, n_made in progress.tracked(enumerate(frames), len(frames)):
        decisions = Decisions(fitted, outcome, n_made, display)
        listed = [kept[at] for at in window(max(0, frame - 1), len(kept), MOST_LISTED)]
        picked = "" if decisions.index is None else str(decisions.index)
        panel = Panel(
            listing=decisions.log(listed),
            details={picked: Detail({"": _judgement(decisions, options)})},
            picked=picked,
            jumps={str(index): jumps[str(index)] for index in listed},
            ending=figures(fitted, outcome.after(n_made), display),
        )
        views.append(View(display.text(*decisions.sentences()), panel))

    timeline = pruning_timeline(outcome).at_frames(np.array(frames))
    payload = Payload(timeline, fitted.training, display, options.has_rows)
    canvas = canvas_with_rules(payload)
    data = tree_data([canvas], views, start=start % len(views), is_list_first=False)

    left_out = folding_note(payload)
    if len(kept) < len(events):
        left_out.append(Message("webpage.some_decisions", n=len(kept), total=len(events)))
    return Chapter(
        "decisions", display.say(f"methods.{fitted.method.name.lower()}"), data, left_out
    )


def _judgement(decisions: Decisions, options: Options) -> Markup:
    display, judged = options.display, decisions.judged
    if judged is None:
        hint = note(display.say("webpage.step_through")) if decisions.outcome.events else None
        return tag("section", hint, class_="judgement")
    inequality = mathml(judged.inequality), tag("strong", decisions.verdict)
    return tag(
        "section",
        tag("h6", display.text(split_name(judged.node))),
        tag("p", inequality, class_="inequality", data_testid="inequality"),
        formulas_html([Formulas(judged.formulas)], options),
        note(display.text(*pruning_notes(decisions.fitted))),
        class_="judgement",
    )
