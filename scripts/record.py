"""Record the READMEs' short lecture: `python -m scripts.record`, from the repository's root."""

import base64
import io
from itertools import pairwise
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import REPOSITORY, Visitor, launch, serve

FOLDER = REPOSITORY / "docs" / "images"
FILES = {"en": "lecture.gif", "zh": "lecture.zh.gif"}
# The stops to record, each with how long to stay, in seconds, before each PageDown and at the end.
STOPS = {4: (1.2, 2.2, 1.6, 1.2, 1.8, 1.8), 8: (2.4, 1.8), 12: (2.0, 1.8, 2.2)}
SIZE = (1024, 576)
SHORTEST_FRAME = 0.07  # seconds; more frames would only make the file larger
COLOURS = 128

Frame = tuple[Image.Image, float]  # with its seconds


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serve() as (address, _), sync_playwright() as playwright:
        context = launch(playwright).new_context()
        for language, name in FILES.items():
            visitor, frames = Visitor(context, address), []
            for stop, pauses in STOPS.items():
                visitor.open(f"/?tour=lecture&stop={stop}&large=1&lang={language}")
                for key in ("PageDown", "PageUp"):  # which loads the formulas' fonts
                    visitor.press(key)
                    visitor.page.wait_for_timeout(1500)
                frames += record(visitor, pauses)
            save(frames, name)
            if problems := visitor.leave():
                raise SystemExit("\n".join(problems))


def record(visitor: Visitor, pauses: tuple[float, ...]) -> list[Frame]:
    """Click through one stop, and return what Chromium painted meanwhile."""
    page, painted = visitor.page, []
    devtools = page.context.new_cdp_session(page)

    def on_frame(frame: dict[str, Any]) -> None:
        painted.append((frame["metadata"]["timestamp"], frame["data"]))
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    devtools.on("Page.screencastFrame", on_frame)
    devtools.send("Page.startScreencast", {"format": "png"})
    for index, seconds in enumerate(pauses):
        if index:
            page.keyboard.press("PageDown")
        page.wait_for_timeout(1000 * seconds)
    end = page.evaluate("Date.now() / 1000")
    devtools.send("Page.stopScreencast")

    frames, since = [], painted[0][0]
    for (_, data), (until, _) in pairwise([*painted, (end, "")]):
        if until - since >= SHORTEST_FRAME:
            image = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
            frames.append((image.resize(SIZE, Image.Resampling.LANCZOS), until - since))
            since = until
    return frames


def save(frames: list[Frame], name: str) -> None:
    """Write a GIF. With one palette for all frames, it holds only what changes between them."""
    longest = sorted(frames, key=lambda frame: -frame[1])[: sum(map(len, STOPS.values()))]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(longest)))
    for index, (image, _) in enumerate(longest):
        sheet.paste(image, (0, SIZE[1] * index))
    palette = sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (
        image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames
    )
    durations = [round(1000 * seconds) for _, seconds in frames]
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
