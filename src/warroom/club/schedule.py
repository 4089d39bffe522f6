"""Setting the club's calendar: when steps close, holidays, more time, and the last day."""

import re
from datetime import date, datetime, timedelta
from functools import cache
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from warroom.club.calendar import (
    WEEKDAYS,
    day_at,
    day_in_words,
    deadline_from,
    holiday_end,
    hours_after,
    hours_in_words,
    in_words,
    moment_of,
    time_in_words,
)
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import DAY, END_DATE, HOUR, Schedule
from warroom.engine.text import listed, quoted
from warroom.engine.view import View

MOST_HOLIDAYS = 20
_ONE_DAY = timedelta(1)


def _next_closing(context: MoveContext[Any]) -> str:
    """As a sentence to follow another, if there is one that everyone may know of."""
    campaign = context.campaign
    clocks = (task.clock for task in context.ruleset.waiting_tasks(campaign) if not task.secret)
    due = min((campaign.deadlines[clock] for clock in clocks if clock in campaign.deadlines), default=0)
    return f" The next deadline is {time_in_words(campaign.calendar, due)}." if due else ""


@cache
def _zones() -> dict[str, list[str]]:
    """The zones that each full name, and each city, may mean."""
    names = sorted(name for name in available_timezones() if name[0].isupper() and ("/" in name or name == "UTC"))
    by_city: dict[str, list[str]] = {}
    for name in names:
        by_city.setdefault(name.rpartition("/")[2].casefold(), []).append(name)
    return by_city | {name.casefold(): [name] for name in names}


def _keep_the_same_time(zones: list[str]) -> bool:
    seasons = (datetime(2026, 1, 15), datetime(2026, 7, 15))
    return len({tuple(ZoneInfo(zone).utcoffset(season) for season in seasons) for zone in zones}) == 1


class SetSchedule(Action, frozen=True, tag="set_schedule"):
    """Open steps get their deadlines afresh. With no days, steps get the hours in the house rules again."""

    label = "Set the schedule"
    is_clerical = True
    days: Annotated[
        tuple[Annotated[str, one_of("days", "Day")], ...], about("Steps close on", "Tick none for no schedule.")
    ] = ()
    time: Annotated[str, about("At", "Such as 18:00, or 6 pm.", max_length=10)] = "18:00"
    zone: Annotated[str, about("The club's time zone", "Such as Europe/London, or just London.", max_length=60)] = "UTC"
    steps: Annotated[
        tuple[Annotated[str, one_of("steps", "Step")], ...],
        about("Which steps", "These wait for the next closing. Tick none for all of them."),
    ] = ()
    other_hours: Annotated[
        int, about("Hours for anything else", "Other steps, and what comes up late in these.", ge=1, le=2000)
    ] = 48
    least_hours: Annotated[
        int, about("Fewest hours", "A step that opens with less time than this gets the next closing.", ge=1, le=2000)
    ] = 12

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {
            "days": Choices({day: day.capitalize() for day in WEEKDAYS}, lambda _: "Days run from monday to sunday."),
            "steps": Choices({name: name for name in view.steps}, lambda name: f"A turn has no step {quoted(name)}."),
        }

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return () if view.steps else ("other_hours",)

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "SetSchedule":
        calendar = view.calendar
        if not (now := calendar.schedule):
            # An Encounter has many steps, and each is its own wait.
            return cls(zone=calendar.zone, steps=view.main_steps, least_hours=12 if view.steps else 144)
        days, at = tuple(WEEKDAYS[day] for day in now.days), f"{now.minute // 60:02}:{now.minute % 60:02}"
        return cls(days, at, calendar.zone, now.steps, now.other_hours, now.least_hours)

    def _minute(self) -> int:
        if found := re.fullmatch(r"([0-9]{1,2})[:.h]?([0-5][0-9])? ?(?:([ap])\.?m\.?)?", self.time.lower()):
            hour, half = int(found[1]), found[3]
            is_on_the_clock = (0 < hour <= 12) if half else (hour < 24)
            if is_on_the_clock:
                return ((hour % 12 + 12 * (half == "p")) if half else hour) * 60 + int(found[2] or 0)
        raise Refusal(f"{quoted(self.time)} is not a time of day; try 18:00.")

    def _zone(self) -> str:
        # The database of zones has a "GMT+1", but it is an hour behind Greenwich.
        if re.match(r"(gmt|utc)? *[-+−] *[0-9]", self.zone.casefold()):
            raise Refusal(
                f"{quoted(self.zone)} does not say when your clocks change. Name your nearest capital, such as Paris."
            )
        zones = _zones().get(self.zone.casefold().replace(" ", "_"))
        if not zones:
            raise Refusal(f"There is no time zone called {quoted(self.zone)}; try one such as Europe/London.")
        if not _keep_the_same_time(zones):
            raise Refusal(f"{quoted(self.zone)} could be {listed(zones, 'or')}; give the whole name.")
        return zones[-1]

    def check(self, view: View[Any], subject: str) -> None:
        self._minute(), self._zone()

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        calendar, days = campaign.calendar, tuple(sorted({WEEKDAYS.index(day) for day in self.days}))
        steps = tuple(name for name in context.ruleset.steps if name in self.steps)
        before, last_day = (calendar.zone, calendar.schedule), campaign.ends_at and day_at(calendar, campaign.ends_at)
        calendar.zone = self._zone()
        calendar.schedule = Schedule(days, self._minute(), self.least_hours, steps, self.other_hours) if days else None
        if last_day:
            campaign.ends_at = moment_of(calendar, last_day)
        if (calendar.zone, calendar.schedule) != before:
            _set_deadlines_afresh(context)
        text = in_words(calendar, context.game.settings.step_hours) + _next_closing(context)
        context.log(f"The gamesmaster changed the schedule. {text}", "CO-2", loud=True)


