"""Deadlines for a club that has said when it meets, and keeping the turn's dates in step with play (CO-2)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warroom.club.calendar import ONE_DAY, day_at, hours_after
from warroom.club.meeting_days import is_meeting, next_meeting
from warroom.club.turn_dates import LEAST_TIME, Planner
from warroom.engine.move_context import MoveContext
from warroom.engine.state import DAY, GAMESMASTER, HOUR, Calendar, Campaign, TurnDates
from warroom.engine.tasks import Task
from warroom.engine.turn_shape import TurnShape

# What each step gets once a list of dates has run out.
DAYS_WITHOUT_MEETINGS = 7
# Something that opens with less than this until its step's closing is given other time.
_TOO_LATE = 6 * HOUR
# A share of the time that is at least this long ends at the club's usual closing time.
_NEARLY_A_DAY = 18 * HOUR
_QUARTER = HOUR // 4
# Nobody can tell how many small things, such as retreats, will follow each other. Each gets this share of what is left.
_MANY = 10
_OPENING_PARTS = 4


def _step(context: MoveContext[Any]) -> str:
    return context.ruleset.phases.get(context.game.phase, "")


def follow_play(context: MoveContext[Any]) -> None:
    """Gives the next games their meeting, or a later one if a step has overrun. Only a new step changes anything."""
    calendar = context.campaign.calendar
    shape = context.ruleset.turn_shape
    if not calendar.meetings or not shape:
        return
    if context.campaign.status != "running":
        calendar.turn_dates = None
        return
    planner = Planner(calendar)
    dates = calendar.turn_dates
    step = _step(context)
    turn = shape.turn_of_next_games(context.game.turn, step)
    if dates is None:
        # Play is starting. If it has deadlines already, the club's dates have run out.
        if not context.campaign.deadlines:
            calendar.turn_dates = planner.first_dates(shape, context.game.turn, step, context.now)
    elif dates.turn != turn:
        calendar.turn_dates = planner.dates_after(shape, dates, turn, step, context.now)
    elif dates.step != step and _is_out_of_reach(calendar, shape, dates, step, context.now):
        calendar.turn_dates = planner.dates_from(shape, turn, step, context.now)
    elif dates.step != step:
        calendar.turn_dates = replace(dates, step=step)


def _is_out_of_reach(calendar: Calendar, shape: TurnShape, dates: TurnDates, step: str, now: int) -> bool:
    if dates.meeting < day_at(calendar, now):
        return True
    is_before_games = step in shape.asking and step != shape.games
    return is_before_games and dates.closings.get(step, 0) < now + _TOO_LATE


def dates_afresh(calendar: Calendar, shape: TurnShape, turn: int, step: str, now: int) -> TurnDates | None:
    """Plans from now, after the calendar has changed. The games are put off only if their meeting has gone."""
    planner = Planner(calendar)
    dates = calendar.turn_dates
    if dates is None:
        return planner.first_dates(shape, turn, step, now)
    fresh = planner.dates_from(shape, dates.turn, step, now)
    if not is_meeting(calendar, dates.meeting):
        return fresh
    reports_close = planner.reports_close(dates.meeting)
    if step == shape.games and dates.meeting <= day_at(calendar, now):
        # The gamesmaster may have given these games more time.
        return replace(dates, closings={step: max(reports_close, dates.closings[step])})
    is_put_off = fresh is None or fresh.meeting > dates.meeting
    if is_put_off and _is_on_course(planner, shape, dates, now):
        return replace(dates, closings=dates.closings | {shape.games: reports_close})
    return fresh


def _is_on_course(planner: Planner, shape: TurnShape, dates: TurnDates, now: int) -> bool:
    """Whether the meeting is still to come, and every step that leads to it closes in time."""
    closings = (closing for step, closing in dates.closings.items() if step != shape.games)
    return max([now, *closings]) < planner.start_of(dates.meeting)


def plan_afresh(context: MoveContext[Any]) -> None:
    calendar = context.campaign.calendar
    shape = context.ruleset.turn_shape
    if calendar.meetings and shape and context.campaign.status != "setup":
        calendar.turn_dates = dates_afresh(calendar, shape, context.game.turn, _step(context), context.now)


def make_up_for_pause(context: MoveContext[Any], paused_at: int) -> None:
    """Finds the games another meeting if the pause took theirs, or the time to get ready for it."""
    calendar = context.campaign.calendar
    shape = context.ruleset.turn_shape
    dates = calendar.turn_dates
    if not dates or not shape:
        return
    step = _step(context)
    were_games_played = step == shape.games and dates.meeting < day_at(calendar, paused_at)
    if not were_games_played and _is_out_of_reach(calendar, shape, dates, step, context.now):
        calendar.turn_dates = Planner(calendar).dates_from(shape, dates.turn, step, context.now)


def has_missed_a_meeting(campaign: Campaign[Any], now: int) -> bool:
    """Whether a whole meeting has gone by since a player last acted, or there is none to wait for."""
    calendar = campaign.calendar
    meeting = next_meeting(calendar, day_at(calendar, campaign.last_acted_at or 0) + ONE_DAY)
    return meeting is None or meeting < day_at(calendar, now)


def deadline_for_tasks(context: MoveContext[Any], tasks: Sequence[Task]) -> int:
    """Gives the deadline for tasks that share a clock, and open now."""
    calendar = context.campaign.calendar
    planner = Planner(calendar)
    shape = context.ruleset.turn_shape
    if shape is None:
        due = _without_turns(planner, tasks, context.now)
    elif calendar.turn_dates is None:
        due = None
    elif _step(context) == shape.games:
        due = _in_the_games_step(context, planner, calendar.turn_dates, tasks)
    else:
        due = _before_the_games(context, planner, calendar.turn_dates)
    if due is None:
        return hours_after(calendar, context.now, DAYS_WITHOUT_MEETINGS * 24)
    return planner.out_of_holidays(due)


def deadline_afresh(context: MoveContext[Any], tasks: Sequence[Task], started: int) -> int:
    """Gives the deadline for tasks that are open when the calendar changes."""
    if context.ruleset.turn_shape is None:
        # Counted from now, a game whose meeting has just been held would wait for another.
        planner = Planner(context.campaign.calendar)
        due = _without_turns(planner, tasks, started)
        if due and due >= context.now + HOUR:
            return planner.out_of_holidays(due)
    return deadline_for_tasks(context, tasks)


def _without_turns(planner: Planner, tasks: Sequence[Task], now: int) -> int | None:
    """Lets a game, and all that leads to it, wait for the next meeting. Its report is then settled quickly."""
    today = day_at(planner.calendar, now)
    if all(task.not_before or GAMESMASTER in task.owners for task in tasks):
        return planner.closing_on(today + planner.meetings.quick_days * ONE_DAY)
    meeting = next_meeting(planner.calendar, today + ONE_DAY)
    return planner.reports_close(meeting) if meeting else None


def _in_the_games_step(context: MoveContext[Any], planner: Planner, dates: TurnDates, tasks: Sequence[Task]) -> int:
    now = context.now
    meeting_starts = planner.start_of(dates.meeting)
    is_a_game = any(task.kind in context.ruleset.game_kinds for task in tasks)
    if not is_a_game and now < meeting_starts:
        return _share(planner, now, meeting_starts, parts=2)
    reports_close = dates.closings[_step(context)]
    if reports_close >= now + LEAST_TIME:
        return reports_close
    if all(task.not_before for task in tasks):
        # A report needs only the hours that its opponent is owed.
        owed = min(context.campaign.time_owed(task.not_before, now) for task in tasks)
        return max(owed, reports_close, now + HOUR)
    following = next_meeting(planner.calendar, day_at(planner.calendar, now) + ONE_DAY)
    if following is None:
        return now + DAY
    return max(now + LEAST_TIME, _short_while(planner, now, planner.start_of(following)))


def _before_the_games(context: MoveContext[Any], planner: Planner, dates: TurnDates) -> int:
    now = context.now
    step = _step(context)
    meeting_starts = planner.start_of(dates.meeting)
    closing = dates.closings.get(step, 0)
    if closing >= now + _TOO_LATE:
        in_a_row = context.ruleset.waits_in_a_row(context.game)
        return closing if in_a_row == 1 else min(closing, _share(planner, now, closing, in_a_row))
    if meeting_starts <= now:
        return now + DAY
    if not step:
        # What comes before turn 1, such as choosing homes, shares the time until the first orders close.
        return _share(planner, now, meeting_starts, _OPENING_PARTS)
    return _short_while(planner, now, meeting_starts)


def _short_while(planner: Planner, now: int, limit: int) -> int:
    """Gives about a day, or less as the limit comes near."""
    return _share(planner, now, min(limit, now + _MANY * DAY), _MANY)


def _share(planner: Planner, now: int, limit: int, parts: int) -> int:
    """Gives the end of the first of so many parts of the time left. It is at least an hour away."""
    time_left = limit - now
    share = time_left // parts
    if share >= _NEARLY_A_DAY:
        day = day_at(planner.calendar, now + share)
        closings = (planner.closing_on(each) for each in (day - ONE_DAY, day, day + ONE_DAY))
        if usable := [closing for closing in closings if now + LEAST_TIME <= closing < limit]:
            return min(usable, key=lambda closing: abs(closing - now - share))
    due = now + max(share, min(LEAST_TIME, time_left * 2 // 3), HOUR + _QUARTER)
    return due - due % _QUARTER
