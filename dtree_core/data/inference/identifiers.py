"""Detect columns that only name rows. Their branches are all pure, so gain would choose them."""

import re

import numpy as np

from dtree_core.data.inference.header import is_unnamed
from dtree_core.data.inference.parsing import ParsedColumn

FEWEST_ROWS = 8  # in a smaller table, any column may be all distinct by chance
DISTINCT_SHARE = 0.9  # "nearly all": two people may have the same name
IDENTIFIER_NAME = re.compile(
    r"(?i:#|№|day|index|idx|row|rid|nr|num|number|serial|example|instance|sample|case|rownames"
    r"|(row|serial|case|sample|record)[ _.]?(num|number)|(.*[ _.-])?(id|no)\.?|id[ _].*)"
    r"|.*[a-z](Id|ID|No)"  # PassengerId, but not "humid"
    r"|.*(编号|序号|学号|工号|編號|序號|ID)|样本|索引"
)


def is_identifier(parsed: ParsedColumn) -> bool:
    known = parsed.cells.n_known
    if known < FEWEST_ROWS:
        return False
    quantities = parsed.quantities
    if not parsed.is_quantitative:
        # Measurements with a few typos are all distinct too, and have their own notice.
        is_text = not quantities.are_majority or parsed.has_leading_zeros
        return is_text and len(parsed.cells.spellings) >= DISTINCT_SHARE * known
    if not quantities.are_whole or len(parsed.cells.spellings) < known:
        return False
    if is_unnamed(parsed.name):
        return bool((np.diff(quantities.distinct) == 1).all())
    return IDENTIFIER_NAME.fullmatch(parsed.name) is not None
