"""A leaver's final results count, though the turn's other games are unplayed."""

import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.challenges import Challenge, Fight
from warroom.rulesets.galaxy.rules.events.battles import BattleFought
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn
from warroom.rulesets.galaxy.rules.natives import Appoint

pytestmark = pytest.mark.rule("CO-4")


def two_battles(**options):
    """Ana attacks Ben's planet of 5 CP at 2. Dev attacks Cleo's at 10, and the results wait for their game."""
    table = Table("Ana Ben Cleo Dev", **options)
    table.planet(2, "Ben", 5)
    table.planet(10, "Cleo")
    table.put("Ana", "1")
    table.move(Ana="2!", Dev="10!")
    for attacker, owner, location in (("Dev", "Cleo", "10"), ("Ana", "Ben", "2")):
        table.do(attacker, PressOn())
        table.do(owner, Defend(location))
    return table


def finish_the_turn(table):
    table.fight("Dev", "Cleo", "draw")
    assert table.game.phase == "purchases"


@pytest.mark.rule("GX-15")
@pytest.mark.parametrize(
    ("winner", "leaver", "owner"), [("Ana", "Ana", "neutral"), ("Ana", "Ben", "Ana"), ("Ben", "Ana", "Ben")]
)
def test_the_planet_goes_as_the_result_says(winner, leaver, owner):
    table = two_battles()
    table.fight("Ana", "Ben", winner)
    table.do(leaver, Leave())
    finish_the_turn(table)
    assert table.owner(2) == owner
    stayer = "Ben" if leaver == "Ana" else "Ana"
    assert [fought.result.winners for fought in table.events(BattleFought, told=stayer)] == [table.people(winner)]


@pytest.mark.rule("GX-15")
@pytest.mark.parametrize(("result", "location"), [("Ben", 1), ("draw", 2)])
def test_an_attacker_whom_the_leaver_beat_backs_off(result, location):
    table = two_battles()
    table.fight("Ana", "Ben", result)
    table.do("Ben", Leave())
    finish_the_turn(table)
    assert (table.at("Ana"), table.owner(2)) == (location, "neutral")


@pytest.mark.rule("GX-9")
def test_a_rival_whom_the_leaver_beat_backs_off():
    table = Table("Ana Ben Cleo Dev")
    table.planet(10, "Cleo")
    table.put("Ben", "8 3")
    table.move(Ana="2", Ben="2", Dev="10!")
    table.do("Dev", PressOn())
    table.do("Cleo", Defend("10"))
    table.do("Ana", Challenge("p2"))
    table.do("Ben", Fight())
    table.fight("Ana", "Ben", "Ben")
    table.do("Ben", Leave())
    finish_the_turn(table)
    assert (table.at("Ana"), table.owner(2)) == (1, "neutral")


@pytest.mark.rule("GX-30")
def test_a_rebel_keeps_the_points_for_beating_the_leaver():
    table = two_battles(rebel="Ana", rebels="on")
    table.fight("Ana", "Ben", "Ana")
    table.do("Ben", Leave())
    finish_the_turn(table)
    assert (table.cp("Ana"), table.owner(2)) == (table.game.settings.rebel_cp, "neutral")


@pytest.mark.rule("CO-5", "GX-15")
def test_an_undisputed_defeat_counts_when_the_winners_leaving_ends_the_campaign():
    table = Table("Ana Ben")
    table.planet(3, "Ben", 2)
    table.attack("Ana", "Ben", 3)
    table.do("Ana", Report("p1"))
    table.do("Ana", Leave())
    assert table.standings() == [(1, "Ben", 3)]


@pytest.mark.rule("CO-5", "GX-31")
def test_a_rebel_does_not_keep_the_campaign_going():
    table = Table(rebel="Cleo", rebels="on")
    assert "the campaign would end" in Leave.warning_for(table.view("Ben"), None)
    assert "the campaign would end" not in Leave.warning_for(table.view("Cleo"), None)
    table.do("Ben", Leave())
    table.move_on()
    assert table.campaign.outcome.ending == "last_empire"


@pytest.mark.rule("CO-1", "GX-8")
def test_the_report_of_a_new_stand_in_is_confirmed_under_a_new_id():
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, resists_on=1)
    table.move(Ana="2!")
    confirmations = []
    for stand_in in ("Ben", "Cleo"):
        table.do(GAMESMASTER, Appoint(table.seat(stand_in)))
        table.do(stand_in, Report(table.seat(stand_in)))
        confirmations += [task.id for task in table.view("Ana").tasks if Confirm in task.offers]
        table.do(stand_in, Leave())
    assert len(set(confirmations)) == 2
