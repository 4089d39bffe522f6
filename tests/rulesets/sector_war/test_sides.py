"""Allies in a Sector War."""

from random import Random

import msgspec
import pytest

from tests.rulesets.sector_war.table import AT, Lobby, Table
from warroom.club.members import Leave
from warroom.club.moves import new_campaign
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.lab.bot_club import BotClub
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.battle_order import BidForOrder, NoBid
from warroom.rulesets.sector_war.rules.battles import Concede, Report
from warroom.rulesets.sector_war.rules.forces import PickForce
from warroom.rulesets.sector_war.rules.homes import PickHome
from warroom.rulesets.sector_war.rules.movement import Hold
from warroom.rulesets.sector_war.rules.pacts import OfferPact
from warroom.rulesets.sector_war.rules.retreats import Retreat
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready
from warroom.rulesets.sector_war.ui.battle_cards import report_card
from warroom.rulesets.sector_war.ui.map_picture import picture

pytestmark = pytest.mark.rule("CO-7")

SIDES = "Ana Cleo v Ben Dev"
AT_HOME = {"Ana": "Alpha: Kestrel", "Ben": "Beta: Cinder", "Cleo": "Gamma: Mammoth", "Dev": "Delta: Heron"}


def two_a_side(rules=None, **armadas):
    return Table(rules, SIDES, **AT_HOME | armadas)


def two_against_one(**armadas):
    """Ana and Cleo have met Ben at Mid."""
    table = two_a_side(**{"Ana": "Mid: Kestrel", "Cleo": "Mid: Mammoth", "Ben": "Mid: Cinder"} | armadas)
    table.move()
    return table


def all_ships(table, name):
    return PickForce(tuple(ship.id for fleet in table.armada(name).fleets for ship in fleet.ships))


@pytest.mark.rule("AR-13", "AR-15")
def test_allies_who_meet_do_not_fight_and_whoever_has_waited_longest_takes_the_system():
    table = two_a_side(Ana="Ash: Kestrel", Cleo="Mid: Mammoth")
    table.move(Ana="Mid")
    assert table.game.phase == "logistics"
    assert not any(star.has_enemies for star in picture(table.view("Ben")).stars)
    table.play_to("movement", 2)
    assert table.owner("Mid") == "Cleo"


@pytest.mark.rule("AR-13", "AR-21", "AR-24")
def test_a_guest_at_an_allys_depot_neither_takes_nor_blockades_it_and_can_build_there():
    table = two_a_side(Ana="Gamma: Kestrel", Cleo="Cedar: Mammoth")
    table.play_to("purchase")
    assert table.cp_from("depots") == [2, 2, 2, 2]
    table.buy("Ana", "Heron", "Gamma")
    assert table.contents("Ana") == [("Gamma", "Kestrel"), ("Gamma", "Heron")]
    table.play_to("movement", 4)
    assert table.owner("Gamma") == "Cleo"


@pytest.mark.rule("AR-14")
@pytest.mark.parametrize(
    ("in_the_way", "stops_at"), [({"Cleo": "Mid: Mammoth"}, "Nook"), ({"Ben": "Mid: Cinder"}, "Mid")]
)
def test_only_an_enemy_stops_a_forced_march(in_the_way, stops_at):
    table = two_a_side(Ana="Ash: Kestrel", **in_the_way)
    [fleet] = table.armada("Ana").fleets
    table.armada("Ana").fleets = (msgspec.structs.replace(fleet, lanes=2),)
    table.move(Ana="Mid Nook")
    assert table.contents("Ana") == [(stops_at, "Kestrel")]


@pytest.mark.rule("AR-15", "AR-16", "AR-17", "AR-20")
def test_allies_share_one_limit_split_the_cp_and_bear_their_own_losses():
    table = two_against_one(Ana="Mid: 3*Albatross", Cleo="Mid: Mammoth Jackal")
    assert OfferPact not in table.offered("Cleo")
    table.do("Cleo", all_ships(table, "Cleo"))
    table.refuses("Ana", all_ships(table, "Ana"), "at most 400 points; that makes 443", "AR-15")
    table.do("Ana", PickForce(all_ships(table, "Ana").units[:2]))
    table.pick("Ben")
    table.do("Cleo", table.report(tokens={"Ana": 100}, Cleo="Jackal"))
    assert Confirm not in table.offered("Ana")
    table.do("Ben", Confirm())
    # A margin of 100 less 38 gives 7 and 4, and Ana brought more than Cleo.
    assert table.cp_from("battles") == [4, 4, 3, 0]
    assert table.contents("Cleo") == [("Mid", "Mammoth")]
    assert table.contents("Ana") == [("Mid", "Albatross Albatross Albatross")]


