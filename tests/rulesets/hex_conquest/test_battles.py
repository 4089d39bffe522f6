import pytest

from tests.rulesets.hex_conquest.table import Table, land
from tests.stored import Stored, words
from warroom.engine.results import BattleSettled
from warroom.kit.open_phases import Done
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.hex_conquest.rules.battles import Report
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, RollArrivals
from warroom.rulesets.hex_conquest.rules.events.battles import ArrivalsRolled, ResultReceived, SectorDecidedUnplayed
from warroom.rulesets.hex_conquest.rules.events.retreats import UnitsCaptured, UnitsRetreated
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.spills import Spill
from warroom.rulesets.hex_conquest.rules.state import DRAW
from warroom.rulesets.hex_conquest.rules.units import Troops, UnitName, points_of

AROUND_0304 = "0203 0204 0303 0305 0403 0404"


def attack(ana="0303 Guard:600", ben="0304 Orks:300", **options):
    """Ana's Guard attack 0304, and she is done."""
    table = Table(Ana=ana, Ben=ben, **options)
    table.move("Guard", "0304")
    table.do("Ana", Done())
    return table


def battle(*positions, **options):
    table = attack(*positions, **options)
    table.done()
    return table


@pytest.mark.rule("HX-10")
def test_several_sectors_join_one_attack_and_each_side_has_the_whole_capacity():
    table = Table(Ana="0303 Guard:600, 0403 Tanks:400 Scouts:1", Ben="0304 Orks:1000")
    table.move("Guard", "0304")
    table.move("Tanks", "0304")
    table.cannot_move("Scouts", "0304", "room for 0 points")
    assert points_of(table.world.battles["0304"].attackers) == 1000


@pytest.mark.rule("HX-10")
def test_nothing_else_enters_or_leaves_a_battle():
    table = attack("0303 Guard:300", Cleo="0305 Eldar:300")
    table.cannot_move("Orks", "0404", "There is a battle at 0304", "HX-10")
    table.do("Ben", Done())
    table.cannot_move("Eldar", "0304", "There is a battle at 0304", "HX-10")


@pytest.mark.rule("HX-10", "CO-1")
def test_a_game_is_reported_at_any_time_but_results_apply_after_aggression_in_order():
    table = Table(Ana="0303 Guard:300 Tanks:300", Ben="0304 Orks:300, 0302 Grots:300")
    table.move("Guard", "0304")
    table.move("Tanks", "0302")
    table.do("Ana", Done())
    table.fight("0302", "Ana", Grots=10)
    assert table.at("0302") == "Grots"
    table.done()
    assert table.at("0302") == "Grots"
    table.fight("0304", "Ana", Orks=10)
    assert (table.at("0302"), table.at("0304")) == ("Tanks", "Guard")


@pytest.mark.rule("HX-10", "HX-15")
def test_nobody_retreats_into_an_unsettled_battle():
    table = Table(Ana="0303 Guard:300, 0306 Tanks:300", Ben="0304 Orks:300, 0305 Grots:300")
    table.move("Guard", "0304")
    table.move("Tanks", "0305")
    table.done()
    table.fight("0304", "Ana")
    table.refuses("Ben", Retreat("0305"), "has no unsettled battle", "HX-15")


@pytest.mark.rule("HX-11")
@pytest.mark.parametrize(("attacker", "defender", "most"), [(600, 300, 600), (900, 400, 600), (600, 600, 0)])
def test_a_weaker_defender_calls_no_more_than_the_attack_or_the_room(attacker, defender, most):
    table = attack(f"0303 Guard:{attacker}", f"0304 Orks:{defender}, 0305 Nobs:600 Grots:1")
    assert (CallHelp in table.offered("Ben")) == bool(most)
    if most:
        table.refuses("Ben", CallHelp(table.ids("Nobs Grots")), "up to 600 points, and those are 601", "HX-11")
        table.call("Nobs")
        assert (table.at("0304"), table.at("0305")) == ("Orks Nobs", "Grots")


@pytest.mark.rule("HX-11")
def test_help_is_adjacent_unmoved_and_in_no_battle_and_it_is_their_move():
    table = Table(
        Ben="0304 Orks:100, 0305 Nobs:100, 0405 Bikes:100, 0203 Grots:100, 0306 Far:100", Ana="0303 Guard:600 Tanks:100"
    )
    table.move("Bikes", "0404")
    table.do("Ben", Done())
    table.move("Guard", "0304")
    table.move("Tanks", "0203")
    table.do("Ana", Done())
    for unit in ("Bikes", "Grots", "Far"):
        table.refuses("Ben", CallHelp(table.ids(unit)), "must be next door, unmoved and in no battle", "HX-11")
    table.call("Nobs")
    table.fight("0304", "Ben", Guard=10)
    table.fight("0203", "Ben", Tanks=10)
    assert table.holder("0305") is None
    table.cannot_move("Nobs", "0404", "has had its move")


