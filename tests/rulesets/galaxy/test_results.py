"""Each game that is played is announced once, to those who may know of it."""

import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.gamesmaster_actions import End
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy
from warroom.rulesets.galaxy.rules.natives import NameGuest
from warroom.rulesets.galaxy.rules.unfinished import Adjourn

pytestmark = pytest.mark.rule("CO-1", "GX-15")


def results(table, name=None):
    return [settled.result for settled in table.events(BattleSettled, told=name)]


def ana_attacks_ben(players="Ana Ben Cleo"):
    """Ben's planets are worth 8 CP and Ana's 3, so his army is 10% the smaller."""
    table = Table(players)
    table.planet(4, "Ben", 5)
    table.attack("Ana", "Ben", 4)
    return table


@pytest.mark.parametrize(("winner", "winners"), [("Ana", ["Ana"]), ("Ben", ["Ben"]), ("draw", [])])
def test_a_result_has_its_turn_place_sizes_and_winner(winner, winners):
    table = ana_attacks_ben()
    table.fight("Ana", "Ben", winner)
    [result] = results(table, "Ana")
    assert (result.turn, result.place, result.winners) == (2, "Star4 (4)", table.people(*winners))
    assert [(side.players[0].name, side.size) for side in result.sides] == [("Ana", 1500), ("Ben", 1350)]


@pytest.mark.rule("GX-19", "GX-23")
def test_only_the_sides_and_their_governors_are_told():
    table = ana_attacks_ben("Ana Ben Cleo Dev")
    table.do("Ben", NameProxy("p3"))
    table.fight("Ana", "Cleo", "Ana")
    assert [len(results(table, name)) for name in ("Ana", "Ben", "Cleo", "Dev", None)] == [1, 1, 1, 0, 0]


@pytest.mark.rule("GX-8")
def test_a_guest_who_wins_for_the_natives_is_named():
    table = Table()
    table.planet(2, resists_on=1)
    table.move(Ana="2!")
    table.do("Ana", NameGuest("Sam"))
    table.do("Ana", Report(GAMESMASTER))
    table.do(GAMESMASTER, Confirm())
    [result] = results(table, "Ana")
    assert (result.kind, [winner.name for winner in result.winners]) == ("natives", ["Sam"])


@pytest.mark.rule("GX-17")
def test_a_game_that_was_carried_over_belongs_to_the_turn_in_which_it_began():
    table = ana_attacks_ben()
    table.do(GAMESMASTER, Adjourn())
    table.move()
    table.fight("Ana", "Ben", "Ana")
    assert (table.game.turn, [result.turn for result in results(table, "Ben")]) == (3, [2])


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize(("is_reported", "announced"), [(True, 1), (False, 0)])
def test_the_end_announces_a_game_only_if_it_was_reported(is_reported, announced):
    table = ana_attacks_ben()
    if is_reported:
        table.do("Ana", Report("p1"))
    table.do(GAMESMASTER, End())
    assert len(results(table, "Ben")) == announced