@pytest.mark.rule("AR-15")
def test_three_allies_are_each_proposed_a_third():
    table = Table(
        None, "Ana Ben Dev v Cleo", Ana="Mid: 9*Heron", Ben="Mid: 9*Ember", Cleo="Mid: Jackal", Dev="Mid: 9*Heron"
    )
    table.move()
    table.pick("Ana", "Ben", "Dev")
    # 126 of 400 ÷ 3, then 135 of 274 ÷ 2, and then 126 of the 139 that are left.
    assert [len(force) for force in table.battle_of("Ana").forces.values()] == [3, 3, 3]


@pytest.mark.rule("AR-18", "CO-2")
def test_an_ally_who_cannot_play_holds_nobody_up_gets_no_cp_and_retreats_with_the_rest():
    table = two_against_one()
    view = table.view("Ana")
    assert "Cleo can still fight" in plain(NotPlaying.warning_for(view, view.asked[0]))
    table.do("Ana", NotPlaying())
    table.do("Ben", Ready())
    table.pick("Ben")
    assert Report not in table.offered("Ben")
    table.pick("Cleo")
    [fixture] = RULESET.fixtures(table.view(GAMESMASTER))
    assert "Ana has picked no force" in plain(fixture.notes[-1])
    table.do("Ben", table.report(tokens={"Ben": 10}))
    assert "Ana will get no CP" in plain(report_card(table.view("Cleo"), fixture.subject).aftermath)
    table.do("Cleo", Confirm())
    assert table.cp_from("battles") == [0, 6, 5, 0]
    assert table.campaign.games_played == {"p2": 1, "p3": 1}
    table.refuses("Ana", Retreat(AT["Nook"]), "a system of your side", "AR-18")
    table.do("Ana", Retreat(AT["Cedar"]))
    table.do("Cleo", Retreat(AT["Cedar"]))
    assert [table.contents(name)[0][0] for name in ("Ana", "Cleo")] == ["Cedar", "Cedar"]


def test_either_ally_may_concede_for_both():
    table = two_against_one()
    table.do("Cleo", Concede())
    table.do("Ben", Confirm())
    assert table.cp_from("battles") == [0, 8, 0, 0]
    assert table.awaited() == ["Ana", "Cleo"]


@pytest.mark.rule("CO-4")
def test_a_leavers_ally_fights_the_battle_afresh():
    table = two_against_one()
    table.do("Ana", Leave())
    assert table.battle_of("Ben").parties == (("p3",), ("p2",))
    assert table.owner("Alpha") is None


@pytest.mark.rule("AR-19")
def test_allies_bids_for_the_order_must_agree_and_add_up():
    at_mid = {"Ana": "Mid: Kestrel", "Ben": "Mid: Cinder", "Cleo": "Mid: Mammoth", "Dev": "Mid: Heron"}
    table = Table({"starting_cp": 5}, "Ana Dev v Ben v Cleo", **at_mid)
    table.move()
    table.do("Ana", BidForOrder("p3", "first", 2))
    table.refuses("Dev", BidForOrder("p3", "last", 3), "Allies never outbid each other")
    table.refuses("Dev", BidForOrder("p2", "first", 3), "Allies never outbid each other")
    table.do("Dev", BidForOrder("p3", "first", 2))
    table.do("Ben", BidForOrder("p3", "first", 3))
    table.do("Cleo", NoBid())
    assert table.battle_of("Ana").parties == (("p1", "p4"), ("p3",))


@pytest.mark.rule("AR-10")
def test_only_an_enemy_starts_a_bidding_war():
    table = two_a_side(Ana="Alpha: Kestrel+Doctor")
    table.play_to("purchase")
    table.cannot_buy("Cleo", "Doctor", "Mammoth", why="allies never bid against each other")
    table.buy("Ben", "Doctor", "Cinder")
    assert len(table.world.wars) == 1


@pytest.mark.rule("AR-26")
@pytest.mark.parametrize("defeat", ["depots", "capital"])
def test_a_side_is_out_and_wins_as_one(defeat):
    table = two_a_side(
        {"defeat": defeat}, Ana="Beta: Kestrel", Ben="Birch: Cinder", Cleo="Mid: Mammoth", Dev="Nook: Heron"
    )
    table.move(Cleo="Delta")
    table.play_to("movement", 2)
    assert (table.owner("Beta"), table.world.out) == ("Ana", [])
    table.play_to("purchase", 2)
    table.done()
    assert table.world.out == ["p2", "p4"]
    assert (table.campaign.outcome.ending, set(table.campaign.outcome.winners)) == ("conquest", {"p1", "p3"})


