"""Setting the club's calendar: when steps close, holidays, more time, and the last day (CO-2)."""

from datetime import date
from typing import Annotated, Any

from msgspec.structs import replace

from warroom.club.calendar import (
    ONE_DAY,
    WEEKDAYS,
    LocalTime,
    check_is_upcoming,
    day_at,
    deadline_from,
    forget_closing,
    holiday_end,
    holiday_in_words,
    hours_after,
    hours_in_words,
    moment_of,
    schedule_in_words,
    time_of_day_in_words,
)
from warroom.club.clerical import ClericalEvent, PassingNotice
from warroom.club.club_night import settle_nights
from warroom.club.deadlines import new_deadline, running_clocks
from warroom.club.meeting_days import is_meeting, next_meeting
from warroom.club.meeting_deadlines import deadline_afresh, plan_afresh
from warroom.club.turn_dates import Planner
from warroom.club.typed_times import read_minute_of_day, read_zone
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import DAY, END_DATE, HOUR, Calendar, Campaign, Schedule
from warroom.engine.text import quoted
from warroom.engine.view import View

MOST_HOLIDAYS = 20
_LONGEST_HOLIDAY_DAYS = 366
WEEKDAY_CHOICES = Choices({day: day.capitalize() for day in WEEKDAYS}, lambda _: "Days run from monday to sunday.")


class DeadlinesMoved(PassingNotice, frozen=True, kw_only=True):
    rule = "CO-2"
    # The next that everyone may know of.
    next_deadline: LocalTime | None = None

    def with_next_deadline(self, sentence: str) -> str:
        if self.next_deadline is None:
            return sentence
        return f"{sentence} The next deadline is {self.next_deadline}."


class ScheduleChanged(DeadlinesMoved, frozen=True, tag="schedule_changed"):
    zone: str
    schedule: Schedule | None
    step_hours: int

    def words(self) -> str:
        schedule = schedule_in_words(Calendar(self.zone, self.schedule), self.step_hours)
        return self.with_next_deadline(f"The gamesmaster changed the schedule. {schedule}")


class HolidayAdded(DeadlinesMoved, frozen=True, tag="holiday_added"):
    first: date
    last: date
    # The club night that everyone had been asked to, if it falls in the holiday.
    night_off: date | None = None

    def words(self) -> str:
        sentence = f"A holiday, with no deadlines: {holiday_in_words(self.first, self.last)}."
        if night := self.night_off:
            sentence = f"Club night on {night.day} {night:%B} is off. {sentence}"
        return self.with_next_deadline(sentence)


class HolidayCancelled(PassingNotice, frozen=True, tag="holiday_cancelled"):
    rule = "CO-2"
    first: date
    last: date
    # The next club night, if it is one that the holiday had taken.
    night_on: date | None = None

    def words(self) -> str:
        sentence = f"The holiday of {holiday_in_words(self.first, self.last)} is cancelled."
        if night := self.night_on:
            sentence += f" Club night on {night.day} {night:%B} is back on. Say if you are coming."
        return sentence


class DeadlinesExtended(DeadlinesMoved, frozen=True, tag="deadlines_extended"):
    hours: int

    def words(self) -> str:
        return self.with_next_deadline(f"The gamesmaster gave everyone {hours_in_words(self.hours)} more.")


class EndDateSet(ClericalEvent, frozen=True, tag="end_date_set"):
    rule = "CO-5"
    is_loud = True
    day: date | None

    def words(self) -> str:
        if self.day is None:
            return "The gamesmaster removed the end date."
        return f"The gamesmaster set the campaign's last day: {self.day.day} {self.day:%B %Y}."


