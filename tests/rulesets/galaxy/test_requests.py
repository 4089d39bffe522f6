"""Those who are asked something though no turn waits on them: stand-ins, and the gamesmaster."""

from random import Random

import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.absence import BeAway
from warroom.club.members import Join, Leave, OpenJoining
from warroom.engine.bots import BotStyle
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.readiness import Ready
from warroom.lab.bots import bot_for
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules import natives
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.broadcasts import Allow, Broadcast, Forbid
from warroom.rulesets.galaxy.rules.challenges import BackOff, Challenge
from warroom.rulesets.galaxy.rules.events.conflicts import StandInWithdrew
from warroom.rulesets.galaxy.rules.invasion import PressOn
from warroom.rulesets.galaxy.rules.latecomers import AskToJoin
from warroom.rulesets.galaxy.rules.missions import Propose


def asked(table, name):
    return [task.kind for task in table.view(name).asked]


def natives_resist_ana(**options):
    table = Table("Ana Ben Cleo Dev", **options)
    table.planet(2, resists_on=1)
    table.move(Ana="2!")
    return table


@pytest.mark.rule("GX-8")
def test_free_players_are_asked_to_stand_in_unless_they_are_away_or_have_declined():
    table = natives_resist_ana(blind="Ana")
    table.do("Cleo", BeAway())
    table.do("Dev", natives.Decline())
    assert [asked(table, name) for name in ("Ben", "Cleo", "Dev")] == [["volunteer"], [], []]


@pytest.mark.rule("GX-8")
def test_a_stand_in_withdraws_and_another_plays_a_game_with_tasks_and_dice_of_its_own():
    table = natives_resist_ana(blind="Dev")
    first_ids = {task.id for task in table.view("Ana").asked}
    table.do("Ben", natives.StandIn())
    table.do("Ana", Ready())
    first_ids |= {task.id for task in table.view("Ana").asked}
    assert natives.StandDown not in table.offered("Ana")

    table.do("Ben", natives.StandDown())
    assert [asked(table, name) for name in ("Ana", "Ben", "Cleo")] == [["natives"], [], ["volunteer"]]
    assert table.last(StandInWithdrew, "Ana").stand_in.name == "Ben"
    second_ids = {task.id for task in table.view("Ana").asked}
    table.do("Cleo", natives.StandIn())
    second_ids |= {task.id for task in table.view("Ana").asked}
    assert (first_ids & second_ids, table.view("Ben").game.battles) == (set(), {})
    assert len({roll.purpose for roll in table.rolls}) == len(table.rolls)
    table.fight("Ana", "Cleo", "Ana")
    assert table.owner(2) == "Ana"


@pytest.mark.rule("GX-8")
def test_the_gamesmaster_withdraws_a_guest_but_nobody_withdraws_from_a_reported_game():
    table = natives_resist_ana()
    table.do("Ana", natives.NameGuest("Sam"))
    table.do(GAMESMASTER, natives.StandDown())
    table.do(GAMESMASTER, natives.Appoint("p2"))
    assert table.battle.guest == ""
    table.do("Ana", Report("p1"))
    assert natives.StandDown not in table.offered("Ben")


@pytest.mark.rule("CO-4", "GX-8")
def test_a_stand_in_who_had_backed_off_from_the_same_planet_can_leave():
    table = Table()
    table.planet(2, resists_on=1)
    table.put("Ben", "8 3")
    table.move(Ana="2!", Ben="2")
    table.do("Ana", Challenge("p2"))
    table.do("Ben", BackOff())
    table.do("Ana", PressOn())
    table.do(GAMESMASTER, natives.Appoint("p2"))
    table.do("Ben", Leave())
    table.do(GAMESMASTER, natives.Appoint("p3"))
    table.fight("Ana", "Cleo", "Ana")
    assert table.owner(2) == "Ana"


@pytest.mark.rule("GX-13")
def test_the_other_side_is_asked_about_a_proposed_mission():
    table = Table()
    table.planet(2, "Ben")
    table.attack("Ana", "Ben", 2, dice=[3, 4])
    table.do("Ben", Propose("Rescue"))
    assert (asked(table, "Ana"), asked(table, "Ben")) == (["battle", "proposal"], ["battle"])


@pytest.mark.rule("GX-25")
def test_the_gamesmaster_is_asked_to_vet_a_broadcast():
    table = Table()
    table.do("Ana", Broadcast("Hello"))
    assert asked(table, GAMESMASTER) == ["leave"]


@pytest.mark.rule("GX-25")
def test_a_stopped_broadcast_is_not_one_of_the_three():
    table = Table()
    for verdict in (Allow(), Forbid(), Allow(), Allow()):
        table.do("Ana", Broadcast("Hello"), "broadcast-p1")
        table.do(GAMESMASTER, verdict)
    table.refuses("Ana", Broadcast("Again"), "your 3 broadcasts")


@pytest.mark.rule("GX-25")
def test_stopping_last_turn_s_broadcast_gives_no_fourth_in_this():
    table = Table()
    table.do("Ana", Broadcast("Stopped in its own turn"))
    table.do(GAMESMASTER, Forbid())
    table.do("Ana", Broadcast("Stopped in the next"))
    table.move()
    table.do(GAMESMASTER, Forbid())
    for _ in range(3):
        table.do("Ana", Broadcast("Hello"))
        table.do(GAMESMASTER, Allow())
    table.refuses("Ana", Broadcast("Again"), "your 3 broadcasts")


@pytest.mark.rule("CO-4")
def test_a_cautious_bot_with_no_fleet_asks_to_join_and_the_gamesmaster_is_asked():
    table = Table()
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Elin"))
    view = table.view("Elin")
    assert bot_for(RULESET, Random(1), BotStyle(cautious=True)).answer(view, view.task("late-p4")) == AskToJoin()
    table.do("Elin", AskToJoin())
    assert asked(table, GAMESMASTER) == ["admit"]
