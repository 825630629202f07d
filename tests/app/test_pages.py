"""Every page's script, run without a browser."""

import re

import pytest

from dtree_core.saving.link import link_of
from pages.parts.grow.state import GrowState
from pages.parts.prune.state import PruneState
from pages.parts.shell.page import Page
from tests.app.screen import components, open_tab, plotted, rerun, words

MELONS, LABOR, LI_HANG = "watermelon_2_missing", "labor", "regression_lihang_8_2"
# What a tab says at the root, at its first child, and at the last leaf. The sources are Zhou's
# section 4.4.2, Li Hang's example 8.2, and counts of the files' rows. A row with a gap is shared:
# 纹理 = 清晰 weighs 7 + 2 × 7/15, and labor's first child 15 + 15/56.
SAID = {
    (MELONS, "working"): ("D̃ value known 7 8 15", "all rows 6.467 1.467 7.933", "D all rows 3 3"),
    (MELONS, "rows"): ("清晰 7.93 rows 1 1 是", "8 0.467 是", "3 rows 11 否 浅白 硬挺"),
    (MELONS, "cuts"): ("纹理 splits in one way", "根蒂 splits in one way", "no candidates"),
    (LABOR, "working"): ("≤ 2.65 2 13 15", "all rows 2.268 13 15.268", "H(D) = -"),
    (LABOR, "rows"): ("≤ 2.65 15.27 rows", "0.268 good", "# Weight class"),
    (LABOR, "cuts"): ("first-year ≤ 2.3 0.982", "differential ≤ 2 0.280", "no candidates"),
    (LI_HANG, "working"): ("≤ 6.5 6 6.237 1.858", "≤ 3.5 3 5.723 0.062", "D all rows 1 9.05 0"),
    (LI_HANG, "rows"): ("> 6.5 4 rows 7 8.9 7", "> 3.5 3 rows 4 6.4 4", "1 row 10 9.05 10"),
    (LI_HANG, "cuts"): ("x ≤ 1.5 15.723", "x ≤ 3.5 0.277", "no candidates"),
}


def each_kind_of_step(run_page, sample, tab):
    """The tab when the root is scored, when it splits, at its first child, and at the last leaf."""
    app = run_page(Page.GROW.script, sample=sample, tab=tab)
    for frame in (0, 1, 2, 999):
        app.session_state.session.state(GrowState).cursor.move(frame)
        rerun(app)
        yield open_tab(app)


@pytest.mark.parametrize(("sample", "tab"), SAID)
def test_a_tab_shows_each_kind_of_step(run_page, sample, tab):
    root, child, leaf = SAID[sample, tab]
    shown = map(words, each_kind_of_step(run_page, sample, tab))
    for expected, text in zip([root, root, child, leaf], shown, strict=True):
        assert expected in text


def test_the_fit_tab_draws_the_tree_so_far(run_page):
    answers = [plotted(tab, 1, "y") for tab in each_kind_of_step(run_page, LI_HANG, "fit")]
    ys = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
    expected = [[sum(ys) / 10], [6.24, 8.91], [6.24, 8.91], ys]
    assert answers == [pytest.approx(each, abs=0.005) for each in expected]


def test_the_regions_tab_draws_the_cuts_so_far(run_page):
    cuts = [plotted(tab, 1, "x") for tab in each_kind_of_step(run_page, LABOR, "regions")]
    assert cuts[:3] == [[], [2.65], [2.65]]  # the root's threshold in Weka's tree, taken midway
    assert 2.65 in cuts[3]


@pytest.mark.parametrize("sample", [MELONS, LABOR, LI_HANG])
def test_the_algorithm_tab_lights_each_kind_of_step(run_page, sample):
    tabs = each_kind_of_step(run_page, sample, "algorithm")
    lit = [re.findall(r'aria-current="step">(\w+)', tab.get("html")[0].proto.body) for tab in tabs]
    assert lit == [["Score"], ["Split", "Repeat"], ["Score"], ["If"]]


@pytest.mark.parametrize(
    ("sample", "tab"), [(MELONS, "fit"), (LABOR, "fit"), (MELONS, "regions"), (LI_HANG, "regions")]
)
def test_a_tab_that_does_not_suit_the_sample_is_named(run_page, sample, tab):
    app = run_page(Page.GROW.script, sample=sample, tab=tab)
    assert f"tab={tab} cannot be used" in words(app)
    assert SAID[sample, "working"][0] in words(open_tab(app))


@pytest.mark.parametrize(
    ("tab", "expected"),
    [
        ("error", "each training row is judged only by the trees that did not draw it"),
        ("trees", "10 draws"),  # as many as there are rows
        ("votes", "x = 1 "),  # the first row
        ("importance", "x 100.0%"),  # the only column
    ],
)
def test_a_link_opens_each_tab_of_a_forest(run_page, tab, expected):
    app = run_page(Page.FOREST.script, sample=LI_HANG, trees="3", tab=tab)
    assert expected in words(open_tab(app))


def test_a_books_printed_figures_are_not_mentioned_beside_a_forests_tree(run_page):
    on_grow = run_page(Page.GROW.script, sample="play_tennis")
    on_forest = run_page(Page.FOREST.script, sample="play_tennis", trees="3", tab="trees")
    assert "Mitchell rounds" in words(open_tab(on_grow))
    assert "Information gain" in words(open_tab(on_forest))
    assert "Mitchell rounds" not in words(open_tab(on_forest))


@pytest.mark.parametrize(
    ("page", "sample"), [(Page.GROW, "play_tennis"), (Page.PRUNE, "credit_card")]
)
def test_a_bare_address_opens_a_sample_that_suits_the_page(run_page, page, sample):
    assert run_page(page.script).session_state.session.lesson.source.name == sample