class SetSchedule(Action, frozen=True, tag="set_schedule"):
    """Sets weekly deadlines in place of any meetings. With no days, steps get the hours in the house rules."""

    label = "Set weekly deadlines"
    is_clerical = True
    days: Annotated[
        tuple[Annotated[str, one_of("days", "Day")], ...], about("Steps close on", "Tick none for no weekly deadlines.")
    ] = ()
    time: Annotated[str, about("At", "Such as 18:00, or 6 pm.", max_length=10)] = "18:00"
    zone: Annotated[str, about("The club's time zone", "Such as Europe/London, or just London.", max_length=60)] = "UTC"
    steps: Annotated[
        tuple[Annotated[str, one_of("steps", "Step")], ...],
        about("Which steps wait for that day", "Tick none for all of them."),
    ] = ()
    other_hours: Annotated[int, about("Time allowed for quick steps, such as repairs", "In hours.", ge=1, le=2000)] = 48
    least_hours: Annotated[
        int, about("Least warning of a deadline", "In hours. With less, a step waits for the one after.", ge=1, le=2000)
    ] = 12

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {
            "days": WEEKDAY_CHOICES,
            "steps": Choices({name: name for name in view.steps}, lambda name: f"A turn has no step {quoted(name)}."),
        }

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return () if view.steps else ("other_hours",)

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "SetSchedule":
        schedule = view.calendar.schedule
        if schedule is None:
            # Without turns, every small task has a closing of its own, so each is given most of a week.
            return cls(zone=view.calendar.zone, steps=view.main_steps, least_hours=12 if view.steps else 144)
        return cls(
            days=tuple(WEEKDAYS[day] for day in schedule.days),
            time=time_of_day_in_words(schedule.minute),
            zone=view.calendar.zone,
            steps=schedule.steps,
            other_hours=schedule.other_hours,
            least_hours=schedule.least_hours,
        )

    def check(self, view: View[Any], subject: str) -> None:
        read_minute_of_day(self.time)
        read_zone(self.zone)

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        calendar = campaign.calendar
        zone = read_zone(self.zone)
        schedule = self._schedule(context.ruleset.steps)
        has_changed = zone != calendar.zone or schedule != calendar.schedule or calendar.meetings
        set_zone(campaign, zone)
        calendar.schedule = schedule
        if calendar.meetings:
            calendar.meetings = None
            calendar.turn_dates = None
            settle_nights(calendar, context.now)
        if has_changed:
            set_deadlines_afresh(context)
        step_hours = context.game.settings.step_hours
        context.emit(ScheduleChanged(zone, schedule, step_hours, next_deadline=next_public_deadline(context)))

    def _schedule(self, steps_of_a_turn: tuple[str, ...]) -> Schedule | None:
        if not self.days:
            return None
        days = tuple(sorted({WEEKDAYS.index(day) for day in self.days}))
        steps = tuple(step for step in steps_of_a_turn if step in self.steps)
        return Schedule(days, read_minute_of_day(self.time), self.least_hours, steps, self.other_hours)


class AddHoliday(Action, frozen=True, tag="add_holiday"):
    """Sets days on which no deadline falls. Players may still act."""

    label = "Add a holiday"
    is_clerical = True
    first: Annotated[date, about("First day", "No deadline or meeting falls in a holiday. Players may still act.")]
    last: Annotated[date, about("Last day")]

    def check_time(self, view: View[Any], now: int) -> None:
        check_is_upcoming(view.calendar, self.last, now, "Its last day")
        if not 0 <= (self.last - self.first).days <= _LONGEST_HOLIDAY_DAYS:
            raise Refusal("A holiday's last day must be on or after its first, and within a year of it.")
        if len(_holidays_to_come(view.calendar, now)) >= MOST_HOLIDAYS:
            raise Refusal(f"At most {MOST_HOLIDAYS} holidays can be planned.")

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        night = _next_meeting_between(context, self.first, self.last)
        calendar.holidays = sorted({*_holidays_to_come(calendar, context.now), (self.first, self.last)})
        _forget_postponements(context.campaign)
        if calendar.meetings:
            _move_meetings_out_of_holidays(context)
        else:
            _move_deadlines_out_of_holidays(context)
        context.emit(HolidayAdded(self.first, self.last, night, next_deadline=next_public_deadline(context)))


