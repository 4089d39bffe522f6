"""However a campaign ends, what was played counts and the rest is void."""

from random import Random

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, land
from warroom.club.corrections import Amend
from warroom.club.gamesmaster_actions import End, Pause
from warroom.club.members import Leave
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Dispute
from warroom.kit.open_phases import Done
from warroom.kit.readiness import NotPlaying, Ready
from warroom.lab.bot_club import BotClub
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.advancements import Advance
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp, RollArrivals
from warroom.rulesets.hex_conquest.rules.deployment import Huddle
from warroom.rulesets.hex_conquest.rules.events.battles import AttackVoided
from warroom.rulesets.hex_conquest.rules.forces import put, room_in, surviving_units
from warroom.rulesets.hex_conquest.rules.land import Objective
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit

pytestmark = pytest.mark.rule("CO-5")


def end(table):
    table.do(GAMESMASTER, End())
    world = table.world
    assert (world.battles, world.rout, world.crowded, world.advancements, table.game.filings) == ({}, None, [], {}, {})
    assert (table.campaign.status, table.game.turn) == ("ended", 1)


def two_attacks():
    """Ana attacks 0304, and then Ben's home."""
    table = Table(Ana="0303 Guard:300, 0906 Tanks:300", Ben="0304 Orks:900, 0907 Keep:100")
    table.move("Guard", "0304")
    table.move("Tanks", "0907")
    table.do("Ana", Done())
    return table


def file_a_win_at_bens_home(table):
    table.do("Ana", table.report("Ana", Keep=10, Tanks=1), "battle-1-0907-p1")


@pytest.mark.rule("HX-20")
@pytest.mark.parametrize("phase", ["aggression", "battles"])
def test_a_confirmed_capture_counts_though_an_earlier_battle_is_unplayed(phase):
    table = two_attacks()
    if phase == "battles":
        table.done()
    table.fight("0907", "Ana", Keep=10)
    assert table.game.phase == phase
    end(table)
    assert table.standings() == [(1, "Ana", 10), (2, "Ben", 0)]
    assert table.campaign.outcome.winners == (table.seat("Ana"),)
    assert (table.at("0303"), table.at("0304")) == ("Guard", "Orks")


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_report_that_nobody_has_disputed_is_accepted_with_its_losses(is_paused):
    table = two_attacks()
    file_a_win_at_bens_home(table)
    if is_paused:
        table.do(GAMESMASTER, Pause())
    end(table)
    assert (table.holdings("Ana")["0907"], "Keep" in table.units()) == (270, False)


def test_a_disputed_report_is_void():
    table = two_attacks()
    file_a_win_at_bens_home(table)
    table.do("Ben", Dispute("I held on."))
    end(table)
    assert (table.holdings("Ana")["0906"], table.holdings("Ben")["0907"]) == (300, 100)


def test_nobody_gives_ground_in_a_game_that_only_the_attacker_was_ready_for():
    table = two_attacks()
    table.do("Ana", Ready(), "battle-1-0907-p1")
    end(table)
    assert (table.at("0906"), table.at("0907")) == ("Tanks", "Keep")


@pytest.mark.rule("HX-24")
def test_a_sector_that_was_forfeited_before_the_end_stays_forfeited():
    table = two_attacks()
    table.do("Ana", Ready(), "battle-1-0907-p1")
    table.do("Ben", NotPlaying(), "battle-1-0907-p2")
    end(table)
    assert (table.at("0907"), table.model("Keep").points) == ("Tanks", 100)


@pytest.mark.rule("HX-24")
def test_a_void_attack_goes_back_to_every_sector_that_it_left():
    prizes = land(objectives=(Objective("0303", "Mine", 7), Objective("0403", "Dam", 3)))
    table = Table(prizes, Ana="0303 Guard:300, 0403 Tanks:200", Ben="0304 Orks:900")
    table.move("Guard", "0304")
    table.move("Tanks", "0304")
    end(table)
    assert table.standings() == [(1, "Ana", 15), (2, "Ben", 5)]
    assert [(void.place, void.back_to) for void in table.events(AttackVoided)] == [("0304", ("0303", "0403"))]


@pytest.mark.rule("HX-15", "HX-24")
def test_a_void_battle_does_not_cut_off_a_retreat():
    valley = land(painted={"m": "0203 0204 0403 0404"})
    table = Table(
        valley,
        rules={"terrain": "matters"},
        Ana="0303 Guard:300 Picket:100, 0306 Tanks:300",
        Ben="0304 Orks:300, 0305 Nobs:300",
    )
    table.move("Tanks", "0305")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana")
    end(table)
    assert (table.at("0304"), table.at("0305"), table.at("0306")) == ("Guard", "Orks Nobs", "Tanks")


def test_an_attacker_whose_sector_was_taken_behind_it_loses_nothing():
    table = Table(Ana="0303 Guard:300", Ben="0304 Orks:300, 0302 Grots:100")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.move("Grots", "0303")
    end(table)
    assert (table.at("0303"), table.at("0304"), sum(table.holdings("Ana").values())) == ("Grots", "Orks", 400)


@pytest.mark.rule("HX-11")
@pytest.mark.parametrize("is_answered", [False, True])
def test_a_call_for_help_lapses_and_help_that_came_goes_back_to_its_objective(is_answered):
    mine = land(objectives=(Objective("0305", "Mine", 7),))
    table = Table(mine, Ana="0303 Guard:600", Ben="0304 Orks:100, 0305 Nobs:100")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    if is_answered:
        table.call("Nobs")
        table.campaign.uses_real_dice = True
        table.do("Ben", RollArrivals())
    rolls = len(table.rolls)
    end(table)
    assert (table.at("0303"), table.at("0304"), len(table.rolls)) == ("Guard", "Orks", rolls)
    assert table.standings() == [(1, "Ben", 12), (2, "Ana", 5)]


