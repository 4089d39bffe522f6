"""Ending the campaign at each stage of a conflict."""

import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Dispute
from warroom.kit.readiness import Ready
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.challenges import Challenge, Fight
from warroom.rulesets.galaxy.rules.events.conflicts import ConflictLapsed
from warroom.rulesets.galaxy.rules.events.news import BattlesAnnounced
from warroom.rulesets.galaxy.rules.invasion import Defend, DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import Appoint
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.rulesets.galaxy.rules.unfinished import Adjourn

pytestmark = pytest.mark.rule("CO-5")


def two_attacks():
    """Ana attacks Ben's planet of 5 CP at 2. Dev attacks Cleo's of 1 CP at 10, and their game is never played."""
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, "Ben", 5)
    table.planet(10, "Cleo")
    table.move(Ana="2!", Dev="10!")
    table.do("Dev", PressOn())
    table.do("Cleo", Defend("10"))
    table.do("Dev", Ready())
    return table


def two_battles():
    table = two_attacks()
    table.do("Ana", PressOn())
    table.do("Ben", Defend("2"))
    return table


def end(table):
    table.do(GAMESMASTER, End())
    everything = table.view(GAMESMASTER)
    assert (everything.game.threats, everything.game.encounters, everything.game.filings) == ((), {}, {})
    assert list(RULESET.fixtures(everything)) == []
    return [table.campaign.players[winner].name for winner in table.campaign.outcome.winners]


@pytest.mark.rule("GX-15")
def test_a_confirmed_win_takes_the_planet_though_another_battle_is_unplayed():
    table = two_battles()
    table.fight("Ana", "Ben", "Ana")
    assert end(table) == ["Ana"]
    assert table.standings() == [(1, "Ana", 8), (2, "Cleo", 4), (3, "Ben", 3), (3, "Dev", 3)]
    assert (table.owner(10), table.at("Dev"), table.game.planets["10"].times_undefended) == ("Cleo", 10, 0)
    assert table.events(ConflictLapsed, told="Dev") == [ConflictLapsed("Star10 (10)")]


def test_a_report_that_nobody_has_disputed_counts():
    table = two_battles()
    table.do("Ana", Report("p1"))
    assert end(table) == ["Ana"]
    assert table.campaign.games_played == {"p1": 1, "p2": 1}


@pytest.mark.rule("GX-15")
def test_a_beaten_attacker_backs_off():
    table = two_battles()
    table.do("Ben", Report("p2"))
    assert (end(table), table.at("Ana")) == (["Ben"], 1)


def test_a_disputed_report_is_void_and_nobody_gives_ground():
    table = two_battles()
    table.do("Ana", Report("p1"))
    table.do("Ben", Dispute("It was a draw"))
    assert (end(table), table.at("Ana"), table.campaign.games_played) == (["Ben"], 2, {})


@pytest.mark.parametrize("has_pressed_on", [False, True])
def test_an_attack_that_the_owner_has_yet_to_answer_lapses(has_pressed_on):
    table = two_attacks()
    if has_pressed_on:
        table.do("Ana", PressOn())
    table.dice += [1]
    assert (end(table), table.at("Ana"), table.dice) == (["Ben"], 2, [1])


@pytest.mark.rule("GX-18")
@pytest.mark.parametrize(("face", "owner"), [(2, "Ana"), (3, "Ben")])
def test_a_planet_that_was_left_undefended_rolls(face, owner):
    table = two_attacks()
    table.do("Ana", PressOn())
    table.do("Ben", DefendNothing())
    table.dice += [face]
    assert (end(table), table.owner(2)) == ([owner], owner)


@pytest.mark.rule("GX-6")
def test_a_fleet_that_chose_to_go_back_does():
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, "Ben", 1, "garrison", "defences")
    table.planet(10, "Cleo")
    table.move(Ana="2", Dev="10!")
    table.do("Ana", Withdraw())
    end(table)
    assert (table.at("Ana"), table.at("Dev")) == (1, 10)


@pytest.mark.rule("GX-8")
@pytest.mark.parametrize("has_stand_in", [False, True])
def test_a_planet_that_did_not_resist_is_occupied_and_one_that_did_stays_neutral(has_stand_in):
    table = Table()
    table.planet(7, "", 6, resists_on=1)
    table.move(Ana="2!", Ben="7!")
    if has_stand_in:
        table.do(GAMESMASTER, Appoint("p3"))
    assert (end(table), table.owner(2), table.owner(7), table.at("Ben")) == (["Ana"], "Ana", "neutral", 7)


@pytest.mark.rule("GX-9")
@pytest.mark.parametrize(("steps", "owner"), [(0, "neutral"), (1, "neutral"), (2, "neutral"), (3, "Ben")])
def test_a_rivalry_counts_once_it_is_reported(steps, owner):
    table = Table()
    table.put("Ben", "8 3")
    table.move(Ana="2", Ben="2")
    for name, action in [("Ana", Challenge("p2")), ("Ben", Fight()), ("Ben", Report("p2"))][:steps]:
        table.do(name, action)
    end(table)
    assert (table.owner(2), table.at("Ana"), table.at("Ben")) == (owner, 1 if owner == "Ben" else 2, 2)


@pytest.mark.rule("GX-17")
@pytest.mark.parametrize("is_turn_over", [False, True])
def test_a_game_that_was_carried_over_is_void(is_turn_over):
    table = two_battles()
    table.do(GAMESMASTER, Adjourn(), "settle-2-2-0")
    if is_turn_over:
        table.fight("Dev", "Cleo", "draw")
    assert (end(table), table.at("Ana")) == (["Ben"], 2)


@pytest.mark.rule("GX-31")
def test_a_victory_counts_each_result_once_and_voids_a_game_that_was_carried_over():
    table = two_battles()
    table.game.target = 8
    table.do(GAMESMASTER, Adjourn(), "settle-2-10-0")
    table.fight("Ana", "Ben", "Ana")
    assert (table.campaign.outcome.ending, table.cp("Ana"), table.view("Dev").game.battles) == ("target", 8, {})
    assert table.events(BattlesAnnounced) == [BattlesAnnounced(2, ("Star2 (2)", "Star10 (10)"))]


def test_the_last_player_keeps_what_they_had_occupied():
    table = Table("Ana Ben")
    table.planet(7, "", 1, resists_on=1)
    table.move(Ana="2!", Ben="7!")
    table.do("Ben", Leave())
    assert table.standings() == [(1, "Ana", 4)]


@pytest.mark.rule("GX-27")
def test_sealed_purchases_lapse():
    table = Table()
    table.move()
    table.do("Ana", Purchase(probes=2))
    lines_before = len(table.logged)
    assert end(table) == ["Ana", "Ben", "Cleo"]
    assert len(table.logged) == lines_before + 1
