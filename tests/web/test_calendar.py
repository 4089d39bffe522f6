"""The club's meetings in the API, the feed, the chat, on paper and on the creation form."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from tests.stored import Person, Stored, words
from warroom.club.meetings import SetMeetings
from warroom.engine.bots import Preset
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.lab.figures import Figures, Length, best_fit
from warroom.storage import clock, seats, tokens
from warroom.storage.models import Campaign, Channel, Notice

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-2")]
FIRST = date.today() + timedelta(10)
FORTNIGHTLY = {"every": 2, "first": FIRST.isoformat()}


def at(days, hour):
    """Counts from the first meeting."""
    return datetime(FIRST.year, FIRST.month, FIRST.day, hour, tzinfo=UTC) + timedelta(days)


@pytest.fixture
def war():
    stored = Stored.demo()
    assert stored.person(GAMESMASTER).post(None, SetMeetings(**FORTNIGHTLY)).status_code == 200
    return stored


def create(**body):
    headers = {"Authorization": f"Bearer {seats.new_host_token()}", "Idempotency-Key": tokens.fresh()}
    body = {"name": "Thursdays", "ruleset": "convoy-war"} | body
    return Client().post("/api/campaigns", body, "application/json", headers=headers)


def preview_of_length(**typed):
    host = Client()
    host.cookies["host"] = seats.new_host_token()
    return words(host.post("/new?preview=length", {"ruleset": "convoy-war"} | typed))


def test_a_campaign_is_created_with_its_calendar_or_not_at_all():
    refused = create(meetings={"repeat": "dates", "dates": "soon"})
    assert (refused.status_code, Campaign.objects.count()) == (422, 0)
    assert "“soon” is not a date" in refused.json()["error"]

    made = create(meetings=FORTNIGHTLY, players=4, settings={"vote_from_turn": 8, "last_turn": 8}).json()
    calendar = Person(made["id"], made["token"]).get("/meetings").json()
    nights = [each["day"] for each in calendar["coming_up"] if each["kind"] == "night"]
    assert nights == [str(FIRST + timedelta(14 * number)) for number in range(8)]
    ending = FIRST + timedelta(14 * 7)
    assert calendar["commitment"].endswith(f"over 8 meetings: about 4 months. It should end in {ending:%B %Y}.")


def test_a_preview_lists_the_turns_and_saves_nothing(war):
    master = war.person(GAMESMASTER)
    before = master.get("/meetings").json()
    shown = master.post(None, SetMeetings(**FORTNIGHTLY | {"every": 3}), query="?preview=true").json()
    nights = [each["day"] for each in shown["coming_up"] if each["kind"] == "night"]
    assert nights == [str(FIRST + timedelta(days)) for days in (0, 21, 42)]
    assert master.get("/meetings").json() == before


def test_the_feed_has_each_night_and_each_closing_once(war):
    events = Calendar.from_ical(war.person("p1").get("/calendar").content).walk("VEVENT")
    starts = sorted(event["dtstart"].dt for event in events)
    assert starts[:3] == [at(-1, 20), at(0, 19), at(3, 20)]
    assert at(14, 19) in starts
    assert len({event["uid"] for event in events}) == len(set(starts)) == len(events)


def test_everyone_can_see_and_print_the_calendar(war):
    for seat in ("p1", SPECTATOR):
        for page in ("night", "print?what=calendar"):
            assert f"{FIRST:%a} {FIRST.day} {FIRST:%b}, 19:00 Games at club night" in words(war.person(seat).page(page))


def test_the_clock_announces_the_next_night_and_the_campaign_still_verifies(war):
    Channel.objects.create(campaign_id=war.id, seat="public", service="ntfy", address="ntfy://club")
    for moment in (at(-1, 20), at(1, 9)):
        assert war.row.deadline == moment.timestamp()
        clock.fire_due_deadlines(war.row.deadline)
    second = FIRST + timedelta(14)
    texts = " ".join(Notice.objects.values_list("text", flat=True))
    assert f"turn 1's games is {FIRST:%A} {FIRST.day} " in texts
    assert f"Club night is on {second:%A} {second.day} " in texts
    assert war.row.deadline == at(3, 20).timestamp()
    assert "is sound" in words(war.person(GAMESMASTER).page("verify"))


def test_the_desk_warns_before_the_dates_run_out(war, monkeypatch):
    master = war.person(GAMESMASTER)
    master.post(None, SetMeetings("dates", dates=FIRST.isoformat()))
    assert "One club night is left" in words(master.page())
    monkeypatch.setattr(time, "time", at(2, 12).timestamp)
    assert "The club's dates have run out" in words(master.page())


def test_the_form_promises_no_length_that_was_not_measured():
    assert "“A weekend” is the best fit" in preview_of_length(months="2")
    assert "house rules may change the figures" in preview_of_length(**{"convoy-war.vote_from_turn": "3"})
    assert "Expect" not in preview_of_length(**{"convoy-war.last_turn": "40"})
    assert "No preset is close" in preview_of_length(months="24")
    assert "No preset is close" not in preview_of_length(months="4")
    assert "With 5, someone may have to sit out" in preview_of_length(players="5")
    assert "have not been measured" in preview_of_length(ruleset="tourney")


@pytest.mark.parametrize(("wanted", "name"), [(None, "club"), (4, "short"), (9, "club"), (10, "club"), (30, "long")])
def test_the_preset_on_offer_has_the_length_wanted_and_then_the_steadiest_pace(wanted, name):
    presets = {"short": (4, 8), "busy": (10, 25), "club": (8, 8), "long": (20, 30)}
    offered = [Length(Preset(each, each, {}), Figures(6, 1, *figures)) for each, figures in presets.items()]
    assert best_fit(offered, wanted).preset.name == name
