"""The house rules behind the presets of one game a meeting."""

import pytest

from tests.rulesets.sector_war.table import Table
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.kit.pairings import PlayerRests
from warroom.rulesets.sector_war.rules.battles import Concede

pytestmark = pytest.mark.rule("AR-15")

ONE_GAME = {"games_a_turn": "one"}
AT_HOME = {"Ana": "Alpha: Kestrel", "Ben": "Beta: Cinder", "Cleo": "Gamma: Mammoth", "Dev": "Delta: Heron"}


def games(table):
    def names(party):
        return " ".join(table.campaign.players[player].name for player in party)

    return {
        " v ".join(map(names, battle.parties)): battle.system and table.world.chart.name(battle.system)
        for battle in table.world.battles.values()
    }


def test_the_largest_battle_is_fought_and_the_others_there_skirmish():
    table = Table(ONE_GAME, Ana="Mid: Heron", Ben="Mid: Pyre", Cleo="Mid: Mammoth", Dev="Mid: Kestrel")
    table.move()
    assert games(table) == {"Ben v Cleo": "Mid", "Ana v Dev": ""}


@pytest.mark.parametrize(("bens", "ends_at"), [("Cinder", "Ash"), ("Ember", "Mid")])
def test_in_a_stand_off_only_a_fleet_of_half_the_strength_gives_way(bens, ends_at):
    table = Table(ONE_GAME, Ana="Beta: Albatross; Ash: Albatross", Ben=f"Beta: Pyre; Mid: {bens}")
    table.move(Ben=",Ash")
    assert games(table) == {"Ana v Ben": "Beta"}
    assert table.contents("Ben")[1] == (ends_at, bens)


def test_among_equal_battles_the_one_for_a_depot_is_fought():
    table = Table(ONE_GAME, Ana="Nook: Heron; Mid: Heron", Ben="Nook: Ember; Mid: Ember")
    table.move()
    assert games(table) == {"Ana v Ben": "Mid"}


@pytest.mark.rule("AR-13", "AR-16", "AR-17")
def test_a_skirmish_draws_on_every_fleet_and_neither_moves_one_nor_stops_it_taking_a_system():
    table = Table(ONE_GAME | {"winners_take": "on"}, Ana="Mid: Kestrel; Alpha: Heron", Ben="Beta: Cinder")
    table.move()
    table.fight(tokens={"Ben": 20}, Ana="Heron Kestrel=2")
    assert table.said("Ben wins a skirmish by 62")
    assert table.cp_from("battles") == [4, 7]
    assert (table.game.phase, table.contents("Ana")) == ("logistics", [("Mid", "Kestrel")])
    table.play_to("movement", 2)
    assert table.owner("Mid") == "Ana"


@pytest.mark.rule("CO-2")
def test_four_players_meet_each_other_in_turn_and_an_unplayed_skirmish_changes_nothing():
    table = Table(ONE_GAME, **AT_HOME)
    met = set()
    for turn in (1, 2, 3):
        table.play_to("battle", turn)
        met.update(games(table))
    assert len(met) == 6
    assert table.cp_from("battles") == [0, 0, 0, 0]


def test_three_players_rest_in_turn_even_if_two_are_always_face_to_face():
    table = Table(ONE_GAME, Ana="Mid: Kestrel", Ben="Mid: Cinder", Cleo="Gamma: Mammoth")
    table.play_to("battle", 3)
    assert sorted(rest.player.name for rest in table.events(PlayerRests)) == ["Ana", "Ben", "Cleo"]


@pytest.mark.rule("CO-4", "CO-7")
def test_someone_left_over_joins_an_ally_who_fights_on_if_they_leave():
    table = Table(ONE_GAME, "Ana Cleo v Ben", **{name: AT_HOME[name] for name in ("Ana", "Ben", "Cleo")})
    table.move()
    assert games(table) == {"Ana Cleo v Ben": ""}
    table.do("Ana", Leave())
    assert games(table) == {"Cleo v Ben": ""}


@pytest.mark.rule("CO-5")
def test_at_an_early_end_a_reported_skirmish_counts_and_another_is_void():
    table = Table(ONE_GAME, **AT_HOME)
    table.move()
    table.do("Ana", Concede())
    table.do(GAMESMASTER, End())
    assert sorted(table.cp_from("battles")) == [0, 0, 0, 8]
    assert table.said("The skirmish was never played")
    assert not table.world.battles


@pytest.mark.rule("AR-13")
@pytest.mark.parametrize(
    ("winners_take", "orders", "owner"), [("on", "", "Ana"), ("on", "blockade", None), ("off", "", None)]
)
def test_a_winner_can_take_the_system_at_once(winners_take, orders, owner):
    table = Table({"winners_take": winners_take}, Ana="Mid: Kestrel", Ben="Birch: Cinder")
    table.move(Ana=orders, Ben="Mid")
    table.fight(tokens={"Ana": 10})
    assert table.owner("Mid") == owner


@pytest.mark.rule("AR-26")
def test_a_safe_capital_falls_neither_to_a_victory_nor_to_waiting_until_its_turns_are_over():
    table = Table({"safe_turns": 3, "winners_take": "on"}, Ana="Beta: Kestrel", Ben="Beta: Cinder")
    table.move()
    table.do("Ben", Concede())
    table.do("Ana", Confirm())
    table.play_to("purchase", 3)
    assert table.owner("Beta") == "Ben"
    table.done()
    assert (table.game.turn, table.campaign.outcome.winners) == (4, ("p1",))
