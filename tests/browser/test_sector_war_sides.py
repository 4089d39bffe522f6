"""Three a side in a Sector War: allies plan their moves, fight as one, and the rest are paired for a skirmish."""

from math import cos, pi, sin

import pytest
from playwright.sync_api import expect

from tests.browser.replaying import replay
from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.state import GAMESMASTER, GUEST, SPECTATOR
from warroom.kit.lobby import Start
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.lobby import Enlist
from warroom.rulesets.sector_war.rules.map_editing import SetMap
from warroom.rulesets.sector_war.rules.purchases import Buy
from warroom.rulesets.sector_war.rules.sector_map import SectorDrawing, System
from warroom.rulesets.sector_war.rules.state import NEW_FLEET

pytestmark = pytest.mark.rule("CO-7", "AR-14", "AR-15")

ARMADAS = {
    "Rebels": ("Meridian League", "Albatross cruiser", ("Ana", "Ben", "Cleo")),
    "Empire": ("Ashen Throne", "Cinder destroyer", ("Dev", "Elin", "Femi")),
}


def a_wheel():
    """Six homes, each a lane from Hub, so that nothing depends on who gets which."""
    homes = tuple(
        System(name, round(380 + 240 * cos(place * pi / 3)), round(340 + 240 * sin(place * pi / 3)), True, name)
        for place, name in enumerate(("Arden", "Brill", "Corvo", "Dunmar", "Esk", "Farro"))
    )
    return SectorDrawing((*homes, System("Hub", 380, 340, depot=True)), tuple((home, 7) for home in range(1, 7)))


def three_a_side():
    table = BaseTable(RULESET, {"games_a_turn": "one", "winners_take": "on"})
    table.usual_face = None
    table.do(GAMESMASTER, SetMap(a_wheel()))
    table.do(GAMESMASTER, NameSides(tuple(ARMADAS)))
    for number, (faction, ship, names) in enumerate(ARMADAS.values(), 1):
        card = next(id for id, card in table.game.world.cards.items() if card.name == ship)
        for name in names:
            table.do(GUEST, Join(name, ""))
            table.do(GAMESMASTER, PlaceOnSide(table.seat(name), f"s{number}"))
            table.do(name, Enlist(faction))
            table.do(name, Buy(card, NEW_FLEET, 3))
    table.do(GAMESMASTER, Start())
    while table.game.phase != "movement":
        table.move_on()
    return table


def send_to_hub(phone):
    phone.page.get_by_label("Orders for 1st Fleet").select_option(label="To Hub")
    phone.go("Seal orders")


def test_allies_see_each_others_moves_and_win_a_system_together(server, new_phone):
    phone = new_phone()
    table = three_a_side()
    campaign = replay(server, phone.page.request, table)
    sealed_arrows = phone.page.locator("path.move.sealed")

    def visit(name, page=""):
        campaign.open(phone, table.seat(name), page)

    visit("Ana", "map")
    send_to_hub(phone)
    visit("Ben")
    phone.sees("1st Fleet to Hub")
    phone.inspect("ar-sides-now")
    visit("Ben", "map")
    expect(sealed_arrows).to_have_count(1)
    phone.sees("Nothing sealed yet")
    phone.inspect("ar-sides-orders")
    send_to_hub(phone)
    visit("Cleo", "allies")
    phone.sees("Your side's fleets")
    phone.inspect("ar-sides-allies")
    for outsider in (SPECTATOR, "Dev"):
        visit(outsider, "map")
        phone.sees("Key to the map")
        expect(sealed_arrows).to_have_count(0)
    send_to_hub(phone)
    visit(GAMESMASTER)
    phone.go("Move on")

    visit("Ana")
    phone.sees("You share those points with Ben")
    phone.inspect("ar-sides-battle")
    phone.go("Pick your force")
    phone.go("Bring this force")
    visit("Dev")
    phone.go("Pick your force")
    phone.go("Bring this force")
    phone.go("Report the result")
    phone.sees("Ben will be left out of this game")
    visit("Ben")
    phone.go("Pick your force")
    phone.sees("who has picked 105")
    phone.inspect("ar-sides-force")
    phone.go("Bring this force")
    phone.go("Report the result")
    phone.page.get_by_role("textbox", name="Ana").fill("75")
    phone.inspect("ar-sides-report")
    phone.go("Send the report")

    visit("Cleo")
    phone.sees("Fight a skirmish")
    phone.inspect("ar-sides-skirmish")
    phone.go("Pick your force")
    phone.go("Bring this force")
    phone.go("The battle sheet")
    phone.sees("Femi: Picking")
    phone.inspect("ar-sides-sheet")
    visit(SPECTATOR, "map")
    phone.inspect("ar-sides-map")
    visit(GAMESMASTER)
    phone.inspect("ar-sides-desk")

    visit("Dev")
    phone.sees("Ben takes Hub")
    phone.inspect("ar-sides-confirm")
    phone.go("Confirm")
    # The dice decide which ally is named first.
    phone.sees("win at Hub by 75: 4 CP to Ben, 3 CP to Ana and 4 CP to Dev")
