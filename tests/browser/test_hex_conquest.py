"""A map is drawn, and then fought over by tapping it.

Only 0102 and 0402 can be homes, and each has one sector in front of it, so the dice decide only who has which end.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from warroom.kit.grid import Grid

AT = {place.id: (place.x, place.y) for place in Grid("hex", 4, 3).places}
FRONT = {"0102": "0202", "0402": "0302"}
ARMY = "Name;Type;Models;Points\nTanks;Armour;3;600\n2x Rifles;Infantry;10;300\nScouts;Infantry;5;100"


def tap_sector(phone, sector):
    phone.tap_board(*AT[sector])


def enter(phone, label, text):
    phone.type(re.compile(rf"^\s*{label}"), text)
    phone.page.keyboard.press("Enter")


def draw_the_map(master):
    master.go("See, re-roll or edit it")
    master.inspect("hx-generated")
    master.go("Edit the map")
    master.choose("Size")
    master.tap("Clear the map")
    enter(master, "Columns", "4")
    enter(master, "Rows", "3")
    master.choose("Paint")
    master.choose("Water")
    master.drag(AT["0201"], AT["0203"])
    master.sees("3 sectors are cut off from the rest")
    master.tap("Undo")
    for sector in ("0101", "0103", "0203", "0301", "0303", "0401", "0403"):
        tap_sector(master, sector)
    master.inspect("hx-editor-paint")
    master.choose("Sector")
    for sector in FRONT.values():
        tap_sector(master, sector)
        master.page.get_by_label("Gate").select_option("")
    tap_sector(master, "0201")
    enter(master, "Name", "Old <b>Mill")
    enter(master, "Objective's value", "7")
    master.sees("4 by 3 hexes, with 1 objective")
    master.inspect("hx-editor-sector")
    master.go("Use this map")
    master.sees("Old <b>Mill")


def home_of(phone):
    return re.search(r"Your home is (\d+)", phone.page.locator("main").inner_text())[1]


@pytest.mark.rule("HX-5", "HX-10", "HX-11", "HX-12", "HX-15", "HX-23")
def test_a_club_draws_a_map_and_fights_over_it(server, new_phone):
    master, ana, ben = new_phone(), new_phone(), new_phone()
    begin_creating(master, server, "The Narrows", "Hex Conquest")
    master.page.get_by_label(re.compile(r"^\s*Terrain")).first.select_option("matters")
    master.inspect("hx-new")
    create_and_join(master, Ana=ana, Ben=ben)
    for phone in (ana, ben):
        phone.go("Enter your army")
        phone.type("Pasted list", ARMY)
        phone.tap("Add these rows")
        phone.sees("1,300 of 10,000 points")
        if phone is ana:
            ana.inspect("hx-army-form")
        phone.go("Save the army")
    master.page.reload()
    draw_the_map(master)
    master.go("Desk")
    master.go("Start the campaign")

    # The proposal leaves 300 points in front of each home. Ana sends her tanks up as well.
    ana.page.reload()
    ben.page.reload()
    ours, theirs = FRONT[home_of(ana)], FRONT[bens_home := home_of(ben)]
    ana.go("Plan your deployment")
    tap_sector(ana, ours)
    ana.sees("Tap where lot 2 goes.")
    tap_sector(ana, "0201")
    ana.sees("is an objective")
    tap_sector(ana, "0201")
    tap_sector(ana, ours)
    ana.unfold("Lot 1")
    ana.page.get_by_label("Lot of #1 Tanks").select_option("2")
    ana.sees(f"900 points in {ours}")
    ana.inspect("hx-deploy")
    ana.go("Seal the plan")
    ben.go("Plan your deployment")
    ben.go("Seal the plan")

    # Whoever has the initiative, Ben holds still. Ana attacks in three taps.
    ben.go("I am done")
    ana.page.reload()
    ana.inspect("hx-now")
    ana.go(re.compile(f"^{ours} 900 points Enemy near"))
    expect(ana.page.locator(".lit")).to_have_count(2)
    ana.tap("Close")
    tap_sector(ana, theirs)
    ana.sees("#3 Rifles")
    ana.sees("300 of 1,000 points")
    ana.tap("Close")
    tap_sector(ana, ours)
    expect(ana.page.locator(".lit")).to_have_count(2)
    tap_sector(ana, theirs)
    ana.sees(f"attacks Ben at {theirs} with 2 units (900 points)")
    ana.inspect("hx-move")
    ana.tap("Move")
    expect(ana.page.locator(".clash")).to_have_count(1)
    ana.inspect("hx-map")
    ana.go("I am done")

    ben.page.reload()
    ben.sees("You may call up to 700 points")
    ben.inspect("hx-attacked")
    ben.go("Call for help")
    for unit in ("Tanks", "#2 Rifles"):
        ben.page.get_by_role("checkbox", name=unit).check()
    ben.tap("Call for help")
    ben.sees("up to 700 points, and those are 900")
    ben.page.get_by_role("checkbox", name="Tanks").uncheck()
    ben.inspect("hx-call")
    ben.go("Call for help")
    ben.go("The battle sheet")
    ben.sees("called, not yet arrived")
    ben.go("Roll for arrivals on 6+: game turn 1")
    expect(ben.page.locator("#sector .die")).to_have_count(1)
    ben.inspect("hx-battle")

    ana.page.reload()
    ana.go("Report the result")
    ana.choose(re.compile("^Ana"))
    ana.page.get_by_label("Models lost by #2 Rifles").last.select_option("3")
    ana.page.get_by_label("Models lost by #1 Tanks").select_option("1")
    # An exact figure is dropped with the loss that it was for.
    ana.page.get_by_label("Models lost by #3 Rifles").last.select_option("2")
    ana.page.get_by_label("Exact points left").locator("visible=true").last.fill("250")
    ana.page.get_by_label("Models lost by #3 Rifles").last.select_option("0")
    ana.sees(f"Ana takes {theirs}")
    ana.inspect("hx-report")
    ana.go("Send the report")
    ben.go("Now")
    ben.sees("Ben retreats with 2 units (510 points).")
    ben.inspect("hx-confirm")
    ben.go("Confirm")

    # Ben's survivors split up: one unit takes the objective, and the other goes home.
    ben.inspect("hx-beaten")
    ben.go("Choose on the map")
    for unit in ("#2 Rifles", "#3 Rifles"):
        ben.page.get_by_role("checkbox", name=unit).uncheck()
    ben.sees("Tick at least one unit")
    ben.page.get_by_role("checkbox", name="#3 Rifles").check()
    tap_sector(ben, "0201")
    ben.sees("retreats 1 unit (300 points) to Old <b>Mill (0201)")
    ben.inspect("hx-retreat")
    ben.go("Retreat")
    ben.go("Choose on the map")
    tap_sector(ben, bens_home)
    ben.go("Retreat")
    ben.go("Armies")
    ben.sees("7 of 10 models")
    ben.sees("home · 910 points")
    ben.inspect("hx-armies")

    ben.go("Now")
    ben.inspect("hx-reinforcement")
    ben.go("Merge units")
    ben.choose("#2 Rifles into #4 Scouts")
    ben.inspect("hx-merge")
    ben.go("Merge units")
    ana.go("Now")
    ana.go("Claim an advancement")
    ana.choose("Tanks")
    ana.type("What it gains", "Tank aces")
    ana.type("Change in its points", "+25")
    ana.inspect("hx-advancement")
    ana.go("Claim an advancement")
    ana.go("I am done")
    ben.page.reload()
    ben.go("Confirm it")
    ben.go("I am done")
    ben.sees("Turn 2")
    ben.go("Standings")
    expect(ben.page.locator("main")).to_contain_text(re.compile(r"Ben.*?12.*Ana", re.DOTALL))
    master.page.reload()
    master.inspect("hx-desk")
