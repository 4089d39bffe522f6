"""Three turns by tapping the map, and then the chronicle. Gus is gamesmaster too, and Ben never turns up.

The chart is new each time, so the test asks the page where things are. No two starts share a neighbour.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join


def star(phone, location):
    return phone.page.locator(f'[data-place="{location}"]')


def fleet_at(phone):
    return phone.page.locator("[data-start]").get_attribute("data-start")


def next_to(phone, location):
    return star(phone, location).get_attribute("data-to").split()


def tap_star(phone, location):
    phone.tap("Show it all")
    star(phone, location).locator(".number").tap()


def chart_width(phone):
    return phone.page.locator(".board svg").bounding_box()["width"]


def move_on(master):
    master.go("Desk")
    master.go("Move on")


def buy_nothing(*phones):
    for phone in phones:
        phone.go("Now")
        phone.go("Buy nothing")


@pytest.mark.rule("GX-4", "GX-5", "GX-8", "GX-20", "GX-23")
def test_a_club_plays_three_turns_on_the_map(server, new_phone):
    gus, ana, ben = new_phone(), new_phone(), new_phone()
    begin_creating(gus, server, "The Veiled Reach", "Galaxy")
    gus.type("Your name, if you play too", "Gus")
    gus.type(re.compile(r"^\s*Locations for each player"), "8")
    gus.inspect("gx-new")
    create_and_join(gus, Ana=ana, Ben=ben)
    ana.inspect("gx-ready")

    # Gus makes every planet resist, and rolls another chart.
    gus.page.reload()
    gus.go("Edit the tables")
    for roll in range(3, 12):
        gus.type(f"Resists on, 2D6 {roll}", "7" if roll == 5 else "1")
    gus.tap("Save the tables")
    gus.sees("Resists on in row “5” of the planet table must be a whole number from 1 to 6")
    gus.inspect("gx-tables")
    gus.type("Resists on, 2D6 5", "1")
    gus.go("Save the tables")
    gus.go("See, re-roll or edit it")
    first = gus.page.locator(".routes").get_attribute("d")
    gus.tap("Roll another chart")
    expect(gus.page.locator(".routes")).not_to_have_attribute("d", first)
    expect(gus.page.locator(".star.start")).to_have_count(0)
    gus.go("Desk")
    gus.go("Start the campaign")

    # Turn 1. The map pinches and pans, a tap too far says so, and Ana invades next door.
    ana.page.reload()
    ana.go("Plot a course")
    ana.sees("Tap where to go")
    width = chart_width(ana)
    ana.touch(*[((-gap, 0), (gap, 0)) for gap in (30, 40, 50, 60)])
    assert chart_width(ana) == pytest.approx(2 * width, rel=0.05)
    left = ana.page.locator(".board svg").bounding_box()["x"]
    way = -1 if left > -200 else 1
    ana.touch(*[((way * x, 0),) for x in (0, 30, 60, 90)])
    ana.page.wait_for_function(
        "left => document.querySelector('.board svg').getBoundingClientRect().x != left", arg=left
    )
    home = fleet_at(ana)
    target = next_to(ana, home)[0]
    ana.page.wait_for_timeout(500)
    tap_star(ana, ana.page.locator(".out-of-reach").first.get_attribute("data-place"))
    ana.sees("steps away, and this move has 3")
    tap_star(ana, home)
    ana.sees("Your fleet is here")
    tap_star(ana, target)
    ana.sees(f"{home} → {target}")
    ana.sees("and invade. It is unexplored.")
    ana.inspect("gx-plot")
    ana.go("Seal orders")
    ana.go("Map")
    tap_star(ana, home)
    ana.sees("Orders sealed")
    ana.inspect("gx-sealed")

    gus.go("Map")
    tap_star(gus, next_to(gus, fleet_at(gus))[0])
    gus.page.get_by_role("radio", name="Peace").check()
    gus.sees("in peace")
    gus.go("Seal orders")
    move_on(gus)

    # Turn 2. The natives resist Ana. Gus, who is blind, is asked like any free player.
    gus.sees("You are blind, so you are not shown whose")
    gus.inspect("gx-blind-desk")
    ana.go("Now")
    ana.sees("Any player who is free has been asked")
    ana.inspect("gx-briefing")
    gus.go("Now")
    gus.sees("Fancy a game?")
    gus.go("I will play them")
    gus.sees("1,410")
    gus.inspect("gx-battle")
    ana.page.reload()
    ana.go("Report the result")
    ana.page.get_by_role("radio", name=re.compile("^Ana")).check()
    ana.inspect("gx-report")
    ana.go("Report the result")
    gus.page.reload()
    gus.go("Confirm")

    ana.page.reload()
    ana.go("Make purchases")
    ana.page.get_by_label("Defences").first.check()
    ana.tap("Seal purchases")
    ana.sees("Defences need a garrison")
    ana.page.get_by_label("Garrison").first.check()
    ana.page.get_by_label("Probes").select_option("1")
    ana.sees("3 of")
    ana.inspect("gx-purchases")
    ana.go("Seal purchases")
    buy_nothing(gus)
    move_on(gus)

    ana.page.reload()
    ana.go("Programme a probe")
    for location in (home, next_to(ana, home)[1]):
        tap_star(ana, location)
    ana.sees("2 steps in 1 move")
    ana.inspect("gx-probe")
    ana.go("Launch with the next move")
    ana.go("Plot a course")
    tap_star(ana, home)
    ana.sees("a planet of Ana")
    ana.go("Seal orders")

    # Gus goes home by keyboard.
    gus.go("Map")
    homeward = gus.page.locator(".star", has_text="Home 3").get_attribute("data-place")
    gus.page.get_by_text("Pick the steps from a list").press("Enter")
    gus.page.get_by_role("button", name=f"({homeward})").press("Enter")
    gus.sees("a planet of Gus")
    gus.go("Seal orders")
    move_on(gus)

    # Turn 3. Nobody fights. Ana tells Gus what she knows, and the leader board goes up.
    ana.page.reload()
    ana.sees("Your probe reached")
    ana.go("Empire")
    ana.inspect("gx-empire")
    ana.go("Share intelligence")
    ana.page.get_by_role("radio", name="Gus").check()
    ana.tap("Tick all")
    ana.inspect("gx-share")
    ana.go("Share")
    buy_nothing(ana, gus)
    move_on(gus)
    gus.go("Standings")
    gus.sees("2 planets")
    gus.go("Map")
    tap_star(gus, target)
    gus.sees("held by Ana")
    gus.go("As a list")
    gus.sees("as of turn")
    gus.inspect("gx-list")
    gus.go("Now")
    gus.go("Hold position")
    ana.go("Map")
    tap_star(ana, target)
    ana.go("Seal orders")
    move_on(gus)

    # Ben comes back to a fleet that stayed at home, and to news of a battle with no names in it.
    ben.page.reload()
    ben.sees("Turn 4")
    ben.sees("Your fleet held at")
    ben.go("All the news, and the Common Knowledge Map")
    expect(star(ben, target).locator(".news-battle")).to_have_count(1)
    ben.go("Broadcast")
    ben.type("Message", "I am back")
    ben.page.get_by_label("Mark on the Common Knowledge Map").select_option(target)
    ben.go("Broadcast")
    gus.go("Desk")
    gus.go("Let it go out")
    ben.sees("I am back")
    ben.inspect("gx-news")

    gus.go("Break the seal")
    gus.go("Map")
    gus.go("Master map")
    expect(gus.page.locator(".board .fleet")).to_have_count(3)
    gus.inspect("gx-master")

    # Gus fakes a battle at Ana's home, and ends the campaign once the news of it is out.
    gus.go("Desk")
    gus.go("Fake a battle")
    gus.page.get_by_label("Where").select_option(home)
    gus.go("Fake a battle")
    move_on(gus)
    ana.go("Now")
    ana.go("Map")
    tap_star(ana, next_to(ana, home)[1])
    ana.go("Seal orders")
    move_on(gus)
    gus.sees("Who plays the natives")
    gus.inspect("gx-stand-in")
    gus.go("Nobody can be found")
    gus.go("End the campaign")
    gus.go("End the campaign")
    ana.page.reload()
    ana.inspect("gx-ended")
    ana.go("Honours and time-lapse")
    # The campaign has no fixed seed, and only this honour is given whatever the dice did.
    ana.sees("Victory")
    ana.inspect("gx-honours")
    with ana.page.expect_download() as download:
        ana.tap("Keep it as one file")
    keepsake = download.value.path().read_text("utf-8")
    assert "was false: the gamesmaster made it up" in keepsake
    assert "battles detected" not in keepsake
