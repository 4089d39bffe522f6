"""When the club meets, and what follows from it. Monday 4 January 2027 is the usual start."""

from datetime import date
from itertools import islice

import pytest

from tests.club.test_schedule import utc
from tests.rulesets.convoy_war.table import Table
from tests.rulesets.sea_zones.table import Table as Sea
from warroom.club.awards import Award
from warroom.club.club_night import AnnounceNight, CallNight, Coming, next_clock_move, upcoming
from warroom.club.coming_up import ComingUp
from warroom.club.corrections import Amend, Rewind, Undo
from warroom.club.downtime import LateDeadline, SetClockBack
from warroom.club.gamesmaster_actions import Pause, Resume
from warroom.club.meeting_days import meeting_days
from warroom.club.meetings import SetMeetings
from warroom.club.schedule import AddHoliday, CancelHoliday, Extend, SetSchedule
from warroom.club.typed_dates import read_dates
from warroom.engine.refusal import Refusal
from warroom.engine.state import CLOCK, GAMESMASTER, Calendar

pytestmark = pytest.mark.rule("CO-2")
FORTNIGHTLY = {"every": 2, "days": ("thursday",), "first": "14 Jan", "zone": "London"}


def day(text):
    return date.fromisoformat(f"2027-{text}" if len(text) == 5 else text)


def meeting(now="2027-01-04", idle_deadlines=99, **calendar):
    table = Table(idle_deadlines=idle_deadlines)
    table.now = utc(now)
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY | calendar))
    return table


def position(table):
    return table.game.turn, table.game.phase, table.view("Ana").deadline


def night(table):
    return upcoming(table.view("Ana"), table.now)


@pytest.mark.parametrize(
    ("calendar", "days"),
    [
        ({"every": 2, "first": "14 Jan"}, "01-14 01-28 02-11"),
        # The weeks are counted from the first Thursday, and not from the Sunday before it.
        ({"every": 2, "days": ("thursday",), "first": "2027-01-10"}, "01-14 01-28 02-11"),
        ({"every": 2, "days": ("thursday",), "first": "31 December 2026"}, "01-14 01-28 02-11"),
        ({"every": 3, "days": ("sunday", "saturday")}, "01-09 01-10 01-30 01-31"),
        ({"repeat": "monthly", "weeks": ("first",), "days": ("tuesday",)}, "01-05 02-02 03-02 04-06"),
        ({"repeat": "monthly", "weeks": ("last",), "days": ("tuesday",), "first": "1 Feb"}, "02-23 03-30 04-27"),
        ({"repeat": "monthly", "weeks": ("second", "fourth"), "days": ("friday",)}, "01-08 01-22 02-12 02-26"),
        ({"repeat": "dates", "dates": "17 Dec, 6 Mar, 9 Jan"}, "01-09 03-06"),
    ],
)
def test_the_days_on_which_a_club_meets(calendar, days):
    found = meeting_days(SetMeetings(**calendar).calendar_from(Calendar(), utc("2027-01-04")), day("01-04"))
    assert list(islice(found, len(days.split()))) == [day(each) for each in days.split()]


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("14 Jan, 28th of January; Feb. 11 & 2027-03-04", "01-14 01-28 02-11 03-04"),
        ("Thursday, January 14, 2027, Thurs 28 Jan", "01-14 01-28"),
        ("14 and 28 Jan, Sept 9, 23", "01-14 01-28 09-09 09-23"),
        ("Thu 14 Jan 2027 Thu 28 Jan Feb 11 25/2 2027-03-11", "01-14 01-28 02-11 02-25 03-11"),
        ("Jan 13, 27, 2028", "2028-01-13 2028-01-27"),
        ("14/1/27, 1/28/2027, 2.2.2027, 25/2", "01-14 01-28 02-02 02-25"),
        ("11 Nov, 9 Dec, 1 Jan", "11-11 12-09 2028-01-01"),
    ],
)
def test_dates_are_read_as_people_type_them(typed, days):
    assert read_dates(typed, day("01-04")) == [day(each) for each in days.split()]


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("4/3/2027", "could be 4 March or 3 April"),
        ("30 Feb", "no such day"),
        ("31/14", "no such day"),
        ("0/5", "is not a date"),
        ("Friday 14 Jan", "that is Thursday 14 January 2027"),
        ("14 Jan 27", "Give any year in full"),
        ("14", "needs a month"),
        ("Thursday", "is not a date"),
        ("²4 Jan", "is not a date"),
    ],
)
def test_a_doubtful_date_is_refused(typed, sentence):
    with pytest.raises(Refusal, match=sentence):
        read_dates(typed, day("01-04"))


