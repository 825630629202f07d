"""Reads what a page has put on the screen, without a browser."""

import html
import json
import re

LEAKS = re.compile(
    r"\b(nan|inf)\b|-0\.0+\b|np\.\w+\(|\b(Stop|Rejection|Preset|Cost)\.[A-Z]|Message\("
)
WIDGETS = ("button", "selectbox", "toggle", "number_input", "button_group", "page_link")


def components(app):
    """The data of each of our own components."""
    return [json.loads(each.proto.json or "{}") for each in app.get("bidi_component")]


def words(app):
    """The text of everything that the page wrote as HTML or Markdown."""
    written = [each.proto.body for each in [*app.get("html"), *app.markdown, *app.caption]]
    written += [data[key] for data in components(app) for key in ("html", "cover") if key in data]
    text = re.sub(r"<style>.*?</style>|<[^>]*>", " ", " ".join(written), flags=re.S)
    return " ".join(html.unescape(text).split())


def open_tab(app):
    """What is under the tab bar. It can be read like a whole page."""
    return app.get_by_key("tab")


def plotted(app, trace, axis):
    """The distinct numbers along one axis of a trace of the only chart, in the order drawn."""
    (chart,) = app.get("plotly_chart")
    values = json.loads(chart.proto.spec)["data"][trace][axis]
    return list(dict.fromkeys(value for value in values if value is not None))


def labels(app):
    """The text on the controls, and on the canvas's."""
    widgets = [each.proto for kind in WIDGETS for each in app.get(kind)]
    options = [option for each in widgets for option in getattr(each, "options", [])]
    texts = [text for each in widgets for text in (each.label, each.help)]
    texts += [getattr(option, "content", option) for option in options]
    texts += [text for data in components(app) for text in data.get("words", {}).values()]
    return " ".join(texts)


def rerun(app):
    app.run()
    assert [(error.message, error.stack_trace) for error in app.exception] == []
    assert LEAKS.findall(words(app)) == []
