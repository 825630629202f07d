"""Retake the two READMEs' pictures: `python -m scripts.screenshot`, from the repository's root."""

from playwright.sync_api import sync_playwright

from tests.browser.driver import REPOSITORY, Visitor, launch, serve

FOLDER = REPOSITORY / "docs" / "images"
# Each picture's address, and something that is drawn last.
SCENES = {
    "grow": ("/grow?sample=play_tennis&step=8", ".katex"),
    "grow.zh": ("/grow?sample=watermelon_2&step=14&lang=zh", ".katex"),
}


def main() -> None:
    with serve() as (address, _), sync_playwright() as playwright:
        context = launch(playwright).new_context(locale="en-GB", device_scale_factor=1.5)
        for name, (path, last_drawn) in SCENES.items():
            visitor = Visitor(context, address).open(path)
            visitor.page.wait_for_selector(last_drawn, state="attached")
            visitor.page.wait_for_load_state("networkidle")
            visitor.settle().page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")
            if problems := visitor.leave():
                raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main()
