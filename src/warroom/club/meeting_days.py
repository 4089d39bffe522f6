"""The days on which the club meets, and how to say so."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from dateutil import rrule

from warroom.club.calendar import WEEKDAYS, day_in_words, holiday_end, time_of_day_in_words
from warroom.engine.state import Calendar, Meetings
from warroom.engine.text import count, listed

# By the number that a recurrence rule gives each.
WEEKS_OF_A_MONTH = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}
_EVERY = {1: "every", 2: "every second", 3: "every third", 4: "every fourth"}


def meeting_days(calendar: Calendar, since: date) -> Iterator[date]:
    """Yields the club's meetings from that day on, less those in a holiday. Only a list of dates runs out."""
    if calendar.meetings:
        for day in _usual_days(calendar.meetings, since):
            if not holiday_end(calendar, day):
                yield day


def next_meeting(calendar: Calendar, since: date) -> date | None:
    return next(meeting_days(calendar, since), None)


def is_meeting(calendar: Calendar, day: date) -> bool:
    return next_meeting(calendar, day) == day


def _usual_days(meetings: Meetings, since: date) -> Iterator[date]:
    if meetings.dates:
        return (day for day in meetings.dates if day >= since)
    # The rule is given plain dates, so no change of the clocks can move or drop a meeting.
    if meetings.weeks_of_month:
        weekdays = [rrule.weekday(day, week) for day in meetings.days for week in meetings.weeks_of_month]
        rule = rrule.rrule(rrule.MONTHLY, max(meetings.first, since), byweekday=weekdays)
    else:
        # Left out, the week's first day would be a setting of the whole process.
        rule = rrule.rrule(rrule.WEEKLY, meetings.first, meetings.every_weeks, rrule.MO, byweekday=meetings.days)
    return (each.date() for each in rule.xafter(datetime.combine(since, time()), inc=True))


def first_on(weekdays: tuple[int, ...], since: date) -> date:
    """Gives the first day, from that one on, that is one of those weekdays."""
    return since + timedelta(min((weekday - since.weekday()) % 7 for weekday in weekdays))


def meetings_in_words(meetings: Meetings, zone: str) -> str:
    return f"The club meets {_how_often(meetings)}, at {time_of_day_in_words(meetings.starts)} {_zone_in_words(zone)}."


def _how_often(meetings: Meetings) -> str:
    if len(meetings.dates) == 1:
        return f"on {day_in_words(meetings.first)}"
    if meetings.dates:
        span = f"from {day_in_words(meetings.first)} to {day_in_words(meetings.dates[-1])}"
        return f"on {count(len(meetings.dates), 'date')} {span}"
    days = listed(WEEKDAYS[day].capitalize() for day in meetings.days)
    if meetings.weeks_of_month:
        return f"on the {listed(WEEKS_OF_A_MONTH[week] for week in meetings.weeks_of_month)} {days} of the month"
    if meetings.every_weeks in _EVERY:
        return f"{_EVERY[meetings.every_weeks]} {days}"
    return f"on {days} every {meetings.every_weeks} weeks"


def _zone_in_words(zone: str) -> str:
    return zone if zone == "UTC" else f"{zone} time"
