"""Memory and panning on a large Hex Conquest map, against the usual one. Run: .venv/bin/python -m bench.big_map"""

import secrets
import tempfile
import tracemalloc
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from bench.__main__ import seconds_of
from tests.browser import chromium
from tests.browser.phone import PHONE
from tests.live_server import WARROOM, serving
from warroom.server.installation import open_installation

THROTTLE = 4
_TIME_FRAMES = """() => {
  window.gaps = [];
  const note = (last) => requestAnimationFrame((now) => (last && gaps.push(now - last), note(now)));
  note(0);
}"""


def peak_bytes(stored):
    """What Python allocates for the first map page of a campaign that no cache has met."""
    from django.test import Client

    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies[f"seat-{stored.id}"] = stored.tokens["p2"]
    tracemalloc.start()
    assert client.get(f"/c/{stored.id}/map").status_code == 200
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def frame_gaps(server, stored):
    """The milliseconds between frames while a finger drags the map to and fro."""
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(viewport=PHONE, has_touch=True, is_mobile=True)
        context.add_cookies([{"name": f"seat-{stored.id}", "value": stored.tokens["p2"], "url": server.url}])
        page = context.new_page()
        page.goto(f"{server.url}/c/{stored.id}/map", wait_until="networkidle")
        screen, view = context.new_cdp_session(page), page.locator(".board-view")
        screen.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        page.evaluate(_TIME_FRAMES)
        places = set()
        for way in (1, 1, -1, -1, -1, -1, 1, 1):
            for step in range(31):
                finger = {"x": 170 + way * (step - 15) * 8, "y": 350 + way * (step - 15) * 8}
                screen.send(
                    "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
                )
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            places.add(view.evaluate("(view) => view.scrollLeft + view.scrollTop"))
        assert len(places) > 2, "the map did not move"
        return page.evaluate("gaps")


def main():
    seed = secrets.token_hex(4)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        seconds_of(WARROOM, "demo", "--data", data, "--ruleset", "convoy-war")
        open_installation(data)
        from bench.campaigns import Stored
        from bench.hex_conquest import sized

        # The first pays for imports and templates.
        first, *campaigns = (Stored(sized(players), players, 2, 0, seed).twin() for players in (3, 8, 40))
        peak_bytes(first)
        print(f"Seed {seed}.\n")
        print("| Sectors | Peak KB for a map page | Median frame, ms | 95th percentile |\n|---|---|---|---|")
        with serving(data) as server:
            for stored in campaigns:
                peak, gaps = peak_bytes(stored), quantiles(frame_gaps(server, stored), n=20)
                sectors = len(stored.state().game.ground.terrain)
                print(f"| {sectors:,} | {peak / 1000:,.0f} | {gaps[9]:.0f} | {gaps[18]:.0f} |")


if __name__ == "__main__":
    main()
