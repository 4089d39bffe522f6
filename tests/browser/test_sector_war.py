"""Two armadas are built, bid for a character, and fight for a depot, on a map of three systems in a row."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_hex_conquest import enter

SYSTEMS = {"Alpha": (120, 120), "Midway": (280, 300), "Omega": (440, 480)}


def tap_system(phone, name):
    phone.tap_board(*SYSTEMS[name])


def draw_the_map(master):
    master.go("See, re-roll or edit it")
    master.inspect("ar-generated")
    master.go("Edit the map")
    master.tap("Clear it all")
    master.choose("Add")
    for name, point in SYSTEMS.items():
        master.tap_board(*point)
        enter(master, "Name", name)
        enter(master, "Sector", f"{name} Reach")
        master.page.get_by_label("It has a depot" if name == "Midway" else "Its sector can be a home").check()
    master.inspect("ar-editor")
    master.choose("Lane")
    for name in ("Alpha", "Midway", "Midway", "Omega"):
        tap_system(master, name)
    master.sees("3 systems, 2 home sectors and 1 depot")
    master.go("Use this map")


def buy(phone, card, credits_left):
    phone.tap(f"Buy {card}")
    phone.sees(f"{credits_left} credits left")


def build_anas_armada(ana):
    ana.inspect("ar-enlist")
    ana.go("Meridian League")
    ana.inspect("ar-begin")
    ana.go("Start a fleet")
    ana.go("Buy Kestrel frigate")
    ana.unfold("Kestrel frigate")
    ana.go("Add upgrades")
    ana.type("Search the catalogue", "modif")
    expect(ana.page.locator("#offers li:visible")).to_have_count(2)
    buy(ana, "Spinal lance", "2,930")
    ana.sees("A ship has one modification, and Kestrel frigate has Spinal lance.")
    ana.type("Search the catalogue", "")
    buy(ana, "Teo Vantry (commander)", "2,908")
    ana.inspect("ar-upgrades")
    ana.go("Ships and squadrons")
    ana.go("Back to the fleets")
    ana.unfold("Kestrel frigate")
    ana.tap("Copy")
    ana.sees("2,838 credits left")
    ana.go("Add units")
    # Two taps in one instant are two purchases.
    ana.control("Buy Osprey guard").evaluate("(button) => (button.click(), button.click())")
    ana.sees("2,802 credits left")
    ana.inspect("ar-shop")
    ana.go("A card is missing")
    for label, value in (("Name", "Gull picket"), ("Points", "38"), ("Hull", "4")):
        ana.type(re.compile(rf"^\s*{label}"), value)
    ana.page.get_by_label("Kind").select_option("ship")
    ana.inspect("ar-add-card")
    ana.go("Save")
    buy(ana, "Gull picket", "2,764")
    ana.go("Back to the fleets")
    ana.tap("One more Osprey guard")
    ana.sees("3× Osprey guard")
    expect(ana.control("One more Osprey guard")).to_be_disabled()
    ana.sees("limited to 3 in a fleet")
    ana.go("Split, merge, rename")
    ana.page.get_by_role("checkbox", name="Gull picket").check()
    ana.inspect("ar-split")
    ana.go("To a new fleet")
    ana.sees("2nd Fleet")
    ana.unfold("Kestrel frigate")
    ana.inspect("ar-shipyard")
    ana.go("It is ready")


def everyone(phones, label):
    for phone in phones:
        phone.go("Now")
        phone.go(label)


@pytest.mark.rule("AR-3", "AR-10", "AR-13", "AR-14", "AR-16")
def test_a_club_builds_bids_fights_and_takes_a_depot(server, new_phone):
    master, ana, ben = new_phone(), new_phone(), new_phone()
    begin_creating(master, server, "The Long Lane", "Sector War")
    master.type("CP at the start", "4")
    master.inspect("ar-new")
    create_and_join(master, Ana=ana, Ben=ben)
    build_anas_armada(ana)
    ben.go("Ashen Throne")
    ben.go("Start a fleet")
    ben.go("Buy Cinder destroyer")
    ben.go("Add units")
    buy(ben, "Bram Tolliver (squadron)", "2,904")
    buy(ben, "Regent Sorrel (squadron)", "2,883")
    ben.go("Back to the fleets")
    ben.go("It is ready")
    master.page.reload()
    draw_the_map(master)
    master.go("Desk")
    master.inspect("ar-lobby")
    master.go("Start the campaign")
    for phone, capital in ((ana, "Alpha"), (ben, "Omega")):
        phone.go("Now")
        phone.go("Pick your capital")
        tap_system(phone, capital)
        phone.inspect("ar-capital")
        phone.go("Pick your capital")
    everyone((ana, ben), "I am done")

    # Turn 1: nobody moves, and Ana wants Bram Tolliver.
    everyone((ana, ben), "All fleets hold")
    ana.go("Now")
    ana.inspect("ar-logistics")
    everyone((ana, ben), "I am done")
    ana.go("Now")
    ana.go("Open the shipyard")
    ana.go("Add units", ana.page.locator(".yard").first)
    ana.sees("holds this name, so buying starts a bidding war")
    ana.tap("Buy Bram Tolliver (squadron)")
    ana.go("See the bidding war")
    ben.go("Now")
    ben.type("Keep bidding up to", "3")
    ben.inspect("ar-war")
    ben.go("Bid")
    ana.page.reload()
    ana.type("Keep bidding up to", "5")
    ana.go("Bid")
    ben.page.reload()
    ben.go("Yield")
    ben.sees(re.compile("Ana wins Bram Tolliver.*pays 3 CP.*pays 3 CP"))
    ben.go("Buy bonus cards")
    ben.tap("Buy Field repairs")
    ben.sees("Your hand, 1 of 5")
    ben.inspect("ar-bonuses")
    everyone((ana, ben), "I am done")

    # Turn 2: both make for Midway, in three taps.
    for phone, link in ((ana, "Move 1st Fleet from Alpha"), (ben, "Give orders on the map")):
        phone.go("Now")
        phone.go(link)
        tap_system(phone, "Midway")
        phone.sees(re.compile("1st Fleet to Midway"))
        if phone is ana:
            ana.inspect("ar-orders")
        phone.go("Seal orders")
    ben.go("Map")
    expect(ben.page.locator("path.move")).to_have_count(2)
    ben.inspect("ar-reveal")
    ana.go("Now")
    ana.inspect("ar-battle")
    ana.go("Pick your force")
    ana.sees("241 of 400 points")
    ana.page.get_by_role("checkbox", name="Kestrel frigate 2").uncheck()
    ana.sees("171 of 400 points")
    ana.inspect("ar-force")
    ana.go("Bring this force")
    ben.go("Now")
    ben.go("Pick your force")
    ben.go("Bring this force")
    ben.go("The battle sheet")
    ben.inspect("ar-sheet")
    ben.go("Report the result")
    ben.tap("2 hull left", ben.page.get_by_role("group", name="Damage to Cinder destroyer"))
    ben.page.get_by_role("checkbox", name="Regent Sorrel").check()
    ben.page.get_by_label("Ana", exact=True).fill("45")
    ben.sees(re.compile("Ana wins at Midway by 66: 7 CP.*Gone for good: Regent Sorrel"))
    ben.inspect("ar-report")
    ben.go("Send the report")
    ana.go("Now")
    ana.inspect("ar-confirm")
    master.go("Desk")
    master.unfold("The battle at Midway")
    master.inspect("ar-desk")
    ana.go("Confirm")

    # Ben has one way out. He repairs, and Ana waits a whole turn for the depot.
    ben.go("Now")
    ben.go("Play a bonus card")
    ben.inspect("ar-hand")
    ben.go("Play Field repairs")
    ben.go("Armada")
    expect(ben.page.get_by_role("img", name="4 of 6 hull")).to_be_visible()
    ben.go("Where the credits and CP went")
    ben.sees(re.compile(r"Lost the battle at Midway.*\+4 CP"))
    ben.inspect("ar-ledger")
    ben.go("Characters")
    ben.sees("Dead, turn 2")
    ben.inspect("ar-characters")
    ana.go("Map")
    expect(ana.page.locator(".board .countdown")).to_have_text("2")
    ana.inspect("ar-countdown")
    for _ in range(5):
        master.go("Desk")
        master.go("Move on")
    ana.go("Now")
    ana.sees("takes the depot at Midway")
    ana.inspect("ar-now")
    master.go("The catalogue")
    master.inspect("ar-catalogue")
    master.go("Gull picket")
    master.type("Points", "40")
    master.inspect("ar-edit-card")
    master.go("Save the card")
    master.go("Bonuses")
    master.go("Edit the bonus cards")
    master.inspect("ar-bonus-editor")
    master.go("Save")
