from datetime import UTC, date, datetime

import pytest

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.hex_conquest.table import Table as Field
from warroom.club.gamesmaster_actions import Deadline, Pause, Resume
from warroom.club.schedule import AddHoliday, CancelHoliday, Extend, SetEndDate, SetSchedule
from warroom.engine.state import CLOCK, GAMESMASTER
from warroom.rulesets.convoy_war.rules.orders import KeepOrders

pytestmark = pytest.mark.rule("CO-2")


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


def scheduled(now, *days, **more):
    table = Table(idle_deadlines=99)
    table.now = utc(now)
    table.do(GAMESMASTER, SetSchedule(days or ("thursday",), **{"zone": "Europe/London"} | more))
    return table


def test_thursday_at_six_stays_at_six_across_both_changes_of_the_clocks():
    # Britain's clocks go forward on 28 March 2027, and back on 31 October.
    for start, before, after in (("03-22", "03-25 18:00", "04-01 17:00"), ("10-25", "10-28 17:00", "11-04 18:00")):
        table = scheduled(f"2027-{start}")
        assert table.view("Ana").deadline == utc(f"2027-{before}")
        table.pass_deadline()
        assert (table.game.phase, table.view("Ana").deadline) == ("battles", utc(f"2027-{after}"))


@pytest.mark.parametrize(("now", "due"), [("2027-03-26", "2027-03-28 01:30"), ("2027-10-29", "2027-10-31 00:30")])
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(now, due):
    table = scheduled(now, "sunday", time="1.30 am")
    assert table.view("Ana").deadline == utc(due)
    table.pass_deadline()
    assert table.view("Ana").deadline > utc(due) + 6 * 86400


def test_a_step_that_opens_just_before_closing_time_gets_the_next():
    assert scheduled("2027-01-07 07:00").view("Ana").deadline == utc("2027-01-14 18:00")
    assert scheduled("2027-01-07 07:00", "thursday", "sunday").view("Ana").deadline == utc("2027-01-10 18:00")


def test_steps_that_are_not_on_the_schedule_get_their_hours():
    table = scheduled("2027-01-04", steps=("Orders",), other_hours=30, time="6pm", zone="new york")
    table.pass_deadline()
    assert (table.now, table.view("Ana").deadline) == (utc("2027-01-07 23:00"), utc("2027-01-09 05:00"))


def test_no_deadline_falls_in_a_holiday_and_more_time_can_be_given():
    table = scheduled("2027-12-20")
    table.do(GAMESMASTER, AddHoliday(date(2027, 12, 23), date(2028, 1, 2)))
    assert table.view("Ana").deadline == utc("2028-01-06 18:00")
    table.do(GAMESMASTER, Extend(26))
    table.do(GAMESMASTER, CancelHoliday("2027-12-23/2028-01-02"))
    assert table.view("Ana").deadline == utc("2028-01-07 20:00")

    hourly = Table(step_hours=48)
    hourly.do(GAMESMASTER, AddHoliday(date(1970, 1, 2), date(1970, 1, 10)))
    assert hourly.view("Ana").deadline == utc("1970-01-13")


def test_a_long_outage_costs_one_step_and_a_pause_costs_none():
    table = scheduled("2027-01-04")
    table.now = utc("2027-02-15")
    for _ in range(5):
        table.do(CLOCK, Deadline())
    assert (table.game.turn, table.game.phase, table.view("Ana").deadline) == (1, "battles", utc("2027-02-18 18:00"))
    table.do(GAMESMASTER, Pause())
    table.now = utc("2027-03-01")
    table.do(GAMESMASTER, Resume())
    assert (table.game.phase, table.view("Ana").deadline) == ("battles", utc("2027-03-04 18:00"))


def test_the_last_day_ends_at_the_club_s_midnight():
    table = scheduled("2027-01-04", zone="Pacific/Auckland")
    table.do(GAMESMASTER, SetEndDate(date(2027, 1, 5)))
    assert table.campaign.ends_at == utc("2027-01-05 11:00")


