"""When steps close, and how to say so. Days are in the club's time zone."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import DAY, HOUR, Calendar, Campaign, Schedule
from warroom.engine.text import count, listed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ONE_DAY = timedelta(days=1)
MOST_DAYS_AHEAD = 3650


class LocalTime(Struct, frozen=True):
    """A moment, with the time zone in which the club was told of it."""

    moment: int
    zone: str

    def __str__(self) -> str:
        at = datetime.fromtimestamp(self.moment, ZoneInfo(self.zone))
        return f"{at:%a} {at.day} {at:%b, %H:%M %Z}"


def day_at(calendar: Calendar, moment: int) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(calendar.zone)).date()


def moment_of(calendar: Calendar, day: date, minute: int = 0) -> int:
    """Gives a minute of a day. A time that the clocks skip comes an hour later, and a repeated one counts first."""
    time_of_day = time(*divmod(minute, 60))
    return int(datetime.combine(day, time_of_day, ZoneInfo(calendar.zone)).timestamp())


def check_is_upcoming(calendar: Calendar, day: date, now: int, what: str) -> None:
    """Refuses a day that is past, or absurdly far off. `what` names it in the refusal."""
    days_ahead = (day - day_at(calendar, now)).days
    if not 0 <= days_ahead < MOST_DAYS_AHEAD:
        raise Refusal(f"{what} must be today or later, and within ten years.")


def holiday_end(calendar: Calendar, day: date) -> date | None:
    """Gives the last day of the holiday that a day falls in, if it falls in one."""
    return max((last for first, last in calendar.holidays if first <= day <= last), default=None)


def hours_after(calendar: Calendar, start: int, hours: int) -> int:
    """Adds hours to a moment. Whole days keep the time of day, and what falls in a holiday is counted from its end."""
    days, spare_hours = divmod(hours, 24)
    whole_days_later = datetime.fromtimestamp(start, ZoneInfo(calendar.zone)) + timedelta(days)
    due = int(whole_days_later.timestamp()) + spare_hours * HOUR
    while calendar.holidays and (last := holiday_end(calendar, day_at(calendar, due))):
        due = moment_of(calendar, last + ONE_DAY) + min(hours * HOUR, 7 * DAY)
    return due


def deadline_from(context: MoveContext[Any], opened: int) -> int:
    """Gives the deadline for a task that opens at that moment, in a club that has not said when it meets.

    A scheduled step has one closing, which the campaign remembers. What the step asks too late for that closing gets
    the schedule's other hours instead.
    """
    campaign = context.campaign
    calendar = campaign.calendar
    schedule = calendar.schedule
    if schedule is None:
        return hours_after(calendar, opened, context.game.settings.step_hours)
    step_title = context.ruleset.phases.get(context.game.phase, "")
    if schedule.steps and step_title not in schedule.steps:
        return hours_after(calendar, opened, schedule.other_hours)

    earliest = opened + schedule.least_hours * HOUR
    this_step = f"{context.game.turn} {context.game.phase}"
    closing_step, closing = campaign.closing
    if not step_title or closing_step != this_step:
        closing = _next_on_schedule(calendar, schedule, earliest)
        campaign.closing = (this_step, closing)
    if closing < earliest:
        return hours_after(calendar, opened, schedule.other_hours)
    return closing


def forget_closing(campaign: Campaign[Any]) -> None:
    """Makes the next deadline take its closing from the schedule afresh."""
    campaign.closing = ("", 0)


def _next_on_schedule(calendar: Calendar, schedule: Schedule, earliest: int) -> int:
    day = day_at(calendar, earliest)
    # A schedule has at least one weekday and holidays are finite, so some day fits.
    while (
        day.weekday() not in schedule.days
        or holiday_end(calendar, day)
        or moment_of(calendar, day, schedule.minute) < earliest
    ):
        day += ONE_DAY
    return moment_of(calendar, day, schedule.minute)


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def holiday_in_words(first: date, last: date) -> str:
    if first == last:
        return day_in_words(first)
    return f"{day_in_words(first)} to {day_in_words(last)}"


def time_in_words(calendar: Calendar, moment: int) -> str:
    return str(LocalTime(moment, calendar.zone))


def time_of_day_in_words(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def hours_in_words(hours: int) -> str:
    if hours > 48 and hours % 24 == 0:
        return count(hours // 24, "day")
    return count(hours, "hour")


def schedule_in_words(calendar: Calendar, step_hours: int) -> str:
    schedule = calendar.schedule
    if schedule is None:
        return f"Each step closes after {hours_in_words(step_hours)}." if step_hours else "There are no deadlines."
    days = listed(f"{WEEKDAYS[day].capitalize()}s" for day in schedule.days)
    when = f"on {days} at {time_of_day_in_words(schedule.minute)}, {calendar.zone} time"
    if not schedule.steps:
        return f"Steps close {when}."
    other_steps = f"Other steps get {hours_in_words(schedule.other_hours)}."
    return f"The deadline for {listed(schedule.steps)} is {when}. {other_steps}"
