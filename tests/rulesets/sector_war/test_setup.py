from itertools import combinations
from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from tests.rulesets.sector_war.table import AT, MAP, Lobby, Table
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.board import paths_from
from warroom.kit.lobby import Admit, Start
from warroom.rulesets.sector_war.rules.events.setup import MapDrawn
from warroom.rulesets.sector_war.rules.homes import PickHome, PlaceFleets, Placement
from warroom.rulesets.sector_war.rules.lobby import Enlist, Muster
from warroom.rulesets.sector_war.rules.map_editing import SetMap
from warroom.rulesets.sector_war.rules.map_generator import generate_map
from warroom.rulesets.sector_war.rules.purchases import Copy, Return
from warroom.rulesets.sector_war.rules.sector_map import SectorMap


@pytest.mark.rule("AR-1")
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 8, 12, 13, 20, 48])
def test_a_generated_map_has_equal_homes_with_neutral_sectors_between(players):
    for seed in range(4):
        drawing = generate_map(players, Random(seed))
        drawing.check("AR-1")
        chart, depots = SectorMap.of(drawing), {str(n) for n, place in enumerate(drawing.places, 1) if place.depot}
        homes = [chart.systems_in[sector] for sector in chart.home_sectors]
        outlooks = [
            sorted((len(path), at in depots) for at, path in paths_from(chart.graph.neighbours, home[0]).items())
            for home in homes
        ]
        assert (len(homes), outlooks) == (players, [outlooks[0]] * players)
        for one, other in chart.graph.routes:
            assert len({chart.sector_of[one], chart.sector_of[other]} & set(chart.home_sectors)) < 2
        assert min(dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(drawing.places, 2)) > 90
        assert all(0 < place.x <= 9000 and 0 < place.y <= 9000 for place in drawing.places)


@pytest.mark.rule("AR-1")
def test_a_drawn_map_needs_a_home_sector_for_each_player():
    table = Lobby()
    table.build("Ana", "Heron")
    table.build("Ben", "Ember")
    for name in table.names:
        table.do(name, Muster())
    table.refuses(GAMESMASTER, SetMap(replace(MAP, gates=((1, 9),))), "no gates")
    table.do(GAMESMASTER, SetMap(replace(MAP, places=tuple(replace(each, sector="All") for each in MAP.places))))
    drawn = table.events(MapDrawn)[-1]
    assert (drawn.homes, drawn.players) == (1, 2)
    assert Start not in table.offered(GAMESMASTER)


@pytest.mark.rule("AR-2")
def test_homes_go_in_dice_order_and_a_capital_gets_a_depot():
    table = Lobby("Ana Ben Cleo")
    assert (table.credits("Ana"), table.cp("Ana")) == (3000, 0)
    for name, ship in (("Ana", "Heron"), ("Ben", "Ember"), ("Cleo", "Jackal")):
        table.build(name, ship)
        table.do(name, Muster())
    table.dice += [2, 9, 5]
    table.do(GAMESMASTER, Start())
    table.do("Ana", PickHome(AT["Gamma"]))
    table.do("Cleo", PickHome(AT["Alpha"]))
    table.refuses("Ben", PickHome(AT["Mid"]), "in a home sector", "AR-2")
    assert table.awaited() == ["Ben"]
    table.do("Ben", PickHome(AT["Ash"]))
    assert table.awaited() == ["Cleo"]
    table.do("Cleo", PickHome(AT["Birch"]))
    owners = {table.world.chart.name(at): table.campaign.players[who].name for at, who in table.world.owners.items()}
    assert owners == {"Alpha": "Ben", "Ash": "Ben", "Birch": "Cleo", "Beta": "Cleo", "Cedar": "Ana", "Gamma": "Ana"}
    assert sorted(table.world.depots) == sorted(AT[name] for name in ("Mid", "Ash", "Birch", "Gamma"))


@pytest.mark.rule("AR-3")
def test_cards_cost_their_points_and_fleets_go_anywhere_in_the_home_sector():
    table = Lobby()
    table.build("Ana", "Kestrel+Ranging 2*Swift")
    table.build("Ana", "Heron")
    table.build("Ben", "Ember")
    table.start()
    table.do("Ana", PickHome(AT["Alpha"]))
    table.do("Ben", PickHome(AT["Beta"]))
    table.refuses("Ana", PlaceFleets((Placement(table.id("Ana", "2nd"), AT["Mid"]),)), "in your home sector", "AR-3")
    table.do("Ana", PlaceFleets((Placement(table.id("Ana", "2nd"), AT["Ash"]),)))
    assert table.contents("Ana") == [("Alpha", "Kestrel Ranging Swift Swift"), ("Ash", "Heron")]
    assert table.credits("Ana") == 3000 - 60 - 5 - 22 - 42


