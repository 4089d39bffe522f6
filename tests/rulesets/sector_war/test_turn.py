import pytest
from msgspec.structs import replace

from tests.rulesets.sector_war.table import AT, Table
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.sector_war.rules.battles import Concede
from warroom.rulesets.sector_war.rules.bonuses import BuyBonus, EditBonuses, PlayBonus
from warroom.rulesets.sector_war.rules.cards import STARTING_BONUSES, Bonus
from warroom.rulesets.sector_war.rules.conquest import takeovers
from warroom.rulesets.sector_war.rules.events.armadas import BonusPlayed, UnitsTransferred
from warroom.rulesets.sector_war.rules.events.territory import PlayerDefeated
from warroom.rulesets.sector_war.rules.purchases import Return
from warroom.rulesets.sector_war.rules.transfers import Refit, Transfer
from warroom.rulesets.sector_war.rules.unplayed import Ready
from warroom.rulesets.sector_war.ui.map_picture import picture


@pytest.mark.rule("AR-12")
def test_a_turn_is_movement_battle_logistics_and_purchase():
    table = Table(Ana="Mid: Heron", Ben="Mid: Ember")
    seen = []
    for _ in range(5):
        seen.append((table.game.turn, table.game.phase))
        table.move_on()
    assert seen == [(1, "movement"), (1, "battle"), (1, "logistics"), (1, "purchase"), (2, "movement")]


def siege(ben="Nook: Ember"):
    """Ana enters Ben's depot in turn 3. He has Mid too, so he stays in the war."""
    table = Table(Ana="Birch: Kestrel", Ben=ben)
    table.world.owners[AT["Mid"]] = table.seat("Ben")
    table.play_to("movement", 3)
    table.move(Ana="Beta")
    return table


@pytest.mark.rule("AR-13", "AR-21")
def test_a_fleet_alone_at_an_enemy_depot_stops_its_yield_and_takes_it_two_turns_on():
    table = siege()
    assert takeovers(table.game)[AT["Beta"]] == ("p1", 5)
    table.play_to("purchase", 4)
    assert (table.owner("Beta"), table.cp_from("depots")[1]) == ("Ben", 4 + 4 + 2 + 2)
    table.play_to("movement", 5)
    assert table.owner("Beta") == "Ana"


@pytest.mark.rule("AR-13")
@pytest.mark.parametrize(("how", "taken_in"), [("fought", 6), ("conceded", 5), ("absent", 5)])
def test_a_battle_puts_that_off_unless_the_enemy_conceded_or_failed_to_play(how, taken_in):
    table = Table(Ana="Nook: Kestrel", Ben="Birch: Ember")
    table.play_to("movement", 3)
    table.move(Ana="Mid")
    table.play_to("movement", 4)
    table.move(Ben="Mid")
    if how == "fought":
        table.fight(tokens={"Ana": 10})
    elif how == "conceded":
        table.do("Ben", Concede())
    else:
        table.do("Ana", Ready())
    table.play_to("purchase", taken_in - 1)
    assert table.owner("Mid") is None
    table.move_on()
    assert table.owner("Mid") == "Ana"


@pytest.mark.rule("AR-13")
def test_a_blockade_takes_nothing_until_it_is_lifted():
    table = siege()
    table.play_to("movement", 4)
    table.move(Ana="blockade")
    table.play_to("movement", 6)
    assert table.owner("Beta") == "Ben"
    table.move(Ana="")
    table.play_to("movement", 7)
    assert table.owner("Beta") == "Ana"


@pytest.mark.rule("AR-13")
def test_control_is_judged_ship_by_ship_and_not_with_an_enemy_there():
    table = Table(Ana="Mid: Heron; Ash: Kestrel; Nook: Heron", Ben="Nook: Ember")
    table.move(Ana=",Mid,")
    table.play_to("logistics")
    table.do("Ana", Transfer((table.id("Ana", "Heron"),), table.id("Ana", "2nd")))
    table.play_to("movement", 2)
    assert (table.owner("Mid"), table.owner("Nook")) == ("Ana", None)


@pytest.mark.rule("AR-14")
def test_fleets_move_one_lane_together_and_those_that_swap_pass_each_other():
    table = Table(Ana="Mid: Heron", Ben="Birch: Ember")
    table.refuses("Ana", table.orders("Ana", "Beta"), "No lane leads from Mid to Beta", "AR-14")
    table.refuses("Ana", table.orders("Ana", "Birch Beta"), "at most 1 lane", "AR-14")
    table.do("Ana", table.orders("Ana", "Birch"))
    assert table.contents("Ana") == [("Mid", "Heron")]
    table.move(Ben="Mid")
    assert table.contents("Ana") + table.contents("Ben") == [("Birch", "Heron"), ("Mid", "Ember")]
    assert table.game.phase == "logistics"


