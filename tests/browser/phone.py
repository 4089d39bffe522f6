"""A person's phone. With SCREENSHOTS set to a folder, every page inspected is saved there at both widths."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
DESK = {"width": 1280, "height": 800}


class Phone:
    def __init__(self, browser, **options):
        self.page = browser.new_context(viewport=PHONE, has_touch=True, locale="en-GB", **options).new_page()
        self.page.set_default_timeout(15_000)
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note_console(self, message):
        # The console also reports refusals, which are 4xx answers, and requests made offline.
        if message.type == "error" and not re.search("Failed to (load resource|fetch)", message.text):
            self.problems.append(message.text)

    def control(self, name, within=None):
        scope = within or self.page
        return scope.get_by_role("button", name=name, exact=True).or_(scope.get_by_role("link", name=name, exact=True))

    def tap(self, name, within=None):
        """Taps something that stays on this page."""
        self.control(name, within).tap()

    def go(self, name, within=None):
        """Taps something that leads to a page."""
        with self.page.expect_navigation():
            self.control(name, within).tap()

    def type(self, label, text):
        """The form may hold other rulesets' inputs, hidden."""
        self.page.get_by_label(label).locator("visible=true").fill(text)

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.tap()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def does_not_see(self, text):
        expect(self.page.get_by_text(text)).to_have_count(0)

    def inspect(self, name):
        """At both widths: nothing serious for axe-core, and nothing wider than the screen."""
        for size in (DESK, PHONE):
            self.page.set_viewport_size(size)
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder) / f"{name}-{size['width']}.png", full_page=True)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], f"{name} overflows"
            # For text in a picture, axe-core takes `color` for its fill, and the page for its background.
            found = Axe().run(self.page, context={"exclude": [".board svg"]}).response["violations"]
            serious = [
                (v["nodes"][0]["html"], v["nodes"][0]["failureSummary"])
                for v in found
                if v["impact"] in ("serious", "critical")
            ]
            assert serious == [], f"{name}: {serious}"
