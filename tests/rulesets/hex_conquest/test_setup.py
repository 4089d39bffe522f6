from itertools import combinations
from random import Random

import msgspec
import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, army, land
from tests.rulesets.table import BaseTable
from warroom.club.house_rules import ChangeRules
from warroom.club.members import Join
from warroom.engine.events import read_event
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.board import parts_of, paths_from
from warroom.kit.lobby import Admit, Start, TurnAway
from warroom.kit.maps import Regenerate
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules import map_generator, map_warnings
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.events.setup import MapDrawn, ObjectivesRolled
from warroom.rulesets.hex_conquest.rules.events.turns import InitiativeRolled
from warroom.rulesets.hex_conquest.rules.homes import PickHome
from warroom.rulesets.hex_conquest.rules.land import Gate, Ground, Land, Objective, Sector
from warroom.rulesets.hex_conquest.rules.map_checks import faults
from warroom.rulesets.hex_conquest.rules.map_setup import SetMap
from warroom.rulesets.hex_conquest.rules.settings import EFFECTS, HouseRules


@pytest.mark.rule("HX-1")
@pytest.mark.parametrize(("join", "is_adjacent"), [("edges", False), ("corners", True)])
def test_squares_touch_by_an_edge_unless_corners_count(join, is_adjacent):
    table = Table(land("square"), rules={"squares_join": join}, Ana="0303 Guard:100 Scouts:100", Ben="")
    table.move("Guard", "0403")
    if is_adjacent:
        table.move("Scouts", "0404")
    else:
        table.cannot_move("Scouts", "0404", "0404 is not next to 0303", "HX-8")
    assert ("0404" in table.holdings("Ana")) == is_adjacent


@pytest.mark.rule("HX-1")
def test_a_sector_holds_1000_points_unless_it_has_its_own_capacity():
    capacities = (Sector("0302", "Pass", 500), Sector("0303", capacity=2000))
    table = Table(land(sectors=capacities), Ana="0303 Guard:600 Tanks:400 Scouts:1", Ben="")
    table.cannot_move("Guard Tanks Scouts", "0304", "room for 1,000 points, and those units are 1,001")
    table.cannot_move("Guard", "0302", "Pass (0302) has room for 500")
    table.move("Guard Tanks", "0304")
    assert table.holdings("Ana")["0304"] == 1000


@pytest.mark.rule("HX-2")
def test_a_pool_is_10000_points_and_no_unit_outgrows_a_sector():
    table = Lobby()
    table.refuses("Ana", army(*[1000] * 10, 1), "at most 10,000 points; this one is 10,001", "HX-2")
    table.refuses("Ana", army(1001), "A unit is at most 1,000 points", "HX-2")
    table.do("Ana", army(*[1000] * 10))
    assert table.fleet("Ana").points == 10_000


@pytest.mark.rule("HX-3")
@pytest.mark.parametrize("shape", ["hex", "square"])
def test_a_thousand_generated_maps_keep_their_objectives_spaced(shape):
    for seed in range(500):
        rules = HouseRules(shape=shape, squares_join=("edges", "corners")[seed % 3 == 0])
        wanted = seed % 10 + 1
        made = map_generator.generate(2 + seed % 7, wanted, rules, Random(seed))
        grid, sites = Ground(made, rules).grid, [each.sector for each in made.objectives]
        assert len(sites) == len({each.name for each in made.objectives}) == wanted
        assert all(1 <= each.value <= 10 for each in made.objectives)
        assert all(grid.distance(one, other) >= 5 for one, other in combinations(sites, 2))
        hops = {one: tuple(other for other in sites if grid.distance(one, other) <= 10) for one in sites}
        assert len(parts_of(hops)) == 1


@pytest.mark.rule("HX-25", "HX-27", "HX-28")
def test_a_generated_map_with_every_option_is_sound_and_in_one_piece():
    for seed in range(30):
        rules = HouseRules(shape=("hex", "square")[seed % 2], terrain="matters", rail_lines=2, gates=3)
        made = map_generator.generate(4, 10, rules, Random(seed))
        ground = Ground(made, rules)
        assert (list(faults(ground)), len(made.rails), len(made.gates)) == ([], 2, 3)
        assert set(paths_from(ground.neighbours, ground.home_sites[0])) == set(ground.capacity) != set(ground.terrain)


@pytest.mark.rule("HX-1")
@pytest.mark.parametrize(("players", "about"), [(2, 60), (4, 60), (8, 120)])
def test_a_generated_map_has_the_sectors_that_the_house_rule_asks_for(players, about):
    made = map_generator.generate(players, 1, HouseRules(sectors_each=15), Random(1))
    assert about <= made.columns * made.rows < about + made.columns


