from datetime import date

import pytest

from tests.rulesets.sea_zones.table import THREE, Table, holding, ship, winners
from tests.rulesets.table import SUNK
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.schedule import SetEndDate
from warroom.engine.state import DAY, GAMESMASTER
from warroom.rulesets.sea_zones.rules.battle import GameOver, NotPlayed, Ready
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge
from warroom.rulesets.sea_zones.rules.control_offers import BuyControl
from warroom.rulesets.sea_zones.rules.control_points import controller
from warroom.rulesets.sea_zones.rules.dockyard import Convert
from warroom.rulesets.sea_zones.rules.events.control import (
    ControlPointBought,
    RivalOutfaced,
    WonByPlayOff,
    WonByWalkover,
    WonUnrivalled,
)
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.invitations import Accept, Forfeit

ANA_WINS = {"b1": SUNK}
BEN_WINS = {"a1": SUNK}


def play_off(table, rival="Ben"):
    table.do("Ana", CallPlayOff(table.seat(rival)))
    table.do(rival, Accept())
    return table


@pytest.mark.rule("SZ-34")
@pytest.mark.parametrize(
    ("size", "fates", "buyer"),
    [("control", ANA_WINS, "Ana"), ("epic", BEN_WINS, "Ben"), ("strategic", ANA_WINS, None), ("epic", {"a1": 1}, None)],
)
def test_only_the_victor_of_a_control_or_epic_encounter_may_buy(size, fates, buyer):
    table = holding(0, 0, 0).play(fates, size)
    assert [name for name in THREE if BuyControl in table.offered(name)] == ([buyer] if buyer else [])


@pytest.mark.rule("SZ-34")
def test_a_point_costs_10_xp_in_the_encounters_zone_then_and_not_later():
    table = holding(0, 0, 0)
    table.meet("control", zone="Southern Ocean")
    table.finish(ANA_WINS)
    assert Challenge in table.offered("Ben")
    table.do("Ana", BuyControl())
    assert (table.xp()["Ana"], table.fleet("Ana").control) == (30 - 5 + 12 - 10, {"Southern Ocean": 1})
    assert table.events(ControlPointBought) == [ControlPointBought(table.player("Ana"), "Southern Ocean", total=1)]
    table.play({"b2": SUNK}, "control").move_on()
    assert (BuyControl in table.offered("Ana"), table.xp()["Ana"]) == (False, 27 - 5 + 12)
    assert BuyControl not in Table(xp=5, crushing_xp=(9,) * 6).play(ANA_WINS, "control").offered("Ana")


@pytest.mark.rule("SZ-34", "SZ-9")
def test_fees_in_waiting_challenges_go_towards_a_point():
    table = Table(THREE, xp=11, crushing_xp=(7,) * 6)
    table.challenge("tactical", ("Cleo",))
    table.challenge("control", ("Cleo",))
    table.play(ANA_WINS, "control")
    assert (table.xp()["Ana"], BuyControl in table.offered("Ana")) == (7, True)
    assert "your challenge to Cleo is withdrawn" in table.warning("Ana", BuyControl)
    table.do("Ana", BuyControl())
    assert (table.xp()["Ana"], table.fleet("Ana").control_points) == (7 + 5 - 10, 1)
    assert [challenge.size for challenge in table.game.encounters.values()] == ["tactical"]


@pytest.mark.rule("SZ-34")
@pytest.mark.parametrize(("points", "expected"), [((1, 2, 0), "p2"), ((1, 1, 0), None), ((0, 0, 0), None)])
def test_most_points_control_a_zone(points, expected):
    assert controller(holding(*points).game, "Middle Sea") == expected


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize(("bens", "expected"), [(1, ["Ana"]), (2, None)])
def test_case_a_third_point_wins_or_brings_a_play_off(bens, expected):
    table = holding(2, bens, 0).play(ANA_WINS, "control")
    table.do("Ana", BuyControl())
    assert winners(table) == expected
    assert (CallPlayOff in table.offered("Ana")) == (not expected)
    if expected:
        assert table.campaign.outcome.cause == WonUnrivalled(table.player("Ana"), control_points=3)


@pytest.mark.rule("SZ-37")
def test_a_fourth_point_comes_only_from_winning_a_play_off():
    table = holding(3, 2, 0).play(ANA_WINS, "epic")
    assert BuyControl not in table.offered("Ana")
    table.refuses("Ana", CallPlayOff("p3"), "Name a rival", "SZ-37")
    table.refuses("Ben", CallPlayOff("p1"), "called by a leader")
    play_off(table).finish({"b2": SUNK})
    assert winners(table) is None
    table.do("Ana", BuyControl())
    assert (winners(table), table.campaign.outcome.ending) == (["Ana"], "play_off")
    assert table.campaign.outcome.cause == WonByPlayOff(table.player("Ana"), control_points=4)


