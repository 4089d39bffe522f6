"""Sea Zones on phones: two players from a challenge to their refits, and three in one Encounter."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.live_server import WARROOM

FLEETS = {
    "Ana": "Resolute, Battleship, large, 180, 8\nZulu, Cruiser, medium, 60, 4\n3x Terrier, Frigate, small, 25, 2",
    "Ben": "Kaiser, Battleship, large, 180, 8\nHansa, Cruiser, medium, 60, 4\nEmden, Cruiser, medium, 65, 4",
}


def ship(phone, name):
    return phone.page.locator("main li", has_text=name).first


def tick(phone, name, role="checkbox"):
    phone.page.get_by_role(role, name=name).first.check()


@pytest.mark.rule("SZ-3", "SZ-9", "SZ-35")
def test_from_a_challenge_to_the_refit(server, new_phone):
    master, ana, ben = (new_phone() for _ in range(3))
    master.page.goto(server.host_link)
    master.go("Continue as host")
    master.go("Start a campaign")
    master.type("Campaign name", "The Cold Approaches")
    tick(master, "Sea Zones", "radio")
    master.page.get_by_text("House rules").locator("visible=true").tap()
    master.type("Starting XP", "16")
    master.inspect("sz-new")
    master.go("Create the campaign")
    link = master.page.get_by_label("Join link").input_value()
    for phone, name in ((ana, "Ana"), (ben, "Ben")):
        phone.page.goto(link)
        phone.type("Your name", name)
        phone.go("Take your seat")
        phone.go("Enter your fleet")
        emptiest = phone.page.get_by_role("radio", name="Northern Reach")
        expect(emptiest).to_be_checked()
        tick(phone, "Western Approaches", "radio")
        phone.type("Pasted list", FLEETS[name])
        phone.tap("Add these rows")
        phone.sees("Nothing is saved until you check the list")
        phone.inspect("sz-fleet")
        phone.go("Save the fleet")
    master.go("Start the campaign")

    # The challenge, and bids that raise the limit.
    ana.go("Now")
    ana.inspect("sz-now-idle")
    ana.go("Go to the board")
    tick(ana, "Ben")
    tick(ana, "Control", "radio")
    tick(ana, "Offer to bid")
    ana.inspect("sz-board")
    ana.go("Send the challenge")
    ben.sees("Ana challenges you")
    ben.inspect("sz-now-challenged")
    ben.go("Accept, and bid on the limit")
    ana.page.get_by_role("radio", name="1", exact=True).check()
    ana.inspect("sz-bid")
    ana.go("Seal your bid")
    ana.sees("Your bid: up, with 1 XP.")
    ana.inspect("sz-waiting")
    ben.go("Seal your bid")

    # From here each page follows the other phone by itself.
    ana.sees("315 of 1,300 points")
    ana.inspect("sz-force")
    ana.go("Seal your force")
    ben.does_not_see("Resolute")
    ben.go("Seal your force")
    ana.sees("Set the scene")
    ana.inspect("sz-terrain")
    ana.go("Use the game's own method")
    ana.type("Pieces of terrain", "3")
    ana.go("Use the game's own method")
    ana.inspect("sz-terrain-bid")
    ana.go("Leave it as it is")
    ben.go("Add a piece: 2 XP")
    ana.sees("4 pieces")
    for objective in ("Victory at Sea", "Supply Convoy"):
        tick(ana, objective)
    ana.inspect("sz-declare")
    ana.go("Declare")
    for objective in ("Capture Terrain", "Breakthrough"):
        tick(ben, objective)
    ben.go("Declare")
    ana.page.get_by_label("Transports").select_option("2")
    ana.sees("335 of 1,300 points")
    ana.inspect("sz-trim")
    ana.go("Confirm your force")
    for objective in ("Kill Commodore", "Capture Code Book", "Photographic Recon", "Hit and Run"):
        tick(ana, objective)
    ana.tap("Seal your objectives")
    ana.sees("You have 3 objectives to choose; you picked 4.")
    ana.page.get_by_role("checkbox", name="Hit and Run").uncheck()
    ana.go("Seal your objectives")
    for objective in ("Eliminate Frigates", "Air Superiority", "Control Center"):
        tick(ben, objective)
    ben.go("Seal your objectives")
    tick(ben, "After a number of turns", "radio")
    ben.type("How many", "5")
    ben.inspect("sz-ends")
    ben.go("Agreed")
    ben.go("Buy nothing")
    ana.sees("Buy an edge?")
    ana.inspect("sz-deploy")
    ana.go("An extra die for one initiative roll: 1 XP")

    # The battle sheet is shared, and survives a reload.
    ana.tap("Sunk", ship(ana, "Kaiser"))
    ana.tap("Prized", ship(ana, "Hansa"))
    ana.tap("1", ship(ana, "Emden"))
    expect(ship(ben, "Emden").locator(".hit")).to_have_count(3)
    ben.page.context.set_offline(True)
    ben.tap("1", ship(ben, "Zulu"))
    ben.sees("The outlined taps are kept here")
    ben.page.context.set_offline(False)
    expect(ship(ana, "Zulu").locator(".hit")).to_have_count(3)
    ben.page.reload()
    for phone in (ana, ben):
        expect(phone.control("Sunk", ship(phone, "Kaiser"))).to_have_attribute("aria-pressed", "true")
        expect(ship(phone, "Zulu").locator(".hit")).to_have_count(3)
        expect(ship(phone, "Emden").locator(".hit")).to_have_count(3)
    ana.sees("Kill Commodore")
    ben.does_not_see("Kill Commodore")
    ana.inspect("sz-sheet")
    master.page.reload()
    master.inspect("sz-desk")
    ana.tap("The game is over")
    ben.go("Now")
    ben.sees("Ana says that the game is over.")
    ben.go("Yes, it is over")

    # Ana: 180 + 180 + 33, 36 for Victory at Sea and 130 for the commodore. Ben: 30.
    ana.sees("a Crushing Victory for Ana, 559 to 30")
    tick(ana, "Transport 1, for Ana")
    ana.page.get_by_role("group", name="Fully painted").get_by_label("Ana").check()
    ana.inspect("sz-report")
    ana.go("Send to Ben")
    ben.sees("Check the report from Ana")
    ben.inspect("sz-confirm")
    ben.go("Confirm")
    ben.tap("BBCode")
    expect(ben.page.get_by_label("The report as bbcode")).to_contain_text("[b]XP for Ana: 15[/b]")
    ben.inspect("sz-result")
    ana.go("Buy a Control Point")
    expect(ana.page.get_by_role("img", name="The Sea Zones")).to_have_accessible_name(
        re.compile("Western Approaches: 1 Control Point, controlled by Ana")
    )
    ana.inspect("sz-standings")

    # The dockyard. Ben has 195 RP and 18 XP.
    ben.go("To the dockyard")
    ben.inspect("sz-dockyard")
    ben.go("Replace · 180 RP")
    ben.go("Convert XP")
    ben.inspect("sz-convert")
    ben.go("Convert XP")
    ben.go("Refit · 33 RP")
    ben.go("Buy models")
    ben.type("Pasted list", "Blitz, Cruiser, medium, 100, 4, , foreign")
    ben.tap("Add these rows")
    ben.sees("200 of 182 RP · 18 over")
    ben.tap("Buy them")
    ben.sees("That costs 200 RP, and you have 182.")
    ben.page.get_by_label("Other faction").uncheck()
    ben.go("Buy them")
    ben.go("Give XP")
    tick(ben, "Ana", "radio")
    ben.type("The deal", "For a quiet month")
    ben.inspect("sz-give")
    ben.go("Give XP")
    ben.go("The ledger")
    ben.sees("to 16 XP, 82 RP")
    ben.inspect("sz-ledger")
    ana.go("Dockyard")
    ana.inspect("sz-prizes")
    ana.go("Keep · −60 RP")
    with ana.page.expect_navigation():
        ana.page.get_by_role("link", name="Zulu").tap()
    ana.sees("Crushing Victory against Ben, in Western Approaches: left on 1 of 4 hull.")
    ana.inspect("sz-ship")
    ana.go("Rules")
    ana.inspect("sz-rules")


def test_three_in_one_encounter_with_one_silent(server, new_phone):
    command = [WARROOM, "demo", "--data", server.data, "--ruleset", "sea-zones", "--players", "3", "--turns", "5"]
    made = subprocess.check_output([*command, "--seed", "4", "--url", server.url, "--json"])
    master, ana, ben = phones = [new_phone(color_scheme="dark") for _ in range(3)]
    for phone, seat in zip(phones, json.loads(made)["campaigns"][0]["seats"], strict=False):
        phone.page.goto(seat["link"])
        phone.go("Take your seat")

    def move_on_until(heading):
        for _ in range(15):
            ana.page.reload()
            if (
                ana.page.locator("[aria-current=step]").inner_text() == heading
                and not ana.page.get_by_text("Buy an edge?").count()
            ):
                return
            master.page.reload()
            master.go("Move on")

    while master.control("Move on").count():
        master.go("Move on")
    ana.go("Standings")
    ana.inspect("sz-dark-standings")
    ana.go("Board")
    for name in ("Ben", "Cleo"):
        tick(ana, name)
    ana.inspect("sz-dark-board")
    ana.go("Send the challenge")
    ben.go("Accept")
    cleo = new_phone()
    cleo.page.goto(json.loads(made)["campaigns"][0]["seats"][3]["link"])
    cleo.go("Take your seat")
    cleo.go("Accept")
    for phone in (ana, ben, cleo):
        phone.sees("Pick your force")
        for box in phone.page.locator("[data-cost]").all():
            box.uncheck()
        phone.page.locator("[data-cost]").last.check()
        phone.go("Seal your force")
    move_on_until("Battle")
    master.page.reload()
    if master.page.get_by_text("Buy an edge?").count():
        master.go("Move on")
    ana.tap("Sunk", ana.page.locator("#force-p3-live"))
    ana.tap("The game is over")
    ben.tap("The game is over")
    ben.sees("You have answered. Waiting for Cleo.")
    master.page.reload()
    master.go("Move on")
    ana.sees("Say which opponent is credited with")
    ana.page.get_by_label("Credited to").locator("visible=true").select_option(label="Ben")
    ana.sees("a Crushing Victory for Ben")
    ana.inspect("sz-dark-report")
    ana.go("Send to Ben and Cleo")
    ben.go("Confirm")
    master.page.reload()
    master.go("Move on")
    ben.sees("Copy it to a forum")
