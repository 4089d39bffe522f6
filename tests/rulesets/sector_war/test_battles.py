import pytest
from msgspec.structs import asdict

from tests.rulesets.sector_war.table import AT, Table
from tests.stored import Stored, words
from warroom.engine.results import BattleSettled, Side
from warroom.engine.state import GAMESMASTER
from warroom.kit.battles import ReportFiled
from warroom.kit.confirmation import Confirm
from warroom.rulesets.sector_war.rules.battle_order import BidForOrder, NoBid
from warroom.rulesets.sector_war.rules.battles import Concede, Report
from warroom.rulesets.sector_war.rules.cards import CardCount
from warroom.rulesets.sector_war.rules.catalogue import EditCard
from warroom.rulesets.sector_war.rules.events.battles import DamagedShip, ForcePicked
from warroom.rulesets.sector_war.rules.events.clashes import BattleLapsed
from warroom.rulesets.sector_war.rules.forces import PickForce, proposed_force
from warroom.rulesets.sector_war.rules.pacts import AcceptPact, OfferPact, StandAlone
from warroom.rulesets.sector_war.rules.retreats import Retreat
from warroom.rulesets.sector_war.rules.unplayed import Ready


def battle(ana="Mid: Kestrel Heron", ben="Mid: Cinder Ember", rules=None, **others):
    table = Table(rules, Ana=ana, Ben=ben, **others)
    table.move()
    return table


def force(table, name, **numbers):
    return PickForce(tuple(unit.id for text, n in numbers.items() for unit in table.units(name, text)[:n]))


@pytest.mark.rule("AR-6", "AR-15")
def test_a_force_is_400_points_from_all_fleets_there_with_134_in_squadrons():
    table = battle("Mid: 3*Albatross 3*Osprey 10*Petrel; Mid: Heron Osprey 4*Swift; Ash: Kestrel")
    table.refuses("Ana", force(table, "Ana", Albatross=3, Heron=1, Swift=4), "400 points; that makes 401", "AR-15")
    table.refuses("Ana", force(table, "Ana", Heron=1, Petrel=9, Swift=1), "134 points are squadrons; that makes 137")
    table.refuses("Ana", force(table, "Ana", Heron=1, Osprey=4), "limited to 3 in a battle", "AR-6")
    table.refuses("Ana", force(table, "Ana", Kestrel=1), "your fleets in that system")
    table.refuses("Ana", force(table, "Ana", Swift=1), "at least one ship")
    table.do("Ana", force(table, "Ana", Albatross=3, Heron=1, Osprey=1, Petrel=1, Swift=1))
    [picked] = table.events(ForcePicked)
    assert (picked.system, picked.ships, picked.squadrons, picked.points) == ("Mid", 4, 3, 400)
    table.refuses("Ana", Report(), "yet to be picked, by Ben")


@pytest.mark.rule("AR-15")
@pytest.mark.django_db
def test_the_battle_sheet_shows_whom_a_commander_affects():
    table = battle("Mid: Kestrel+Teo; Mid: Heron")
    table.pick("Ana")
    sheet = words(Stored.of(table.ruleset, table.campaign).person("p2").page(f"sheet?at={AT['Mid']}"))
    assert "1st Fleet Teo Vantry commands these, and no others. Kestrel" in sheet
    assert "2nd Fleet No commander affects these. Heron" in sheet


@pytest.mark.rule("AR-16")
@pytest.mark.parametrize(
    ("ana", "ben", "scoring", "cp"),
    [
        (212, 153, "table", [6, 5]),
        (213, 153, "table", [7, 4]),
        (100, 100, "table", [5, 6]),
        (0, 140, "table", [3, 8]),
        (299, 0, "table", [9, 2]),
        (900, 0, "table", [10, 1]),
        (29, 0, "early", [5, 5]),
        (30, 0, "early", [6, 4]),
        (349, 0, "early", [9, 1]),
        (350, 0, "early", [10, 0]),
    ],
)
def test_the_margin_gives_cp_and_the_second_player_wins_a_tie(ana, ben, scoring, cp):
    table = battle(rules={"scoring": scoring})
    table.fight(tokens={"Ana": ana, "Ben": ben}, second="Ben")
    assert table.cp_from("battles") == cp


@pytest.mark.rule("AR-16")
def test_a_tie_needs_the_second_player():
    table = battle()
    table.pick("Ana", "Ben")
    table.refuses("Ana", Report(), "say who was the second player", "AR-16")


@pytest.mark.rule("AR-16")
def test_a_side_scores_destroyed_ships_with_their_upgrades_and_squadrons():
    table = battle(ben="Mid: Cinder+Spinal Ember+Ranging 2*Spark")
    table.fight(Ben="Cinder Ember=3 Spark", Ana="Heron", tokens={"Ana": 15})
    result = table.result()
    ana, ben = table.campaign.players.values()
    assert (result.turn, result.place, result.winners, result.margin) == (1, "Mid", (ana,), 72 + 10 + 8 + 15 - 42)
    assert result.sides == (Side((ana,), 60 + 42, 72 + 10 + 8 + 15), Side((ben,), 72 + 10 + 45 + 5 + 2 * 8, 42))
    assert result.damaged == (DamagedShip(ben, "Ember raider", 3),)
    assert len(table.events(BattleSettled)) == 1


