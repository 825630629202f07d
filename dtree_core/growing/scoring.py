"""Step 3 of the textbook: score every candidate.

This is the only scorer. It decides the splits, and it fills the candidates table on screen.
"""

import math

import numpy as np

from dtree_core.arrays import Ints, Records
from dtree_core.growing import release8
from dtree_core.growing.bench import line_up
from dtree_core.growing.drawing import draw_order
from dtree_core.growing.impurity import cost_of, one_target, tally_of
from dtree_core.growing.records import (
    NONE,
    TIE,
    Bench,
    Data,
    Impurity,
    Known,
    Rows,
    Rules,
    Search,
    Shape,
    Split,
    Summary,
    Unfit,
    Verdict,
)
from dtree_core.growing.trials import (
    group_by_value,
    left_side,
    order_by_target,
    search_for,
    try_multiway,
    try_subsets,
    try_thresholds,
)
from dtree_core.kernels import kernel, lean_kernel

DECIMAL_DIGITS = 15  # a float holds this many decimal digits faithfully
EXACT_POWER = 22  # the largest power of ten that a float holds exactly


@kernel
def score_columns(
    data: Data, rules: Rules, rows: Rows, node: Summary, seed: int, bench: Bench
) -> list[Verdict]:
    """A verdict on each column. Under `max_features`, columns are drawn until one can split."""
    n_columns = len(data.x)
    unknown = Known(0.0, 0.0, 0.0, node.weight)
    verdicts = [unusable(Unfit.NOT_DRAWN, unknown, np.empty(0, np.int64), bench)] * n_columns
    order = draw_order(n_columns, seed) if rules.max_features < n_columns else np.arange(n_columns)
    found = False
    for drawn in range(n_columns):
        if found and drawn >= rules.max_features:
            break
        verdicts[order[drawn]] = score_column(data, rules, rows, node, order[drawn], bench)
        found = found or verdicts[order[drawn]].unfit == Unfit.FIT
    return verdicts


@kernel
def score_column(
    data: Data, rules: Rules, rows: Rows, node: Summary, column: int, bench: Bench
) -> Verdict:
    """Try every split on one column of the open node, and keep the best."""
    line, fill = line_up(data, rules, rows, column, bench)
    has_gaps = len(line) < len(rows.share)
    tally, known = node.tally, Known(node.weight, node.rows, node.cost, node.weight)
    if has_gaps:
        tally, weight, count = tally_of(line, len(tally), rules.impurity)
        known = Known(weight, count, cost_of(tally, weight, rules.impurity, data.logs), node.weight)
    values = np.empty(0, np.int64)
    if len(line) == 0:
        return unusable(Unfit.ALL_MISSING, known, values, bench)
    if line[0]["value"] == line[len(line) - 1]["value"]:
        return unusable(Unfit.ONE_VALUE, known, values, bench)

    if data.is_numeric[column]:
        search, left, right = Search.THRESHOLDS, np.zeros(len(tally)), tally.copy()
        n = try_thresholds(line, left, right, known, rules, data.logs, bench.trials)
    else:
        values, groups = group_by_value(line, len(tally), rules.impurity)
        search = search_for(len(values), rules)
        if search == Search.PREFIXES:
            order_by_target(values, groups, tally, rules.impurity)
        if search == Search.WHOLE:
            n = try_multiway(groups, known, rules, data.logs, bench.trials)
        else:
            n = try_subsets(groups, search, tally, known, rules, data.logs, bench.trials)
    if n == 0:  # the values differ by less than release 8 can see
        return unusable(Unfit.ONE_VALUE, known, values, bench)

    trials = bench.trials[:n]
    best, n_fit, unfit = best_trial(trials, rules, tolerance(rules, node))
    gain, split_info, correction = trials[best]["gain"], trials[best]["split_info"], 0.0
    if rules.release8 and search == Search.THRESHOLDS and n_fit > 0:
        correction = release8.threshold_correction(n_fit, node.weight)
        gain -= correction
        if gain < release8.EPSILON:
            unfit = Unfit.NO_GAIN_LEFT
    if has_gaps and not rules.release8 and one_target(line):
        unfit = Unfit.ONE_TARGET  # only the gaps differ, and no split can part those
    score = ratio_of(gain, split_info, node.weight, rules) if rules.by_ratio else gain
    split = split_of(data, rules, column, search, values, fill, trials, best)
    kept = trials.copy() if bench.keeps_trials else trials[:0]
    return Verdict(
        unfit, split, gain, split_info, score, correction, known, search, values, best, kept
    )