@pytest.mark.parametrize(
    "parameter",
    [
        *("sample=nope", "sample=../app", "preset=c50", "lang=fr", "cost=gold"),
        *("step=0", "step=-3", "step=two", "step=", "alpha=-1", "alpha=nan", "alpha=lots"),
        *("tab=nope", "decimals=99", "ask=maybe", "splits=7", "max_depth=x"),
    ],
)
def test_a_bad_parameter_is_named_and_its_default_used(run_page, parameter):
    name, value = parameter.split("=")
    text = words(run_page(Page.GROW.script, **{name: value}))
    assert f"The link's {parameter} cannot be used" in text
    assert "Outlook has the highest gain, 0.247." in text


def test_a_parameter_that_does_not_suit_the_sample_is_named(run_page):
    app = run_page(Page.PRUNE.script, sample="loan", cost="squared-error")
    assert "cost=squared-error cannot be used" in words(app)


def test_a_step_past_the_end_shows_the_last(run_page):
    assert "Wind = Strong holds 2 rows" in words(run_page(Page.GROW.script, step="500"))


def test_a_link_to_an_upload_shows_no_sample_while_it_waits_for_the_tab(run_page):
    assert words(run_page(Page.GROW.script, own="1")) == "Opening your table again…"


def test_a_link_names_the_contenders_and_gets_them_back(run_page):
    link = "id3,c45:pessimistic,cart:none:gain::2"
    app = run_page(Page.COMPARE.script, compare=link)
    assert app.session_state.session.position == {"compare": link}


@pytest.mark.parametrize("link", ["id3", "id3,c50", "id3,j48:none:gini", "id3,id3:none:::-1"])
def test_bad_contenders_in_a_link_are_named(run_page, link):
    assert f"compare={link} cannot be used" in words(run_page(Page.COMPARE.script, compare=link))


def test_a_link_opens_a_tab(run_page):
    assert "Sunny 5 rows" in words(run_page(Page.GROW.script, tab="rows"))


def test_the_rows_tab_tells_rows_from_their_weight(run_page):
    # Balanced, Sunny's 3 No and 2 Yes weigh 3 × 14/10 + 2 × 14/18.
    app = run_page(Page.GROW.script, sample="play_tennis", class_weight="balanced", tab="rows")
    assert "Sunny 5 rows, weight 5.76" in words(open_tab(app))


@pytest.mark.parametrize(
    ("page", "link", "counts"),
    [
        (Page.PRUNE, {}, ["has 9 leaves (1 empty)", "Leaves 9 (1 empty)"]),
        (Page.COMPARE, {}, ["Leaves 9 (1 empty) Depth 4"]),
        (Page.PREDICT, {"tab": "rules"}, ["9 rules, one for each leaf"]),
    ],
)
def test_every_page_counts_the_nine_leaves_of_zhous_figure_4_4(run_page, page, link, counts):
    text = words(run_page(page.script, sample="watermelon_2", **link))
    assert [count for count in counts if count not in text] == []


def test_a_long_alpha_is_shown_rounded_and_kept_exact(run_page):
    app = run_page(Page.PRUNE.script, sample="credit_card", alpha=str(121 / 39))
    assert re.search(r"3\.090.*A leaf now costs 3\.103", words(app))
    assert [data["alpha"]["typed"]["text"] for data in components(app) if "alpha" in data] == [
        "3.103"
    ]
    assert link_of(app.session_state.session.lesson)["alpha"] == str(121 / 39)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        (Page.GROW, {}),
        (Page.PRUNE, {}),
        (Page.PRUNE, {"prune": "pessimistic", "step": "2"}),
        (Page.COMPARE, {}),
        (Page.FOREST, {"tab": "trees", "trees": "3"}),
    ],
)
def test_printed_working_says_that_it_is_rounded(run_page, page, link):
    assert "Nothing is rounded until shown" in words(run_page(page.script, **link))


def test_a_clicked_node_is_judged_only_once_its_step_has_come(run_page):
    # Zhou's post-pruning has five decisions: 纹理 is the first, and the root the last.
    app = run_page(Page.PRUNE.script, sample="watermelon_2_pruning")
    state = app.session_state.session.state(PruneState)
    first = app.session_state.session.lesson.pruned.outcome.events[0].node

    def after_clicking(node, frame):
        state.steps_cursor.move(frame, node)
        rerun(app)
        return words(app)

    early = after_clicking(0, frame=0)
    assert "Nothing has been decided at the root yet. Its turn comes at step 6." in early
    assert "keep" not in early
    assert "At the root, a leaf does worse" in after_clicking(0, frame=5)
    assert "This was decided earlier, at step 2." in after_clicking(first, frame=5)


def test_a_rival_link_is_said_to_be_of_the_tree_before_the_cut(run_page):
    app = run_page(Page.PRUNE.script, sample="credit_card", alpha="1.2")
    app.session_state.session.state(PruneState).alpha_cursor.move(1, 0)
    rerun(app)
    assert "A rival, before this cut 有工作, at the root" in words(app)


@pytest.mark.parametrize(
    ("page", "tab", "name"),
    [(Page.GROW, "cuts", "Thresholds"), (Page.PREDICT, "regions", "Regions")],
)
def test_a_tab_with_nothing_to_show_is_left_out_unless_a_link_asks(run_page, page, tab, name):
    def is_drawn(**link):
        return any(name in each.options for each in run_page(page.script, **link).segmented_control)

    assert not is_drawn(sample="play_tennis")
    assert is_drawn(sample="play_tennis", tab=tab)
    assert is_drawn(sample="iris")
