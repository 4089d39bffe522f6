"""What an award may do, and who learns what from it (CO-6)."""

import pytest

from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.hex_conquest.table import Table as Hex
from tests.rulesets.sea_zones.table import holding
from warroom.club.awards import Award, AwardMade
from warroom.club.corrections import Amend, Undo
from warroom.club.gamesmaster_actions import End, Pause
from warroom.club.members import Join, OpenJoining
from warroom.engine.sides import Side, Sides
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.rulesets.sea_zones.rules.victory import rivals_of

pytestmark = pytest.mark.rule("CO-6")


def give(to, currency, amount):
    return Award(tuple(to.split()), currency, abs(amount), "Agreed", "give" if amount > 0 else "take")


def test_a_side_and_its_member_are_given_it_once_each():
    table = holding(0, 0, 0)
    table.game.sides = Sides((Side("s1", "Crown", ("p1", "p3")), Side("s2", "Rebels", ("p2",))))
    table.do(GAMESMASTER, give("s1 p3", "xp", 4))
    assert [table.game.accounts[player].balances["xp"] for player in ("p1", "p2", "p3")] == [34, 30, 34]
    assert table.said("The gamesmaster gave Ana and Cleo 4 XP each: “Agreed”")


def test_a_currency_can_be_left_in_debt_but_a_score_cannot():
    table = holding(1, 0, 0)
    table.do(GAMESMASTER, give("p1", "xp", -35))
    assert table.ruleset.debts(table.view("Ana")) == ["5 XP"]
    table.refuses(GAMESMASTER, give("p1 p2", "score", -1), "Ben has 0 Control Points, and a score cannot be taken")


@pytest.mark.rule("SZ-37")
def test_an_awarded_control_point_makes_a_leader_who_must_play_off():
    table = holding(2, 2, 0)
    table.do(GAMESMASTER, give("p1", "score", 1))
    assert (table.standings()[0], rivals_of(table.game, "p1")) == ((1, "Ana", 3), ["p2"])


@pytest.mark.parametrize("is_paused", [False, True])
def test_an_award_cannot_end_the_campaign_there_and_then(is_paused):
    unrivalled, rivalled = holding(2, 0, 0), holding(3, 2, 0)
    for table, award in ((unrivalled, give("p1", "score", 1)), (rivalled, give("p2", "score", -1))):
        if is_paused:
            table.do(GAMESMASTER, Pause())
        table.refuses(GAMESMASTER, award, "would end the campaign there and then")


def test_an_award_counts_towards_a_target_when_the_turn_ends():
    table = Hex(rules={"target": 12}, Ana="", Ben="")
    # Each holds a home, which is worth 5.
    table.do(GAMESMASTER, give("p2", "score", 7))
    assert (table.campaign.status, table.standings()) == ("running", [(1, "Ben", 12), (2, "Ana", 5)])
    table.next_turn()
    assert table.campaign.outcome.winners == ("p2",)


def test_only_a_gamesmaster_awards_and_only_to_a_force_in_play():
    table = holding(0, 0, 0)
    table.refuses("Ana", give("p1", "xp", 1), "Only the gamesmaster")
    table.refuses(GAMESMASTER, give("p1", "gold", 1), "An award here is of Control Points, XP or RP.")
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Dev"))
    for currency in ("score", "xp"):
        table.refuses(GAMESMASTER, give("p1 p4", currency, 1), "Dev has no fleet in play yet")
    table.do(GAMESMASTER, End())
    table.refuses(GAMESMASTER, give("p1", "xp", 1), "now that the campaign has ended")


def test_an_award_is_amended():
    table = Hex(Ana="", Ben="").keep_journal()
    table.do(GAMESMASTER, give("p1", "score", 3))
    table.next_turn()
    table.do(GAMESMASTER, Amend((table.change(Award, give("p2", "score", 2)),), "It was for Ben"))
    assert table.standings() == [(1, "Ben", 7), (2, "Ana", 5)]


def test_a_blind_gamesmaster_learns_no_balance():
    rich, poor = Galaxy(blind="Ana"), Galaxy(blind="Ana")
    rich.planet(7, "Ben", 5)
    before = poor.cp("Ben")
    for table in (rich, poor):
        table.do(GAMESMASTER, give("p2", "cp", -(before + 1)))
    assert (rich.cp("Ben"), poor.cp("Ben")) == (4, -1)
    assert rich.lines == poor.lines
    assert rich.view(GAMESMASTER) == poor.view(GAMESMASTER)


def test_an_award_to_oneself_is_said_so_in_public():
    table = Galaxy(blind="Ana")
    table.do(GAMESMASTER, give("p2", "cp", 1))
    table.do(GAMESMASTER, give("p1 p2", "cp", 1))
    assert [event.own_player for event in table.events(AwardMade)] == [None, *table.people("Ana")]
    assert table.said("The gamesmaster who did so plays Ana.")


def test_an_award_that_was_spent_in_secret_is_undone_as_a_debt():
    table = Galaxy(blind="Ana")
    while table.game.phase != "purchases":
        table.move_on()
    before = table.cp("Ben")
    table.keep_journal().do(GAMESMASTER, give("p2", "cp", 20))
    probes = before // table.game.settings.probe_cost + 1
    table.do("Ben", Purchase(probes=probes))
    table.do(GAMESMASTER, Undo())
    table.move_on()
    assert table.cp("Ben") == before - probes * table.game.settings.probe_cost < 0
