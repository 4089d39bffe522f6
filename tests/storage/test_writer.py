import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import json

from tests.stored import Stored
from warroom.club.gamesmaster_actions import Announce
from warroom.club.moves import Move
from warroom.club.submission import Submission
from warroom.engine.refusal import Stale
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.history.journal_format import WHOLE_POSITION_EVERY
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.storage import clock, demo_budget, demos, writer
from warroom.storage.models import Campaign, Entry, LogLine, Seat

pytestmark = pytest.mark.django_db
KEEP = Submission("orders-1-p1", "keep_orders", {})


def test_a_retry_gets_the_first_answer_even_after_the_task_is_over():
    stored = Stored.demo()
    first = writer.act(stored.id, "p1", KEEP, "key")
    writer.act(stored.id, GAMESMASTER, Submission(None, "move_on", {}), "key")
    version = stored.row.version
    assert writer.act(stored.id, "p1", KEEP, "key") == first
    assert stored.row.version == version


def test_a_key_is_for_one_request():
    stored = Stored.demo()
    writer.act(stored.id, "p1", KEEP, "key")
    with pytest.raises(Stale, match="Something different was already sent"):
        writer.act(stored.id, "p1", Submission("orders-1-p1", "give_orders", {}), "key")


def test_a_failure_half_way_saves_nothing(monkeypatch):
    stored = Stored.demo()
    before = stored.row.state, Entry.objects.count(), LogLine.objects.count()
    monkeypatch.setattr(writer.records, "save", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        writer.act(stored.id, "p1", KEEP, "key")
    assert (stored.row.state, Entry.objects.count(), LogLine.objects.count()) == before


def test_the_journal_keeps_the_rolls_and_tokens_are_stored_hashed():
    stored = Stored.demo(turns=2)
    rolls = [roll for entry in Entry.objects.all() for roll in json.decode(entry.rolls)]
    lines = [json.decode(row.line) for row in LogLine.objects.filter(stream="public").order_by("number")]
    terms = [term for line in lines for working in line.get("workings", []) for term in working["terms"]]
    assert [roll["face"] for roll in rolls] == [face for term in terms for face in term.get("dice", [])] != []
    assert stored.person("p1").token not in str(list(Seat.objects.values()))


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(["p1", "p2", GAMESMASTER]), max_size=10), st.integers(0, 20), st.integers(1, 8))
def test_any_window_of_the_log_is_a_slice_of_what_the_seat_may_read(actors, after, size):
    stored = Stored.demo(players=3)
    start = stored.state().log_lengths["public"]
    expected = []
    for number, actor in enumerate(actors):
        if actor == GAMESMASTER:
            lines = stored.play(Move(actor, None, Announce(str(number)))).lines
        else:
            lines = stored.play(Move(actor, f"orders-1-{actor}", KeepOrders())).lines
        expected += [line for line in lines if actor == "p1" or not line.private]
    window = stored.person("p1").session.log(start + after, start + after + size)
    assert [each.line for each in window] == expected[after : after + size]
    assert [each.number for each in window] == list(range(start + after + 1, start + after + len(window) + 1))


@pytest.mark.rule("CO-2")
def test_the_clock_fires_a_deadline_once_and_an_outage_costs_one_step():
    demo = Stored.demo()
    moves = [Move(move.seat, move.task, move.action) for move in demo.moves()]
    stored = Stored.after(demo.ruleset, moves, settings=HouseRules(step_hours=2))
    clock.fire_due_deadlines(2 * HOUR - 1)
    assert stored.state().game.phase == "orders"
    for _ in range(2):
        clock.fire_due_deadlines(100 * HOUR)
    assert (stored.state().game.phase, stored.row.deadline) == ("orders", 102 * HOUR)
    for _ in range(2):
        clock.fire_due_deadlines(102 * HOUR)
    assert (stored.state().game.turn, stored.state().game.phase, stored.row.deadline) == (1, "battles", 104 * HOUR)


def test_old_playgrounds_are_cleared_away_and_real_campaigns_never(monkeypatch):
    monkeypatch.setattr(demo_budget, "MOST_DEMOS", 2)
    real = Stored.demo()
    for _ in range(3):
        demos.make_for_visitor(real.ruleset)
    assert Campaign.objects.filter(is_playground=True).count() == 2
    assert real.state().status == "running"


def test_a_small_change_to_a_large_campaign_is_stored_small():
    """Or 20,000 actions would export to a file too large to import."""
    stored = Stored.demo(players=40)
    for _ in range(WHOLE_POSITION_EVERY - stored.row.version % WHOLE_POSITION_EVERY + 1):
        stored.play(Move(GAMESMASTER, None, Announce("Hello")))
    assert len(Entry.objects.latest("number").position) < 500
