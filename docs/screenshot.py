"""Remakes the README's picture from a demo campaign. Run: .venv/bin/python -m docs.screenshot"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.live_server import demo, serving


def three_screens(browser, seats):
    """Yields pictures of a player's Now page, a report half filled in, and the standings."""
    master, *players = (Phone(browser, device_scale_factor=2) for _ in seats)
    for phone, seat in zip((master, *players), seats, strict=True):
        phone.page.goto(seat["link"])
        phone.go("Take your seat")
    master.go("Move on")
    player = players[0]
    player.go("Now")
    yield player.page.screenshot()
    player.go("Report the result")
    for number, mark in ((0, "1 hull left"), (1, None), (2, "Sunk")):
        ship = player.page.locator(".casualty").nth(number)
        ship.get_by_role("checkbox").first.check()
        if mark:
            player.tap(mark, ship)
    enemy = player.page.locator("[data-side]").last.locator(".casualty")
    for number in range(3):
        enemy.nth(number).get_by_role("checkbox").first.check()
    player.tap("Sunk", enemy.first)
    player.sees("confirms:")
    player.page.evaluate("scrollTo(0, 0)")
    yield player.page.screenshot()
    player.go("Standings")
    yield player.page.screenshot()


def remake(file):
    with tempfile.TemporaryDirectory() as folder, serving(f"{folder}/data") as server, sync_playwright() as playwright:
        campaign = demo(f"{folder}/data", "--turns", 4, "--seed", 3, "--url", server.url)
        browser = chromium.launch(playwright)
        screens = three_screens(browser, campaign["seats"])
        images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}">' for png in screens)
        sheet = browser.new_page(viewport={"width": 1266, "height": 892})
        style = "body{margin:24px;display:flex;gap:24px;background:#d9d3c5} img{width:390px;border-radius:18px}"
        sheet.set_content(f"<style>{style}</style>{images}")
        sheet.screenshot(path=file)


if __name__ == "__main__":
    remake(Path(__file__).with_name("phones.png"))
