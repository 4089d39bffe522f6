"""However the campaign ends, what was played counts and the rest is void."""

from datetime import date

import pytest

from tests.rulesets.sea_zones.table import FOUR, THREE, Table, holding, ship, winners
from tests.rulesets.table import SUNK
from warroom.club.absence import BeAway
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.club.schedule import SetEndDate
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm, Dispute
from warroom.rulesets.sea_zones.rules.battle import GameOver, NotPlayed, Ready
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff
from warroom.rulesets.sea_zones.rules.control_offers import BuyControl, ForgoControl
from warroom.rulesets.sea_zones.rules.deployment import Deploy
from warroom.rulesets.sea_zones.rules.invitations import Accept
from warroom.rulesets.sea_zones.rules.limit_bids import Bid
from warroom.rulesets.sea_zones.rules.terrain import RollTerrain

pytestmark = pytest.mark.rule("CO-5")


def end(table):
    table.do(GAMESMASTER, End())
    game = table.game
    assert (game.encounters, game.filings) == ({}, {})
    assert game.sealed_bids == game.sealed_forces == game.sealed_terrain == game.sealed_aims == game.secret_aims == {}


@pytest.mark.rule("SZ-9", "SZ-37")
@pytest.mark.parametrize("how", ["the gamesmaster", "the end date"])
def test_the_fee_of_an_unanswered_challenge_counts_in_the_standings(how):
    table = Table(THREE)
    table.grant_xp("Ana", 2)
    table.challenge("control")
    if how == "the gamesmaster":
        end(table)
    else:
        table.do(GAMESMASTER, SetEndDate(date(1970, 1, 3)))
        table.pass_deadline()
    assert (table.xp(), winners(table)) == ({"Ana": 12, "Ben": 10, "Cleo": 10}, ["Ana"])


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(
    "step", ["force", "terrain", "ground", "declare", "counter", "base", "trim", "secret", "ends", "battle", "report"]
)
def test_an_unplayed_encounter_returns_its_fees_and_bids(step):
    table = Table()
    table.meet("epic", bid=True)
    table.do("Ana", Bid("up", 1))
    table.do("Ben", Bid("up", 2))
    table.go_to(step, aims={"Ana": "base_assault"})
    assert table.xp() == {"Ana": 10 - 6 - 1, "Ben": 10 - 3 - 2}
    end(table)
    assert (table.xp(), winners(table)) == ({"Ana": 10, "Ben": 10}, ["Ana", "Ben"])


@pytest.mark.rule("SZ-9")
def test_a_sealed_bid_costs_nothing_and_an_edge_is_returned():
    table = Table(FOUR)
    table.meet("tactical", ("Dev",), "Cleo")
    table.go_to("deploy")
    table.do("Dev", Deploy("cards"))
    table.meet("tactical", bid=True)
    table.do("Ana", Bid("up", 3))
    end(table)
    assert set(table.xp().values()) == {10}


@pytest.mark.rule("SZ-9")
def test_an_encounter_that_waits_for_real_dice_is_void():
    table = Table()
    table.do(GAMESMASTER, UseRealDice())
    table.meet("control")
    table.go_to("terrain")
    table.do("Ana", RollTerrain())
    end(table)
    assert table.xp() == {"Ana": 10, "Ben": 10}


@pytest.mark.rule("SZ-33")
@pytest.mark.parametrize(("is_disputed", "xp"), [(False, {"Ana": 10 - 1 + 6, "Ben": 10 + 2}), (True, None)])
def test_a_report_counts_unless_it_is_disputed(is_disputed, xp):
    table = Table()
    table.meet("tactical")
    table.go_to("report")
    table.do("Ana", table.report({"b1": SUNK}))
    if is_disputed:
        table.do("Ben", Dispute("It floats"))
    end(table)
    assert table.xp() == (xp or {"Ana": 10, "Ben": 10})
    assert table.model("b1").is_fit == is_disputed


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(
    ("answers", "counts"),
    [
        ([], False),
        ([("Ana", GameOver())], True),
        ([("Ben", NotPlayed())], False),
        ([("Ana", GameOver()), ("Ben", GameOver())], True),
        ([("Ana", GameOver()), ("Ben", GameOver()), ("Ben", NotPlayed())], False),
    ],
)
def test_the_sheet_of_a_finished_game_counts(answers, counts):
    table = Table()
    table.meet("tactical")
    table.go_to("battle", aims={"Ana": "kill_commodore"})
    table.do("Ana", Mark(table.model("b_ship").id, 8))
    for name, answer in answers:
        table.do(name, answer)
    end(table)
    # A Crushing Victory, and Ben loses 1 XP with his commodore.
    assert table.xp() == ({"Ana": 10 - 1 + 6, "Ben": 10 + 2 - 1} if counts else {"Ana": 10, "Ben": 10})
    assert sum(table.campaign.games_played.values()) == (2 if counts else 0)
    assert len(table.events(BattleSettled)) == (1 if counts else 0)


