"""Times panning a large Hex Conquest map, against the usual one. Run: .venv/bin/python -m bench.big_map"""

import secrets
import tempfile
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import PHONE
from tests.live_server import serving
from warroom.server.installation import open_installation

THROTTLE = 4
_TIME_FRAMES = """() => {
  window.gaps = [];
  const note = (last) => requestAnimationFrame((now) => (last && gaps.push(now - last), note(now)));
  note(0);
}"""


def frame_gaps(server, stored):
    """Measures the milliseconds between frames while a finger drags the map to and fro."""
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(viewport=PHONE, has_touch=True, is_mobile=True)
        context.add_cookies([{"name": f"seat-{stored.id}", "value": stored.tokens["p2"], "url": server.url}])
        page = context.new_page()
        page.goto(f"{server.url}/c/{stored.id}/map", wait_until="networkidle")
        devtools = context.new_cdp_session(page)
        view = page.locator(".board-view")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        page.evaluate(_TIME_FRAMES)
        places = set()
        for direction in (1, 1, -1, -1, -1, -1, 1, 1):
            for step in range(31):
                finger = {"x": 170 + direction * (step - 15) * 8, "y": 350 + direction * (step - 15) * 8}
                devtools.send(
                    "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
                )
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            places.add(view.evaluate("(view) => view.scrollLeft + view.scrollTop"))
        assert len(places) > 2, "the map did not move"
        return page.evaluate("gaps")


def main():
    seed = secrets.token_hex(4)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        open_installation(data)
        from bench.campaigns import StoredCampaign
        from bench.hex_conquest import sized

        campaigns = [StoredCampaign.played(sized(players), players, 2, 0, seed).clone() for players in (8, 40)]
        print(f"Seed {seed}.\n\n| Sectors | Median frame, ms | 95th percentile |\n|---|---|---|")
        with serving(data) as server:
            for stored in campaigns:
                percentiles = quantiles(frame_gaps(server, stored), n=100)
                sectors = len(stored.state().game.ground.terrain)
                print(f"| {sectors:,} | {percentiles[49]:.0f} | {percentiles[94]:.0f} |")


if __name__ == "__main__":
    main()