@pytest.mark.parametrize(
    ("calendar", "sentence"),
    [
        ({}, "Choose the day of the week"),
        ({"repeat": "monthly", "days": ("tuesday",)}, "which week of the month"),
        ({"repeat": "dates", "dates": "1 Jan"}, "still to come"),
        ({"repeat": "dates", "dates": "31 Dec 9999"}, "within ten years"),
        ({"first": "7 Jan, 14 Jan"}, "is one date"),
        ({"first": "7 Jan", "time": "teatime"}, "not a time of day"),
        ({"first": "7 Jan", "time": "7.30"}, "could be morning or evening"),
        ({"first": "7 Jan", "closing_time": "8"}, "could be morning or evening"),
        ({"first": "7 Jan", "zone": ""}, "Give the club's time zone"),
    ],
)
def test_a_calendar_that_cannot_be_kept_is_refused(calendar, sentence):
    meeting().refuses(GAMESMASTER, SetMeetings(**calendar), sentence)


def test_orders_close_the_evening_before_and_reports_three_days_after_across_summer_time():
    # Britain's clocks go forward on 28 March.
    table = meeting("2027-03-15", first="25 March")
    assert position(table) == (1, "orders", utc("2027-03-24 20:00"))
    table.pass_deadline()
    assert position(table) == (1, "battles", utc("2027-03-28 19:00"))
    table.pass_deadline()
    assert position(table) == (2, "orders", utc("2027-04-07 19:00"))


def test_the_preview_is_what_then_happens():
    table = Table(idle_deadlines=99)
    table.now = utc("2027-01-04")
    action = SetMeetings(**FORTNIGHTLY, order_days=2, report_days=1, closing_time="6 pm")
    promised = ComingUp.of(table.ruleset, table.view("Ana"), table.now).after(action).occasions()
    assert [(each.at, each.turn, each.title) for each in promised[:4]] == [
        (utc("2027-01-12 18:00"), 1, "Orders step closes"),
        (utc("2027-01-14 19:00"), 1, "Games at club night"),
        (utc("2027-01-15 18:00"), 1, "Reports close"),
        (utc("2027-01-18 18:00"), 1, "Repairs step closes"),
    ]
    table.do(GAMESMASTER, action)
    for occasion in promised:
        if occasion.step in ("Orders", "Battles"):
            assert position(table) == (occasion.turn, occasion.step.lower(), occasion.at)
            table.pass_deadline()


def test_a_turn_that_is_finished_at_the_club_leaves_the_next_for_the_next_meeting():
    table = meeting()
    table.pass_deadline()
    table.now = utc("2027-01-14 22:00")
    table.move_on()
    table.move_on()
    assert position(table) == (2, "battles", utc("2027-01-31 20:00"))


def test_a_late_report_gets_its_48_hours_and_costs_no_meeting():
    table = meeting()
    table.pass_deadline()
    table.now = utc("2027-01-17 19:00")
    table.do("Ana", table.report(al=1, bl=2))
    table.pass_deadline()
    assert position(table) == (1, "battles", utc("2027-01-19 19:00"))
    table.pass_deadline()
    assert table.campaign.calendar.turn_dates.meeting == day("01-28")


def test_meetings_within_three_days_share_a_turn():
    table = meeting(every=1, days=("saturday", "sunday"), first="")
    table.pass_deadline()
    assert position(table) == (1, "battles", utc("2027-01-12 20:00"))


