"""Deadlines, pausing and the seal, tried on Convoy War."""

import hashlib

import pytest

from tests.rulesets.convoy_war.table import Table, usual_fleet
from tests.rulesets.table import SUNK
from warroom.club.deadlines import next_deadline
from warroom.club.gamesmaster_actions import Announce, BreakSeal, Deadline, End, MoveOn, Pause, Reseal, Resume
from warroom.club.members import Join
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, HOUR
from warroom.kit.confirmation import Dispute
from warroom.kit.lobby import Start
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders


@pytest.mark.rule("CO-2")
def test_each_step_gets_its_own_deadline_which_fires_once():
    table = Table(step_hours=24)
    table.now = 5 * HOUR
    table.do("Ana", KeepOrders())
    assert next_deadline(table.campaign) == 24 * HOUR
    table.pass_deadline()
    assert (table.game.phase, next_deadline(table.campaign)) == ("battles", 48 * HOUR)
    table.do(CLOCK, Deadline())
    assert table.game.phase == "battles"
    assert next_deadline(Table().campaign) is None


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(("reported_at", "accepted"), [(24 * HOUR, True), (24 * HOUR + 1, False)])
def test_a_deadline_accepts_a_report_only_after_48_hours(reported_at, accepted):
    table = Table(step_hours=72)
    table.seal()
    table.now = reported_at
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.pass_deadline()
    assert table.vp()["Ana"] == 2 * accepted
    table.pass_deadline()
    assert table.vp()["Ana"] == 2


@pytest.mark.rule("CO-2")
def test_a_dispute_open_at_the_deadline_was_never_played():
    table = Table(step_hours=1)
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ben", Dispute("No"))
    table.pass_deadline()
    assert (table.game.turn, table.vp()["Ana"], table.model("bl").hull_left) == (2, 0, 8)


@pytest.mark.rule("CO-2")
def test_moving_on_from_a_stale_desk_cancels_nothing():
    table = Table()
    seen = tuple(wait.task for wait in table.view(GAMESMASTER).waiting)
    table.do("Ana", KeepOrders())
    table.do(GAMESMASTER, MoveOn(seen))
    table.refuses(GAMESMASTER, MoveOn(seen), "has moved since you looked")


@pytest.mark.rule("CO-5")
def test_three_ignored_deadlines_in_a_row_pause_the_campaign():
    table, statuses = Table(step_hours=1), []
    table.pass_deadline()
    table.pass_deadline()
    table.do("Ana", KeepOrders())
    for _ in range(4):
        table.do(GAMESMASTER, Announce("Anyone there?"))
        table.pass_deadline()
        statuses.append(table.campaign.status)
    assert statuses == ["running", "running", "running", "paused"]
    assert next_deadline(table.campaign) is None
    table.do(GAMESMASTER, Resume())
    table.pass_deadline()
    assert table.campaign.status == "running"


@pytest.mark.rule("CO-5")
def test_a_pause_stops_play_and_loses_nothing():
    table = Table()
    table.do("Ana", table.orders(port="al"))
    table.refuses("Ana", Pause(), "Only the gamesmaster")
    table.do(GAMESMASTER, Pause())
    table.refuses("Ben", KeepOrders(), "paused", "CO-5", task="orders-1-p2")
    table.refuses(GAMESMASTER, MoveOn(), "while the campaign is paused")
    table.do(GAMESMASTER, Resume())
    table.do("Ben", KeepOrders())
    assert table.fleet("Ana").orders.port == table.ids("al")


@pytest.mark.rule("CO-5")
def test_ending_takes_the_present_standings_and_opens_the_secrets():
    table = Table()
    table.do("Ana", table.orders(port="al"))
    assert table.view("Ben").outcome is None
    table.do(GAMESMASTER, End())
    view = table.view("Ben")
    assert view.outcome.winners == ("p1", "p2")
    assert view.game.sealed_orders["p1"].port == table.ids("al")
    assert hashlib.sha256(view.outcome.seed.encode()).hexdigest() == view.seed_hash
    assert table.view(GUEST).game.sealed_orders == {}
    table.refuses("Ben", KeepOrders(), "has ended", task="orders-1-p2")


@pytest.mark.rule("CO-3")
def test_a_gamesmaster_who_plays_is_blind_until_publicly_breaking_the_seal():
    table = Table(start=False)
    table.do(GAMESMASTER, Join("Gus"))
    table.do(GAMESMASTER, EnterFleet(tuple(usual_fleet("g"))))
    table.do(GAMESMASTER, Start())
    table.do("Ana", table.orders(port="al"))
    assert table.view(GAMESMASTER).game.sealed_orders == {}
    table.do(GAMESMASTER, BreakSeal())
    assert "p1" in table.view(GAMESMASTER).game.sealed_orders
    assert table.said("broke the seal")
    table.do(GAMESMASTER, Reseal())
    assert table.view(GAMESMASTER).game.sealed_orders == {}


@pytest.mark.rule("CO-5")
def test_deadlines_that_only_wait_out_a_reports_grace_are_not_ignored_ones():
    table = Table(step_hours=12)
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    while table.game.turn == 1:
        table.pass_deadline()
    assert (table.now, table.campaign.status) == (48 * HOUR, "running")


@pytest.mark.rule("CO-2")
def test_the_gamesmaster_can_skip_one_wait():
    table = Table()
    table.do(GAMESMASTER, MoveOn(only=()))
    assert len(table.view(GAMESMASTER).waiting) == 2
    assert table.game.phase == "orders"
    table.do(GAMESMASTER, MoveOn(only=("orders-1-p2",)))
    assert [wait.task for wait in table.view(GAMESMASTER).waiting] == ["orders-1-p1"]
    table.refuses(GAMESMASTER, MoveOn(only=("orders-1-p2",)), "has moved since you looked")
