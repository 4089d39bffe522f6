"""Fitting a turn round a meeting: orders close before it, games are played at it, and reports close after it (CO-2).

All of it follows from the calendar and the public turn and step, so no date can give a secret away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from warroom.club.calendar import ONE_DAY, day_at, holiday_end, moment_of
from warroom.club.meeting_days import is_meeting, meeting_days, next_meeting
from warroom.engine.state import DAY, HOUR, Calendar, Meetings, TurnDates
from warroom.engine.turn_shape import TurnShape

# The least that a step is planned to get.
LEAST_TIME = 12 * HOUR
# A meeting that comes this soon after a turn's own is for the same turn's games.
_SHARED_WITHIN = timedelta(days=3)
_USUAL_DAYS_TO_REPORT = 3
# When orders have to close on the day of the meeting, as after a holiday.
_LAST_CALL = 3 * HOUR


@dataclass(frozen=True)
class Planner:
    """Works out the dates of a calendar that has meetings."""

    calendar: Calendar

    @property
    def meetings(self) -> Meetings:
        assert self.calendar.meetings, "Only a calendar with meetings is planned."
        return self.calendar.meetings

    def start_of(self, meeting: date) -> int:
        return moment_of(self.calendar, meeting, self.meetings.starts)

    def closing_on(self, day: date) -> int:
        return moment_of(self.calendar, day, self.meetings.closes)

    def out_of_holidays(self, due: int) -> int:
        """Moves a deadline that is in a holiday to the first day after it, and ahead of any meeting on that day."""
        day = day_at(self.calendar, due)
        if not holiday_end(self.calendar, day):
            return due
        while last := holiday_end(self.calendar, day):
            day = last + ONE_DAY
        if is_meeting(self.calendar, day):
            return max(moment_of(self.calendar, day), self.start_of(day) - _LAST_CALL)
        return self.closing_on(day)

    def reports_close(self, meeting: date) -> int:
        """Gives the deadline for the games of a meeting. It is sooner if the next meeting is."""
        last = meeting
        following = next_meeting(self.calendar, last + ONE_DAY)
        while following and following <= meeting + _SHARED_WITHIN:
            last = following
            following = next_meeting(self.calendar, last + ONE_DAY)
        days = _USUAL_DAYS_TO_REPORT
        if following:
            days = max(1, min(days, (following - last).days // 3))
        return self.out_of_holidays(self.closing_on(last + timedelta(self.meetings.report_days or days)))

    def first_dates(self, shape: TurnShape, turn: int, step: str, now: int) -> TurnDates | None:
        """Plans games that follow from no earlier meeting. Nobody expects these dates, so each step gets a day."""
        return self.dates_from(shape, shape.turn_of_next_games(turn, step), step, now, least=DAY)

    def dates_after(self, shape: TurnShape, earlier: TurnDates, turn: int, step: str, now: int) -> TurnDates | None:
        """Plans the games of that `turn`, which follow those of the `earlier` dates."""
        if earlier.meeting > day_at(self.calendar, now):
            # Play is ahead of the calendar, so that meeting is still free if nobody need hurry to be ready for it.
            unhurried = self.dates_from(shape, turn, step, now, least=self.meetings.quick_days * DAY)
            return unhurried or self.dates_from(shape, turn, step, now, least=DAY)
        return self.dates_from(shape, turn, step, max(now, self.reports_close(earlier.meeting)))

    def dates_from(
        self, shape: TurnShape, turn: int, step: str, since: int, least: int = LEAST_TIME
    ) -> TurnDates | None:
        """Plans that turn's games for the first meeting that leaves `least` for each step before them."""
        steps = shape.steps_until_games(step)
        for meeting in meeting_days(self.calendar, day_at(self.calendar, since)):
            closings = {}
            if steps:
                orders_close = self._orders_close(shape, meeting, since)
                if orders_close - since < least * len(steps):
                    continue
                closings = dict(zip(steps, self._share_out(len(steps), since, orders_close), strict=True))
            closings[shape.games] = self.reports_close(meeting)
            return TurnDates(turn, meeting, step, closings)
        return None

    def onward(self, shape: TurnShape, dates: TurnDates | None) -> Iterator[TurnDates]:
        """Yields those dates, and then each later turn's, as they will be if every step takes all its time."""
        step = shape.steps[(shape.steps.index(shape.games) + 1) % len(shape.steps)]
        while dates:
            yield dates
            dates = self.dates_from(shape, dates.turn + 1, step, dates.closings[shape.games])

    def _orders_close(self, shape: TurnShape, meeting: date, since: int) -> int:
        """Leaves a day for each decision that may come between orders and games, but not over half the time."""
        days_left = (meeting - day_at(self.calendar, since)).days
        days = max(1, min(1 + shape.decisions_before_games, days_left // 2))
        return self.out_of_holidays(self.closing_on(meeting - timedelta(self.meetings.order_days or days)))

    def _share_out(self, steps: int, since: int, end: int) -> list[int]:
        """Gives each step's closing. The last, which takes the orders, gets all that the quick ones leave."""
        first_day = day_at(self.calendar, since)
        days = (first_day + timedelta(number) for number in range((day_at(self.calendar, end) - first_day).days))
        closings = (self.closing_on(day) for day in days if not holiday_end(self.calendar, day))
        usable = [closing for closing in closings if since + LEAST_TIME <= closing <= end - LEAST_TIME]
        days_each = min(self.meetings.quick_days, (len(usable) + 1) // steps)
        if days_each:
            quick = [usable[days_each * number - 1] for number in range(1, steps)]
        else:
            quick = [self.out_of_holidays(since + (end - since) * number // steps) for number in range(1, steps)]
        return [*quick, end]