@pytest.mark.rule("HX-9", "HX-11")
def test_a_homes_last_unit_cannot_be_called():
    table = attack(ben="0304 Orks:100, 0305 Nobs:100 Grots:100", homes={"Ben": "0305"})
    table.refuses("Ben", CallHelp(table.ids("Nobs Grots")), "A home needs a unit", "HX-9")


@pytest.mark.rule("HX-12")
def test_each_called_unit_arrives_on_a_6_or_more_rolled_each_game_turn():
    table = attack(ben="0304 Orks:100, 0305 Nobs:100 Grots:100")
    table.call("Nobs Grots")
    table.dice += [5, 6]
    table.do("Ben", RollArrivals())
    table.dice += [10]
    table.do("Ana", RollArrivals())
    assert table.events(ArrivalsRolled) == [
        ArrivalsRolled("0304", 1, (UnitName("3", "Grots"),)),
        ArrivalsRolled("0304", 2, (UnitName("2", "Nobs"),)),
    ]
    assert (table.rolls[-1].sides, RollArrivals in table.offered("Ben")) == (10, False)


@pytest.mark.rule("HX-12")
def test_a_setting_leaves_arrivals_to_the_game():
    table = attack(ben="0304 Orks:100, 0305 Nobs:100", rules={"arrivals": "game"})
    table.call("Nobs")
    assert Report in table.offered("Ben")
    assert RollArrivals not in table.offered("Ben")


@pytest.mark.rule("HX-13")
@pytest.mark.parametrize(("points", "loss", "left"), [(250, 3, 175), (255, 3, 179), (250, (3, 160), 160)])
def test_a_weakened_unit_is_worth_its_share_unless_the_report_is_exact(points, loss, left):
    table = battle(f"0303 Guard:{points}")
    table.fight("0304", "Ana", Guard=loss, Orks=10)
    table.next_turn()
    assert (table.model("Guard").models, table.model("Guard").points, "Orks" in table.units()) == (7, left, False)


@pytest.mark.rule("HX-13")
@pytest.mark.parametrize(
    ("loss", "sentence"), [(11, "cannot lose 11"), ((10, 5), "worth nothing"), ((1, 601), "losses cannot raise")]
)
def test_impossible_losses_are_refused(loss, sentence):
    table = battle()
    table.refuses("Ana", table.report("Ana", Guard=loss), sentence, "HX-13")


@pytest.mark.rule("HX-14")
@pytest.mark.parametrize(
    ("winner", "lost", "holding"),
    [("Ana", {}, "Guard"), ("Ben", {}, "Orks"), (DRAW, {}, "Orks"), ("Ana", {"Guard": 10}, "")],
)
def test_the_victors_survivors_hold_the_sector_and_a_draw_is_the_defenders(winner, lost, holding):
    table = battle()
    table.fight("0304", winner, **lost)
    assert table.at("0304") == holding


@pytest.mark.rule("HX-10", "HX-14")
@pytest.mark.parametrize(
    ("winner", "lost", "winners", "holder"),
    [("Ana", {}, ["Ana"], "Ana"), (DRAW, {}, [], "Ben"), ("Ana", {"Guard": 10}, ["Ana"], None)],
)
def test_a_result_is_stated_once_as_it_takes_effect_with_the_forces_that_fought(winner, lost, winners, holder):
    table = attack(ben="0304 Orks:300, 0305 Nobs:200")
    table.call("Nobs")
    table.fight("0304", winner, **lost)
    assert (len(table.events(ResultReceived)), table.events(BattleSettled)) == (1, [])
    table.done()
    [settled] = table.events(BattleSettled)
    result = settled.result
    assert (settled.battle, result.turn, result.place) == ("1-0304", 1, "0304")
    assert [(side.players[0].name, side.size) for side in result.sides] == [("Ana", 600), ("Ben", 500)]
    assert [player.name for player in result.winners] == winners
    assert result.holder == (holder and table.player(holder))


@pytest.mark.rule("HX-15")
def test_beaten_survivors_retreat_to_friendly_or_open_sectors_and_may_split():
    table = battle("0303 Guard:300 Tanks:100", "0304 Orks:200 Grots:100, 0305 Nobs:100")
    table.fight("0304", "Ana")
    for sector in ("0303", "0306"):
        table.refuses("Ben", Retreat(sector), "adjacent sector that is friendly or open", "HX-15")
    table.do("Ben", Retreat("0305", table.ids("Orks")))
    table.do("Ben", Retreat("0404"))
    assert (table.at("0305"), table.at("0404"), table.game.phase) == ("Orks Nobs", "Grots", "reinforcement")