@pytest.mark.rule("AR-21")
def test_a_challenged_depot_yields_and_credits_and_repairs_are_settings():
    table = Table({"depot_credits": 30, "depot_repairs": 2}, Ana="Beta: Kestrel", Ben="Beta: Cinder; Birch: Ember")
    table.move()
    table.fight(Ana="Kestrel=1", Ben="Cinder=3", tokens={"Ben": 1})
    assert (table.contents("Ana")[0][0], table.cp_from("depots")) == ("Beta", [2, 2])
    assert (table.credits("Ben"), table.units("Ben", "Cinder")[0].damage) == (3000 - 72 - 45 + 30, 3)
    table.play_to("movement", 2)
    table.move(Ana="Birch", Ben=",Mid")
    assert [table.units(*ship)[0].damage for ship in (("Ana", "Kestrel"), ("Ben", "Cinder"))] == [1, 1]


@pytest.mark.rule("AR-22")
def test_fleets_in_one_system_trade_but_not_modifications_or_titles():
    table = Table(Ana="Ash: Kestrel+Ablative+Old+Ranging Swift; Ash: Heron; Alpha: Albatross", Ben="Beta: Ember")
    table.play_to("logistics")
    heron = table.id("Ana", "Heron")
    for card in ("Ablative", "Old"):
        table.refuses("Ana", Refit(table.id("Ana", card), heron), "stays with its ship", "AR-22")
    table.refuses("Ana", Refit(table.id("Ana", "Ranging"), table.id("Ana", "Albatross")), "same system", "AR-22")
    table.refuses("Ana", Transfer((heron,), table.id("Ana", "3rd")), "same system", "AR-22")
    table.do("Ana", Refit(table.id("Ana", "Ranging"), heron))
    table.do("Ana", Transfer((table.id("Ana", "Swift"),), table.id("Ana", "2nd")))
    assert table.contents("Ana")[:2] == [("Ash", "Kestrel Ablative Old"), ("Ash", "Heron Ranging Swift")]


@pytest.mark.rule("AR-22")
def test_fleets_split_and_merge_with_at_most_one_commander():
    table = Table(Ana="Ash: Kestrel+Teo Albatross; Ash: Heron+Line", Ben="Beta: Ember")
    table.play_to("logistics")
    table.refuses("Ana", Transfer((table.id("Ana", "Heron"),), table.id("Ana", "1st")), "one commander")
    table.do("Ana", Transfer((table.id("Ana", "Albatross"),), "new"))
    table.do("Ana", Transfer((table.id("Ana", "Heron"),), table.id("Ana", "3rd")))
    assert table.contents("Ana") == [("Ash", "Kestrel Teo"), ("Ash", "Albatross Heron Line")]


@pytest.mark.rule("AR-8", "AR-22")
def test_commanders_change_places_and_a_characters_squadron_goes_along():
    table = Table(Ana="Alpha: Heron", Ben="Beta: Cinder+Regent/commander Regent/squadron; Beta: Ember+Dame")
    table.play_to("logistics")
    table.do("Ben", Refit(table.id("Ben", "Regent/commander"), table.id("Ben", "Ember")))
    assert table.contents("Ben") == [("Beta", "Cinder Dame"), ("Beta", "Ember Regent Regent")]


@pytest.mark.rule("AR-24")
def test_new_units_and_modifications_need_a_depot_of_ones_own_with_no_enemy():
    table = Table(Ana="Alpha: Heron; Mid: Kestrel+Ilsa/officer; Beta: Albatross", Ben="Birch: Ember")
    table.play_to("purchase")
    for purchase in (("Heron", "2nd"), ("Swift", "2nd"), ("Ablative", "Kestrel")):
        table.cannot_buy("Ana", *purchase, why="Mid is not one", rule="AR-24")
    table.cannot_buy("Ben", "Ember", "Beta", why="a depot with no enemy", rule="AR-24")
    table.cannot_buy("Ana", "Ilsa/commander", "Heron", why="must be in one fleet")
    for purchase in (("Ranging", "Kestrel"), ("Ablative", "Heron"), ("Swift", "1st"), ("Heron", "Alpha")):
        table.buy("Ana", *purchase)
    assert table.contents("Ana")[::3] == [("Alpha", "Heron Ablative Swift"), ("Alpha", "Heron")]
    table.do("Ana", Return((table.id("Ana", "Swift"),)))
    table.refuses("Ana", Return((table.id("Ana", "Albatross"),)), "was not bought in this phase")