def test_a_holiday_takes_its_meeting_and_cancelling_it_gives_that_back():
    table = meeting()
    table.do(GAMESMASTER, AddHoliday(day("01-14"), day("01-14")))
    assert (position(table), night(table).day) == ((1, "orders", utc("2027-01-27 20:00")), day("01-28"))
    table.do(GAMESMASTER, CancelHoliday("2027-01-14/2027-01-14"))
    assert (position(table), night(table).day) == ((1, "orders", utc("2027-01-13 20:00")), day("01-14"))


def test_after_a_holiday_that_ends_the_day_before_orders_close_three_hours_before_the_games():
    table = meeting()
    table.do(GAMESMASTER, AddHoliday(day("01-06"), day("01-13")))
    assert position(table) == (1, "orders", utc("2027-01-14 16:00"))


@pytest.mark.parametrize(("hours", "reports_close"), [(20, "01-17"), (48, "01-31")])
def test_orders_that_are_extended_past_the_meeting_put_the_games_off_to_the_next(hours, reports_close):
    table = meeting()
    table.do(GAMESMASTER, Extend(hours))
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY))
    table.pass_deadline()
    assert table.now == utc("2027-01-13 20:00") + hours * 3600
    assert position(table) == (1, "battles", utc(f"2027-{reports_close} 20:00"))


@pytest.mark.parametrize(("paused", "reports_close"), [("01-14 09:00", "01-31"), ("01-15 09:00", "01-17")])
def test_a_pause_costs_a_meeting_only_if_it_covers_one(paused, reports_close):
    table = meeting()
    table.pass_deadline()
    table.now = utc(f"2027-{paused}")
    table.do(GAMESMASTER, Pause())
    table.now = utc("2027-01-16")
    table.do(GAMESMASTER, Resume())
    assert position(table) == (1, "battles", utc(f"2027-{reports_close} 20:00"))


@pytest.mark.parametrize(("back", "reports_close"), [("01-14 18:00", "01-17"), ("01-20 18:00", "01-31")])
def test_after_downtime_the_games_have_the_first_meeting_that_is_left(back, reports_close):
    table = meeting()
    table.now = utc(f"2027-{back}")
    table.do(CLOCK, LateDeadline())
    table.pass_deadline()
    assert position(table) == (1, "battles", utc(f"2027-{reports_close} 20:00"))


def test_a_wrong_date_that_is_put_right_brings_the_meeting_back():
    table = meeting()
    table.now = utc("2028-01-04")
    table.move_on()
    table.do(CLOCK, AnnounceNight())
    table.now = utc("2027-01-05")
    table.do(CLOCK, SetClockBack())
    assert (position(table), night(table).day) == ((1, "battles", utc("2027-01-17 20:00")), day("01-14"))


def test_a_rewind_to_before_a_meeting_that_is_past_aims_at_the_next():
    table = meeting().keep_journal()
    table.pass_deadline()
    table.now = utc("2027-01-16")
    table.do(GAMESMASTER, Rewind(0, "Wrong orders"))
    assert position(table) == (1, "orders", utc("2027-01-27 20:00"))


def test_when_the_dates_run_out_each_step_gets_a_week_until_there_are_more():
    table = meeting(repeat="dates", dates="14 Jan")
    table.pass_deadline()
    table.now = next_clock_move(table.campaign)
    table.do(CLOCK, AnnounceNight())
    assert table.said("list of dates has run out")
    table.pass_deadline()
    assert position(table) == (2, "orders", utc("2027-01-24 20:00"))
    table.do(GAMESMASTER, SetMeetings("dates", dates="14 Jan, 18 Feb", zone="London"))
    assert (position(table), night(table).day) == ((2, "orders", utc("2027-02-17 20:00")), day("02-18"))


def test_club_nights_follow_by_themselves_and_an_extra_one_loses_no_answer():
    table = meeting()
    table.do("Ana", Coming())
    table.do(GAMESMASTER, CallNight(day("01-09")))
    assert (night(table).day, night(table).coming) == (day("01-09"), {})
    table.now = utc("2027-01-10")
    assert (night(table).day, night(table).coming) == (day("01-14"), {"p1": True})
    table.refuses(GAMESMASTER, CallNight(None), "make its day a holiday")
    table.now = utc("2027-01-15 01:00")
    table.do("Ben", Coming())
    assert (night(table).day, night(table).coming) == (day("01-28"), {"p2": True})


