"""The first disagreement, and its explanation, against the books' numbers."""

from dtree_core.defaults import sample_lesson
from dtree_core.evaluation.comparison import READY_MADE, Contender, compare, first_disagreement
from dtree_core.explaining.disagreement import (
    Side,
    explain_comparison,
    sides_of,
)
from dtree_core.explaining.labels import edge_condition
from dtree_core.growing.settings import Preset
from dtree_core.locale import Language, paragraph
from dtree_core.pruning.settings import Method

READY = {ready.id: ready for ready in READY_MADE}


def parted(sample, *contenders):
    """Where two contenders first differ, and why, in English."""
    lessons = [contender.lesson(sample_lesson(sample)) for contender in contenders]
    nodes = first_disagreement([lesson.tree for lesson in lessons], lessons[0].training)
    if nodes is None:
        return None, ""
    sides = [Side(*each) for each in zip("AB", lessons, nodes, strict=True)]
    assert paragraph(explain_comparison(list(sides), 3), Language.ZH)
    return edge_condition(nodes[0]), paragraph(explain_comparison(list(sides), 3), Language.EN)


def test_gain_takes_the_row_number_and_gain_ratio_does_not():
    # log₂ 17 = 4.087, and 0.380592 / 1.446648 = 0.263.
    _, why = parted(READY["bias"].sample, *READY["bias"].contenders)
    assert "A takes 编号 for its information gain of 0.998" in why
    assert "intrinsic value of 4.087, which leaves 0.244, and prefers 纹理 at 0.263" in why


def test_the_textbook_peels_off_a_row_where_j48_does_not():
    _, why = parted(READY["j48"].sample, *READY["j48"].contenders)
    assert "A takes temperature ≤ 84" in why
    assert "B rules temperature out (no gain is left" in why
    assert "takes outlook for its gain ratio of 0.156" in why


def test_the_same_split_in_other_words_is_no_disagreement():
    # Li Hang's three algorithms agree on the loans, though CART's questions are binary.
    for other in (Preset.C45, Preset.CART):
        assert parted("loan", Contender(Preset.ID3), Contender(other))[0] is None


def test_a_disagreement_below_the_root_is_found():
    # Under 纹理 = 清晰, 根蒂 and 触感 tie on gain, and 触感 has the smaller split information.
    where, why = parted("watermelon_2", Contender(Preset.ID3), Contender(Preset.C45))
    assert where == "纹理 = 清晰"
    assert "A takes 根蒂 for its information gain of 0.458" in why
    assert "prefers 触感 at 0.499" in why


def test_a_limit_or_a_pruning_is_named_as_the_cause():
    where, why = parted("play_tennis", Contender(Preset.ID3, max_depth=1), Contender(Preset.ID3))
    assert where == "Outlook = Sunny"
    assert "A makes a leaf. The tree may go no deeper (max_depth = 1)." in why
    _, why = parted("credit_card", Contender(Preset.C45), Contender(Preset.C45, Method.PESSIMISTIC))
    assert "B grew a split on 有工作 here, but pruned it." in why


def test_every_side_is_explained():
    # Overcast against the rest has a Gini index of 10/14 × 0.5, and Outlook's ratio is Quinlan's.
    contenders = [Contender(Preset.J48, max_depth=0)]
    contenders += map(Contender, (Preset.ID3, Preset.CART, Preset.C45))
    sides = sides_of(compare(sample_lesson("play_tennis"), contenders))
    assert [each.text(Language.EN) for each in explain_comparison(sides, 3)] == [
        "They first differ at the root.",
        "ID3 takes Outlook for its information gain of 0.247.",
        "CART asks about the same column as ID3 but parts it differently: Outlook = Overcast,"
        " for a Gini index of 0.357.",
        "C4.5 agrees with ID3, at a gain ratio of 0.156.",
        "J48 makes a leaf.",
        "The tree may go no deeper (max_depth = 0).",
    ]