@kernel
def unusable(unfit: Unfit, known: Known, no_values: Ints, bench: Bench) -> Verdict:
    """The verdict on a column that offers no split at all."""
    split = Split(NONE, Shape.THRESHOLD, math.nan, no_values, math.nan)
    return Verdict(
        unfit, split, 0.0, 0.0, 0.0, 0.0, known, Search.WHOLE, no_values, NONE, bench.trials[:0]
    )


@lean_kernel
def tolerance(rules: Rules, node: Summary) -> float:
    """How close two scores must be to tie. Squared error has units, so there it is relative."""
    if rules.release8:
        return release8.EPSILON
    return TIE * node.cost / node.weight if rules.impurity == Impurity.SQUARES else TIE


@lean_kernel
def ratio_of(gain: float, split_info: float, node_weight: float, rules: Rules) -> float:
    """Gain ratio = gain / split information."""
    if split_info <= 0 or (rules.release8 and split_info * node_weight < release8.EPSILON):
        return 0.0
    return gain / split_info


@lean_kernel
def best_trial(trials: Records, rules: Rules, tie: float) -> tuple[int, int, Unfit]:
    """The best trial that the limits allow (of equals, the first), and how many they allow.

    If they allow none, the first trial and the limit that came closest to being met.
    """
    best, n_fit, refusal = 0, 0, 0
    to_beat = 0.0 if rules.release8 else -math.inf
    for t in range(len(trials)):
        if trials[t]["unfit"] != Unfit.FIT.value:
            refusal = max(refusal, trials[t]["unfit"])
            continue
        rank = trials[t]["gain"]
        if rules.cut_by_ratio and trials[t]["split_info"] > 0:
            rank /= trials[t]["split_info"]
        if rank - to_beat > tie:
            best, to_beat = t, rank
        elif n_fit == 0:
            best = t
        n_fit += 1
    if n_fit > 0:
        return best, n_fit, Unfit.FIT
    if refusal == Unfit.MIN_SAMPLES_LEAF.value:
        return best, n_fit, Unfit.MIN_SAMPLES_LEAF
    if refusal == Unfit.MIN_WEIGHT_FRACTION_LEAF.value:
        return best, n_fit, Unfit.MIN_WEIGHT_FRACTION_LEAF
    return best, n_fit, Unfit.MIN_OBJECTS


@kernel
def split_of(
    data: Data,
    rules: Rules,
    column: int,
    search: Search,
    values: Ints,
    fill: float,
    trials: Records,
    place: int,
) -> Split:
    """The split that a trial stands for."""
    trial = trials[place]
    if search == Search.WHOLE:
        return Split(column, Shape.MULTIWAY, math.nan, values, fill)
    if search != Search.THRESHOLDS:
        side = left_side(search, trial["cut"], trial["swapped"] != 0, values)
        return Split(column, Shape.SUBSET, math.nan, side, fill)
    threshold = midpoint(trial["low"], trial["high"])
    if rules.release8:
        threshold = release8.snap(threshold, data.x[column], data.order[column])
        if place == 0 and trial["low"] >= threshold + release8.EPSILON:
            threshold = trial["low"]  # or no row need go left, and the split would repeat for ever
    return Split(column, Shape.THRESHOLD, threshold, values, fill)


@lean_kernel
def midpoint(low: float, high: float) -> float:
    """(a + b) / 2 as a person would write it: 0.4 for 0.1 and 0.7, not 0.39999999999999997.

    Otherwise a new row with the value 0.4 would go right at a node that says "≤ 0.4".
    """
    middle = low / 2 + high / 2
    decimals = DECIMAL_DIGITS - 1 - math.floor(math.log10(max(abs(low), abs(high))))
    if 0 <= decimals <= EXACT_POWER:
        scale = 10.0**decimals
        tidy = math.floor(middle * scale + 0.5) / scale
        if low < tidy < high:
            return float(tidy)
    return middle if low <= middle < high else low
