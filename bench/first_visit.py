"""Measures a first visit, by a browser with nothing in its cache."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import PHONE

# Lighthouse's figures for slow 4G where, as here, each request is throttled: 150 ms and 1.6 Mbit/s, adjusted.
_SLOW_4G = {"offline": False, "latency": 562.5, "downloadThroughput": 188_743, "uploadThroughput": 86_400}
_LARGEST_PAINT = """() => new Promise((resolve) => new PerformanceObserver(
  (seen) => resolve(seen.getEntries().at(-1).startTime)
).observe({ type: "largest-contentful-paint", buffered: true }))"""


def first_visit(server, stored, address):
    """Returns the bytes fetched, with headers, and the seconds to the largest contentful paint."""
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        weights, paints = zip(*(_visit(browser, server, stored, address) for _ in range(3)), strict=True)
    return max(weights), median(paints)


def _visit(browser, server, stored, address):
    with browser.new_context(viewport=PHONE, is_mobile=True) as context:
        context.add_cookies([{"name": f"seat-{stored.id}", "value": stored.tokens["p2"], "url": server.url}])
        page = context.new_page()
        finished = []
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", _SLOW_4G)
        page.on("requestfinished", lambda request: finished.append(request))
        assert page.goto(f"{server.url}/c/{stored.id}/{address}", wait_until="networkidle").ok
        sizes = [request.sizes() for request in finished]
        weight = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
        return weight, page.evaluate(_LARGEST_PAINT) / 1000
