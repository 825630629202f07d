"""A line of arithmetic, written once as plain text and typeset from that.

A user's text, such as a column's name, enters a formula only through `named`.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from dtree_core.locale import Message

MOST_TERMS = 12  # a longer sum is cut short with an ellipsis
LONGEST_NAME = 24  # characters

_MARK = "\ue000"  # on both sides of a name. No name that can be in a formula has it.
_PLAIN_MARKS = " -.,()/?+='（）？"
_ESCAPED_MARKS = "_%#&"
_NUMBER = r"\d[\d.]*(?:e[-+]?\d+)?"
_WORDS = r"(?!log)(?<![A-Za-z])[A-Za-z]{2,}(?:[ _](?!log)[A-Za-z]{2,})*"  # Gain_ratio, Split Info
_SUBSCRIPT = r"_\[([^\]]*)\]"
_TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TO_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TO_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹ₜ", "01234567890123456789t")
_SYMBOLS = {
    "log": r"\log",
    "−": "-",
    "·": r"\cdot ",
    "×": r"\times ",
    "…": r"\cdots ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "→": r"\to ",
    "α": r"\alpha ",
    "γ": r"\gamma ",
    "η": r"\eta ",
    "λ": r"\lambda ",
    "ρ": r"\rho ",
    "Σ": r"\Sigma ",
    "′": "'",
    "χ": r"\chi ",
    "Δ": r"\Delta ",
    "Ω": r"\Omega ",
    "⌈": r"\lceil ",
    "⌉": r"\rceil ",
    "½": r"\tfrac{1}{2}",
    "|": r"\vert ",
    "%": r"\%",
}


@dataclass(frozen=True)
class Formula:
    source: str  # as `text`, with its names marked, and subscripts written as _[…]
    note: Message | None = None  # a few words that say what it is
    id: str = ""  # for picking it out, such as "gain"
    quotes_rows: bool = False  # it has single rows' values in it

    @property
    def text(self) -> str:
        arithmetic, names = self._parts
        return _filled(re.sub(_SUBSCRIPT, r"_\1", arithmetic), names)

    @property
    def latex(self) -> str:
        latex, names = self._parts
        latex = re.sub(_WORDS, lambda words: _upright(words[0]), latex)
        latex = re.sub(_SUBSCRIPT, r"_{\1}", latex)
        latex = re.sub(r"(\w)\u0303", r"\\tilde{\1}", latex)
        latex = re.sub(rf"\(({_NUMBER})/({_NUMBER})\)²", r"\\left((\1/\2)\\right)²", latex)
        # In Russell & Norvig's B(1/2), the brackets belong to the function and must stay.
        latex = re.sub(rf"(?<!B)\(({_NUMBER})/({_NUMBER})\)", r"\\tfrac{\1}{\2}", latex)
        latex = re.sub(r"√\[(.*?)\]", r"\\sqrt{\1}", latex)
        latex = re.sub(r"(\d)e\+?(-?)0*(\d+)", r"\1\\times 10^{\2\3}", latex)
        latex = re.sub("[₀-₉ₜ]+", lambda m: f"_{{{m[0].translate(_TO_PLAIN)}}}", latex)
        latex = re.sub("[⁰¹²³⁴-⁹]+", lambda m: f"^{{{m[0].translate(_TO_PLAIN)}}}", latex)
        for symbol, command in _SYMBOLS.items():
            latex = latex.replace(symbol, command)
        # Markdown takes a "$" after a space for a dollar sign.
        return _filled(latex.strip(), map(_as_latex_text, names))

    @property
    def _parts(self) -> tuple[str, list[str]]:
        """The source with one mark in place of each name, and the names."""
        parts = self.source.split(_MARK)
        return _MARK.join(parts[::2]), parts[1::2]


def can_be_named(name: str) -> bool:
    """Whether a user's text can stand in a formula: it is short, and every typesetter takes it.

    Right-to-left letters would reorder the numbers beside them.
    """
    is_plain = all(each.isalnum() or each in _PLAIN_MARKS + _ESCAPED_MARKS for each in name)
    is_left_to_right = all(unicodedata.bidirectional(each) not in ("R", "AL") for each in name)
    return is_plain and is_left_to_right and len(name) <= LONGEST_NAME


def named(name: str, otherwise: str) -> str:
    """Return a user's text for a formula's source, or the letter `otherwise` if it will not do."""
    return _MARK + name + _MARK if can_be_named(name) else otherwise


def _filled(arithmetic: str, names: Iterable[str]) -> str:
    first, *others = arithmetic.split(_MARK)
    return first + "".join(name + after for name, after in zip(names, others, strict=True))


def _upright(words: str) -> str:
    return r"\mathrm{" + words.replace("_", r"\_").replace(" ", r"\ ") + "}"


def _as_latex_text(name: str) -> str:
    """Escape marks outside `\\text`, since MathJax would print the backslash inside it."""
    parts = filter(None, re.split(f"([{_ESCAPED_MARKS}])", name))
    return "".join(f"\\{part}" if part in _ESCAPED_MARKS else rf"\text{{{part}}}" for part in parts)


def subscript(number: int) -> str:
    return str(number).translate(_TO_SUBSCRIPT)


def superscript(number: int) -> str:
    return str(number).translate(_TO_SUPERSCRIPT)


def series(terms: Iterable[str], joint: str = " + ") -> str:
    """Join the first `MOST_TERMS` terms, and end with an ellipsis if there are more."""
    shown = list(islice(terms, MOST_TERMS + 1))
    if len(shown) > MOST_TERMS:
        shown[-1] = "…"
    return joint.join(shown)


def equation(*sides: str) -> str:
    """Write "a = b = c", leaving out a side that only repeats the one before it."""
    return " = ".join(side for i, side in enumerate(sides) if i == 0 or side != sides[i - 1])
