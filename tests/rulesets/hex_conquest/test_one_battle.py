"""The option under which each player fights one battle a turn, and forced marches."""

import pytest

from tests.rulesets.hex_conquest.table import Table
from warroom.club.members import Leave
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp
from warroom.rulesets.hex_conquest.rules.events.moves import MarchOffered, PairedForMarch
from warroom.rulesets.hex_conquest.rules.forced_marches import StayPut
from warroom.rulesets.hex_conquest.rules.units import Unit

pytestmark = pytest.mark.rule("HX-29")


def club(**options):
    return Table(rules={"battles_each": "one"}, **options)


def pairs(table):
    return [[player.name for player in event.players] for event in table.events(PairedForMarch)]


def test_nobody_starts_a_second_battle_or_is_given_one():
    table = club(
        Ana="0303 Guard:300 Tanks:200 Scouts:100",
        Ben="0304 Orks:900, 0605 Grots:100",
        Cleo="0403 Elves:100, 0606 Ents:300",
    )
    table.move("Guard", "0304")
    table.cannot_move("Tanks", "0403", "would be a second", "HX-29")
    table.move("Tanks", "0304")
    table.move("Scouts", "0302")
    table.do("Ana", Done())
    table.do("Ben", Done())
    table.cannot_move("Ents", "0605", "someone in 0605 has theirs already", "HX-29")


@pytest.mark.rule("HX-7")
def test_an_attack_waits_for_a_distant_earlier_player_who_could_take_its_target_first():
    table = club(Ana="0202 Guard:300", Ben="0203 Orks:300, 0705 Grots:100", Cleo="0706 Elves:300")
    table.do("Ben", Done())
    table.move("Elves", "0705")
    table.move("Guard", "0203")
    table.do("Ana", Done())
    assert (list(table.world.battles), table.at("0706")) == (["0203"], "Elves")


@pytest.mark.rule("HX-31")
def test_an_ally_who_has_a_battle_is_not_asked_for_help():
    positions = {"Ana": "0303 Guard:500", "Ben": "0304 Orks:100", "Cleo": "0706 Elves:100"}
    table = club(sides=("Ana Cleo", "Ben Dev"), Dev="0305 Wolves:200, 0705 Ogres:300", **positions)
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.move("Elves", "0705")
    table.do("Cleo", Done())
    assert CallHelp not in table.offered("Dev")
    assert all(battle.is_to_be_played for battle in table.world.battles.values())


@pytest.mark.parametrize(
    ("sides", "expected"),
    [((), [["Ana", "Cleo"], ["Ben", "Dev"]]), (("Ana Cleo", "Ben Dev"), [["Ana", "Dev"], ["Cleo", "Ben"]])],
)
def test_those_with_no_battle_are_paired_with_the_nearest_foe(sides, expected):
    table = club(sides=sides, Ana="0104 Guard:300", Ben="", Cleo="0106 Elves:100", Dev="0404 Ogres:100")
    table.done()
    assert pairs(table) == expected


def test_a_forced_march_takes_moved_units_to_the_nearest_sector_of_the_opponents():
    table = club(Ana="0202 Guard:600", Ben="0605 Orks:300, 0606 Grots:200")
    table.move("Guard", "0303")
    table.done()
    assert table.awaited() == ["Ana"]
    table.cannot_move("Guard", "0907", "where Ben is nearest: 0605", "HX-29")
    table.cannot_move("AnaKeep", "0605", "A home needs a unit", "HX-9")
    table.move("Guard", "0605")
    table.call("Grots")
    table.fight("0605", "Ana", Orks=10, Grots=10)
    assert (table.holder("0605"), table.game.phase) == ("Ana", "reinforcement")


def test_the_second_of_a_pair_may_march_if_the_first_stays_put_and_silence_gives_no_game():
    table = club(Ana="0202 Guard:600", Ben="0605 Orks:300")
    table.done()
    table.do("Ana", StayPut())
    assert table.awaited() == ["Ben"]
    table.move_on()
    assert (table.game.phase, table.world.battles) == ("reinforcement", {})


@pytest.mark.rule("CO-4")
def test_nobody_marches_on_a_leaver():
    table = club(Ana="0202 Guard:600", Ben="0203 Orks:300", Cleo="")
    table.done()
    table.do("Ben", Leave())
    assert table.game.phase == "reinforcement"


def test_units_off_the_map_enter_near_a_lost_home():
    table = club(homes={"Ben": "0304"}, Ana="0303 Guard:600", Ben="0304 Orks:300")
    table.world.reserves[table.seat("Ben")] = (Unit("2", "Late", "Late", 10, 10, 500, 10),)
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana", Orks=10)
    [(sector, points)] = table.holdings("Ben").items()
    assert (sector in table.game.ground.neighbours["0304"], points, table.campaign.status) == (True, 500, "running")


@pytest.mark.rule("HX-30")
def test_sides_take_turns_to_go_first():
    table = club(sides=("Ana Cleo", "Ben Dev"), Ana="", Ben="", Cleo="", Dev="")
    table.done()
    table.next_turn()
    assert [table.campaign.players[player].name for player in table.world.initiative] == ["Ben", "Dev", "Ana", "Cleo"]


@pytest.mark.rule("CO-7")
@pytest.mark.parametrize(("sides", "asked"), [(("Ana Cleo", "Ben Dev"), ["Ana"]), ((), [])])
def test_with_sides_a_player_who_has_no_game_by_turn_3_may_march_on_the_nearest_foe(sides, asked):
    table = Table(sides=sides, Ana="0104 Guard:300", Cleo="0105 Elves:100", Ben="", Dev="0404 Ogres:100")
    table.campaign.games_played |= {table.seat(name): 1 for name in ("Ben", "Cleo", "Dev")}
    for _ in range(2):
        table.next_turn()
    table.done()
    assert [event.player.name for event in table.events(MarchOffered)] == asked
    if asked:
        assert table.awaited() == asked
        table.cannot_move("Guard", "0105", "where Dev is nearest: 0404", "HX-29")
        table.move("Guard", "0404")
        table.fight("0404", "Ana", Ogres=10)
        assert table.holder("0404") == "Ana"
