"""A person's phone. With SCREENSHOTS set to a folder, every page inspected is saved there at both widths."""

import os
import re
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from zlib import crc32

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

PHONE = {"width": 390, "height": 844}
DESK = {"width": 1280, "height": 800}
_PLACE_BARS = "(how) => document.querySelectorAll('.sticky, .tabs').forEach((bar) => (bar.style.position = how))"
_WCAG_22_AA = {"resultTypes": ["violations"], "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


class Phone:
    def __init__(self, browser, **options):
        self.page = browser.new_context(viewport=PHONE, has_touch=True, locale="en-GB", **options).new_page()
        self.page.set_default_timeout(15_000)
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note_console(self, message):
        # The console also reports refusals, which are 4xx answers, and requests that were never answered.
        if message.type == "error" and not re.search("Failed to (load resource|fetch)|error: timeout", message.text):
            self.problems.append(message.text)

    @cached_property
    def _devtools(self):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        return session

    def network(self, *, latency=0, upload=-1, download=-1, offline=False):
        """Emulates a connection, in milliseconds and bytes a second. With no arguments it is a good one again."""
        conditions = {"latency": latency, "uploadThroughput": upload, "downloadThroughput": download}
        self._devtools.send("Network.emulateNetworkConditions", {**conditions, "offline": offline})

    @contextmanager
    def hanging(self, method):
        """Requests of that method get no answer. Yields Playwright's routes for them, which a test may let through."""
        held = []

        def hold(route):
            if route.request.method == method:
                held.append(route)
            else:
                route.fallback()

        self.page.route("**/*", hold)
        yield held
        for route in held:
            # The page or the test may have finished with it already.
            with suppress(Error):
                route.abort()
        self.page.unroute("**/*", hold)

    def take_the_clock(self):
        """Lets `skip` be used on the pages that are opened from now on. Time still passes by itself."""
        self.page.clock.install()

    def skip(self, seconds):
        """The page's timers fire as if that long had passed."""
        self.page.clock.run_for(int(seconds * 1000))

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

    def touch(self, *frames, origin=None):
        """Each frame is where the fingers are, from `origin` or else from the middle of the map."""
        box = self.page.locator(".board").bounding_box()
        screen = self._devtools
        left, top = origin or (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for index, fingers in enumerate(frames):
            points = [{"x": left + x, "y": top + y, "id": n} for n, (x, y) in enumerate(fingers)]
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": points}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def on_screen(self, x, y):
        """Where a point of the board is, once all of the board is in view."""
        self.tap("Show it all")
        self.page.evaluate("scrollTo(0, 0)")
        return self.page.locator(".board svg").evaluate(
            "(svg, at) => (({x, y}) => [x, y])(new DOMPoint(...at).matrixTransform(svg.getScreenCTM()))", [x, y]
        )

    def tap_board(self, x, y):
        self.page.touchscreen.tap(*self.on_screen(x, y))

    def drag(self, start, end):
        (x, y), (to_x, to_y) = self.on_screen(*start), self.on_screen(*end)
        self.touch(*[(((to_x - x) * n / 4, (to_y - y) * n / 4),) for n in range(5)], origin=(x, y))

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def sees(self, text):
        found = self.page.get_by_text(text).locator("visible=true").first
        # Its next poll is brought forward, as when a phone is woken. The page may be between two loads.
        with suppress(Error):
            if not found.is_visible():
                self.page.evaluate("document.body.dispatchEvent(new Event('wake'))")
        expect(found).to_be_visible()

    def does_not_see(self, text):
        expect(self.page.get_by_text(text)).to_have_count(0)

    def photograph(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)

    def inspect(self, name):
        """Nothing is wider than either screen. axe-core is slow, so it checks a sixth, or with SCREENSHOTS all."""
        for size in (DESK, PHONE):
            self.page.set_viewport_size(size)
            self.photograph(f"{name}-{size['width']}")
            assert not self.overflows(), f"{name} overflows"
            if os.environ.get("SCREENSHOTS") or (size is PHONE and crc32(name.encode()) % 6 == 0):
                faults = self.faults()
                assert faults == [], f"{name}: {faults}"

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def faults(self):
        # What a bar covers depends on how far the page is scrolled, and scrolling frees it.
        self.page.evaluate(_PLACE_BARS, "static")
        # For text in a picture, axe-core takes `color` for its fill, and the page for its background.
        found = Axe().run(self.page, {"exclude": [".board svg"]}, _WCAG_22_AA).response["violations"]
        self.page.evaluate(_PLACE_BARS, "")
        return [(each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in found]
