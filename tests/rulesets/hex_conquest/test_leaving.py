"""A leaver's final results count, though earlier attacks are unsettled."""

from random import Random

import pytest

from tests.rulesets.hex_conquest.table import Table, land
from warroom.club.members import Leave, Remove
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.kit.open_phases import Done
from warroom.lab.bot_club import BotClub
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.advancements import Advance
from warroom.rulesets.hex_conquest.rules.forces import room_in, surviving_units
from warroom.rulesets.hex_conquest.rules.land import Objective
from warroom.rulesets.hex_conquest.rules.retreats import Retreat

pytestmark = pytest.mark.rule("CO-4", "HX-10")


def two_attacks(map=None, **rules):
    """Ana attacks Cleo at 0304, and then Ben's home."""
    table = Table(map, rules=rules, Ana="0303 Guard:300, 0906 Tanks:300", Ben="0907 Keep:100", Cleo="0304 Orks:900")
    table.move("Guard", "0304")
    table.move("Tanks", "0907")
    table.do("Ana", Done())
    return table


@pytest.mark.rule("HX-13", "HX-20", "HX-22")
@pytest.mark.parametrize("phase", ["aggression", "battles"])
def test_a_confirmed_capture_of_the_leavers_home_counts_with_its_losses(phase):
    table = two_attacks()
    if phase == "battles":
        table.done()
    table.fight("0907", "Ana", Keep=5, Tanks=1)
    table.do("Ben", Leave())
    assert (table.standings(), table.model("Tanks").points) == ([(1, "Ana", 10), (2, "Cleo", 5)], 270)
    assert ("Keep" in table.units(), list(table.world.battles)) == (False, ["0304"])
    if phase == "aggression":
        table.done()
    table.fight("0304", "Cleo", Guard=10)
    table.do("Ana", Advance(*table.ids("Tanks"), "Aces", 25))
    assert table.model("Tanks").points == 295


@pytest.mark.rule("HX-15")
def test_whoever_the_leaver_beat_takes_their_losses_and_retreats():
    table = two_attacks()
    table.fight("0907", "Ben", Tanks=4)
    table.do(GAMESMASTER, Remove("p2"))
    assert (table.holder("0907"), table.at("0906"), table.model("Tanks").points) == (None, "Tanks", 180)


@pytest.mark.rule("HX-15")
def test_another_players_retreat_is_still_theirs_to_choose():
    table = two_attacks()
    table.done()
    table.fight("0907", "Ben")
    table.fight("0304", "Ana")
    table.do("Ben", Leave())
    assert (table.at("0906"), table.awaited()) == ("Tanks", ["Cleo"])
    table.do("Cleo", Retreat("0305"))
    assert table.at("0305") == "Orks"


@pytest.mark.rule("HX-15")
@pytest.mark.parametrize(("first_attack", "survives"), [("0305", True), ("0107", False)])
def test_a_beaten_force_is_captured_only_if_no_unsettled_battle_is_in_its_way(first_attack, survives):
    valley = land(painted={"m": "0203 0204 0403 0404"})
    table = Table(
        valley,
        rules={"terrain": "matters"},
        Ana="0303 Guard:300 Picket:100, 0306 Tanks:300, 0106 Scouts:100",
        Ben="0304 Orks:300",
        Cleo="0305 Nobs:300",
    )
    table.move("Tanks" if first_attack == "0305" else "Scouts", first_attack)
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana")
    # The leaver's other battle is called off, but only after this one has had its effect.
    table.do("Ana", Leave())
    assert ("Orks" in table.units()) == survives


@pytest.mark.rule("CO-5", "HX-24")
def test_a_player_who_is_out_does_not_keep_the_campaign_going():
    table = Table(Ana="0106 Tanks:300, 0906 Guard:300", Ben="0907 Keep:100", Cleo="0107 Orks:100")
    table.move("Tanks", "0107")
    table.done()
    table.fight("0107", "Ana", Orks=10)
    table.next_turn()
    table.move("Guard", "0907")
    table.done()
    table.do("Ana", table.report("Ana", Keep=10))
    assert "the campaign would end" in Leave.warning_for(table.view("Ben"), None)
    table.do("Ben", Leave())
    assert (table.campaign.status, table.standings()[0]) == ("ended", (1, "Ana", 15))


@pytest.mark.rule("CO-5", "HX-11")
def test_the_last_players_help_goes_back():
    mine = land(objectives=(Objective("0305", "Mine", 7),))
    table = Table(mine, Ana="0303 Guard:600", Ben="0304 Orks:100, 0305 Nobs:100")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.call("Nobs")
    table.do("Ana", Leave())
    assert table.standings() == [(1, "Ben", 12)]


def test_a_departure_with_results_waiting_leaves_a_legal_map_that_can_be_played_on():
    rules = RULESET.settings(sectors_each=15, objective_die=3, pool_points=5000, last_turn=4)
    campaign = new_campaign(RULESET, "Test", rules, "leavers")
    tried = set()
    for _ in BotClub(RULESET, Random(1)).play_out(campaign, 4, "leavers"):
        decided = [battle for battle in campaign.game.world.battles.values() if battle.result]
        for battle_id, leaver in sorted({(each.id, side) for each in decided for side in each.players} - tried):
            tried.add((battle_id, leaver))
            after = saves.copy(RULESET, campaign)
            perform(RULESET, after, Move(leaver, None, Leave()), Dice("leavers"))
            world = after.game.world
            assert not surviving_units(world).get(leaver)
            assert all(room_in(after.game, sector) >= 0 or sector in world.crowded for sector in world.stacks)
            club = BotClub(RULESET, Random(1))
            while after.status == "running" and after.game.turn == campaign.game.turn:
                perform(RULESET, after, club.next_move(after), Dice("leavers"))
    assert len(tried) > 5
