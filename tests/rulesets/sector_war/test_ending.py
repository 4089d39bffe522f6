import pytest

from tests.rulesets.sector_war.table import Lobby, Table
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm, Dispute
from warroom.rulesets.sector_war.rules.auctions import Bid
from warroom.rulesets.sector_war.rules.battle_order import BidForOrder
from warroom.rulesets.sector_war.rules.battles import Concede
from warroom.rulesets.sector_war.rules.events.battles import BattleCutShort, BattleWentUnplayed
from warroom.rulesets.sector_war.rules.events.clashes import LaterBattlesCalledOff
from warroom.rulesets.sector_war.rules.unplayed import Ready

pytestmark = pytest.mark.rule("CO-5")


def ben_attacks_mid(ana="Mid: Kestrel", ben="Birch: Cinder Ember"):
    table = Table(Ana=ana, Ben=ben)
    table.move(Ben="Mid")
    return table


def end(table):
    table.do(GAMESMASTER, End())
    assert (table.world.clashes, table.world.wars) == ({}, {})
    assert (table.game.filings, table.game.sealed_wagers, table.game.ceilings) == ({}, {}, {})


@pytest.mark.rule("AR-16", "AR-17", "AR-18", "AR-26")
@pytest.mark.parametrize("by_date", [False, True])
def test_an_undisputed_report_decides_the_campaign(by_date):
    table = ben_attacks_mid()
    table.pick("Ana", "Ben")
    table.do("Ana", table.report(tokens={"Ana": 300}, Ben="Ember"))
    if by_date:
        table.campaign.ends_at = 60
        table.pass_deadline()
    else:
        end(table)
    assert table.cp_from("battles") == [10, 1]
    assert table.contents("Ben") == [("Birch", "Cinder")]
    assert table.campaign.outcome.winners == (table.seat("Ana"),)
    assert table.campaign.games_played == {table.seat("Ana"): 1, table.seat("Ben"): 1}
    assert table.cp_from("depots") == [0, 0]


@pytest.mark.rule("AR-18")
@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_loser_with_a_choice_of_ways_takes_the_first(is_confirmed):
    table = ben_attacks_mid()
    table.pick("Ana", "Ben")
    table.do("Ben", table.report(tokens={"Ben": 10}))
    table.world.owners["8"] = table.seat("Ana")
    if is_confirmed:
        table.do("Ana", Confirm())
        assert table.awaited() == ["Ana"]
    end(table)
    assert (table.contents("Ana"), table.contents("Ben")[0][0]) == ([("Ash", "Kestrel")], "Mid")


@pytest.mark.parametrize("stage", ["one is ready", "disputed"])
def test_a_game_that_was_never_played_moves_nobody_and_costs_nothing(stage):
    table = Table(Ana="Nook: Kestrel; Mid: Heron", Ben="Nook: Cinder+Dame")
    table.move()
    table.do("Ana", Ready())
    if stage == "disputed":
        table.pick("Ana", "Ben")
        table.do("Ana", table.report(Ben="Cinder"))
        table.do("Ben", Dispute("It was still flying."))
    end(table)
    assert table.contents("Ben") == [("Nook", "Cinder Dame")]
    assert (table.cp_from("battles"), table.campaign.games_played) == ([0, 0], {})


def test_an_attacker_whose_game_was_never_played_does_not_go_back():
    table = ben_attacks_mid()
    end(table)
    assert table.contents("Ben")[0][0] == "Mid"


@pytest.mark.rule("AR-18")
def test_a_trapped_players_concession_has_its_whole_effect():
    table = Table(Ana="Nook: Kestrel; Mid: Heron", Ben="Nook: Cinder+Dame")
    table.move()
    table.do("Ben", Concede())
    end(table)
    assert (table.contents("Ben"), table.cp_from("battles")) == ([], [8, 0])


@pytest.mark.rule("AR-19")
def test_sealed_bids_for_the_order_of_battles_lapse_unpaid():
    table = Table({"starting_cp": 9}, Ana="Mid: Kestrel", Ben="Mid: Cinder", Dev="Mid: Heron")
    table.move()
    table.do("Ana", BidForOrder(table.seat("Ben"), "first", 3))
    end(table)
    assert table.cp_from("order_bids") == [0, 0, 0]
    assert table.events(LaterBattlesCalledOff) == [LaterBattlesCalledOff("Mid")]


@pytest.mark.rule("AR-10")
@pytest.mark.parametrize("holder_has_bid", [False, True])
def test_a_bidding_war_lapses_and_leaves_the_character_with_its_holder(holder_has_bid):
    table = Table({"starting_cp": 5}, Ana="Alpha: Kestrel", Ben="Beta: Cinder Bram/squadron")
    table.play_to("purchase")
    credits = table.credits("Ana")
    table.buy("Ana", "Bram/squadron", "1st")
    if holder_has_bid:
        table.do("Ben", Bid(2, 4))
    end(table)
    assert (table.contents("Ana"), table.contents("Ben")) == ([("Alpha", "Kestrel")], [("Beta", "Cinder Bram")])
    assert (table.credits("Ana"), table.cp_from("bidding_wars")) == (credits, [0, 0])


def test_battles_whose_order_awaits_real_dice_are_off():
    table = Table(Ana="Mid: Kestrel", Ben="Mid: Cinder", Dev="Mid: Heron")
    table.campaign.uses_real_dice = True
    table.move()
    assert table.campaign.pending_dice
    end(table)
    assert (table.campaign.status, table.campaign.pending_dice) == ("ended", None)


def test_the_last_player_wins_when_the_other_leaves_in_mid_battle():
    table = ben_attacks_mid()
    table.do("Ben", Leave())
    assert table.campaign.outcome.winners == (table.seat("Ana"),)
    assert not table.events((BattleCutShort, BattleWentUnplayed))


def test_the_final_rosters_leave_out_an_armada_that_never_entered_the_war():
    table = Lobby("Ana Ben Dev")
    table.build("Ana", "Heron")
    table.build("Ben", "Ember")
    table.start()
    table.build("Dev", "Kestrel")
    table.do(GAMESMASTER, End())
    pieces = table.ruleset.roster_rows(table.view(GAMESMASTER))
    assert [piece.player for piece in pieces] == [table.seat("Ana"), table.seat("Ben")]