@pytest.mark.rule("HX-11", "HX-24")
def test_each_helper_goes_back_to_its_own_sector_unless_that_was_taken_behind_it():
    table = Table(Ana="0303 Guard:600", Ben="0304 Orks:100, 0305 Nobs:100, 0404 Grots:100", Cleo="0306 Scouts:100")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.call("Nobs Grots")
    table.do("Ben", Done())
    table.move("Scouts", "0305")
    end(table)
    assert [table.at(sector) for sector in ("0304", "0305", "0404")] == ["Orks Nobs", "Scouts", "Grots"]


@pytest.mark.rule("HX-14")
def test_help_that_fought_stays_with_the_victor():
    table = Table(Ana="0303 Guard:600", Ben="0304 Orks:100, 0305 Nobs:100")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.call("Nobs")
    table.do("Ana", table.report("Ben"))
    end(table)
    assert table.at("0304") == "Orks Nobs"


@pytest.mark.rule("HX-15", "HX-16")
@pytest.mark.parametrize("has_retreated", [False, True])
def test_a_retreat_and_a_spill_take_their_defaults(has_retreated):
    table = Table(Ana="0303 Guard:300", Ben="0304 Orks:300, 0305 Nobs:900")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana")
    if has_retreated:
        table.do("Ben", Retreat("0305"))
    end(table)
    assert sorted(table.holdings("Ben").values()) == [100, 300, 900]
    assert table.at("0305") == "Nobs"


@pytest.mark.rule("HX-22")
def test_an_advancement_that_was_claimed_is_confirmed():
    table = Table(Ana="0303 Guard:300", Ben="0304 Orks:300")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana", Orks=10)
    table.do("Ana", Advance(*table.ids("Guard"), "Veterans", 25))
    end(table)
    assert (table.model("Guard").points, table.model("Guard").advancements) == (325, ("Veterans",))


@pytest.mark.rule("HX-5")
def test_a_player_left_with_no_sector_loses_the_units_off_the_map():
    table = Table(Ana="0906 Tanks:300", Ben="0907 Keep:100")
    put(table.world, table.seat("Ben"), RESERVE, [Unit("9", "Spare", "Spare", 10, 10, 500, 10)], 0)
    table.move("Tanks", "0907")
    table.do("Ana", Done())
    table.fight("0907", "Ana", Keep=10)
    end(table)
    assert set(table.units()) == {"Tanks", "AnaKeep"}


def test_the_last_players_retreat_is_finished_when_the_other_leaves():
    table = Table(Ana="0303 Guard:300", Ben="0304 Orks:300")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ben")
    table.do("Ben", Leave())
    assert (table.campaign.status, table.world.rout, table.at("0303")) == ("ended", None, "Guard")


@pytest.mark.rule("HX-24")
def test_a_queued_move_is_not_made_and_nothing_else_is_logged():
    table = Table(Ana="0303 Guard:300", Ben="0305 Orks:300")
    table.move("Orks", "0304")
    lines = len(table.lines)
    end(table)
    assert (table.at("0305"), len(table.lines)) == ("Orks", lines + 1)


def test_an_end_during_deployment_leaves_everyone_level():
    lobby = Lobby()
    lobby.start("0101", "0907")
    lobby.do("Ana", Huddle())
    lobby.do(GAMESMASTER, End())
    assert lobby.standings() == [(1, "Ana", 0), (1, "Ben", 0)]


def unit_ids(world):
    return sorted((player, unit.id) for player, units in surviving_units(world).items() for unit in units)


@pytest.mark.parametrize("seed", range(2))
def test_an_end_at_any_moment_leaves_a_legal_map_and_costs_no_unit_that_did_not_fight(seed):
    rules = RULESET.settings(sectors_each=15, objective_die=3, pool_points=5000, last_turn=4, transports="on")
    campaign = new_campaign(RULESET, "Test", rules, str(seed))
    endings = 0
    for _ in BotClub(RULESET, Random(seed)).play_out(campaign, 4, str(seed)):
        before = campaign.game.world
        if campaign.status != "running" or not (before.battles or before.rout or before.crowded):
            continue
        ended = saves.copy(RULESET, campaign)
        perform(RULESET, ended, Move(GAMESMASTER, None, End()), Dice(str(seed)))
        after = ended.game.world
        assert (after.battles, after.rout, after.crowded) == ({}, None, [])
        assert all(room_in(ended.game, sector) >= 0 for sector in after.stacks)
        assert len(set(unit_ids(after))) == len(unit_ids(after))
        has_results = campaign.game.filings or any(battle.result for battle in before.battles.values())
        everyone_holds_a_sector = {stack.owner for stack in before.stacks.values()} == set(campaign.players)
        if everyone_holds_a_sector and not has_results:
            assert unit_ids(after) == unit_ids(before)
            assert all(after.stacks[sector].owner == stack.owner for sector, stack in before.stacks.items())
        endings += 1
    assert endings > 10


@pytest.mark.rule("CO-6", "HX-11")
def test_help_in_a_save_that_lacks_its_origin_stays_and_the_campaign_can_still_be_amended():
    table = Table(Ana="0303 Guard:600 Scouts:100", Ben="0304 Orks:100, 0305 Nobs:100").keep_journal()
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.call("Nobs")
    table.world.battles["0304"].called_from = {}
    table.journal.saves[-1] = saves.dump(RULESET, table.campaign)
    end(table)
    assert table.at("0304") == "Orks Nobs"
    table.do(GAMESMASTER, Amend((table.change(CallHelp, NoHelp()),), "He called nobody"))
    assert (table.at("0304"), table.at("0305")) == ("Orks", "Nobs")