@pytest.mark.rule("AR-26")
def test_the_side_with_more_depots_for_each_player_wins():
    table = Table({"last_turn": 2}, "Ana Cleo v Ben", Ana="Alpha: Kestrel", Ben="Mid: Cinder", Cleo="Gamma: Mammoth")
    table.play_to("logistics", 2)
    table.done()
    # Each side has two.
    assert table.campaign.outcome.winners == ("p2",)


@pytest.mark.rule("AR-2")
@pytest.mark.parametrize(("games_a_turn", "bens"), [("any", 6000), ("one", 3000)])
def test_a_smaller_side_starts_with_as_many_credits_unless_all_have_one_game(games_a_turn, bens):
    armadas = {name: AT_HOME[name] for name in ("Ana", "Ben", "Cleo")}
    table = Table({"games_a_turn": games_a_turn}, "Ana Cleo v Ben", **armadas)
    assert (table.credits("Ana"), table.credits("Ben")) == (3000 - 60, bens - 72)


@pytest.mark.rule("AR-2")
def test_homes_on_a_drawn_map_are_dealt_in_turn_whatever_the_order_of_joining():
    table = Lobby("Ana Ben Cleo Dev")
    for name, armada in AT_HOME.items():
        table.build(name, armada.partition(":")[2])
    table.name_sides("Ana Ben v Cleo Dev")
    table.start()
    assert table.said("The homes open to Red: A and C")
    table.refuses("Ben", PickHome(AT["Beta"]), "a home sector of your side", "AR-2")
    for _ in table.names:
        table.move_on()
    assert [table.owner(system) for system in ("Alpha", "Beta", "Gamma", "Delta")] == ["Ana", "Cleo", "Ben", "Dev"]


@pytest.mark.rule("AR-1", "AR-2")
@pytest.mark.parametrize(("sizes", "allied_neighbours"), [((3, 3), 0), ((2, 2, 2), 0), ((3, 2), 1)])
def test_allies_are_neighbours_on_a_generated_map_only_if_they_must_be(sizes, allied_neighbours):
    campaign = new_campaign(RULESET, "Test", RULESET.settings(credits=100), "seed")
    moves = BotClub(RULESET, Random(1), cautious=True).play_out(campaign, sum(sizes), "seed", sizes)
    next(move for move in moves if campaign.game.phase == "deployment")
    world = campaign.game.world
    # A generated map lists its homes round the ring.
    ring = [world.owners[world.chart.systems_in[sector][0]] for sector in world.chart.home_sectors]
    assert sum(map(campaign.game.sides.are_friends, ring, ring[1:] + ring[:1])) == allied_neighbours


def test_one_side_alone_cannot_start():
    table = Lobby("Ana Cleo Ben")
    table.build("Ana", "Kestrel")
    table.build("Cleo", "Mammoth")
    table.name_sides("Ana Cleo v Ben")
    assert Start not in table.offered(GAMESMASTER)


def refusal_of(table, name, action):
    with pytest.raises(Refusal) as refusal:
        table.do(name, action)
    return refusal.value.sentence


@pytest.mark.rule("CO-3", "AR-14", "AR-19")
def test_sealed_moves_and_bids_reach_allies_and_nobody_else():
    def twins(act):
        tables = []
        for is_first in (True, False):
            armadas = {"Ana": "Mid: Kestrel", "Ben": "Mid: Cinder", "Cleo": "Mid: Mammoth", "Dev": "Mid: Heron"}
            tables.append(Table({"starting_cp": 5}, "Ana Dev v Ben v Cleo", **armadas))
            act(tables[-1], is_first)
        return tables

    def move(table, is_first):
        table.do("Ana", table.orders("Ana", "Nook") if is_first else Hold())

    def bid(table, is_first):
        table.move()
        table.do("Ana", BidForOrder("p2", "first", 2) if is_first else NoBid())

    def known_to(table, name):
        lines = [each.line.event for each in table.logged if each.stream == table.seat(name)]
        return table.view(name), table.lines, lines, picture(table.view(name))

    moved, held = twins(move)
    bidding, not_bidding = twins(bid)
    for one, other in ((moved, held), (bidding, not_bidding)):
        for outsider in ("Ben", "Cleo", SPECTATOR):
            assert known_to(one, outsider) == known_to(other, outsider)
        assert one.view("Dev") != other.view("Dev")
    too_much = BidForOrder("p1", "last", 6)
    assert refusal_of(bidding, "Ben", too_much) == refusal_of(not_bidding, "Ben", too_much)
    [arrows] = picture(moved.view("Dev"), has_arrows=False).arrows
    assert (arrows.is_sealed, [(start.name, end.name) for start, end in arrows.lanes]) == (True, [("Mid", "Nook")])