def _forget_postponements(context: MoveContext[Any]) -> None:
    """A deadline that the gamesmaster has moved is a new one."""
    campaign = context.campaign
    campaign.postponed = {clock: due for clock, due in campaign.postponed.items() if clock == END_DATE}


def _set_deadlines_afresh(context: MoveContext[Any]) -> None:
    """Counted from when each wait opened, unless that leaves it under an hour."""
    campaign = context.campaign
    campaign.deadlines, campaign.closing = {}, ("", 0)
    _forget_postponements(context)
    if campaign.status == "running" and (campaign.calendar.schedule or context.game.settings.step_hours):
        for clock in dict.fromkeys(task.clock for task in context.ruleset.waiting_tasks(campaign)):
            campaign.closing = ("", 0)
            if (
                due := deadline_from(context, min(campaign.wound_at.get(clock, context.now), context.now))
            ) < context.now + HOUR:
                campaign.closing = ("", 0)
                due = deadline_from(context, context.now)
            campaign.deadlines[clock] = due


def holiday_in_words(first: date, last: date) -> str:
    return day_in_words(first) + f" to {day_in_words(last)}" * (last != first)


def check_day(view: View[Any], day: date, now: int, what: str) -> None:
    if not 0 <= (day - day_at(view.calendar, now)).days < 3650:
        raise Refusal(f"{what} must be today or later, and within ten years.")


class AddHoliday(Action, frozen=True, tag="add_holiday"):
    """No deadline falls on these days. Players may still act."""

    label = "Add a holiday"
    is_clerical = True
    first: Annotated[date, about("First day", "No deadline falls in a holiday. Players may still act.")]
    last: Annotated[date, about("Last day")]

    def check_time(self, view: View[Any], now: int) -> None:
        check_day(view, self.last, now, "Its last day")
        if not 0 <= (self.last - self.first).days <= 366:
            raise Refusal("A holiday's last day must be on or after its first, and within a year of it.")
        if sum(last >= day_at(view.calendar, now) for _, last in view.calendar.holidays) >= MOST_HOLIDAYS:
            raise Refusal(f"At most {MOST_HOLIDAYS} holidays can be planned.")

    def apply(self, context: MoveContext[Any]) -> None:
        campaign, calendar = context.campaign, context.campaign.calendar
        _forget_postponements(context)
        coming = (each for each in calendar.holidays if each[1] >= day_at(calendar, context.now))
        calendar.holidays = sorted({*coming, (self.first, self.last)})
        if holiday_end(calendar, day_at(calendar, campaign.closing[1])):
            campaign.closing = ("", 0)
        for clock, due in campaign.deadlines.items():
            if holiday_end(calendar, day_at(calendar, due)):
                after = deadline_from(context, min(campaign.wound_at[clock], context.now))
                # One that was extended into the holiday gets a day after it.
                campaign.deadlines[clock] = after if after > due else hours_after(calendar, due - DAY, 24)
        days = holiday_in_words(self.first, self.last)
        context.log(f"A holiday, with no deadlines: {days}.{_next_closing(context)}", "CO-2", loud=True)


class CancelHoliday(Action, frozen=True, tag="cancel_holiday"):
    """Deadlines that are set already stay as they are."""

    label = "Cancel a holiday"
    is_clerical = True
    holiday: Annotated[str, one_of("holidays", "Which")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {f"{first}/{last}": holiday_in_words(first, last) for first, last in view.calendar.holidays}
        return {"holidays": Choices(labels, lambda _: "There is no such holiday.")}

    def apply(self, context: MoveContext[Any]) -> None:
        first, last = map(date.fromisoformat, self.holiday.split("/"))
        context.campaign.calendar.holidays.remove((first, last))
        context.log(f"The holiday of {holiday_in_words(first, last)} is cancelled.", "CO-2", loud=True)


class Extend(Action, frozen=True, tag="extend"):
    """Puts back every deadline that is now running."""

    label = "Give more time"
    is_clerical = True
    hours: Annotated[int, about("Hours more", "For every deadline that is now running.", ge=1, le=2000)] = 24

    def apply(self, context: MoveContext[Any]) -> None:
        campaign, (this_step, closing) = context.campaign, context.campaign.closing

        def later(due: int) -> int:
            return hours_after(campaign.calendar, max(due, context.now), self.hours)

        campaign.deadlines = {clock: later(due) for clock, due in campaign.deadlines.items()}
        campaign.closing = this_step, closing and later(closing)
        _forget_postponements(context)
        context.log(
            f"The gamesmaster gave everyone {hours_in_words(self.hours)} more.{_next_closing(context)}",
            "CO-2",
            loud=True,
        )


class SetEndDate(Action, frozen=True, tag="set_end_date"):
    """Ends the campaign on its standings when that day is over. With no date, it has none."""

    label = "Set the end date"
    is_clerical = True
    day: Annotated[date | None, about("Last day", "Leave it empty for none.")] = None

    def check_time(self, view: View[Any], now: int) -> None:
        if self.day:
            check_day(view, self.day, now, "The last day")

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.ends_at = moment_of(context.campaign.calendar, self.day + _ONE_DAY) if self.day else None
        context.campaign.postponed.pop(END_DATE, None)
        what = f"set the campaign's last day: {self.day.day} {self.day:%B %Y}" if self.day else "removed the end date"
        context.log(f"The gamesmaster {what}.", "CO-5", loud=True)
