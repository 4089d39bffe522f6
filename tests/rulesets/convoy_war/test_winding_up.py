import pytest

from tests.rulesets.convoy_war.table import Table, ship
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.club.schedule import Extend
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.kit.confirmation import Dispute
from warroom.kit.end_vote import PlayOn, VoteToEnd
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair

pytestmark = pytest.mark.django_db


def page_of(table, name, address=""):
    return words(Stored.of(table.ruleset, table.campaign, table.logged).person(table.seat(name)).page(address))


def a_win_that_waits_for_real_dice(*others):
    """Ben is left with too few points, so he is to roll for reinforcements."""
    table = Table(("Ana", "Ben", *others), fleets={"Ben": [ship("flag", points=1900), ship("boat", "small", 50, 2)]})
    table.do(GAMESMASTER, UseRealDice())
    table.seal()
    table.fight(ax=0, flag=SUNK)
    assert table.campaign.pending_dice.wanted
    return table


@pytest.mark.rule("CO-5", "CW-12")
def test_a_confirmed_win_counts_though_a_roll_is_awaited():
    table = a_win_that_waits_for_real_dice()
    table.do(GAMESMASTER, End())
    assert table.standings() == [(1, "Ana", 2), (2, "Ben", 0)]


@pytest.mark.rule("CO-4")
def test_a_confirmed_win_counts_though_the_loser_leaves_while_a_roll_is_awaited():
    table = a_win_that_waits_for_real_dice("Cyd")
    table.do("Ben", Leave())
    assert table.vp() == {"Ana": 2, "Cyd": 0}


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize(("is_disputed", "points"), [(False, 2), (True, 0)])
def test_a_report_counts_at_the_end_unless_it_is_disputed(is_disputed, points):
    table = Table()
    table.seal()
    table.do("Ben", table.report(ax=0, bl=SUNK))
    if is_disputed:
        table.do("Ana", Dispute("No"))
    foreseen = page_of(table, GAMESMASTER, "do?type=end")
    assert ("decisive victory for Ana" in foreseen) != is_disputed
    assert ("A disputed game will count as never played" in foreseen) == is_disputed
    assert f"1 Ana {1 - is_disputed} won, 0 drawn, 0 lost 2,000 fleet points {points}" in foreseen
    table.do(GAMESMASTER, End())
    assert table.vp() == {"Ana": points, "Ben": 0}
    assert table.model("bl").hull_left == (8 if is_disputed else 0)


def at_the_vote(*, proxy=None):
    table = Table(("Ana", "Ben", "Cyd", "Dev"), vote_from_turn=1)
    if proxy:
        table.do("Dev", AppointProxy(proxy=table.seat(proxy)))
    table.do("Dev", BeAway())
    table.skip_to(1, "vote")
    return table


@pytest.mark.rule("CO-4", "CW-18")
def test_the_vote_card_counts_those_who_are_here():
    table = at_the_vote()
    assert "It takes 2 of the 3 players who are here" in page_of(table, "Ana")
    for name, vote in (("Ana", VoteToEnd()), ("Ben", VoteToEnd()), ("Cyd", PlayOn())):
        table.do(name, vote)
    assert table.campaign.status == "ended"


@pytest.mark.rule("CO-4", "CW-18")
@pytest.mark.parametrize(("vote", "status"), [(VoteToEnd(), "ended"), (PlayOn(), "running")])
def test_the_vote_that_a_proxy_is_asked_for_counts(vote, status):
    table = at_the_vote(proxy="Cyd")
    assert "It takes 3 of the 4 players to" in page_of(table, "Ana")
    for name, own in (("Ana", VoteToEnd()), ("Ben", VoteToEnd()), ("Cyd", PlayOn())):
        table.do(name, own)
    table.do("Dev", vote, by="Cyd")
    assert table.campaign.status == status


@pytest.mark.rule("CW-14", "CW-15")
def test_what_was_spent_is_no_longer_shown_as_available():
    table = Table()
    table.seal()
    table.fight(al=2, bl=2)
    table.seal(Ana=table.orders(port="al"), Ben=table.orders(port="bl"))
    table.move_on()
    before = table.rp("Ana")
    table.do("Ana", Repair((Mend(table.model("al").id, 1),)))
    left = before - table.game.settings.repair_costs[0]
    assert table.rp("Ana") == left
    assert f"RP left{left}" in page_of(table, "Ana", "fleet")


@pytest.mark.rule("CO-2")
def test_a_report_is_not_said_to_be_accepted_before_its_48_hours_are_up():
    table = Table(step_hours=2)
    table.seal()
    table.do("Ana", table.report(ax=0, bl=SUNK))
    assert table.view("Ben").deadline == 48 * HOUR
    table.do(GAMESMASTER, Extend(100))
    assert table.view("Ben").deadline == 102 * HOUR


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize("players", [("Ana", "Ben"), ("Ana", "Ben", "Cyd")])
def test_a_leaver_is_warned_if_that_would_end_the_campaign(players):
    table = Table(players)
    is_warned = "the campaign would end" in Leave.warning_for(table.view("Ana"), None)
    table.do("Ana", Leave())
    assert is_warned == (table.campaign.status == "ended") == (len(players) == 2)


@pytest.mark.rule("CO-2")
def test_starting_says_who_would_be_left_out():
    table = Table(("Ana", "Ben", "Cyd"), start=False, fleets={"Cyd": []})
    lobby = Stored.of(table.ruleset, table.campaign, table.logged).person(GAMESMASTER).page()
    assert "left out until you let them in: Cyd." in lobby.text