@pytest.mark.rule("AR-16")
@pytest.mark.parametrize(("tokens", "margin"), [(0, 45 + 16), (200, 0)])
def test_a_side_with_no_ship_left_loses_and_gives_up_its_whole_force(tokens, margin):
    table = battle(ben="Mid: Ember 2*Spark")
    table.fight(Ben="Ember", tokens={"Ben": tokens})
    assert ([winner.name for winner in table.result().winners], table.result().margin) == (["Ana"], margin)


@pytest.mark.rule("AR-16")
@pytest.mark.parametrize(("tokens", "cp"), [({"Ben": 300}, [8, 0]), ({"Ana": 220}, [9, 0])])
def test_a_side_that_concedes_gets_nothing_and_gives_a_margin_of_at_least_140(tokens, cp):
    table = battle()
    table.fight(conceded="Ben", tokens=tokens)
    assert table.cp_from("battles") == cp


@pytest.mark.rule("AR-17")
def test_hull_damage_carries_over_and_a_destroyed_ship_can_be_bought_again():
    table = battle()
    table.fight(Ana="Kestrel=3 Heron", Ben="Cinder")
    table.play_to("purchase")
    table.buy("Ana", "Heron", "Alpha")
    table.play_to("movement", 2)
    table.move(Ben="Mid")
    assert table.units("Ana", "Kestrel")[0].damage == 3
    table.fight(Ben="Ember")
    assert table.units("Ana", "Kestrel")[0].damage == 3


@pytest.mark.rule("AR-6", "AR-9", "AR-17")
def test_squadrons_with_no_ship_join_another_fleet_within_their_limit_or_are_lost():
    table = battle("Mid: Heron 2*Osprey Juniper; Mid: Albatross 2*Osprey", "Mid: Ember Sable; Birch: Ember")
    table.fight(Ana="Heron", Ben="Ember")
    assert table.contents("Ana") == [("Mid", "Albatross Osprey Osprey Osprey Juniper")]
    assert (table.contents("Ben"), table.world.dead) == ([("Birch", "Ember")], {"Sable Quill": 1})


@pytest.mark.rule("AR-18")
def test_the_loser_goes_to_its_own_system_or_the_way_it_came_if_it_can():
    table = Table(Ana="Mid: Kestrel", Ben="Nook: Cinder; Mid: Ember")
    table.move(Ben="Mid,")
    table.fight(tokens={"Ana": 1})
    table.refuses("Ben", Retreat(AT["Delta"]), "if you can", "AR-18")
    assert list(Retreat.choices(table.view("Ben"), AT["Mid"])["refuges"].labels) == [AT["Nook"], AT["Birch"]]
    table.do("Ben", Retreat(AT["Birch"]))
    assert table.contents("Ben") == [("Birch", "Cinder"), ("Birch", "Ember")]


@pytest.mark.rule("AR-18")
def test_otherwise_it_goes_wherever_there_is_no_enemy_fleet():
    table = battle("Mid: Kestrel; Birch: Heron; Nook: Heron")
    table.fight(tokens={"Ana": 1})
    assert set(Retreat.choices(table.view("Ben"), AT["Mid"])["refuges"].labels) == {AT["Ash"], AT["Cedar"], AT["Delta"]}


@pytest.mark.rule("AR-18", "CO-2")
@pytest.mark.parametrize("how", ["beaten", "conceded", "conceded at the table", "absent", "both absent"])
def test_with_nowhere_to_go_it_fights_again_unless_it_conceded_or_failed_to_play(how):
    table = battle("Nook: Kestrel; Mid: Heron", "Nook: Cinder+Dame")
    if how in ("beaten", "conceded at the table"):
        table.fight(tokens={"Ana": 1}, conceded=None if how == "beaten" else "Ben")
    elif how == "conceded":
        table.do("Ben", Concede())
    elif how == "absent":
        table.do("Ana", Ready())
    table.play_to("movement", 2)
    table.move()
    survives = how in ("beaten", "both absent")
    assert (bool(table.world.battles), "Dame Corvane" not in table.world.dead) == (survives, survives)


@pytest.mark.rule("CO-2")
def test_if_neither_was_ready_whoever_moved_in_goes_back_with_no_cp():
    table = Table(Ana="Mid: Kestrel", Ben="Birch: Cinder")
    table.move(Ben="Mid")
    table.move_on()
    assert (table.contents("Ana")[0][0], table.contents("Ben")[0][0], table.cp_from("battles")) == (
        "Mid",
        "Birch",
        [0, 0],
    )


def sides(table):
    return [
        " ".join(table.campaign.players[each].name for each in side)
        for side in table.world.battles.popitem()[1].parties
    ]


