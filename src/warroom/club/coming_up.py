"""The club nights and deadlines that lie ahead, for the calendar on pages, in the feed and on paper."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice, takewhile
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from warroom.club.calendar import day_at
from warroom.club.club_night import nights_ahead
from warroom.club.meeting_days import meeting_days
from warroom.club.meeting_deadlines import dates_afresh
from warroom.club.meetings import SetMeetings
from warroom.club.turn_dates import Planner
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Calendar, Settings, Status, TurnDates
from warroom.engine.turn_shape import TurnShape
from warroom.engine.view import View

USUAL_TURNS = 3
# For the feed and the printed calendar.
MANY_TURNS = 12


class Occasion(Struct, frozen=True):
    """A club night, the closing of a step, or the closing of a night's reports."""

    at: int
    day: date
    kind: Literal["night", "step", "reports"]
    # 0 if there are no turns, or the night is no turn's.
    turn: int = 0
    step: str = ""

    @property
    def title(self) -> str:
        if self.kind == "night":
            return "Games at club night" if self.turn else "Club night"
        return "Reports close" if self.kind == "reports" else f"{self.step} step closes"


@dataclass(frozen=True)
class ComingUp:
    """A calendar, with as much of a campaign as is needed to look ahead on it. All of it is public."""

    ruleset: Ruleset
    settings: Settings
    calendar: Calendar
    now: int
    status: Status = "setup"
    turn: int = 0
    step: str = ""
    ends_at: int | None = None

    @classmethod
    def of(cls, ruleset: Ruleset, view: View[Any], now: int) -> Self:
        step = ruleset.phases.get(view.phase, "")
        return cls(ruleset, view.settings, view.calendar, now, view.status, view.turn, step, view.ends_at)

    def after(self, action: SetMeetings) -> "ComingUp":
        """Gives what would lie ahead if that were saved. It refuses as the action would."""
        calendar = action.calendar_from(self.calendar, self.now)
        shape = self.ruleset.turn_shape
        has_changed = (calendar.zone, calendar.meetings) != (self.calendar.zone, self.calendar.meetings)
        if shape and calendar.meetings and has_changed:
            calendar.turn_dates = dates_afresh(calendar, shape, self.turn, self.step, self.now)
        calendar = replace(calendar, night=self.calendar.night, later_nights=self.calendar.later_nights)
        return ComingUp(
            self.ruleset, self.settings, calendar, self.now, self.status, self.turn, self.step, self.ends_at
        )

    @property
    def today(self) -> date:
        return day_at(self.calendar, self.now)

    def turns(self) -> Iterator[TurnDates]:
        """Yields the dates of each turn to come. Before the start, they are as if it were now."""
        shape = self.ruleset.turn_shape
        if not shape or not self.calendar.meetings or self.status in ("paused", "ended"):
            return iter(())
        planner = Planner(self.calendar)
        dates = self.calendar.turn_dates
        if self.status == "setup":
            dates = planner.first_dates(shape, 0, "", self.now)
        last_turn = getattr(self.settings, "last_turn", 0)
        return takewhile(lambda each: not last_turn or each.turn <= last_turn, planner.onward(shape, dates))

    def nights_with_games(self, most: int) -> list[date]:
        """Lists the meeting of each turn to come or, where there are no turns, every meeting."""
        if self.ruleset.turn_shape:
            return [dates.meeting for dates in islice(self.turns(), most)]
        return list(islice(meeting_days(self.calendar, self.today), most))

    def occasions(self, turns: int = USUAL_TURNS) -> list[Occasion]:
        """Lists all that happens in the next so many turns, or meetings, in order."""
        if not self.calendar.meetings or self.status == "ended":
            return []
        planned = list(islice(self.turns(), turns))
        found = list(self._nights(planned, turns))
        if shape := self.ruleset.turn_shape:
            found += self._closings(shape, planned)
        else:
            closings = {Planner(self.calendar).reports_close(day) for day in self.nights_with_games(turns)}
            found += [self._occasion(closing, "reports") for closing in closings]
        in_time = (each for each in found if not self.ends_at or each.at <= self.ends_at)
        return sorted(in_time, key=lambda each: each.at)

    def _nights(self, planned: list[TurnDates], most: int) -> Iterator[Occasion]:
        days: Iterable[date] = meeting_days(self.calendar, self.today)
        if planned:
            last_day = self._reports_day(planned[-1])
            days = takewhile(lambda day: day <= last_day, days)
        else:
            days = islice(days, most)
        called = (night.day for night in nights_ahead(self.calendar, self.now))
        for day in {*days, *called}:
            turn = next((dates.turn for dates in planned if dates.meeting <= day <= self._reports_day(dates)), 0)
            yield Occasion(Planner(self.calendar).start_of(day), day, "night", turn)

    def _reports_day(self, dates: TurnDates) -> date:
        return day_at(self.calendar, list(dates.closings.values())[-1])

    def _closings(self, shape: TurnShape, planned: list[TurnDates]) -> Iterator[Occasion]:
        for dates in planned:
            still_open = shape.steps_until_games(dates.step)
            for step, closing in dates.closings.items():
                if closing < self.now:
                    continue
                if step == shape.games:
                    yield self._occasion(closing, "reports", dates.turn, step)
                elif step in still_open:
                    turn = dates.turn - 1 if shape.is_after_games(step) else dates.turn
                    yield self._occasion(closing, "step", turn, step)

    def _occasion(self, at: int, kind: Literal["step", "reports"], turn: int = 0, step: str = "") -> Occasion:
        return Occasion(at, day_at(self.calendar, at), kind, turn, step)