@pytest.mark.rule("SZ-34")
def test_an_open_offer_lapses_and_the_victory_stands():
    table = Table().play({"b1": SUNK}, "control")
    end(table)
    assert (table.xp()["Ana"], table.fleet("Ana").control_points) == (10 - 5 + 12, 0)


@pytest.mark.rule("SZ-11")
def test_a_report_accepted_at_the_end_gives_its_free_control_point():
    table = Table(fleets={"Ana": [ship("small", points=900)], "Ben": [ship("big", points=1500)]})
    table.meet("epic")
    table.go_to("report")
    table.do("Ana", table.report({"big": 1}))
    end(table)
    assert table.standings() == [(1, "Ana", 1), (2, "Ben", 0)]


@pytest.mark.rule("SZ-37")
def test_nobody_shirks_a_play_off_that_the_end_cuts_short():
    table = holding(3, 2, 0)
    table.do("Ana", CallPlayOff("p2"))
    table.do("Ben", Accept())
    table.go_to("battle")
    table.do("Ana", Ready())
    end(table)
    assert (table.fleet("Ana").outfaced, set(table.xp().values())) == ([], {30})


def test_the_last_player_keeps_their_result_when_the_other_leaves():
    table = Table().play({"b1": SUNK}, "control")
    table.do("Ben", Leave())
    assert (winners(table), table.game.encounters, table.xp()) == (["Ana"], {}, {"Ana": 17})


def both_have_won(cleos_points):
    """Ana, on 2 Control Points, is offered her third. Cleo has beaten Dev and reported it."""
    table = holding(2, 0, cleos_points, 0)
    table.meet("control", ("Dev",), "Cleo")
    table.go_to("report")
    table.do("Cleo", table.report({"d1": SUNK}))
    return table.play({"b1": SUNK}, "control")


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize("is_offered_first", [True, False])
@pytest.mark.parametrize(("answer", "expected"), [(BuyControl(), None), (ForgoControl(), ["Ana"])])
def test_a_third_point_waits_for_a_rivals_second(is_offered_first, answer, expected):
    table = both_have_won(1)
    moves = [("Dev", Confirm()), ("Ana", BuyControl())]
    for name, action in moves if is_offered_first else reversed(moves):
        table.do(name, action)
    assert winners(table) is None
    assert table.if_silent("Cleo") == "It is not bought, and Ana wins the campaign."
    assert table.warning("Cleo", ForgoControl) == "Keep your XP? Ana then wins the campaign."
    table.do("Cleo", answer)
    assert winners(table) == expected
    assert (CallPlayOff in table.offered("Ana")) == (expected is None)


@pytest.mark.rule("SZ-37")
def test_a_victory_waits_for_an_absent_rival_only_until_the_deadline():
    table = both_have_won(1)
    table.do("Dev", Confirm())
    table.do("Ana", BuyControl())
    table.do("Cleo", BeAway())
    assert winners(table) is None
    table.pass_deadline()
    assert winners(table) == ["Ana"]


@pytest.mark.rule("SZ-37")
def test_a_victory_does_not_wait_for_a_point_that_could_not_deny_it():
    table = both_have_won(0)
    table.do("Ana", BuyControl())
    assert (winners(table), table.xp()["Cleo"]) == (["Ana"], 30 - 5 + 12)


@pytest.mark.rule("SZ-37")
def test_a_victory_does_not_wait_for_a_disputed_report():
    table = both_have_won(1)
    table.do("Dev", Dispute("No"))
    table.do("Ana", BuyControl())
    assert (winners(table), table.xp()["Cleo"]) == (["Ana"], 30)
