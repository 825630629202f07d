"""How large a pruned tree is, and how good."""

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.explaining.labels import leaf_count, score_label, wrong_count
from dtree_core.fitted import FittedTree, Part
from dtree_core.locale import Message, numbers
from dtree_core.tree import Tree
from dtree_core.views.markup import note, tag, term


def figures(fitted: FittedTree, tree: Tree, display: Display) -> Markup:
    """Return the number of leaves, and the accuracy or RMSE on each part of the rows."""
    items = _items(fitted, tree, fitted.scores(tree), display)
    if fitted.method.uses_held_out:
        items.append(note(display.say("prune.validation_note")))
    return tag("dl", items, class_="figures", data_testid="results")


def figures_on_path(fitted: FittedTree, index: int, display: Display) -> Markup:
    """Return the `figures` of one tree of the α path, without their note."""
    scores = {part: by_tree[index] for part, by_tree in fitted.path_scores.items()}
    items = _items(fitted, fitted.alpha_path.tree_at(index), scores, display)
    return tag("dl", items, class_="figures", data_testid="results")


def leaves_figure(tree: Tree, display: Display) -> Markup:
    """Return the number of leaves, and how many of them are empty, as one entry of a `dl`."""
    empty = tag("small", display.say("prune.empty", n=tree.n_empty)) if tree.n_empty else None
    return term(display.say("prune.leaves"), numbers.count(leaf_count(tree)), empty)


def rows_name(fitted: FittedTree, part: Part) -> Message:
    """Name the rows. Held-out rows that chose the pruning are called validation rows."""
    if part is Part.CROSS_VALIDATED:
        return Message("predict.cross_validated")
    chose = part is Part.HELD_OUT and fitted.method.uses_held_out
    return Message("prune.validation" if chose else f"prune.{part}")


def _items(
    fitted: FittedTree, tree: Tree, scores: dict[Part, float], display: Display
) -> list[Markup]:
    unit = "" if fitted.table.classes else " RMSE"  # spelt out in Chinese, it would not fit
    items = [leaves_figure(tree, display)]
    for part, score in scores.items():
        label = score_label(fitted.table, score, display.decimals)
        wrong = _wrong(fitted, part, score, display)
        items.append(term(display.text(rows_name(fitted, part)) + unit, label, wrong))
    return items


def _wrong(fitted: FittedTree, part: Part, accuracy: float, display: Display) -> Markup | None:
    """Return how many rows are wrong, for a table of counts, whose exercises ask for that."""
    if not (fitted.table.has_counts and fitted.table.classes):
        return None
    n_wrong = wrong_count(accuracy, len(fitted.scored_rows.get(part, ())))
    return tag("small", display.say("prune.wrong", n=n_wrong)) if n_wrong else None