@pytest.mark.rule("HX-3")
def test_a_map_that_is_too_small_takes_as_many_objectives_as_fit_and_says_so():
    table = Lobby(map=Land("square", 6, 2))
    table.dice += [7]
    table.do(GAMESMASTER, Start())
    assert len(table.world.land.objectives) == 2
    assert table.events(ObjectivesRolled) == [ObjectivesRolled(wanted=7, placed=2)]


def test_a_drawn_map_stays_as_players_join_until_another_is_rolled():
    table = Lobby()
    table.do(GUEST, Join("Cleo", ""))
    assert table.world.land == land()
    table.do(GAMESMASTER, Regenerate())
    assert table.world.land.columns * table.world.land.rows >= 200


@pytest.mark.parametrize(
    ("drawn", "sentence"),
    [
        (Land("hex", 2, 2, "ppzp"), "There is no terrain “z”"),
        (Land("hex", 2, 2, "ppp"), "The map has 4 sectors, but terrain for 3"),
        (land(sectors=(Sector("1001", "Far"),)), "at “1001” is off the map"),
        (land(gates=(Gate("0303"), Gate("0303"))), "The gate at 0303 is there twice"),
        (land(painted={"w": "0507"}), "The objective at 0507 is on impassable ground"),
        (land(rails=(("0101", "0303"),)), "A rail line jumps from 0101 to 0303"),
    ],
)
def test_a_faulty_map_is_refused(drawn, sentence):
    Lobby(terrain="matters").refuses(GAMESMASTER, SetMap(drawn), sentence)


@pytest.mark.parametrize(
    ("drawn", "warning"),
    [
        (land(painted={"w": "0102 0201"}), map_warnings.CutOffSectors(1, ("0101",))),
        (Land("hex", 2, 2, "pwww"), map_warnings.TooFewHomes(homes=1, needed=2)),
        (Land("hex", 3, 3), map_warnings.TooLittleRoom(points=9000, players=2)),
        (
            land(objectives=(Objective("0101", "A", 1), Objective("0105", "B", 1))),
            map_warnings.CloseObjectives(("0101", "0105"), 5),
        ),
        (land(gates=(Gate("0303"),)), map_warnings.LoneGate()),
        (land(gates=(Gate("0303"), Gate("0507", "Ana"))), map_warnings.GateOnObjective("0507")),
        (Land("hex", 9, 7, "s" * 63), map_warnings.OnlySmallSectors(500)),
    ],
)
def test_the_gamesmaster_is_told_what_is_wrong_with_a_playable_map(drawn, warning):
    [drawing] = Lobby(map=drawn, terrain="matters").events(MapDrawn)
    assert drawing.warnings == (warning,)
    assert read_event(msgspec.to_builtins(drawing)) == drawing


def test_a_map_with_too_few_starts_cannot_be_started_on():
    assert Start not in Lobby(map=Land("hex", 2, 2, "pwww"), terrain="matters").offered(GAMESMASTER)


@pytest.mark.rule("HX-4")
def test_a_home_is_never_on_an_objective_or_impassable_ground():
    for face, home in ((1, "0102"), (2, "0202")):
        table = Lobby(map=Land("square", 2, 2, "wppp", objectives=(Objective("0201", "Dam", 1),)), terrain="matters")
        table.dice += [face, 3 - face]
        table.do(GAMESMASTER, Start())
        assert table.world.homes[table.seat("Ana")] == home
        assert [roll.sides for roll in table.rolls if roll.purpose.startswith("home")] == [2, 2]


@pytest.mark.rule("HX-4")
def test_two_who_roll_the_same_home_roll_off_and_the_loser_picks_next_door():
    table = Lobby()
    table.start("0506", "0506", then=[4, 4, 2, 9])
    assert (table.world.homes, table.awaited()) == ({table.seat("Ben"): "0506"}, ["Ana"])
    for sector in ("0507", "0504", "0506"):
        table.refuses("Ana", PickHome(sector), "Pick a free sector next door", "HX-4")
    table.do("Ana", PickHome("0505"))
    assert (table.world.homes[table.seat("Ana")], table.game.phase) == ("0505", "deployment")


@pytest.mark.rule("HX-4")
def test_a_loser_with_nothing_free_next_door_rolls_again():
    table = Lobby(map=land(painted={"w": "0102 0201"}), terrain="matters")
    table.start("0101", "0101", then=[9, 2, 1])
    assert list(table.world.homes.values()) == ["0101", "0103"]


