"""Allies in a Convoy War plan their orders together, and then fight one game of 2 v 2."""

import pytest

from tests.browser.replaying import replay
from tests.browser.test_whole_campaign import field_ship
from tests.rulesets.convoy_war.test_sides import war
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.rulesets.convoy_war.rules.orders import KeepOrders


@pytest.mark.rule("CO-7", "CW-20", "CW-21")
def test_allies_see_each_others_orders_and_fight_two_against_two(server, new_phone):
    table = war((3, 3))
    table.do("Cleo", table.orders(raids=[("cm1 cm2", "Ben")], convoys=["c1 c2 c3"]))
    for name in ("Ben", "Dev", "Elin", "Femi"):
        table.do(name, KeepOrders())
    ana, other = new_phone(), new_phone()
    campaign = replay(server, ana.page.request, table)

    campaign.open(other, "p2")
    other.does_not_see("1 raid on")
    campaign.open(ana, "p1")
    ana.sees("1 raid on")
    ana.inspect("team-now-orders")
    ana.go("Give orders")
    assert ana.page.locator("#assign-target option").all_inner_texts() == ["Ben", "Dev", "Femi"]
    ana.inspect("team-orders")
    ana.go("Seal orders")

    campaign.open(other, GAMESMASTER, "desk")
    other.go("Make one")
    other.inspect("team-by-the-gamesmaster")

    ana.go("Pick an ally")
    ana.choose("Cleo")
    ana.inspect("team-up")
    ana.go("Propose a team game")
    ana.sees("to agree")
    for seat in ("p2", "p3", "p4"):
        campaign.open(other, seat)
        other.go("Agree")
    ana.sees("fights beside you")
    ana.inspect("team-now-battle")
    ana.go("Report the result")
    for name, fate in {"am1": None, "cs1": None, "bm1": "Sunk", "ds1": "Prized"}.items():
        field_ship(ana, name, fate)
    ana.sees("+2 VP each")
    ana.inspect("team-report")
    with ana.page.expect_navigation():
        ana.page.get_by_role("button", name="Send to").tap()

    campaign.open(other, "p3")
    other.sees("Ana sent a report to")
    other.inspect("team-ally-of-reporter")
    campaign.open(other, "p4")
    other.sees("One of you answers for your side.")
    other.inspect("team-confirm")
    other.go("Confirm")
    campaign.open(other, SPECTATOR)
    other.sees("+2 VP each")
    other.inspect("team-spectator")
