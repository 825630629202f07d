"""Works an exported web page in Chromium, with the network off."""

from playwright.sync_api import expect

from tests.browser.driver import PROJECTOR, Visitor


class Reader(Visitor):
    """The page has the app's canvas and test ids, so most of a `Visitor` works on it."""

    def __init__(self, context, path, size=PROJECTOR, **media):
        super().__init__(context, path.as_uri(), size, reduced_motion="reduce", **media)

    def settle(self):
        """Wait for the chapter to be unpacked. Everything else happens at once."""
        self.page.wait_for_function("() => window.dtreeTour?.wanted === null")
        return self

    def open_chapter(self, name):
        self.page.locator(f'[data-opens="{name}"]').click()
        expect(self.page.locator(".lesson")).to_have_attribute("data-chapter", name)

    @property
    def chapter(self):
        return self.page.locator(".lesson").get_attribute("data-chapter")

    def overflow(self):
        spare = "it => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]"
        return tuple(self.page.locator("html").evaluate(spare))