def test_weekly_deadlines_and_meetings_replace_each_other():
    table = meeting()
    table.do(GAMESMASTER, SetSchedule(("friday",)))
    assert (position(table), night(table)) == ((1, "orders", utc("2027-01-08 18:00")), None)
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY))
    table.do(GAMESMASTER, SetMeetings("never"))
    assert (position(table), night(table)) == ((1, "orders", None), None)


@pytest.mark.rule("CO-5")
def test_silence_pauses_the_campaign_only_once_a_meeting_has_gone_by():
    table = meeting(idle_deadlines=1)
    table.pass_deadline()
    assert table.campaign.status == "running"
    table.pass_deadline()
    assert table.campaign.status == "paused"


def test_with_no_turns_a_game_waits_for_the_next_meeting_and_its_report_does_not():
    sea = Sea()
    sea.now = utc("2027-01-14 21:00")
    sea.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY))
    sea.meet()
    assert sea.view("Ben").deadline == utc("2027-01-31 20:00")
    sea.now = utc("2027-01-28 21:00")
    sea.go_to("report")
    sea.do("Ana", sea.report({}))
    assert sea.view("Ben").deadline == utc("2027-01-31 20:00")


@pytest.mark.parametrize("change", [{"time": "18:30"}, {"zone": "Dublin"}, {"repeat": "dates", "dates": "14, 28 Jan"}])
def test_a_change_of_the_calendar_on_the_eve_of_a_meeting_does_not_cost_the_turn_that_meeting(change):
    table = meeting()
    table.now = utc("2027-01-13 12:00")
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY | change))
    assert table.campaign.calendar.turn_dates.meeting == day("01-14")
    assert table.view("Ana").deadline == utc("2027-01-13 20:00")


def test_a_change_of_the_calendar_keeps_the_time_that_was_given_to_report_games():
    table = meeting()
    table.now = utc("2027-01-13 12:00")
    table.move_on()
    table.now = utc("2027-01-15 12:00")
    table.do(GAMESMASTER, Extend(336))
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY | {"time": "18:30"}))
    assert position(table) == (1, "battles", utc("2027-01-31 20:00"))


def test_an_undo_and_an_amendment_leave_the_calendar_and_the_deadline():
    table = meeting().keep_journal()
    table.do(GAMESMASTER, Award(("p1",), "rp", 1, "Painted"))
    table.now = utc("2027-01-12")
    table.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY | {"closing_time": "9 pm"}))
    table.do(GAMESMASTER, Undo())
    assert table.view("Ana").deadline == utc("2027-01-13 21:00")
    table.do(GAMESMASTER, Award(("p1",), "rp", 2, "Painted"))
    table.move_on()
    table.now = utc("2027-01-16")
    table.do(GAMESMASTER, Amend((table.change(Award, Award(("p2",), "rp", 2, "Painted")),), "It was Ben's"))
    assert position(table) == (1, "battles", utc("2027-01-17 21:00"))


def test_with_no_turns_a_change_of_the_calendar_after_a_meeting_does_not_put_its_games_off():
    sea = Sea()
    sea.now = utc("2027-01-10")
    sea.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY))
    sea.meet()
    sea.now = utc("2027-01-15")
    sea.do(GAMESMASTER, SetMeetings(**FORTNIGHTLY | {"time": "18:30"}))
    assert sea.view("Ben").deadline == utc("2027-01-17 20:00")


def test_the_club_is_told_when_a_holiday_takes_its_next_night_and_when_it_is_given_back():
    table = meeting()
    table.do(GAMESMASTER, AddHoliday(day("01-28"), day("01-28")))
    assert not table.said("is off")
    table.do(GAMESMASTER, AddHoliday(day("01-14"), day("01-14")))
    assert table.said("Club night on 14 January is off.")
    table.do(GAMESMASTER, CancelHoliday("2027-01-14/2027-01-14"))
    assert table.said("Club night on 14 January is back on.")
