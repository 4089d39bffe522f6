"""One Encounter each a round."""

import pytest

from tests.club.test_schedule import utc
from tests.rulesets.sea_zones.table import FOUR, SUNK, THREE, Table, holding, winners
from warroom.club.absence import BeAway
from warroom.club.corrections import Amend, Undo
from warroom.club.house_rules import ChangeRules
from warroom.club.meetings import SetMeetings
from warroom.club.members import Leave
from warroom.engine.state import DAY, GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge
from warroom.rulesets.sea_zones.rules.control_offers import BuyControl
from warroom.rulesets.sea_zones.rules.forces import NoForce
from warroom.rulesets.sea_zones.rules.invitations import Accept
from warroom.rulesets.sea_zones.rules.reporting import Report
from warroom.rulesets.sea_zones.rules.rounds import EndRound, SitOut

pytestmark = pytest.mark.rule("SZ-40")


def asked(table):
    return [table.name(wait.owners[0]) for wait in table.view(GAMESMASTER).waiting if wait.kind == "round"]


def test_a_round_ends_when_each_has_had_one_encounter():
    table = Table(FOUR, rounds=2)
    assert asked(table) == list(FOUR)
    table.play({"b1": SUNK})
    table.refuses("Ana", Challenge("recon", ("p3",)), "You have had your Encounter for round 1.")
    table.refuses("Cleo", Challenge("recon", ("p1",)), "Ana already has an Encounter in round 1.")
    assert asked(table) == ["Cleo", "Dev"]
    table.meet("tactical", ("Dev",), "Cleo")
    table.finish({"d1": SUNK})
    assert (table.said("Round 2 of 2 has begun."), asked(table)) == (True, list(FOUR))


def test_agreeing_one_encounter_calls_off_the_other_challenges_and_a_void_one_frees_its_players():
    table = Table(FOUR, rounds=2)
    table.challenge()
    table.challenge("strategic", ("Cleo",))
    table.challenge("strategic", ("Ben",), "Dev")
    table.do("Ben", Accept())
    assert (len(table.game.encounters), table.xp()) == (1, {"Ana": 9, "Ben": 10, "Cleo": 10, "Dev": 10})
    table.do("Ben", NoForce())
    assert (table.game.round.number, asked(table)) == (1, list(FOUR))


def test_nobody_waits_for_a_player_who_has_no_foe_left():
    assert Table(THREE, rounds=2).play({"b1": SUNK}).game.round.number == 2
    table = Table(FOUR, sides=3, rounds=2).play({"b1": SUNK}, opponents=("Ben",))
    assert asked(table) == ["Cleo", "Dev"]
    table.do("Cleo", Leave())
    assert table.game.round.number == 2


def test_one_who_sits_out_may_still_play():
    table = Table(FOUR, rounds=2)
    table.do("Ben", SitOut())
    table.do("Dev", BeAway())
    assert asked(table) == ["Ana", "Cleo"]
    assert table.play({"b1": SUNK}).game.round.number == 2


def test_one_who_is_moved_past_a_challenge_sits_the_round_out():
    table = Table(THREE, rounds=2)
    table.challenge()
    table.move_on()
    assert (table.game.round.resting, asked(table)) == (["p2"], ["Ana", "Cleo"])


def test_all_of_a_round_shares_one_deadline_and_an_unplayed_game_carries_over():
    table = Table(FOUR, rounds=3)
    table.now = 5 * DAY
    table.meet()
    table.go_to("terrain")
    assert {wait.due for wait in table.view("Ana").waiting} == {14 * DAY}
    table.pass_deadline()
    assert (table.game.round.number, asked(table)) == (2, ["Cleo", "Dev"])
    assert {wait.due for wait in table.view("Ana").waiting} == {28 * DAY}
    table.finish({"b1": SUNK})
    table.refuses("Ana", Challenge("recon", ("p3",)), "You have had your Encounter for round 2.")


@pytest.mark.parametrize("step", ["invited", "force", "terrain", "ends", "battle", "report"])
def test_silence_at_any_step_costs_only_that_round(step):
    table = Table(rounds=3)
    table.challenge()
    if step != "invited":
        table.do("Ben", Accept())
        table.go_to(step)
    table.pass_deadline()
    assert table.game.round.number == 2


