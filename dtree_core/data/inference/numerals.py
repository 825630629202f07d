"""Numbers as people write them: `1,234.5`, `1.234,5`, `12%`, `$5`, `(30)`, `.28`, `1e3`.

Exported Python files get a copy of `number` and `from_accounting`, which therefore use only this
module and the standard library.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from dtree_core.arrays import Floats
from dtree_core.data.options import DecimalMark
from dtree_core.data.texts import Texts

CURRENCY = r"(?:(?:US|HK|NT|[ACR])?\$|[€£¥₹₩₽元]|USD|EUR|GBP|CNY|RMB|CHF)"
# What may stand around the digits. Accountants write a negative amount in brackets,
# or with the minus behind it.
FORMATTED_NUMBER = re.compile(
    rf"(?P<bracket>\()?(?P<sign>[-+]?)(?:{CURRENCY} ?(?P<late_sign>[-+]?))?"
    rf"(?P<digits>[\d.,][\d.,'’ ]*?)(?P<exponent>[eE][-+]?\d+)?"
    rf"(?P<last_sign>-)?(?: ?(?:%|{CURRENCY}))?(?(bracket)\))"
)
# A spreadsheet's accounting format puts the currency outside the brackets, and a dash for zero.
ACCOUNTING_DEBIT = re.compile(rf"{CURRENCY} *(\(.+\))|(\(.+\)) *{CURRENCY}")
ACCOUNTING_ZERO = re.compile(rf"{CURRENCY} *[-–—]|[-–—] *{CURRENCY}")
PADDED_CURRENCY = re.compile(rf"(?<=[^\d ]) +(?=\d)|(?<=\d) +(?={CURRENCY})")
# Thousands go in threes, with the same mark throughout, or as in India: 12,34,567.
DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,'’ ])(\d{3}\2)*\d{3}|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ])(\d{3}\2)*\d{3})(,\d*)?"),
}
# What a calculation leaves when it overflows or fails: meant as a number, but of no use as one.
NOT_FINITE = re.compile(r"[-+]?(inf|infinity|∞)|#(DIV/0|VALUE|NUM|REF)!|#NAME\?", re.IGNORECASE)
WITH_UNIT = re.compile(r"[-+−]?\d[\d.,]* ?((?:[^\W\d_]|[°℃℉])(?:[^\W\d_]|[/²³]){0,7})")
WITH_UNIT_SYMBOL = re.compile(r"[-+−]?\d[\d.,]* ?([\u3380-\u33df])")  # such as ㎡ and ㎏
FEWEST_MEASUREMENTS = 6  # fewer different ones may well be labels, such as 1st, 2nd and 3rd
PLAIN_CHARACTERS = "0123456789+-eE"
BLOCK = 500  # spellings; one that is not plain slows down only its own block
MINUS_SIGNS = str.maketrans("−–", "--")


def number(text: str, mark: str) -> float:
    """Return the number in `text`, or NaN. `12%` is 12, so that thresholds read like the file."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(MINUS_SIGNS)
    parts = FORMATTED_NUMBER.fullmatch(text)
    if parts is None:
        return math.inf if NOT_FINITE.fullmatch(text) else math.nan
    if not DIGITS[mark].fullmatch(parts["digits"]) or parts["digits"] == mark:
        return math.nan
    if parts["last_sign"] and parts["digits"].isdecimal():  # 60- is a range, and 2- a grade
        return math.nan
    whole, _, fraction = parts["digits"].partition(mark)
    size = float(f"{''.join(filter(str.isdecimal, whole))}.{fraction}{parts['exponent'] or ''}")
    is_negative = parts["bracket"] or "-" in parts.group("sign", "late_sign", "last_sign")
    return -size if is_negative else size


def numbers(spellings: Sequence[str], mark: DecimalMark) -> Floats:
    """`number` for each spelling."""
    texts = Texts.of(spellings)
    # Most columns are written as Python would write them, and Arrow reads those far quicker.
    if not texts.utf8.translate(None, delete=(PLAIN_CHARACTERS + mark).encode()):
        plain = texts
        if mark is DecimalMark.COMMA:
            plain = Texts.from_utf8(texts.utf8.replace(b",", b"."), texts.sizes)
        with suppress(ValueError):  # the right characters in a wrong order, such as 10-14
            return plain.floats()
    if len(texts) <= BLOCK:
        return np.array([number(text, mark) for text in texts], dtype=np.float64)
    blocks = (texts[start : start + BLOCK] for start in range(0, len(texts), BLOCK))
    return np.concatenate([numbers(block, mark) for block in blocks])


def from_accounting(text: str) -> str:
    """Rewrite an amount for `number`: `$ (300)` becomes `(300)`, `$ -` 0, and `$   5` `$5`."""
    text = unicodedata.normalize("NFKC", text)
    if ACCOUNTING_ZERO.fullmatch(text):
        return "0"
    if debit := ACCOUNTING_DEBIT.fullmatch(text):
        return debit[1] or debit[2]
    return PADDED_CURRENCY.sub("", text) if re.search(CURRENCY, text) else text


def units(spellings: Sequence[str], with_symbols: bool = True) -> list[str]:
    """Return the distinct units if every cell is a number with a unit, or else an empty list."""
    found: dict[str, None] = {}
    for text in spellings:
        parts = WITH_UNIT.fullmatch(text) or (with_symbols and WITH_UNIT_SYMBOL.fullmatch(text))
        if not parts:
            return []
        found[parts[1]] = None
    return list(found) if len(spellings) >= FEWEST_MEASUREMENTS else []


def are_percentages(spellings: Sequence[str]) -> bool:
    return any(text.endswith(("%", "％")) for text in spellings[:BLOCK])


def has_leading_zeros(spellings: Sequence[str]) -> bool:
    """Whether any has a leading zero, like `007`, and so is a label and not a measurement."""
    texts = Texts.of(spellings)
    from_zero = texts.take(np.flatnonzero(texts.left_stripped("0").sizes < texts.sizes))
    return any(len(text) > 1 and text.isdecimal() for text in from_zero)
