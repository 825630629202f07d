"""A spreadsheet's first chapter: its finished tree, what that finds, and how far to trust it."""

from dataclasses import replace

from dtree_core.drawing.timeline import still_timeline
from dtree_core.evaluation.rates import rates_of
from dtree_core.evaluation.trust import stability_of
from dtree_core.explaining.cautions import cautions, score_sentences, stability_sentence
from dtree_core.explaining.findings import findings
from dtree_core.explaining.labels import leaves_label
from dtree_core.lesson import Lesson
from dtree_core.views.canvas.payload import Payload
from dtree_core.views.markup import note, tag
from dtree_core.webpage.chapter import (
    Chapter,
    Options,
    Panel,
    View,
    canvas_with_rules,
    folding_note,
    tree_data,
)


def findings_chapter(lesson: Lesson, options: Options) -> Chapter:
    display, tree = options.display, lesson.tree
    content = []
    if found := [tag("li", display.text(each)) for each in findings(lesson)]:
        content += [
            tag("h6", display.say("answer.findings")),
            tag("ul", found, data_testid="findings"),
        ]
    content.append(tag("h6", display.say("answer.trust")))
    content.append(tag("p", display.text(*score_sentences(lesson)), data_testid="verdict"))
    for caution in cautions(lesson):
        if options.has_rows or caution.message.key != "answer.extremes":  # which quotes one
            content.append(tag("p", display.text(caution.message), class_="caution"))
    if stability := stability_of(tree, lesson.training):
        content.append(tag("p", display.text(stability_sentence(stability))))

    rates = rates_of(tree, lesson.table, lesson.training.rows)
    if lesson.table.classes and rates.has_minority_answer(tree):
        content.append(note(display.say("answer.by_weight")))
    timeline = replace(still_timeline(tree), rates=rates)
    payload = Payload(timeline, lesson.training, display, options.has_rows)
    target = lesson.table.target.name
    sentence = display.say("webpage.predicts", target=target, leaves=leaves_label(tree))
    view = View(sentence, Panel(ending=tag("div", content, class_="findings")))
    data = tree_data([canvas_with_rules(payload, has_controls=False)], [view])
    return Chapter("findings", display.say("webpage.findings"), data, folding_note(payload))