def test_moving_one_step_on_does_not_end_the_round():
    table = Table(rounds=1)
    table.meet()
    table.go_to("terrain")
    table.move_on()
    assert (winners(table), table.encounter.round) == (None, 1)


def test_a_game_that_was_played_in_time_leaves_the_next_round_free():
    table = Table(rounds=2)
    table.meet()
    table.go_to("report")
    table.do(GAMESMASTER, EndRound())
    table.finish({"b1": SUNK})
    assert (table.game.round.number, asked(table)) == (2, ["Ana", "Ben"])


@pytest.mark.rule("CO-5")
def test_the_last_round_waits_for_a_report_and_its_control_point_and_voids_the_rest():
    table = holding(0, 1, 0, 0, rounds=1)
    table.meet("strategic", ("Dev",), "Cleo")
    table.meet("control")
    table.go_to("report")
    table.do("Ana", table.report({"b1": SUNK}))
    table.do(GAMESMASTER, EndRound())
    table.do("Ben", Confirm())
    assert winners(table) is None
    table.grant_xp("Ana", 20)
    table.do("Ana", BuyControl())
    assert (winners(table), table.campaign.outcome.ending, table.xp()["Cleo"]) == (["Ana"], "last_turn", 30)


@pytest.mark.rule("SZ-37")
def test_a_play_off_is_the_encounter_of_its_round_and_its_rival_has_their_full_time():
    table = holding(3, 2, 2, 0, rounds=3)
    table.meet("recon", ("Dev",), "Cleo")
    table.refuses("Ana", CallPlayOff("p3"), "Cleo already has an Encounter in round 1.")
    table.now = 13 * DAY
    table.do("Ana", CallPlayOff("p2"))
    table.pass_deadline()
    assert (table.game.round.number, table.fleet("Ana").outfaced, table.view("Ben").deadline) == (2, [], 27 * DAY)


@pytest.mark.rule("CO-6")
def test_sitting_out_can_be_undone_and_a_result_amended_across_a_deadline():
    table = Table(FOUR, rounds=3).keep_journal()
    table.do("Cleo", SitOut())
    table.do("Cleo", Undo())
    assert asked(table) == list(FOUR)
    table.meet()
    table.go_to("report")
    corrected = table.report({"a1": SUNK})
    table.finish({"b1": SUNK})
    table.pass_deadline()
    table.do(GAMESMASTER, Amend((table.change(Report, corrected),), "Wrong way round"))
    assert (table.game.round.number, table.fleet("Ben").results) == (2, {"crushing": 1})


@pytest.mark.rule("CO-2")
def test_each_round_takes_one_meeting_whether_it_ends_on_the_night_or_runs_out_of_time():
    table = Table(start=False, rounds=3)
    table.now = utc("2027-01-04")
    table.do(GAMESMASTER, SetMeetings(every=2, days=("thursday",), first="14 Jan", zone="London"))
    table.do(GAMESMASTER, Start())
    # Reports close on the Sunday after each meeting.
    assert table.view("Ana").deadline == utc("2027-01-17 20:00")
    table.now = utc("2027-01-14 21:00")
    table.play({"b1": SUNK})
    assert (table.game.round.number, table.view("Ana").deadline) == (2, utc("2027-01-31 20:00"))
    table.pass_deadline()
    assert (table.game.round.number, table.view("Ana").deadline) == (3, utc("2027-02-14 20:00"))
    table.pass_deadline()
    assert winners(table) == ["Ana"]


def test_rounds_can_be_switched_on_and_off_in_mid_campaign():
    table = Table()
    table.meet()
    table.do(GAMESMASTER, ChangeRules({"rounds": 2}, "We meet monthly now"))
    table.finish({"b1": SUNK})
    assert table.game.round.number == 2
    table.do(GAMESMASTER, ChangeRules({"rounds": 0}, "Back to free play"))
    table.play({"b2": SUNK})
    assert (winners(table), asked(table), Challenge in table.offered("Ana")) == (None, [], True)