@pytest.mark.rule("AR-3")
@pytest.mark.parametrize(
    ("purchase", "why"),
    [
        (("Teo", "Heron"), "A fleet has one commander"),
        (("Spinal", "Kestrel"), "A ship has one modification"),
        (("Long", "Kestrel"), "A ship has one title"),
        (("Ranging", "Kestrel"), "has Ranging array already"),
        (("Swift",), "A squadron joins a fleet that has a ship"),
        (("Ranging", "1st"), "goes on a ship"),
        (("Albatross", "1st", 28), "That costs 2,940 credits, and you have 2,841"),
    ],
)
def test_an_armada_keeps_its_limits(purchase, why):
    table = Lobby()
    table.build("Ana", "Kestrel+Ilsa/commander+Ablative+Old+Ranging Heron Swift")
    table.cannot_buy("Ana", *purchase, why=why, rule="AR-3")


@pytest.mark.rule("AR-3")
def test_a_copy_has_the_ordinary_upgrades_and_a_fleet_keeps_a_ship():
    table = Lobby()
    table.build("Ana", "Kestrel+Line+Long+Ranging Swift")
    table.do("Ana", Copy(table.id("Ana", "Kestrel")))
    assert table.contents("Ana") == [("", "Kestrel Line Long Ranging Kestrel Ranging Swift")]
    ships = tuple(unit.id for unit in table.units("Ana", "Kestrel"))
    table.refuses("Ana", Return(ships), "squadrons but no ship", "AR-3")
    table.do("Ana", Muster())
    table.do("Ana", Return((*ships, table.id("Ana", "Swift"))))
    assert (table.contents("Ana"), table.credits("Ana"), table.game.fleets) == ([], 3000, {})


@pytest.mark.rule("AR-3", "AR-6")
def test_a_whole_fleet_is_copied_without_its_unique_cards_and_within_the_limits():
    table = Lobby()
    table.build("Ana", "Kestrel+Line+Long+Ranging Juniper 3*Osprey")
    before, copy = table.credits("Ana"), Copy(table.id("Ana", "1st"))
    table.refuses("Ana", replace(copy, copies=2), "one at a time")
    table.do("Ana", copy)
    assert table.contents("Ana")[1] == ("", "Kestrel Line Ranging Osprey Osprey Osprey")
    assert table.credits("Ana") == before - (60 + 15 + 5 + 3 * 18)
    table.do("Ana", copy)
    table.refuses("Ana", copy, "limited to 9", "AR-6")


def test_a_fleet_cannot_be_copied_once_the_turns_begin():
    table = Table(Ana="Alpha: Kestrel", Ben="Beta: Cinder")
    assert table.id("Ana", "1st") not in Copy.choices(table.view("Ana"), "")["units"].labels


@pytest.mark.rule("AR-4")
def test_a_player_buys_from_their_own_faction_and_the_mercenaries():
    table = Lobby()
    table.build("Ana", "Heron Armed")
    for ship in ("Ember", "Jackal", "Relic"):
        table.cannot_buy("Ana", ship, why="not open to you", rule="AR-4")
    table.refuses("Ana", Enlist("Ashen Throne"), "before you change faction")
    table.refuses("Ben", Enlist("Old Hegemony"), "is not played", "AR-4")
    Lobby(other_eras="on").do("Ben", Enlist("Old Hegemony"))


@pytest.mark.rule("AR-5")
@pytest.mark.parametrize(
    ("minors", "is_played", "is_sold"), [("played", True, False), ("mercenaries", False, True), ("cards", False, False)]
)
def test_minor_factions_are_played_or_sold_to_all_or_neither(minors, is_played, is_sold):
    table = Lobby(minor_factions=minors)
    assert ("Rimward Clans" in Enlist.choices(table.view("Ben"), "")["factions"].labels) == is_played
    if is_sold:
        table.buy("Ana", "Jackal")
    else:
        table.cannot_buy("Ana", "Jackal", why="not open to you")


@pytest.mark.rule("AR-6")
def test_a_limit_of_3_is_3_in_a_fleet_and_9_in_an_armada():
    table = Lobby()
    for _ in range(3):
        table.build("Ana", "Heron 3*Osprey")
    table.cannot_buy("Ana", "Osprey", "1st", why="limited to 3 in a fleet; that makes 4", rule="AR-6")
    table.build("Ana", "Heron")
    table.cannot_buy("Ana", "Osprey", "4th", why="limited to 9 in an armada; that makes 10", rule="AR-6")


def test_a_faction_typed_on_joining_is_taken_as_chosen():
    table = Lobby()
    table.do(GUEST, Join("Cleo", "ashen throne"))
    assert table.armada("Cleo").faction == "Ashen Throne"


@pytest.mark.rule("CO-2", "AR-10")
def test_a_latecomer_gets_a_free_sector_but_no_name_that_is_taken():
    table = Lobby("Ana Ben Dev")
    table.build("Ana", "Heron+Ilsa/commander")
    table.build("Ben", "Ember")
    table.start()
    table.build("Dev", "Kestrel+Teo")
    Table.play_to(table, "movement", 1)
    table.cannot_buy("Dev", "Ilsa/officer", "Kestrel", why="there are no bidding wars in set-up")
    table.do("Dev", Muster())
    table.do(GAMESMASTER, Admit())
    Table.play_to(table, "movement", 2)
    assert (table.contents("Dev"), table.awaited()) == ([("Cedar", "Kestrel Teo")], ["Ana", "Ben", "Dev"])
    assert AT["Cedar"] in table.world.depots
