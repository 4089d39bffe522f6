"""Two phones share a battle sheet, and Ben's has a poor connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.replaying import replay
from tests.rulesets.sea_zones.table import Table
from warroom.rulesets.sea_zones.rules.terrain import OwnTerrain

KEPT = "The outlined taps are kept here"


@pytest.fixture
def phones(server, new_phone):
    table = Table()
    table.meet()
    table.go_to("terrain")
    table.do("Ana", OwnTerrain(2))
    table.go_to("battle")
    ana, ben = new_phone(), new_phone()
    campaign = replay(server, ana.page.request, table)
    for phone, seat in ((ana, "p1"), (ben, "p2")):
        phone.take_the_clock()
        campaign.open(phone, seat, "encounter")
    return ana, ben


def row(phone, name):
    return phone.page.locator("main li", has_text=name).first


def shows(phone, name, damage):
    phone.skip(2)
    expect(row(phone, name).locator(".hit")).to_have_count(damage)


def has_sent_all(phone):
    expect(phone.page.locator(".unsent")).to_have_count(0)


def test_an_old_tap_neither_refloats_a_sunk_ship_nor_vanishes(phones):
    ana, ben = phones
    ben.network(offline=True)
    ben.tap("7", row(ben, "b_ship"))
    ben.tap("3", row(ben, "b_cruiser"))
    ben.tap("2", row(ben, "b_cruiser"))
    ben.sees(KEPT)
    ben.inspect("sheet-offline")
    ana.tap("Sunk", row(ana, "b_ship"))
    shows(ana, "b_ship", 8)

    ben.network()
    shows(ana, "b_cruiser", 2)
    shows(ben, "b_ship", 8)
    refusal = "Your tap “b_ship: 7 hull left” was not saved. Another phone has marked b_ship as sunk."
    ben.sees(refusal)
    ben.page.reload()
    ben.sees(refusal)
    ben.inspect("sheet-refused")

    # Now that he has seen it, he may put it right.
    ben.tap("1", row(ben, "b_ship"))
    shows(ana, "b_ship", 7)
    ben.does_not_see("was not saved")


def test_a_hung_tap_is_shown_and_its_maker_is_told_if_the_game_ends_first(phones):
    ana, ben = phones
    ben.tap("The game is over")
    ben.sees("You have answered")
    with ben.hanging("POST"):
        ben.tap("Sunk", row(ben, "a_cruiser"))
        expect(ben.page.locator(".unsent")).to_have_text("Sunk")
        ben.skip(5)
        ben.sees(KEPT)
        ana.tap("The game is over")
        ben.sees("Report the result")
        ben.go("Standings")
    ben.skip(2)
    ben.sees("“a_cruiser: Sunk” was not saved. That task is over: the game is over, so any more damage goes in the")
    ben.tap("OK")
    ben.does_not_see("was not saved")


def test_quick_taps_on_a_slow_connection_all_arrive_and_the_sheet_keeps_up(phones):
    ana, ben = phones
    ben.network(latency=2300)
    for hull in ("7", "6", "5"):
        ben.tap(hull, row(ben, "b_ship"))
    ana.tap("Sunk", row(ana, "b_cruiser"))
    shows(ana, "b_ship", 3)
    expect(row(ben, "b_cruiser").locator(".hit")).to_have_count(4)
    ben.network()
    has_sent_all(ben)
    shows(ben, "b_ship", 3)
    ben.does_not_see("was not saved")


def test_whoever_denies_a_game_from_the_foot_of_the_report_sees_that_it_was_taken(phones):
    ana, ben = phones
    ana.tap("The game is over")
    ben.sees("Ana says that the game is over")
    ben.go("Yes, it is over")
    ben.go("We did not play it after all")
    expect(ben.page.get_by_text("You say that the game was not played").last).to_be_in_viewport()
