"""The lesson as one file: how large it is, and how long it takes to write and to open."""

import html
import re
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright
from sklearn.tree import DecisionTreeClassifier

from benchmarks import tables
from benchmarks.timing import heading, medians, ms, row
from dtree_core import explain
from dtree_core.defaults import sample_lesson
from dtree_core.warmup import warm_up
from dtree_core.webpage.chapter import Options
from dtree_core.webpage.page import lesson_page
from tests.browser.driver import launch

SAMPLES = ("play_tennis", "watermelon_3", "labor", "diabetes")
DRAWN = """() => new Promise(function wait(done) {
  const chapter = document.querySelector("[data-chapter]");
  if (chapter) requestAnimationFrame(() => done(performance.now()));
  else setTimeout(wait, 1, done);
})"""


def sample_page(name: str) -> str:
    return lesson_page(sample_lesson(name), Options()).html()


def in_notebook(shown: Any) -> str:
    output = shown._repr_mimebundle_()["text/html"]
    return html.unescape(re.findall(r'srcdoc="([^"]*)"', output)[0])


def seconds_to_open(browser: Browser, path: Path) -> float:
    """From asking for the file, in a new tab, to the first frame that has its tree."""
    page = browser.new_page()
    page.goto(path.as_uri(), wait_until="commit")
    seconds = page.evaluate(DRAWN) / 1000
    page.close()
    return seconds


def main() -> None:
    warm_up()
    X = tables.noisy(50_000)
    y = X.pop("y")
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    writers = {name: partial(sample_page, name) for name in SAMPLES}
    large = f"`explain`, 50k×20, {model.tree_.node_count:,} nodes"
    writers[large] = lambda: explain(model, X, y).to_html()
    writers["The same, as a notebook shows it"] = lambda: in_notebook(explain(model, X, y))

    heading("Web page", "Size", "To write", "To open", "To open, against the first")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, paths, writing = launch(playwright), [], []
        for index, write in enumerate(writers.values()):
            paths.append(Path(folder, f"{index}.html"))
            start = time.perf_counter()
            paths[-1].write_text(write(), encoding="utf-8")
            writing.append(time.perf_counter() - start)
        opening = medians(*(partial(seconds_to_open, browser, path) for path in paths))
        for name, path, written, opened in zip(writers, paths, writing, opening, strict=True):
            size = f"{path.stat().st_size / 1000:,.0f} KB"
            row(name, size, f"{written:.1f} s", ms(opened), f"{opened / opening[0]:.1f}")
