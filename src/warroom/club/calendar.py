"""When steps close, and how to say so. Days are in the club's time zone."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from warroom.engine.move_context import MoveContext
from warroom.engine.state import DAY, HOUR, Calendar, Schedule
from warroom.engine.text import count, listed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ONE_DAY = timedelta(1)


def day_at(calendar: Calendar, moment: int) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(calendar.zone)).date()


def moment_of(calendar: Calendar, day: date, minute: int = 0) -> int:
    """A time that the clocks skip comes an hour later, and one that they repeat counts the first time."""
    return int(datetime.combine(day, time(*divmod(minute, 60)), ZoneInfo(calendar.zone)).timestamp())


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def holiday_end(calendar: Calendar, day: date) -> date | None:
    return max((last for first, last in calendar.holidays if first <= day <= last), default=None)


def hours_after(calendar: Calendar, start: int, hours: int) -> int:
    """Whole days keep the time of day. What would fall in a holiday is counted again from its end."""
    days, rest = divmod(hours, 24)
    due = int((datetime.fromtimestamp(start, ZoneInfo(calendar.zone)) + timedelta(days)).timestamp()) + rest * HOUR
    while calendar.holidays and (last := holiday_end(calendar, day_at(calendar, due))):
        due = moment_of(calendar, last + _ONE_DAY) + min(hours * HOUR, 7 * DAY)
    return due


def deadline_from(context: MoveContext[Any], opened: int) -> int:
    """For a wait that opens then. A step has one closing, and what it asks too late for that gets the other hours."""
    campaign, calendar, name = (
        context.campaign,
        context.campaign.calendar,
        context.ruleset.phases.get(context.game.phase, ""),
    )
    if not (schedule := calendar.schedule):
        return hours_after(calendar, opened, context.game.settings.step_hours)
    if schedule.steps and name not in schedule.steps:
        return hours_after(calendar, opened, schedule.other_hours)
    earliest, this_step = opened + schedule.least_hours * HOUR, f"{context.game.turn} {context.game.phase}"
    if not name or campaign.closing[0] != this_step:
        campaign.closing = this_step, _next_on_schedule(calendar, schedule, earliest)
    return (
        campaign.closing[1] if campaign.closing[1] >= earliest else hours_after(calendar, opened, schedule.other_hours)
    )


def time_in_words(calendar: Calendar, moment: int) -> str:
    at = datetime.fromtimestamp(moment, ZoneInfo(calendar.zone))
    return f"{at:%a} {at.day} {at:%b, %H:%M %Z}"


def hours_in_words(hours: int) -> str:
    return count(hours, "hour") if hours % 24 or hours <= 48 else count(hours // 24, "day")


def _next_on_schedule(calendar: Calendar, schedule: Schedule, earliest: int) -> int:
    day = day_at(calendar, earliest)
    while (
        day.weekday() not in schedule.days
        or holiday_end(calendar, day)
        or moment_of(calendar, day, schedule.minute) < earliest
    ):
        day += _ONE_DAY
    return moment_of(calendar, day, schedule.minute)


def in_words(calendar: Calendar, step_hours: int) -> str:
    if not (schedule := calendar.schedule):
        return f"Each step closes after {hours_in_words(step_hours)}." if step_hours else "There are no deadlines."
    days = listed(f"{WEEKDAYS[day].capitalize()}s" for day in schedule.days)
    when = f"on {days} at {schedule.minute // 60:02}:{schedule.minute % 60:02}, {calendar.zone} time"
    if not schedule.steps:
        return f"Steps close {when}."
    return (
        f"The deadline for {listed(schedule.steps)} is {when}. Other steps get {hours_in_words(schedule.other_hours)}."
    )