class CancelHoliday(Action, frozen=True, tag="cancel_holiday"):
    """Takes a holiday off the calendar. Deadlines stay as they are, unless the games get their meeting back."""

    label = "Cancel a holiday"
    is_clerical = True
    holiday: Annotated[str, one_of("holidays", "Which")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {f"{first}/{last}": holiday_in_words(first, last) for first, last in view.calendar.holidays}
        return {"holidays": Choices(labels, lambda _: "There is no such holiday.")}

    def apply(self, context: MoveContext[Any]) -> None:
        first, last = map(date.fromisoformat, self.holiday.split("/"))
        calendar = context.campaign.calendar
        calendar.holidays.remove((first, last))
        if calendar.meetings:
            _bring_back_meetings(context, first, last)
        context.emit(HolidayCancelled(first, last, _next_meeting_between(context, first, last)))


class Extend(Action, frozen=True, tag="extend"):
    """Puts back every deadline that is now running."""

    label = "Give more time"
    is_clerical = True
    hours: Annotated[int, about("Hours more", "For every deadline that is now running.", ge=1, le=2000)] = 24

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign

        def extended(due: int) -> int:
            return hours_after(campaign.calendar, max(due, context.now), self.hours)

        campaign.deadlines = {clock: extended(due) for clock, due in campaign.deadlines.items()}
        closing_step, closing = campaign.closing
        if closing:
            campaign.closing = (closing_step, extended(closing))
        dates = campaign.calendar.turn_dates
        if dates and dates.step in dates.closings:
            closings = dates.closings | {dates.step: extended(dates.closings[dates.step])}
            campaign.calendar.turn_dates = replace(dates, closings=closings)
        _forget_postponements(campaign)
        context.emit(DeadlinesExtended(self.hours, next_deadline=next_public_deadline(context)))


class SetEndDate(Action, frozen=True, tag="set_end_date"):
    """Ends the campaign on its standings when that day is over. With no date, it has none."""

    label = "Set the end date"
    is_clerical = True
    day: Annotated[date | None, about("Last day", "Leave it empty for none.")] = None

    def check_time(self, view: View[Any], now: int) -> None:
        if self.day:
            check_is_upcoming(view.calendar, self.day, now, "The last day")

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        campaign.ends_at = moment_of(campaign.calendar, self.day + ONE_DAY) if self.day else None
        campaign.postponed.pop(END_DATE, None)
        context.emit(EndDateSet(self.day))


def set_zone(campaign: Campaign[Any], zone: str) -> None:
    if campaign.ends_at:
        # The end date stays the same day in the new time zone.
        campaign.ends_at = moment_of(Calendar(zone), day_at(campaign.calendar, campaign.ends_at))
    campaign.calendar.zone = zone


def next_public_deadline(context: MoveContext[Any]) -> LocalTime | None:
    campaign = context.campaign
    clocks = {task.clock for task in context.ruleset.waiting_tasks(campaign) if not task.secret}
    deadlines = [due for clock, due in campaign.deadlines.items() if clock in clocks]
    return LocalTime(min(deadlines), campaign.calendar.zone) if deadlines else None


def _holidays_to_come(calendar: Calendar, now: int) -> list[tuple[date, date]]:
    today = day_at(calendar, now)
    return [(first, last) for first, last in calendar.holidays if last >= today]


def _next_meeting_between(context: MoveContext[Any], first: date, last: date) -> date | None:
    """Gives the club's next meeting, if it is on one of those days."""
    calendar = context.campaign.calendar
    meeting = next_meeting(calendar, day_at(calendar, context.now))
    return meeting if meeting and first <= meeting <= last else None


def _forget_postponements(campaign: Campaign[Any]) -> None:
    """Treats deadlines that the gamesmaster has moved as new, so that downtime may put each back once more."""
    campaign.postponed = {clock: due for clock, due in campaign.postponed.items() if clock == END_DATE}


def set_deadlines_afresh(context: MoveContext[Any]) -> None:
    """Times each clock from when it started, or from now if that would leave it under an hour."""
    campaign = context.campaign
    campaign.deadlines = {}
    forget_closing(campaign)
    _forget_postponements(campaign)
    for clock, tasks in running_clocks(context).items():
        started = min(campaign.wound_at.get(clock, context.now), context.now)
        if campaign.calendar.meetings:
            campaign.deadlines[clock] = deadline_afresh(context, tasks, started)
            continue
        forget_closing(campaign)
        due = deadline_from(context, started)
        if due < context.now + HOUR:
            forget_closing(campaign)
            due = deadline_from(context, context.now)
        campaign.deadlines[clock] = due


def _move_deadlines_out_of_holidays(context: MoveContext[Any]) -> None:
    campaign = context.campaign
    calendar = campaign.calendar
    _, closing = campaign.closing
    if holiday_end(calendar, day_at(calendar, closing)):
        forget_closing(campaign)
    for clock, due in campaign.deadlines.items():
        if holiday_end(calendar, day_at(calendar, due)):
            new_due = deadline_from(context, min(campaign.wound_at[clock], context.now))
            if new_due <= due:
                # This deadline had been extended into the holiday, so it gets a day after the holiday.
                new_due = hours_after(calendar, due - DAY, 24)
            campaign.deadlines[clock] = new_due


def _move_meetings_out_of_holidays(context: MoveContext[Any]) -> None:
    """Gives games whose meeting is off the next one. No deadline comes sooner than it did."""
    campaign = context.campaign
    calendar = campaign.calendar
    planner = Planner(calendar)
    dates = calendar.turn_dates
    deadlines = {clock: planner.out_of_holidays(due) for clock, due in campaign.deadlines.items()}
    if dates and is_meeting(calendar, dates.meeting):
        closings = {step: planner.out_of_holidays(closing) for step, closing in dates.closings.items()}
        calendar.turn_dates = replace(dates, closings=closings)
    elif dates or _is_next_night_off(calendar):
        plan_afresh(context)
        for clock, tasks in running_clocks(context).items():
            deadlines[clock] = max(deadlines.get(clock, 0), new_deadline(context, tasks))
    campaign.deadlines = deadlines
    settle_nights(calendar, context.now)


def _is_next_night_off(calendar: Calendar) -> bool:
    nights = (night for night in (calendar.night, *calendar.later_nights) if night and night.is_regular)
    return any(holiday_end(calendar, night.day) for night in nights)


def _bring_back_meetings(context: MoveContext[Any], first: date, last: date) -> None:
    """Plans afresh if a holiday that has been cancelled had put the games off."""
    calendar = context.campaign.calendar
    regained = next_meeting(calendar, max(first, day_at(calendar, context.now)))
    dates = calendar.turn_dates
    if context.ruleset.turn_shape and regained and regained <= last and (not dates or regained < dates.meeting):
        plan_afresh(context)
        set_deadlines_afresh(context)
    settle_nights(calendar, context.now)
