"""A weight is never called rows.

Play tennis has 5 No and 9 Yes, so balanced weights make a No 14/10 and a Yes 14/18.
"""

from dataclasses import replace

import numpy as np

from dtree_core.defaults import balanced, sample_lesson
from dtree_core.display import Display
from dtree_core.drawing.dot_cards import DotCards
from dtree_core.drawing.dots import dots_of
from dtree_core.drawing.timeline import still_timeline
from dtree_core.explaining.candidates import score_node
from dtree_core.explaining.route import InputRow, Route
from dtree_core.explaining.sentences import holdings, why_leaf
from dtree_core.export.node_text import node_text
from dtree_core.growing.grow import grow
from dtree_core.growing.training import Training
from dtree_core.locale import Language, paragraph
from dtree_core.views.canvas.cards import card_json


def balanced_tennis(**settings):
    lesson = balanced(sample_lesson("play_tennis"))
    return lesson.but(settings=replace(lesson.settings, **settings))


def test_a_root_whose_weight_equals_its_rows_is_still_weighted():
    said = holdings(balanced_tennis(max_depth=0).grown.root).text(Language.EN)
    assert said == "The root holds 14 rows, with a weight of 14 (7 for No and 7 for Yes)."


def test_a_pure_node_gives_its_weight():
    overcast = balanced_tennis().grown.root.children[1]
    assert "4 rows, with a weight of 3.11, all of class Yes" in holdings(overcast).text(Language.EN)


def test_a_class_with_fewer_rows_is_not_called_the_majority():
    # Rain has 2 No, which weigh 2.8, and 3 Yes, which weigh 2.333.
    lesson = balanced_tennis(max_depth=1)
    rain = lesson.grown.root.children[2]
    said = paragraph(why_leaf(score_node(rain, lesson.training), 3), Language.EN)
    assert said.endswith("the class with the most weight, No.")
    reason = Route(lesson.grown, InputRow.of_table(lesson.table, 3)).reason(rain)
    assert reason.text(Language.EN).endswith("54.5% of the weight of its 5 training rows.")


def test_rows_drawn_several_times_agree_with_their_working():
    lesson, draws = sample_lesson("play_tennis"), np.zeros(14)
    draws[:4] = [3, 1, 2, 1]  # two No, then two Yes
    training = Training(lesson.table, lesson.settings, draws)
    text = node_text(score_node(grow(training).root, training), Language.EN)
    assert text.startswith("The root holds 4 rows, with a weight of 7 (4 for No and 3 for Yes).")
    assert "No  Yes  Weight" in text
    assert "Entropy(S) = −(4/7)log₂(4/7) − (3/7)log₂(3/7)" in text


def test_balancing_classes_of_equal_size_changes_no_wording():
    said = holdings(balanced(sample_lesson("xor")).grown.root).text(Language.EN)
    assert said.startswith("The root holds 4 rows (2 ")


def test_a_card_gives_the_weight_that_its_class_counts_add_up_to():
    lesson = balanced_tennis()
    rain, dots = lesson.grown.root.children[2], dots_of(lesson.grown, lesson.training)
    card = card_json(rain, 0, still_timeline(lesson.grown), dots, Display(details=True))
    assert (card["rows"], *card["details"][1:]) == ("5 rows", "weight 5.13", "No: 2.8 · Yes: 2.33")
    assert "weight 5.13" in DotCards(Language.EN, True, 3, whole_labels=True).node(rain)["label"]
