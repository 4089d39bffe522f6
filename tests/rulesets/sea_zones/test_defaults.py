"""What silence and each warned-of button really do, and that players are told so beforehand."""

import pytest

from tests.rulesets.sea_zones.table import FOUR, THREE, Table, holding, winners
from tests.rulesets.table import SUNK
from warroom.club.absence import BeAway
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm, Void
from warroom.rulesets.sea_zones.rules.battle import GameOver, NotPlayed, Ready
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff
from warroom.rulesets.sea_zones.rules.forces import NoForce, PickForce
from warroom.rulesets.sea_zones.rules.invitations import Accept, Forfeit
from warroom.rulesets.sea_zones.rules.reporting import Report


def marked(players=("Ana", "Ben")):
    """Everyone has said that the game is over, and the sheet has Ben's battleship sunk."""
    table = Table(players, idle_deadlines=99)
    table.meet("tactical", players[1:])
    table.go_to("battle")
    table.do("Ana", Mark(table.model("b_ship").id, 8))
    table.go_to("report")
    return table


@pytest.mark.rule("SZ-9", "CO-2")
def test_a_sheet_that_nobody_reports_is_sent_as_the_report():
    table = marked()
    assert table.if_silent("Ana") == table.if_silent("Ben")
    assert "The battle sheet is sent as the report" in table.if_silent("Ana")
    table.pass_deadline()
    assert (Confirm in table.offered("Ana"), table.xp()) == (True, {"Ana": 9, "Ben": 10})
    table.pass_deadline()
    assert (table.xp(), table.model("b_ship").fate) == ({"Ana": 9 + 6, "Ben": 10 + 2}, "destroyed")


@pytest.mark.rule("SZ-9", "SZ-36")
def test_a_sheet_credits_nobody_when_there_are_three_players():
    table = marked(THREE)
    assert "nobody is credited" in table.if_silent("Cleo")
    table.pass_deadline()
    table.pass_deadline()
    assert (set(table.scores("grade").values()), table.model("b_ship").fate) == ({"draw"}, "destroyed")


@pytest.mark.rule("SZ-9", "CO-4")
def test_an_absentee_leaves_the_report_to_their_opponent():
    table = marked()
    table.do("Ben", BeAway())
    assert (table.game.filings, [task.kind for task in table.view("Ana").asked]) == ({}, ["report"])


@pytest.mark.rule("SZ-9")
def test_a_sheet_is_not_sent_once_someone_says_that_the_game_was_not_played():
    table = marked()
    table.do("Ben", NotPlayed())
    assert table.if_silent("Ana") == "The Encounter is void, unless someone reports it."
    table.pass_deadline()
    assert (table.xp(), table.game.encounters) == ({"Ana": 10, "Ben": 10}, {})


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(("step", "words"), [("battle", "will not be played"), ("report", "was not played")])
def test_an_opponent_is_asked_about_a_game_that_is_said_to_be_unplayed(step, words):
    table = Table()
    table.meet()
    table.go_to(step)
    table.do("Ben", NotPlayed())
    [request] = [task for task in table.view("Ana").tasks if not task.waits and task.kind == "unplayed"]
    assert (plain(request.title), request.is_request) == (f"Ben says that the game {words}", True)
    assert table.view("Ben").asked == []
    table.do("Ana", NotPlayed(), request.id)
    assert table.game.encounters == {}


def play_off(table):
    table.do("Ana", CallPlayOff("p2"))
    return table


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize("cleos_points", [0, 2])
@pytest.mark.parametrize("way_out", [Forfeit, NoForce, NotPlayed])
@pytest.mark.parametrize("is_silent", [False, True])
def test_a_rival_is_told_whether_shirking_loses_the_campaign(way_out, cleos_points, is_silent):
    table = play_off(holding(3, 2, cleos_points))
    if way_out is not Forfeit:
        table.do("Ben", Accept())
        table.do("Ana", PickForce(table.ids("a1")))
    if way_out is NotPlayed:
        table.go_to("battle")
        table.do("Ana", Ready())
        table.do("Ana", NotPlayed())
    told = table.if_silent("Ben") if is_silent else table.warning("Ben", way_out)
    if is_silent:
        table.pass_deadline()
    else:
        table.do("Ben", way_out())
    assert ("Ben no longer counts against Ana" in told, table.fleet("Ana").outfaced) == (True, ["p2"])
    assert ("wins the campaign" in told) == (winners(table) == ["Ana"]) == (cleos_points == 0)


@pytest.mark.rule("SZ-9")
def test_an_ordinary_encounter_warns_of_no_play_off():
    table = Table()
    table.meet()
    expected = "Field no force? The Encounter is void. All XP spent on it is returned."
    assert table.warning("Ben", NoForce) == expected
    table.go_to("battle")
    assert "All XP spent on it is returned" in table.warning(GAMESMASTER, Void)
    table.do("Ana", GameOver())
    assert "the report opens all the same" in table.warning("Ben", NotPlayed)
    table.do("Ben", NotPlayed())
    assert table.encounter.step == "report"


@pytest.mark.rule("SZ-27", "SZ-28")
def test_a_silent_trim_names_what_is_added_and_dropped():
    table = Table(force=(400,) * 6)
    table.meet("control")
    table.go_to("base", aims={"Ana": "base_assault supply_convoy"})
    assert table.if_silent("Ana") == "The base goes to Ben."
    table.pass_deadline()
    assert table.if_silent("Ana") == "The force gains 1 transport, and drops a3."
    table.pass_deadline()
    names = [model.name for model in table.party("Ana").force.models]
    assert names == ["a_ship", "a_cruiser", "a_airship", "a1", "a2", "Transport 1"]


@pytest.mark.rule("SZ-33")
def test_a_game_with_no_model_harmed_is_neither_won_nor_lost():
    table = Table(FOUR).play({}, "control", conceded="Ben")
    [settled] = table.events(BattleSettled)
    assert (settled.result.winners, settled.result.grades, settled.result.is_bloodless) == ((), ("draw", "draw"), True)
    assert table.fleet("Ben").results == {"draw": 1}
    assert table.play({"b1": SUNK}).fleet("Ana").results == {"draw": 1, "crushing": 1}


@pytest.mark.rule("SZ-36")
def test_a_player_who_reports_the_sheet_of_three_must_credit_its_losses():
    marked(THREE).refuses("Ana", Report(), "Say which opponent is credited with b_ship", "SZ-36")