@pytest.mark.rule("HX-15")
def test_with_all_six_neighbours_enemy_held_or_impassable_they_are_captured():
    table = battle(
        "0303 Guard:300 Tanks:100",
        Cleo="0305 Eldar:100",
        map=land(painted={"w": "0203 0204", "m": "0403 0404"}),
        rules={"terrain": "matters"},
    )
    table.fight("0304", "Ana", Orks=2)
    assert "Orks" not in table.units()
    assert table.events(UnitsCaptured) == [UnitsCaptured(table.player("Ben"), Troops(units=1, points=240))]


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(("winner", "loser", "to"), [("Ben", "Guard", "0403"), ("Ana", "Orks", "0404")])
def test_a_silent_retreat_goes_back_where_it_came_from_or_else_to_its_owners_ground(winner, loser, to):
    table = battle("0403 Guard:300, 0203 Tanks:100", "0304 Orks:300, 0404 Nobs:100")
    table.fight("0304", winner)
    table.move_on()
    assert loser in table.at(to)


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(("ready", "holding"), [("", "Orks"), ("Ana", "Guard"), ("Ben", "Orks"), ("Ana Ben", "Orks")])
def test_a_game_never_played_has_no_losses_and_goes_to_a_side_that_alone_was_ready(ready, holding):
    table = battle()
    for name in ready.split():
        table.do(name, Ready())
    table.move_on()
    assert (table.at("0304"), table.model("Guard").points, table.model("Orks").points) == (holding, 600, 300)
    assert (table.world.veterans, table.events(BattleSettled)) == ({}, [])
    assert [event.is_taken for event in table.events(SectorDecidedUnplayed)] == [holding == "Guard"]


@pytest.mark.rule("CO-2")
def test_nothing_is_captured_in_a_game_never_played():
    surrounded = ",".join(f"{sector} Picket{sector}:100" for sector in AROUND_0304.split())
    table = battle(f"0303 Guard:300, {surrounded}")
    table.do("Ana", Ready())
    table.do("Ben", NotPlaying())
    table.move_on()
    [refuge] = (sector for sector in table.holdings("Ben") if table.at(sector) == "Orks")
    assert table.game.ground.grid.distance("0304", refuge) == 2


def overfull(ben, **options):
    """Ben's Orks retreat from 0304 into 0305, which is then 200 points over."""
    table = battle("0303 Guard:300 Tanks:100", f"0304 Orks:300, 0305 Nobs:700 Grots:200{ben}", **options)
    table.fight("0304", "Ana")
    if table.world.rout:
        table.do("Ben", Retreat("0305"))
    return table


@pytest.mark.rule("HX-16")
def test_the_owner_picks_what_spills_and_breaks_ties():
    table = overfull("")
    table.refuses("Ben", Spill(table.ids("Orks Grots")), "there would be room for", "HX-16")
    table.refuses("Ben", Spill(table.ids("Grots"), "0307"), "only to the nearest", "HX-16")
    table.do("Ben", Spill(table.ids("Grots"), "0405"))
    assert (table.at("0305"), table.at("0405")) == ("Orks Nobs", "Grots")


@pytest.mark.rule("HX-16")
@pytest.mark.parametrize(("next_door", "to"), [({"Ben": ", 0306 Full:1000"}, "0307"), ({"Cleo": "0306 Eldar:1"}, "")])
def test_a_spill_passes_full_friends_but_never_an_enemy_and_else_waits_off_the_map(next_door, to):
    valley = land(painted={"m": "0203 0204 0205 0206 0403 0404 0405 0406"})
    table = overfull(next_door.pop("Ben", ""), map=valley, rules={"terrain": "matters"}, **next_door)
    table.move_on()
    assert (table.at("0307"), len(table.world.reserves[table.seat("Ben")])) == (("Orks", 0) if to else ("", 1))


@pytest.mark.rule("HX-25")
@pytest.mark.django_db
@pytest.mark.parametrize("terrain", ["matters", "scenery"])
def test_terrain_puts_its_note_on_the_battle_sheet_if_it_matters(terrain):
    table = attack(map=land(painted={"r": "0304"}), rules={"terrain": terrain})
    sheet = words(Stored.of(table.ruleset, table.campaign).person("p2").page("sector?at=0304"))
    assert "Battle at 0304" in sheet
    assert ("Fight among buildings." in sheet) == (terrain == "matters")


@pytest.mark.rule("HX-16", "CO-2")
def test_two_spills_take_their_defaults_together():
    ben, swamp = "0403 Orks:600 Nobs:400, 0504 Grots:900", land(painted={"s": "0503"})
    table = Table(swamp, rules={"terrain": "matters"}, Ana="0303 Guard:900", Ben=ben)
    table.move("Guard", "0403")
    table.done()
    table.fight("0403", "Ana")
    table.do("Ben", Retreat("0503", table.ids("Orks")))
    assert [retreat.excess for retreat in table.events(UnitsRetreated)] == [100]
    table.do("Ben", Retreat("0504"))
    table.move_on()
    assert (table.game.phase, sum(table.holdings("Ben").values())) == ("reinforcement", 2000)
