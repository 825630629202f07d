"""How mixed a set of rows is.

A *tally* sums up rows: the weight of each class or, for regression, (Σw, Σw·y, Σw·y²). Its *cost*
is its weight W times its impurity. Costs add across branches, so every criterion is the same
subtraction: gain = (cost of the node − Σ cost of its branches) / W.
"""

import math

from dtree_core.arrays import Floats, Records
from dtree_core.growing.records import Impurity
from dtree_core.kernels import inline_kernel, lean_kernel

MOMENTS = 3  # the length of a regression tally


@inline_kernel
def x_log_x(x: float, logs: Floats) -> float:
    """x·log₂ x, with 0·log 0 = 0. Whole numbers are looked up, which halves the time to grow."""
    if 0 <= x < len(logs) and x == int(x):
        return float(logs[int(x)])
    return x * math.log2(x) if x > 0 else 0.0


@inline_kernel
def cost_of(tally: Floats, weight: float, impurity: Impurity, logs: Floats) -> float:
    """With cₖ the weight of class k:

    W·H    = W·log₂ W − Σ cₖ·log₂ cₖ
    W·Gini = W − Σ cₖ² / W
    SSE    = Σw·y² − (Σw·y)² / W
    """
    if weight <= 0:
        return 0.0
    if impurity == Impurity.SQUARES:
        return float(max(0.0, tally[2] - tally[1] * (tally[1] / weight)))
    total = 0.0
    if impurity == Impurity.GINI:
        for k in range(len(tally)):
            total += tally[k] * tally[k]
        return max(0.0, weight - total / weight)
    for k in range(len(tally)):
        total += x_log_x(tally[k], logs)
    return max(0.0, x_log_x(weight, logs) - total)


@inline_kernel
def add_row(tally: Floats, target: float, weight: float, impurity: Impurity) -> None:
    """Count a row in; a negative weight counts it out."""
    if impurity == Impurity.SQUARES:
        tally[0] += weight
        tally[1] += weight * target
        tally[2] += weight * target * target
    else:
        tally[int(target)] += weight


@lean_kernel
def count_into(tally: Floats, line: Records, impurity: Impurity) -> tuple[float, float]:
    """Make `tally` the tally of these cells, and return their weight and number of rows."""
    copy_into(tally, tally[:0])
    weight = rows = 0.0
    for i in range(len(line)):
        add_row(tally, line[i]["target"], line[i]["weight"], impurity)
        weight += line[i]["weight"]
        rows += line[i]["share"]
    return weight, rows


@inline_kernel
def copy_into(tally: Floats, source: Floats) -> None:
    """`tally[:] = source`, padded with zeros, without the temporary array that numba would make."""
    for k in range(len(tally)):
        tally[k] = source[k] if k < len(source) else 0.0


@lean_kernel
def one_target(line: Records) -> bool:
    for i in range(1, len(line)):  # noqa: SIM110 (numba cannot compile a generator)
        if line[i]["target"] != line[0]["target"]:
            return False
    return True


@lean_kernel
def commonest(tally: Floats) -> int:
    """`np.argmax`, which numba is slow to compile."""
    best = 0
    for k in range(len(tally)):
        if tally[k] > tally[best]:
            best = k
    return best
