"""Saying when the club meets. Deadlines and club nights follow from it (CO-2)."""

from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta

from warroom.club.calendar import MOST_DAYS_AHEAD, WEEKDAYS, day_at, time_of_day_in_words
from warroom.club.club_night import settle_nights
from warroom.club.meeting_days import WEEKS_OF_A_MONTH, first_on, meetings_in_words
from warroom.club.meeting_deadlines import plan_afresh
from warroom.club.schedule import (
    WEEKDAY_CHOICES,
    DeadlinesMoved,
    next_public_deadline,
    set_deadlines_afresh,
    set_zone,
)
from warroom.club.typed_dates import MONTHS, read_dates
from warroom.club.typed_times import read_unmistakable_time, read_zone
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import Calendar, Meetings
from warroom.engine.text import quoted
from warroom.engine.view import View

MOST_DATES = 100
_Days = Annotated[int, Meta(ge=1, le=14)]
_CHOICES = {
    "days": WEEKDAY_CHOICES,
    "weeks": Choices(
        {week: week.capitalize() for week in WEEKS_OF_A_MONTH.values()},
        lambda _: "A week of the month is first, second, third, fourth or last.",
    ),
}


class MeetingsSet(DeadlinesMoved, frozen=True, tag="meetings_set"):
    zone: str
    meetings: Meetings | None
    next_night: date | None = None

    def words(self) -> str:
        if self.meetings is None:
            return self.with_next_deadline("The gamesmaster took the club's meetings off the calendar.")
        sentence = meetings_in_words(self.meetings, self.zone)
        if night := self.next_night:
            sentence += f" The next club night is on {night.day} {night:%B}."
        return self.with_next_deadline(sentence)


