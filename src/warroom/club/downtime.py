"""What the clock does when the server has been off, or its computer has had the wrong date (CO-2)."""

from typing import Any

from warroom.club.calendar import LocalTime, deadline_from, forget_closing
from warroom.club.clerical import PassingNotice
from warroom.club.club_night import settle_nights
from warroom.club.deadlines import audience_for, has_reached_end_date, new_deadline, pass_deadlines
from warroom.club.meeting_deadlines import plan_afresh
from warroom.engine.actions import Action
from warroom.engine.move_context import MoveContext
from warroom.engine.state import DAY, END_DATE, HOUR, Campaign

# How long players get to answer once the server is back.
GRACE = 2 * HOUR
# A computer's clock that goes back by less than this was merely inexact.
SLIP = DAY


class DeadlinePostponed(PassingNotice, frozen=True, tag="deadline_postponed"):
    rule = "CO-2"
    until: LocalTime

    def words(self) -> str:
        # A short pause leaves deadlines as they were, so one may have passed in it.
        return f"A deadline passed while Warroom was off or play was paused, so it is now {self.until}."


class EndDatePostponed(PassingNotice, frozen=True, tag="end_date_postponed"):
    rule = "CO-2"
    until: LocalTime

    def words(self) -> str:
        return f"The last day passed while Warroom was off, so the campaign ends {self.until}."


class DateWentBack(PassingNotice, frozen=True, tag="date_went_back"):
    rule = "CO-2"

    def words(self) -> str:
        return "The date on Warroom's computer has gone back, so deadlines have been set again."


class LateDeadline(Action, frozen=True, tag="late_deadline"):
    """Puts back, once, a deadline that passed while nobody could play, so that people can connect first."""

    label = "Missed deadline"

    def apply(self, context: MoveContext[Any]) -> None:
        until = LocalTime(context.now + GRACE, context.campaign.calendar.zone)
        _restore_deadlines(context)
        _postpone_missed_deadlines(context, until)
        _postpone_missed_end_date(context, until)
        pass_deadlines(context)


def _restore_deadlines(context: MoveContext[Any]) -> None:
    """Undoes `SetClockBack` where it was the earlier date that proved wrong, as on a computer that starts in 1970."""
    campaign = context.campaign
    for clock, due in campaign.deadlines.items():
        if due < campaign.wound_at[clock] <= context.now:
            _time_again(context, clock, campaign.wound_at[clock])


def _time_again(context: MoveContext[Any], clock: str, started: int) -> None:
    """Sets a deadline that was set by a wrong date. A club's meetings are always planned from now."""
    campaign = context.campaign
    if campaign.calendar.meetings:
        plan_afresh(context)
        settle_nights(campaign.calendar, context.now)
        tasks = [task for task in context.ruleset.waiting_tasks(campaign) if task.clock == clock]
        campaign.deadlines[clock] = new_deadline(context, tasks) if tasks else context.now
    else:
        forget_closing(campaign)
        campaign.deadlines[clock] = deadline_from(context, started)


def _postpone_missed_deadlines(context: MoveContext[Any], until: LocalTime) -> None:
    campaign = context.campaign
    passed = [clock for clock, due in campaign.deadlines.items() if due <= context.now]
    missed = [clock for clock in passed if clock not in campaign.postponed]
    for clock in missed:
        campaign.postponed[clock] = campaign.deadlines[clock]
        campaign.deadlines[clock] = until.moment
    tasks = [task for task in context.ruleset.waiting_tasks(campaign) if task.clock in missed]
    if tasks:
        context.emit(DeadlinePostponed(until), to=audience_for(tasks))


def _postpone_missed_end_date(context: MoveContext[Any], until: LocalTime) -> None:
    campaign = context.campaign
    if campaign.ends_at and has_reached_end_date(context) and END_DATE not in campaign.postponed:
        campaign.postponed[END_DATE] = campaign.ends_at
        campaign.ends_at = until.moment
        context.emit(EndDatePostponed(until))


class SetClockBack(Action, frozen=True, tag="set_clock_back"):
    """Times again whatever was timed by the computer's date before that date went back."""

    label = "The date was put right"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        for clock in _postponed_too_far(campaign, context.now):
            if clock == END_DATE:
                campaign.ends_at = campaign.postponed.pop(clock)
            else:
                campaign.deadlines[clock] = campaign.postponed.pop(clock)
        for clock in _started_in_the_future(campaign, context.now):
            _time_again(context, clock, context.now)
        if campaign.last_acted_at:
            campaign.last_acted_at = min(campaign.last_acted_at, context.now)
        context.emit(DateWentBack())


def was_timed_ahead(campaign: Campaign[Any], now: int) -> bool:
    """Whether any deadline was set by a date that is well after today's."""
    return bool(_postponed_too_far(campaign, now) or _started_in_the_future(campaign, now))


def _postponed_too_far(campaign: Campaign[Any], now: int) -> list[str]:
    deadlines = campaign.deadlines | {END_DATE: campaign.ends_at or 0}
    return [clock for clock in campaign.postponed if deadlines.get(clock, 0) > now + SLIP]


def _started_in_the_future(campaign: Campaign[Any], now: int) -> list[str]:
    """Leaves out a clock that has been set again already, which is then due before it started."""
    return [clock for clock, due in campaign.deadlines.items() if now + SLIP < campaign.wound_at[clock] < due]
