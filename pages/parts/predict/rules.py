"""The Rules tab: an if-then rule for each leaf. A click on one highlights its path."""

from markupsafe import Markup

from dtree_core.explaining.labels import prediction_label
from dtree_core.explaining.route import Route
from dtree_core.explaining.rules import Rule, condition_texts, rules_of
from dtree_core.locale import numbers
from dtree_core.views.markup import class_name, note, tag
from dtree_core.views.tables import cells, clickable_row
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell.session import Session
from pages.parts.widgets.markup import show
from pages.parts.widgets.tables import clickable_table

MOST_RULES = 200
HEADINGS = ("predict.rule_number", "predict.rule_if", "predict.rule_then", "predict.rule_support")


def panel(session: Session, cursor: CanvasCursor, route: Route) -> None:
    tree = route.tree
    rules = session.remember("rules", tree, lambda: rules_of(tree, session.lesson.training))
    picked = route.leaves[0] if cursor.selected is None else cursor.selected
    largest = sorted(rules, key=lambda rule: -rule.support)[:MOST_RULES]
    listed = {picked, *(rule.leaf.id for rule in largest)}
    lines = [
        _line(session, number, rule, rule.leaf.id == picked)
        for number, rule in enumerate(rules, 1)
        if rule.leaf.id in listed
    ]
    headings = cells(map(session.say, [*HEADINGS, f"predict.rule_error_{tree.schema.task}"]), "th")

    def select(leaf: str) -> None:
        cursor.move(0, int(leaf))

    clickable_table("rules", headings, lines, select, class_="rules", box_class="filling")

    key = "predict.rules_all" if len(rules) <= MOST_RULES else "predict.rules_largest"
    notes = [session.say(key, n=len(rules), listed=MOST_RULES)]
    if any(rule.support % 1 for rule in rules):
        notes.append(session.say("predict.rules_divided"))
    show(map(note, notes))


def _line(session: Session, number: int, rule: Rule, is_picked: bool) -> Markup:
    leaf, decimals = rule.leaf, session.display.decimals
    tree, classes = leaf.tree, leaf.tree.schema.classes
    texts = list(condition_texts(tree, rule.conditions)) or [session.say("predict.rule_always")]
    joint = tag("i", f" {session.say('rules.and')} ")
    if classes:
        answer: str = class_name(classes, int(tree.predictions[leaf.id]))
        error = numbers.count(rule.error)
    else:
        answer, error = prediction_label(leaf, decimals), numbers.measure(rule.error, decimals)
    premise = joint.join(tag("span", text) for text in texts)
    values = cells([str(number), premise, answer, numbers.count(rule.support), error])
    return clickable_row(leaf.id, values, class_="picked" if is_picked else None)
