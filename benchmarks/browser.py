"""The app in headless Chromium, against a server that this starts on 127.0.0.1."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks import tables
from benchmarks.timing import heading, ms, row
from dtree_core.warmup import warm_up
from tests.browser.driver import Visitor, launch, serve

ROUNDS = 3
STEPS = 10
ROWS_FOR_300_DOTS = 429  # 70% of them train
DOTS_TRAVEL_MS = 950  # just under what the last dot takes, so that no frame is idle
WARM_UP = 8  # seconds in which a server loads its compiled kernels

# Presses a key. Gives whether the tree had moved by the next frame, and the milliseconds until
# the panels describe the new position.
STEP = """async (canvas, key) => {
  const frame = () => new Promise(requestAnimationFrame);
  const stamp = () => document.querySelector(".st-key-stamp span")?.dataset.stamp;
  const [before, start] = [canvas.dataset.position, performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await frame();
  const moved = canvas.dataset.position !== before;
  while (stamp() !== canvas.dataset.position) await frame();
  return [moved, performance.now() - start];
}"""
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const note = (time) => window.frameTimes?.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


def main() -> None:
    warm_up()
    heading("In the browser", "Measured")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with serve() as server:
            app = Visitor(browser.new_context(), server.address).open("/")
            time.sleep(WARM_UP)
            stepping(app)
            dragging(app)
            moving_dots(app)
            row("Upload of 50,000×20, to a tree", f"{uploading(app, 50_000, ROUNDS):.1f} s")
        firsts = [first_upload(browser) for _ in range(ROUNDS)]
        row("Upload of 7,000×20 on the very first start", f"{median(firsts):.1f} s")
        first = median(start(browser, is_first=True) for _ in range(ROUNDS))
        row("The very first start, to a tree", f"{first:.1f} s")
        later = median(start(browser, is_first=False) for _ in range(ROUNDS))
        row("A later start", f"{later:.1f} s")


def stepping(app: Visitor) -> None:
    for sample in ("play_tennis", "car"):
        canvas, results = app.open(f"/grow?sample={sample}").page.locator(".canvas"), []
        for key in ["ArrowRight"] * STEPS + ["ArrowLeft"] * STEPS:
            results.append(canvas.evaluate(STEP, key))
            app.settle().page.wait_for_timeout(300)
        moved, waits = zip(*results, strict=True)
        row(f"Steps drawn by the next frame, {sample}", f"{sum(moved)} of {len(moved)}")
        row(f"A step's numbers, {sample}", ms(median(waits) / 1000))
    app.press("End")
    with frames(app, f"stepping, {app.nodes.count()} nodes"):
        for _ in range(STEPS * 2):
            app.page.keyboard.press("ArrowLeft")
            app.page.wait_for_timeout(500)


def dragging(app: Visitor) -> None:
    for link in ("sample=titanic&max_leaf_nodes=102", "sample=car"):
        app.open(f"/prune?{link}").point_at_slider(0)
        app.page.wait_for_timeout(2000)  # for the chart
        with frames(app, f"dragging α, {app.nodes.count()} nodes"):
            app.page.mouse.down()
            for share in (0.1, 0, 1, 0, 1, 0):
                app.point_at_slider(share, steps=60)
        app.page.mouse.up()


def moving_dots(app: Visitor) -> None:
    """Split the root and undo it, so that every dot moves, and the panels are redrawn meanwhile."""
    app.open("/").upload("dots.csv", tables.csv(tables.noisy(ROWS_FOR_300_DOTS)))
    app.go_to("Grow")
    app.press("Home")
    with frames(app, f"{sum(map(len, app.dots().values()))} dots move"):
        for key in ["ArrowRight", "ArrowLeft"] * STEPS:
            app.page.keyboard.press(key)
            app.page.wait_for_timeout(DOTS_TRAVEL_MS)


@contextmanager
def frames(app: Visitor, name: str) -> Iterator[None]:
    app.page.evaluate(RECORD_FRAMES)
    yield
    times = app.page.evaluate("() => [window.frameTimes, (window.frameTimes = null)][0]")
    middle, p95 = np.percentile(np.diff(times), [50, 95])
    row(f"Frames while {name}", f"median {middle:.0f} ms, p95 {p95:.0f} ms")


def uploading(app: Visitor, rows: int, rounds: int) -> float:
    raw, seconds = tables.csv(tables.noisy(rows)), []
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        file.write(raw)
        file.flush()
        for _ in range(rounds):
            box = app.open("/").page.locator("input[type=file]").first
            begun = time.perf_counter()
            box.set_input_files(file.name)
            app.node(0).filter(has_text="100% of rows").wait_for()
            seconds.append(time.perf_counter() - begun)
    return median(seconds)


def first_upload(browser: Browser) -> float:
    """An upload as soon as the first page shows, while the kernels are still being compiled."""
    with (
        tempfile.TemporaryDirectory() as empty,
        serve(NUMBA_CACHE_DIR=empty) as server,
        browser.new_context() as context,
    ):
        return uploading(Visitor(context, server.address), 7_000, rounds=1)


def start(browser: Browser, is_first: bool) -> float:
    """From the command to a drawn tree. A first start finds no compiled kernels."""
    with tempfile.TemporaryDirectory() as empty, browser.new_context() as context:
        begun = time.perf_counter()
        with serve(**{"NUMBA_CACHE_DIR": empty} if is_first else {}) as server:
            app = Visitor(context, server.address)
            app.page.goto(server.address)
            app.node(0).wait_for()
            return time.perf_counter() - begun