@pytest.mark.rule("CO-2")
def test_one_who_was_left_out_joins_late_with_a_home_at_the_next_turn():
    table = Lobby()
    table.do(GUEST, Join("Cleo", ""))
    table.start("0101", "0907")
    table.move_on()
    table.do("Cleo", army(600, 600))
    table.do(GAMESMASTER, Admit())
    assert table.holdings("Cleo") == {}
    while table.game.turn == 1:
        table.move_on()
    assert list(table.holdings("Cleo").values()) == [600, 600]
    assert table.holder(table.world.homes[table.seat("Cleo")]) == "Cleo"
    assert [table.player("Cleo") in each.order for each in table.events(InitiativeRolled)] == [False, True]


def test_a_map_that_just_holds_every_pool_gets_no_warning():
    [drawing] = Lobby(map=Land("hex", 4, 5)).events(MapDrawn)
    assert drawing.warnings == ()


@pytest.mark.rule("HX-1", "HX-3")
@pytest.mark.parametrize("shape", ["hex", "square"])
def test_a_campaign_that_nobody_has_joined_shows_a_whole_map(shape):
    shown = BaseTable(RULESET, {"shape": shape}).view(GAMESMASTER).game.world.land
    assert shown.shape == shape
    assert shown.columns * shown.rows >= 4 * 50
    assert shown.objectives


@pytest.mark.rule("HX-25")
@pytest.mark.parametrize("spoilt", [{"objectives": (Objective("0505", "Mill", 7),)}, {"gates": (Gate("0505", "Ana"),)}])
def test_a_drawn_map_that_new_house_rules_spoil_cannot_be_started_on(spoilt):
    table = Lobby(map=land(painted={"w": "0505"}, **spoilt))
    table.do(GAMESMASTER, ChangeRules({"terrain": "matters"}, "More to think about"))
    assert Start not in table.offered(GAMESMASTER)
    table.do(GAMESMASTER, SetMap(land(**spoilt)))
    assert Start in table.offered(GAMESMASTER)


@pytest.mark.rule("HX-4", "HX-25")
def test_homes_are_rolled_under_the_house_rules_as_they_are_at_the_start():
    table = Lobby(map=Land("square", 2, 2, "wppp", objectives=(Objective("0201", "Dam", 1),)))
    table.do(GAMESMASTER, ChangeRules({"terrain": "matters"}, "More to think about"))
    table.dice += [1, 2]
    table.do(GAMESMASTER, Start())
    assert list(table.world.homes.values()) == ["0102", "0202"]


@pytest.mark.rule("HX-25")
def test_a_generated_map_that_a_new_terrain_table_spoils_is_rolled_again():
    table = Lobby(terrain="matters", objective_die=20)
    table.dice += [20]
    table.do(GAMESMASTER, Regenerate())
    assert {table.game.ground.terrain[sector] for sector in table.game.ground.objectives} != {"p"}
    only_plains = [msgspec.to_builtins(EFFECTS[0]), *[{"capacity_percent": 0}] * 6]
    table.do(GAMESMASTER, ChangeRules({"effects": only_plains}, "Open ground only"))
    assert {table.game.ground.terrain[sector] for sector in table.game.ground.objectives} == {"p"}


def latecomer_on_a_map_with_one_free_sector():
    table = Lobby(map=Land("hex", 2, 2, objectives=(Objective("0201", "Dam", 1),)))
    table.do(GUEST, Join("Cleo", ""))
    table.start("0101", "0202")
    table.dice += table.in_joining_order() * 2
    table.move_on()
    table.do("Cleo", army(600))
    return table


@pytest.mark.rule("CO-4", "HX-4")
def test_the_gamesmaster_is_asked_about_a_latecomer_even_if_no_home_is_free():
    table = latecomer_on_a_map_with_one_free_sector()
    table.do("Ana", Move(("1",), "0102"))
    assert [task.offers for task in table.view(GAMESMASTER).tasks if task.kind == "admit"] == [(TurnAway,)]
    table.refuses(GAMESMASTER, Admit(), "No sector is free for another home", "HX-4")


@pytest.mark.rule("CO-4", "HX-4")
def test_a_latecomer_whose_only_site_is_taken_keeps_their_army_until_one_is_free():
    table = latecomer_on_a_map_with_one_free_sector()
    table.do(GAMESMASTER, Admit())
    table.do("Ana", Move(("1",), "0102"))
    while table.game.turn < 3:
        table.move_on()
    assert table.fleet("Cleo").points == 600