@pytest.mark.rule("AR-19")
def test_three_sides_bid_for_the_order_and_all_pay_and_a_battle_lapses_once_a_side_has_left():
    table = battle(rules={"starting_cp": 9}, Dev="Mid: Heron")
    table.refuses("Ana", BidForOrder("p2", "first", 10), "You have 9 CP", "AR-19")
    table.do("Ana", BidForOrder("p2", "first", 3))
    table.do("Ben", BidForOrder("p1", "last", 4))
    table.do("Dev", BidForOrder("p2", "first", 1))
    assert (sides(table), table.cp_from("order_bids")) == (["Ben", "Dev"], [-3, -4, -1])
    table.fight("Ben", tokens={"Ben": 1})
    [lapsed] = table.events(BattleLapsed)
    assert [player.name for player in lapsed.battle.first + lapsed.battle.second] == ["Ana", "Dev"]
    assert sides(table) == ["Ana", "Ben"]
    table.fight(tokens={"Ana": 1})
    assert table.game.phase == "logistics"


@pytest.mark.rule("AR-19")
def test_dice_break_ties_and_each_pair_fights_once():
    table = battle("Nook: Kestrel", "Nook: Cinder", {"starting_cp": 1}, Dev="Nook: Heron", Cleo="Mid: Jackal")
    table.dice += [2, 9, 5]
    for name in ("Ana", "Ben", "Dev"):
        table.do(name, NoBid())
    order = []
    while table.world.battles:
        order.append(sides(table))
        table.fight(order[-1][0], tokens={order[-1][1]: 1})
    assert order == [["Ana", "Dev"], ["Ben", "Dev"], ["Ana", "Ben"]]


@pytest.mark.rule("AR-20")
def test_a_joint_side_shares_one_limit_and_the_major_takes_the_odd_point():
    table = battle("Mid: 3*Albatross", Cleo="Mid: Mammoth Jackal")
    table.do("Cleo", OfferPact("p1"))
    table.do("Ana", AcceptPact())
    table.pick("Ana")
    assert table.events(ForcePicked)[-1].points == 105
    table.do("Ana", force(table, "Ana", Albatross=3))
    table.refuses("Cleo", force(table, "Cleo", Mammoth=1), "that makes 405", "AR-15")
    assert proposed_force(table.game, table.battle_of("Cleo"), "p3") == table.units("Cleo", "Jackal")
    table.do("Cleo", force(table, "Cleo", Jackal=1))
    table.fight(Cleo="Jackal=2", tokens={"Ana": 60})
    assert (table.cp_from("battles"), table.units("Cleo", "Jackal")[0].damage) == ([4, 4, 3], 2)
    assert table.game.phase == "logistics"


@pytest.mark.rule("AR-20")
def test_a_pact_needs_both_to_agree_and_a_third_side():
    table = battle(Cleo="Mid: Jackal")
    assert table.awaited() == ["Cleo"]
    table.do("Cleo", OfferPact("p2"))
    table.do("Ben", StandAlone())
    assert len(table.world.clashes[AT["Mid"]].parties) == 3
    assert OfferPact not in battle("Ash: Heron", Cleo="Mid: Jackal").offered("Cleo")


@pytest.mark.rule("AR-9", "AR-18")
def test_a_way_out_that_shuts_after_a_concession_kills_nobody():
    table = battle("Nook: Kestrel+Ilsa/commander", "Nook: Ember; Delta: Ember", Dev="Delta: Heron")
    table.do("Ana", Concede())
    table.do("Dev", Concede())
    for subject in reversed(list(table.game.filings)):
        table.do("Ben", Confirm(), f"confirm-{subject}-1-p2")
    assert (table.contents("Ana"), table.contents("Dev")) == ([("Nook", "Kestrel Ilsa")], [("Mid", "Heron")])


@pytest.mark.rule("AR-18", "AR-20")
def test_a_concession_names_what_it_loses_and_a_partner_must_confirm_it():
    table = battle("Nook: Kestrel", "Nook: Ember; Mid: Cinder", Cleo="Nook: Mammoth+Mother")
    table.do("Cleo", OfferPact("p1"))
    table.do("Ana", AcceptPact())
    table.do("Ana", Concede())
    table.do("Ben", Confirm())
    lost = (CardCount("Kestrel frigate"), CardCount("Mammoth ark"), CardCount("Mother Hask", kind="commander"))
    assert table.events(ReportFiled)[-1].result.lost == lost
    assert (table.awaited(), table.world.dead) == (["Cleo"], {})


@pytest.mark.rule("AR-15")
def test_a_ship_that_alone_is_over_the_limit_can_still_fight():
    table = battle("Mid: Albatross+Ranging", rules={"battle_points": 100})
    table.refuses("Ana", force(table, "Ana", Albatross=1, Ranging=1), "that makes 110")
    table.fight(tokens={"Ana": 1})
    assert table.cp_from("battles") == [6, 5]


def test_a_cards_points_cannot_change_under_a_report():
    table = battle()
    dearer = asdict(table.world.cards[table.card("Heron")]) | {"points": 45}
    table.refuses(GAMESMASTER, EditCard(card=table.card("Heron"), **dearer), "until this turn's battles are over")


@pytest.mark.rule("AR-15")
def test_a_lone_player_s_proposed_force_has_the_whole_limit():
    table = battle("Mid: 3*Albatross")
    assert len(proposed_force(table.game, table.battle_of("Ana"), "p1")) == 3
