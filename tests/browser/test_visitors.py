"""The demo, and what pages do when the world changes under them."""

import json
import subprocess
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from tests.live_server import WARROOM


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_newcomer_tries_a_demo(own_server, new_phone, theme):
    visitor = new_phone(color_scheme=theme)
    visitor.page.goto(own_server.url)
    visitor.inspect(f"{theme}-front")
    manifest = visitor.page.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    visitor.go("Try a demo")
    visitor.inspect(f"{theme}-demo-seats")
    with visitor.page.expect_navigation():
        visitor.page.get_by_role("button", name="Ana").tap()
    visitor.inspect(f"{theme}-demo-now")
    visitor.go("Give orders")
    visitor.tap("All on Battle")
    visitor.tap("Add one")
    visitor.sees("1 convoy")
    visitor.inspect(f"{theme}-demo-orders")
    visitor.go("Seal orders")
    expect(visitor.page.locator("[aria-current=step]")).not_to_have_text("Orders")
    visitor.inspect(f"{theme}-demo-next")
    for tab in ("Fleet", "Standings", "Log"):
        visitor.go(tab)
        visitor.inspect(f"{theme}-demo-{tab.lower()}")
    visitor.go("All campaigns")
    visitor.sees("Demo · Ana")
    visitor.go("Start a campaign")
    visitor.sees("You need the host's link")
    visitor.inspect(f"{theme}-not-host")
    for address in ("gallery", "nowhere"):
        visitor.page.goto(f"{own_server.url}/{address}")
        visitor.inspect(f"{theme}-{address}")


@pytest.fixture
def seated(server, new_phone):
    """The gamesmaster and Ana, in the fourth turn of a campaign."""
    data = server.data
    command = [WARROOM, "demo", "--data", data, "--seed", "1", "--url", server.url, "--json"]
    seats = json.loads(subprocess.check_output([*command, "--ruleset", "convoy-war"]))["campaigns"][0]["seats"]
    phones = new_phone(), new_phone()
    for phone, seat in zip(phones, seats, strict=False):
        phone.page.goto(seat["link"])
        phone.go("Take your seat")
    return phones


def test_a_page_refreshes_around_a_form_in_use(seated):
    master, ana = seated
    master.type("Message to everyone", "Half a sent")
    expect(master.page.locator("#holding li")).to_have_count(4)
    ana.go("Keep last turn's orders")
    expect(master.page.locator("#holding li")).to_have_count(3)
    expect(master.page.get_by_label("Message to everyone")).to_have_value("Half a sent")
    expect(master.page.get_by_label("Message to everyone")).to_be_focused()
    master.go("Announce")
    ana.sees("The gamesmaster says: “Half a sent”")


def test_a_stale_or_unsent_form_keeps_its_contents(seated):
    master, ana = seated
    ana.go("Give orders")
    port = ana.page.get_by_label("Port", exact=True).first
    port.check()

    ana.page.context.set_offline(True)
    ana.tap("Seal orders")
    ana.sees("Warroom did not answer. Nothing here is lost")
    ana.page.context.set_offline(False)

    master.go("Move on")
    ana.tap("Seal orders")
    expect(ana.page.get_by_role("alert")).to_contain_text("That task is over")
    expect(port).to_be_checked()
    ana.go("See what is next")


def test_a_double_tap_acts_once(seated):
    master, _ = seated
    master.type("Message to everyone", "Only once")
    with master.page.expect_navigation():
        master.control("Announce").evaluate("button => { button.click(); button.click() }")
    master.go("Log")
    expect(master.page.get_by_text("Only once")).to_have_count(1)


def test_a_half_filled_form_survives_a_look_at_the_rules(seated):
    master, ana = seated
    master.go("Move on")
    ana.go("Now")
    ana.go("Report the result")
    ship = ana.page.locator(".casualty").first
    ship.get_by_role("checkbox").first.check()
    ana.tap("Sunk", ship)
    ana.go("Rules")
    ana.page.go_back()
    ana.sees("This is as you left it")
    expect(ana.control("Sunk", ship)).to_have_attribute("aria-pressed", "true")
    ana.go("Start over")
    expect(ship.get_by_role("checkbox").first).not_to_be_checked()
    expect(ship.locator(".damage")).to_have_value("0")


def test_orders_are_given_by_keyboard_alone(seated):
    def reach(name):
        for _ in range(200):
            ana.page.keyboard.press("Tab")
            if ana.page.evaluate("document.activeElement.textContent.trim()") == name:
                assert ana.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                return
        pytest.fail(f"Tab does not reach {name}")

    _, ana = seated
    for name, leads_on in (("Give orders", True), ("All on Battle", False), ("Seal orders", True)):
        reach(name)
        with ana.page.expect_navigation() if leads_on else nullcontext():
            ana.page.keyboard.press("Enter")
    ana.sees("Orders sealed")
