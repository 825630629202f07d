"""Reads a page's chapters back, without a browser."""

import base64
import gzip
import html
import json
import re

CHAPTER = re.compile(r'<script type="application/gzip" id="(\w+)"[^>]*>([^<]*)</script>')


def chapters_of(page):
    """Return each chapter's data, by its id."""
    found = CHAPTER.findall(page)
    return {name: json.loads(gzip.decompress(base64.b64decode(data))) for name, data in found}


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def text_of(page):
    """Return all that the chapters hold, without its tags."""
    return html.unescape(re.sub(r"</?[a-z][^>]*>", "", "\n".join(strings_in(chapters_of(page)))))


def left_out(page):
    return html.unescape(" ".join(filter(None, re.findall(r'data-left-out="([^"]*)"', page))))