def test_a_player_who_keeps_being_passed_over_is_counted_until_they_answer():
    table = scheduled("2027-01-04")
    for _ in range(2):
        table.do("Ana", KeepOrders())
        table.pass_deadline()
        table.pass_deadline()
    assert table.view(GAMESMASTER).people.missed == {"p2": 2}
    table.do("Ben", KeepOrders())
    assert table.view(GAMESMASTER).people.missed == {}


@pytest.mark.parametrize(
    ("action", "sentence"),
    [
        (SetSchedule(("thursday",), "25:00"), "not a time of day"),
        (SetSchedule(("thursday",), "13 pm"), "not a time of day"),
        (SetSchedule(("thursday",), zone="../etc/passwd"), "no time zone called"),
        (SetSchedule(("someday",)), "monday to sunday"),
        (AddHoliday(date(2027, 2, 2), date(2027, 2, 1)), "on or after its first"),
        (AddHoliday(date(2026, 2, 1), date(2026, 2, 2)), "today or later"),
    ],
)
def test_a_schedule_that_cannot_be_kept_is_refused(action, sentence):
    scheduled("2027-01-04").refuses(GAMESMASTER, action, sentence)


def test_time_that_was_given_outlasts_a_pause_and_the_same_schedule_saved_again():
    table = scheduled("2027-03-22")
    table.do(GAMESMASTER, Extend(168))
    for action in (Pause(), Resume(), SetSchedule(("thursday",), zone="London")):
        table.now += 7200
        table.do(GAMESMASTER, action)
    assert table.view("Ana").deadline == utc("2027-04-01 17:00")


def test_a_moment_s_pause_or_a_new_hour_on_the_day_keeps_tonight_s_deadline():
    table = scheduled("2027-01-04")
    table.now = utc("2027-01-07 09:00")
    for action in (Pause(), Resume(), SetSchedule(("thursday",), "19:00", "London")):
        table.do(GAMESMASTER, action)
    assert table.view("Ana").deadline == utc("2027-01-07 19:00")
    assert table.said("The next deadline is Thu 7 Jan, 19:00 GMT.")


def test_more_time_does_not_end_in_a_holiday():
    table = scheduled("2027-01-04")
    table.do(GAMESMASTER, AddHoliday(date(2027, 1, 8), date(2027, 1, 20)))
    table.do(GAMESMASTER, Extend(48))
    assert table.view("Ana").deadline == utc("2027-01-23")


def test_the_last_day_follows_the_zone_and_does_not_pass_during_a_pause():
    table = scheduled("2027-01-04", zone="UTC")
    table.do(GAMESMASTER, SetEndDate(date(2027, 1, 20)))
    table.do(GAMESMASTER, SetSchedule(("thursday",), zone="Los Angeles"))
    assert table.campaign.ends_at == utc("2027-01-21 08:00")
    table.do(GAMESMASTER, Pause())
    table.now = utc("2027-02-05")
    table.do(GAMESMASTER, Resume())
    table.do(CLOCK, Deadline())
    assert table.campaign.status == "running"


def test_what_comes_up_late_in_a_step_gets_hours_and_not_another_week():
    field = Field(Ana="0303 a:300", Ben="0304 b:300")
    field.now = utc("2027-01-04")
    field.do(GAMESMASTER, SetSchedule(("thursday",)))
    field.pass_deadline()
    assert (field.game.phase, field.view("Ben").deadline) == ("aggression", utc("2027-01-09 18:00"))


def test_a_holiday_over_an_extended_deadline_moves_it_to_a_day_after_the_holiday():
    table = scheduled("2027-01-04")
    table.do(GAMESMASTER, Extend(48))
    table.do(GAMESMASTER, AddHoliday(date(2027, 1, 9), date(2027, 1, 9)))
    assert table.view("Ana").deadline == utc("2027-01-11")


@pytest.mark.parametrize("zone", ["GMT+1", "utc-5", "UTC + 2", "+01:00"])
def test_an_offset_is_not_taken_for_a_zone(zone):
    Table().refuses(GAMESMASTER, SetSchedule(("thursday",), zone=zone), "does not say when your clocks change")


def test_a_name_that_two_zones_share_must_be_given_whole():
    Table().refuses(GAMESMASTER, SetSchedule(("thursday",), zone="west"), "Australia/West or Brazil/West")
