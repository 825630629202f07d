"""The confusion matrix, with recall beside it and precision under it."""

from markupsafe import Markup

from dtree_core.arrays import Ints
from dtree_core.evaluation.scores import Results
from dtree_core.locale import numbers
from dtree_core.views.markup import class_name, note, tag
from dtree_core.views.tables import cells, class_list
from pages.parts.predict.state import PredictState
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show
from pages.parts.widgets.tables import clickable_table


def matrix(session: Session, results: Results) -> Ints:
    """Draw it, and return the indexes of the picked cell's rows, or else of all wrong ones."""
    classes, counts = results.table.classes, results.confusion
    precision, recall = results.precision_and_recall
    state = session.state(PredictState)
    owner, picked = state.confusion_cell or (None, None)
    picked = picked if owner is results else None
    totals = counts.sum(axis=1)

    def pick(text: str) -> None:
        cell = divmod(int(text), len(classes))
        state.confusion_cell = None if cell == picked else (results, cell)

    def cell(actual: int, predicted: int) -> Markup:
        if not (count := int(counts[actual, predicted])):
            return tag("td", "0", class_="cell")
        is_right, is_picked = actual == predicted, (actual, predicted) == picked
        class_ = class_list(cell=True, right=is_right, wrong=not is_right, picked=is_picked)
        style, value = f"--share: {count / totals[actual]:.2f}", actual * len(classes) + predicted
        text = numbers.count(count)
        return tag("td", text, class_=class_, style=style, data_pick=value, tabindex=0)

    def margin(key: str, meaning_key: str) -> Markup:
        return tag("th", session.say(key), title=session.say(meaning_key), class_="margin")

    indexes = range(len(classes))
    names = [tag("th", class_name(classes, index)) for index in indexes]
    corner = tag("th", session.say("predict.corner"))
    headings = corner, names, margin("predict.recall", "predict.recall_meaning")
    lines = [
        tag("tr", names[a], (cell(a, p) for p in indexes), tag("td", numbers.percent(recall[a])))
        for a in indexes
    ]
    foot = margin("predict.precision", "predict.precision_meaning")
    lines.append(tag("tr", foot, cells(map(numbers.percent, precision))))
    clickable_table("confusion", headings, lines, pick, class_="confusion", box_class="matrix")

    if picked:
        listed, (actual, predicted) = results.cell(*picked), (classes[index] for index in picked)
        caption = session.say("predict.cell_rows", n=len(listed), actual=actual, said=predicted)
    else:
        listed = results.worst_first
        key = "predict.wrong_rows" if len(listed) else "predict.none_wrong"
        caption = session.say(key, n=len(listed))
    show(note(caption))
    return listed