def holding(card, rules=None, ana="Alpha: Kestrel Heron", ben="Beta: Ember"):
    """Ana bought it in turn 1, and it is the logistics of turn 2."""
    table = Table({"starting_cp": 20} | (rules or {}), Ana=ana, Ben=ben)
    table.play_to("purchase")
    table.do("Ana", BuyBonus(card))
    table.play_to("logistics", 2)
    return table


@pytest.mark.rule("AR-23", "AR-25")
def test_the_pool_has_2_of_each_card_a_player_and_a_hand_holds_5():
    table = Table({"starting_cp": 30}, Ana="Alpha: Heron", Ben="Beta: Ember")
    table.play_to("purchase")
    for _ in range(4):
        table.do("Ana", BuyBonus("Forced march"))
    table.refuses("Ben", BuyBonus("Forced march"), "The pool has no Forced march", "AR-23")
    table.do("Ana", BuyBonus("Forward base"))
    table.refuses("Ana", BuyBonus("Dry dock"), "room in your hand", "AR-23")
    assert (table.cp("Ana"), PlayBonus in table.offered("Ana")) == (32 - 4 * 3 - 12, False)


@pytest.mark.rule("AR-25")
def test_the_cards_cost_what_the_table_says():
    assert [bonus.cp for bonus in STARTING_BONUSES] == [3, 3, 4, 6, 8, 10, 12]


@pytest.mark.rule("AR-23", "AR-25")
def test_war_bonds_give_100_credits_and_leave_play():
    table = holding("War bonds")
    table.do("Ana", PlayBonus("War bonds"))
    assert (table.credits("Ana"), table.armada("Ana").hand) == (3000 - 102 + 100, [])
    assert table.world.bonuses_out == {"War bonds": 1}


@pytest.mark.rule("AR-14", "AR-25")
@pytest.mark.parametrize(("ben_goes", "ends_at"), [("", "Birch"), ("Mid", "Mid")])
def test_a_forced_march_is_2_lanes_for_one_turn_and_stops_at_an_enemy(ben_goes, ends_at):
    table = holding("Forced march", ana="Ash: Heron", ben="Nook: Ember")
    table.do("Ana", PlayBonus(f"Forced march: {table.id('Ana', '1st')}"))
    table.play_to("movement", 3)
    table.move(Ana="Mid Birch", Ben=ben_goes)
    assert (table.contents("Ana")[0][0], table.armada("Ana").fleets[0].lanes) == (ends_at, 1)


@pytest.mark.rule("AR-25")
@pytest.mark.parametrize(("card", "at", "left"), [("Field repairs", "Ash", [2, 0]), ("Dry dock", "Alpha", [0, 0])])
def test_repairs(card, at, left):
    table = holding(card, ana=f"{at}: Kestrel Heron", ben="Nook: Ember")
    table.armada("Ben").fleets = (replace(table.armada("Ben").fleets[0], at=AT[at]),)
    table.play_to("battle", 3)
    table.fight(Ana="Kestrel=4 Heron=1", Ben="Ember")
    table.do("Ana", PlayBonus(f"{card}: {table.id('Ana', '1st')}"))
    assert [ship.damage for ship in table.armada("Ana").fleets[0].ships] == left


@pytest.mark.rule("AR-5", "AR-25")
def test_local_allies_open_a_minor_faction():
    table = holding("Local allies", {"minor_factions": "cards"})
    table.do("Ana", PlayBonus("Local allies: Rimward Clans"))
    table.play_to("purchase")
    table.buy("Ana", "Jackal", "1st")
    table.cannot_buy("Ben", "Jackal", "1st", why="not open to you")


@pytest.mark.rule("AR-7", "AR-25")
def test_a_narrow_escape_lets_a_dead_name_be_bought_again():
    table = holding("Narrow escape", ana="Alpha: Kestrel; Ash: Heron+Teo", ben="Mid: Ember")
    table.play_to("movement", 3)
    table.move(Ana=",Mid")
    table.fight(Ana="Heron")
    table.do("Ana", PlayBonus("Narrow escape: Teo Vantry"))
    table.play_to("purchase")
    table.buy("Ana", "Teo", "Kestrel")
    assert table.contents("Ana") == [("Alpha", "Kestrel Teo")]


