import pytest

from tests.rulesets.convoy_war.table import Table, ship, usual_fleet
from tests.rulesets.table import SUNK
from warroom.kit.end_vote import PlayOn, VoteToEnd

FOUR = ("Ana", "Ben", "Cleo", "Dev")


@pytest.mark.rule("CW-18")
def test_the_first_vote_closes_turn_6():
    table = Table()
    while table.game.phase != "vote":
        table.move_on()
    assert table.game.turn == 6


@pytest.mark.rule("CW-18", "CO-3")
@pytest.mark.parametrize(("in_favour", "status"), [(2, "running"), (3, "ended")])
def test_it_takes_more_than_half(in_favour, status):
    table = Table(FOUR)
    table.skip_to(6, "vote")
    table.do("Ana", PlayOn())
    for name in FOUR[:in_favour]:
        table.do(name, VoteToEnd())
    assert table.view("Dev").game.sealed_votes == {}
    table.move_on()
    assert table.campaign.status == status


@pytest.mark.rule("CW-18")
@pytest.mark.parametrize(("house_rules", "last"), [({}, 12), ({"last_turn": 3}, 3)])
def test_the_last_turn(house_rules, last):
    table = Table(**house_rules)
    while table.campaign.status == "running":
        table.move_on()
    assert (table.game.turn, table.campaign.outcome.ending) == (last, "last_turn")


@pytest.mark.rule("CW-18", "CO-5")
@pytest.mark.parametrize("players", [FOUR[:2], FOUR])
@pytest.mark.parametrize(("dice", "status"), [([5], "ended"), ([6, 1], "running")])
def test_elimination_is_no_model_left_or_owed_at_the_turns_end(players, dice, status):
    table = Table(players, fleets={"Ben": [ship("last", points=2000)]})
    table.seal()
    table.dice += dice
    table.fight(al=0, last=SUNK)
    if players == FOUR:
        assert table.campaign.status == "running"
    while table.campaign.status == "running" and table.game.turn == 1:
        table.move_on()
    assert table.campaign.status == status


@pytest.mark.rule("CW-19", "CO-5")
def test_victory_points_then_the_surviving_fleet_then_a_shared_place():
    fleets = {"Dev": [*usual_fleet("d"), ship("extra", points=1)]}
    table = Table((*FOUR, "Elin"), fleets=fleets, last_turn=1)
    table.seal()
    table.fight("Ana", "Ben", al=SUNK, ax=0, bl=SUNK, bx=SUNK)
    table.move_on()
    assert table.standings() == [(1, "Ana", 2), (2, "Dev", 0), (3, "Cleo", 0), (3, "Elin", 0), (5, "Ben", 0)]
    assert table.campaign.outcome.winners == ("p1",)