@pytest.mark.rule("SZ-37", "SZ-11")
@pytest.mark.parametrize(("fates", "expected"), [({"big": 3}, ["Ana"]), ({"big": 1}, None)])
def test_a_free_fourth_point_needs_a_victory_too(fates, expected):
    table = holding(3, 2, 0, fleets={"Ana": [ship("small", points=900)], "Ben": [ship("big", points=1500)]})
    play_off(table).finish(fates)
    assert (winners(table), table.fleet("Ana").control_points) == (expected, 4 if expected else 3)


@pytest.mark.rule("SZ-37")
def test_a_rival_pays_what_they_have_and_may_become_a_leader_too():
    table = holding(3, 2, 0)
    table.do("Ben", Convert(29))
    play_off(table)
    assert table.xp() == {"Ana": 24, "Ben": 0, "Cleo": 30}
    table.finish(BEN_WINS)
    table.do("Ben", BuyControl())
    assert winners(table) is None
    table.do("Ana", CallPlayOff("p2"))
    assert CallPlayOff not in table.offered("Ben")


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize("how", ["declines", "is silent", "fields no force", "is not ready", "gives up unharmed"])
def test_the_leader_wins_when_the_last_rival(how):
    table = holding(3, 3, 2)
    table.grant_xp("Ben", 50)
    table.do("Ana", CallPlayOff("p3"))
    table.do("Cleo", Forfeit())
    assert winners(table) is None
    table.do("Ana", CallPlayOff("p2"))
    if how != "is silent":
        table.do("Ben", Forfeit() if how == "declines" else Accept())
    if how == "fields no force":
        table.do("Ana", PickForce(table.ids("a1")))
    if how == "is not ready":
        table.go_to("battle")
        table.do("Ana", Ready())
    if how == "gives up unharmed":
        table.finish({}, conceded="Ben")
    if table.game.encounters:
        table.pass_deadline()
    assert (winners(table), table.standings()[0][:2]) == (["Ana"], (1, "Ana"))
    assert [event.rival.name for event in table.events(RivalOutfaced)] == ["Cleo", "Ben"]
    assert table.campaign.outcome.cause == WonByWalkover(table.player("Ana"), control_points=3)


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize(
    ("step", "ready"), [("force", ()), ("battle", ()), ("battle", ("Ben",)), ("battle", ("Ana", "Ben"))]
)
def test_a_leader_gains_nothing_from_a_play_off_that_the_rival_did_not_shirk(step, ready):
    table = play_off(holding(3, 2, 0))
    table.go_to(step)
    for name in ready:
        table.do(name, Ready())
    table.pass_deadline()
    assert (winners(table), table.game.encounters, table.fleet("Ana").outfaced) == (None, {}, [])


@pytest.mark.rule("SZ-37")
def test_an_end_date_closes_on_control_points_then_xp():
    table = holding(1, 1, 0)
    table.do("Ana", Convert(1))
    table.now = 5 * DAY
    table.refuses(GAMESMASTER, SetEndDate(date(1970, 1, 5)), "today or later")
    table.do(GAMESMASTER, SetEndDate(date(1970, 1, 10)))
    table.pass_deadline()
    assert (table.now, table.standings(), winners(table)) == (
        10 * DAY,
        [(1, "Ben", 1), (2, "Ana", 1), (3, "Cleo", 0)],
        ["Ben"],
    )


@pytest.mark.rule("SZ-37", "SZ-9")
def test_a_busy_rival_can_neither_be_timed_out_nor_start_anything_else():
    table = holding(3, 2, 0)
    table.challenge("recon", ("Cleo",), "Ben")
    table.meet("tactical", ("Ben",), "Cleo")
    table.now = DAY
    table.do("Ana", CallPlayOff("p2"))
    table.do(GAMESMASTER, MoveOn(only=("force-2-p3",)))
    table.refuses("Cleo", Accept(), "Ben has a play-off to answer first")
    table.refuses("Ben", Challenge("recon", ("p3",)), "must answer that first")
    assert Accept in table.offered("Ben")

    table = holding(3, 2, 0)
    table.meet("tactical", ("Ben",), "Cleo")
    table.do("Ana", CallPlayOff("p2"))
    table.pass_deadline()
    assert (table.now, winners(table)) == (14 * DAY, None)
    table.pass_deadline()
    assert (table.now, winners(table)) == (28 * DAY, ["Ana"])


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize("ready", [("Ana",), ("Ana", "Ben")])
def test_a_leader_gains_nothing_by_saying_that_an_unplayed_game_is_over(ready):
    table = play_off(holding(3, 2, 0))
    table.go_to("battle")
    for name in ready:
        table.do(name, Ready())
    table.do("Ana", GameOver())
    table.do("Ben", NotPlayed())
    table.pass_deadline()
    assert (winners(table), table.game.encounters) == (None, {})