@pytest.mark.rule("AR-25")
def test_a_forward_base_is_a_depot_in_a_controlled_system():
    table = holding("Forward base")
    table.refuses("Ana", PlayBonus(f"Forward base: {AT['Nook']}"), "something that it can be played on")
    table.do("Ana", PlayBonus(f"Forward base: {AT['Ash']}"))
    assert table.standings()[0] == (1, "Ana", 2)


@pytest.mark.rule("AR-23", "AR-25")
def test_the_gamesmaster_makes_a_card_to_be_applied_by_hand_that_goes_back_to_the_pool():
    table = holding("Dry dock")
    spies = Bonus(name="Spies", effect="text", text="Pick the objective.", cp=1, copies=1, returns=True)
    table.refuses(GAMESMASTER, EditBonuses((spies,)), "Ana holds Dry dock")
    table.do(GAMESMASTER, EditBonuses((*STARTING_BONUSES, spies)))
    table.play_to("purchase")
    table.do("Ben", BuyBonus("Spies"))
    table.play_to("logistics", 3)
    table.do("Ben", PlayBonus("Spies"))
    [played] = table.events(BonusPlayed)
    assert (played.player.name, played.bonus, played.is_loud) == ("Ben", spies, True)
    assert table.world.bonuses_out["Spies"] == 0


@pytest.mark.rule("AR-26")
@pytest.mark.parametrize(("defeat", "is_out"), [("depots", False), ("capital", True)])
def test_a_player_is_out_on_losing_their_capital_only_if_that_was_chosen(defeat, is_out):
    table = Table({"defeat": defeat}, Ana="Beta: Heron", Ben="Mid: Ember", Cleo="Gamma: Jackal")
    table.play_to("movement", 2)
    assert (table.awaited() == ["Ana", "Cleo"]) is is_out
    assert (table.contents("Ben") == []) is is_out
    assert (table.owner("Birch") is None) is is_out
    assert [(out.player.name, out.lost) for out in table.events(PlayerDefeated)] == (
        [("Ben", defeat)] if is_out else []
    )


@pytest.mark.rule("AR-26")
def test_the_last_one_with_a_depot_wins():
    table = Table(Ana="Beta: Heron", Ben="Nook: Ember")
    table.play_to("purchase")
    table.move_on()
    assert (table.campaign.outcome.ending, table.campaign.outcome.winners) == ("conquest", ("p1",))


@pytest.mark.rule("AR-26")
def test_if_the_last_go_out_together_most_depots_wins():
    table = Table({"defeat": "capital"}, Ana="Beta: Heron", Ben="Alpha: Ember; Mid: Ember")
    table.play_to("purchase")
    table.move_on()
    assert table.campaign.outcome.winners == ("p2",)


@pytest.mark.rule("AR-26")
def test_after_turn_20_most_depots_wins_then_systems_then_cp():
    table = Table(Ana="Alpha: Heron", Ben="Nook: Ember", Cleo="Gamma: Jackal", Dev="Mid: Heron")
    table.give("Cleo", "cp", 1)
    table.play_to("logistics", 20)
    table.move_on()
    assert [name for _, name, _ in table.standings()] == ["Dev", "Ben", "Cleo", "Ana"]
    assert table.campaign.outcome.ending == "last_turn"


@pytest.mark.rule("AR-22", "AR-25")
def test_a_forced_march_goes_with_its_ships_and_ends_if_others_join():
    table = holding("Forced march", ana="Alpha: Kestrel Heron; Alpha: Albatross Swift")
    table.do("Ana", PlayBonus(f"Forced march: {table.id('Ana', '1st')}"))
    table.do("Ana", Transfer((table.id("Ana", "Swift"),), table.id("Ana", "1st")))
    table.do("Ana", Transfer((table.id("Ana", "Heron"),), "new"))
    assert [fleet.lanes for fleet in table.armada("Ana").fleets] == [2, 1, 2]
    table.do("Ana", Transfer((table.id("Ana", "Albatross"),), table.id("Ana", "1st")))
    assert [moved.ends_forced_march for moved in table.events(UnitsTransferred)] == [False, False, True]


def test_the_map_has_room_for_every_counter_under_its_lowest_system():
    table = Table(Ana="Mid: Kestrel", Ben="Mid: Ember")
    table.move()
    # The systems are 100 pixels down, and the second counter ends 83 below them, or half as far again if magnified.
    assert picture(table.view("Ana")).board.height >= 224.5 > table.world.chart.graph.height