class SetMeetings(Action, frozen=True, tag="set_meetings"):
    """Says when the club meets, so that each turn takes one meeting. It replaces any weekly schedule."""

    label = "Say when the club meets"
    is_clerical = True
    repeat: Annotated[Literal["weekly", "monthly", "dates", "never"], about("How it meets")] = "weekly"
    every: Annotated[int, about("Weeks between meetings", ge=1, le=12)] = 1
    weeks: Annotated[tuple[Annotated[str, one_of("weeks", "Week")], ...], about("Which week of the month")] = ()
    days: Annotated[tuple[Annotated[str, one_of("days", "Day")], ...], about("On which day")] = ()
    first: Annotated[str, about("First meeting", "Leave it empty for the next such day.", max_length=40)] = ""
    dates: Annotated[
        str, about("The dates", "Such as 14 Jan, 28 Jan, 18 Feb. You can add more later.", max_length=3000)
    ] = ""
    time: Annotated[str, about("Games start at", "Such as 19:00, or 7 pm.", max_length=10)] = "19:00"
    zone: Annotated[str, about("Time zone", "Such as London.", max_length=60)] = "UTC"
    closing_time: Annotated[str, about("Time of day for deadlines", max_length=10)] = "20:00"
    order_days: Annotated[
        _Days | None, about("Days before a meeting that orders close", "Leave it empty to suit the rules.")
    ] = None
    report_days: Annotated[
        _Days | None, about("Days after a meeting to report games", "Empty means 3, or fewer if you meet often.")
    ] = None
    quick_days: Annotated[_Days, about("Days allowed for quick steps, such as repairs", "Fewer if time is short.")] = 3

    @classmethod
    def choices(cls, view: View[Any] | None, subject: str) -> dict[str, Choices]:
        return _CHOICES

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return () if view.steps else ("order_days",)

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "SetMeetings":
        calendar = view.calendar
        meetings = calendar.meetings
        if meetings is None:
            days = calendar.schedule.days if calendar.schedule else ()
            return cls(days=tuple(WEEKDAYS[day] for day in days), zone=calendar.zone)
        return cls(
            repeat="dates" if meetings.dates else "monthly" if meetings.weeks_of_month else "weekly",
            every=meetings.every_weeks,
            weeks=tuple(WEEKS_OF_A_MONTH[week] for week in meetings.weeks_of_month),
            days=tuple(WEEKDAYS[day] for day in meetings.days),
            first=meetings.first.isoformat(),
            dates=", ".join(f"{day.day} {MONTHS[day.month - 1][:3].title()} {day.year}" for day in meetings.dates),
            time=time_of_day_in_words(meetings.starts),
            zone=calendar.zone,
            closing_time=time_of_day_in_words(meetings.closes),
            order_days=meetings.order_days,
            report_days=meetings.report_days,
            quick_days=meetings.quick_days,
        )

    def check_time(self, view: View[Any], now: int) -> None:
        self.calendar_from(view.calendar, now)

    def calendar_from(self, calendar: Calendar, now: int) -> Calendar:
        """Gives a calendar with these meetings, and the holidays and the turn's dates of another. It may refuse."""
        if self.repeat == "never":
            return Calendar(calendar.zone, calendar.schedule, calendar.holidays)
        zone = read_zone(self.zone)
        meetings = self._meetings(day_at(Calendar(zone), now))
        return Calendar(zone, holidays=calendar.holidays, meetings=meetings, turn_dates=calendar.turn_dates)

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        calendar = campaign.calendar
        wanted = self.calendar_from(calendar, context.now)
        if (wanted.zone, wanted.meetings) != (calendar.zone, calendar.meetings):
            set_zone(campaign, wanted.zone)
            calendar.schedule = wanted.schedule
            calendar.meetings = wanted.meetings
            calendar.turn_dates = wanted.turn_dates
            plan_afresh(context)
            set_deadlines_afresh(context)
            settle_nights(calendar, context.now)
        night = calendar.night.day if calendar.night else None
        context.emit(MeetingsSet(calendar.zone, calendar.meetings, night, next_deadline=next_public_deadline(context)))

    def _meetings(self, today: date) -> Meetings:
        dates = self._listed_dates(today) if self.repeat == "dates" else ()
        first, days = (dates[0], ()) if dates else self._first_and_weekdays(today)
        weeks = tuple(number for number, week in WEEKS_OF_A_MONTH.items() if week in self.weeks)
        if self.repeat == "monthly" and not weeks:
            raise Refusal("Choose which week of the month your club meets in, such as the first.")
        return Meetings(
            first=first,
            days=days,
            every_weeks=self.every if self.repeat == "weekly" else 1,
            weeks_of_month=weeks if self.repeat == "monthly" else (),
            dates=dates,
            starts=read_unmistakable_time(self.time),
            closes=read_unmistakable_time(self.closing_time),
            order_days=self.order_days,
            report_days=self.report_days,
            quick_days=self.quick_days,
        )

    def _listed_dates(self, today: date) -> tuple[date, ...]:
        dates = _within_reach(read_dates(self.dates, today), today)
        if not dates or dates[-1] < today:
            raise Refusal("List at least one date that is still to come, such as 14 January.")
        if len(dates) > MOST_DATES:
            raise Refusal(f"At most {MOST_DATES} dates can be listed; that is {len(dates)}.")
        return tuple(dates)

    def _first_and_weekdays(self, today: date) -> tuple[date, tuple[int, ...]]:
        typed = _within_reach(read_dates(self.first, today), today)
        if len(typed) > 1:
            raise Refusal(f"The first meeting is one date, and {quoted(self.first)} is {len(typed)}.")
        days = tuple(sorted({WEEKDAYS.index(day) for day in self.days} or {day.weekday() for day in typed}))
        if not days:
            raise Refusal("Choose the day of the week on which your club meets.")
        # Weeks are counted from the first meeting, so that must fall on one of the days.
        return first_on(days, typed[0] if typed else today), days


def _within_reach(dates: list[date], today: date) -> list[date]:
    for day in dates:
        if abs((day - today).days) >= MOST_DAYS_AHEAD:
            raise Refusal(f"A meeting must be within ten years of today, and one is in the year {day.year}.")
    return dates
