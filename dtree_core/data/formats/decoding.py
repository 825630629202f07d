"""From bytes to text."""

import re

import chardet

from dtree_core.data.limits import MAX_BYTES
from dtree_core.data.quoting import quoted
from dtree_core.errors import DataError
from dtree_core.locale import Message

BYTE_ORDER_MARK = "\ufeff"
END_OF_FILE_MARK = "\x1a"  # DOS programs end a file with it
NEVER_IN_TEXT = re.compile("[\x00\ud800-\udfff]")
# chardet takes a file that starts "BMI," for a bitmap, so it is not shown the first word.
# Letters are removed in pairs, so that the two-byte characters of UTF-16 stay aligned.
FIRST_WORD = re.compile(rb"(?:[A-Za-z0-9]{2})+")
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
WORD_END = re.compile(r"""[\s,;|"'，]""")
LONGEST_WORD = 12  # characters, on each side of the first that is not ASCII
SHOWN_WORDS = 4
MOST_WORDS_SEARCHED = 200


def guess_encoding(raw: bytes) -> str:
    first_word = FIRST_WORD.match(raw)
    rest = raw[first_word.end() :] if first_word else raw
    encoding = chardet.detect(rest, prefer_superset=True, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise DataError(Message("reading.not_text"))
    return encoding


def decode(raw: bytes, encoding: str) -> str:
    """Return the file's text, with every line ending in a plain newline."""
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise DataError(Message("reading.wrong_encoding", encoding=encoding, line=line)) from error
    except (LookupError, ValueError) as error:
        raise DataError(Message("reading.unknown_encoding", name=quoted(encoding))) from error
    may_be_binary = "\0" in text or not text.isascii()  # far quicker than the search
    if may_be_binary and (found := NEVER_IN_TEXT.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise DataError(Message("reading.binary_line", line=line))
    text = text.lstrip(BYTE_ORDER_MARK).removesuffix(END_OF_FILE_MARK)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def words_beyond_ascii(text: str) -> tuple[str, ...]:
    """Return the first few words that are not plain ASCII. A wrong encoding garbles those."""
    words: dict[str, None] = {}
    position = 0
    for _ in range(MOST_WORDS_SEARCHED):
        if len(words) == SHOWN_WORDS or not (found := NOT_ASCII.search(text, position)):
            break
        start = found.start()
        before = WORD_END.split(text[max(0, start - LONGEST_WORD) : start])[-1]
        after = WORD_END.split(text[start : start + LONGEST_WORD])[0]
        if after:
            words[before + after] = None
        position = start + max(1, len(after))
    return tuple(words)
