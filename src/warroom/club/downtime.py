"""What the clock does when the server has been off, or its computer has had the wrong date (CO-2)."""

from typing import Any

from warroom.club.calendar import deadline_from, time_in_words
from warroom.club.deadlines import pass_deadlines
from warroom.engine.actions import Action
from warroom.engine.move_context import MoveContext
from warroom.engine.state import DAY, END_DATE, HOUR, Campaign

GRACE = 2 * HOUR
# Clocks that differ by less are merely inexact.
SLIP = DAY


class LateDeadline(Action, frozen=True, tag="late_deadline"):
    """A deadline that passed while nobody could play. It is put back once, so that people can connect first."""

    label = "Missed deadline"

    def apply(self, context: MoveContext[Any]) -> None:
        campaign, new_time = context.campaign, context.now + GRACE
        _restore_deadlines(context)
        missed = [clock for clock, due in campaign.deadlines.items() if due <= context.now]
        missed = [clock for clock in missed if clock not in campaign.postponed]
        for clock in missed:
            campaign.postponed[clock] = campaign.deadlines[clock]
            campaign.deadlines[clock] = new_time
        when = time_in_words(campaign.calendar, new_time)
        if tasks := [task for task in context.ruleset.waiting_tasks(campaign) if task.clock in missed]:
            # A short pause leaves deadlines as they were, so one may have passed in it.
            text = f"A deadline passed while Warroom was off or play was paused, so it is now {when}."
            context.log_about(tasks, text, "CO-2", loud=True)
        if campaign.ends_at and campaign.ends_at <= context.now and END_DATE not in campaign.postponed:
            campaign.postponed[END_DATE] = campaign.ends_at
            campaign.ends_at = new_time
            context.log(f"The last day passed while Warroom was off, so the campaign ends {when}.", "CO-2", loud=True)
        pass_deadlines(context)


def _restore_deadlines(context: MoveContext[Any]) -> None:
    """Undoes `SetClockBack` where it was the earlier date that proved wrong, as on a computer that starts in 1970."""
    campaign = context.campaign
    for clock, due in campaign.deadlines.items():
        if due < campaign.wound_at[clock] <= context.now:
            campaign.closing = ("", 0)
            campaign.deadlines[clock] = deadline_from(context, campaign.wound_at[clock])


class SetClockBack(Action, frozen=True, tag="set_clock_back"):
    """The computer's date has gone back, so what was timed by the old one is timed again."""

    label = "The date was put right"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        for clock in _postponed_too_far(campaign, context.now):
            if clock == END_DATE:
                campaign.ends_at = campaign.postponed.pop(clock)
            else:
                campaign.deadlines[clock] = campaign.postponed.pop(clock)
        for clock in _wound_too_late(campaign, context.now):
            campaign.closing = ("", 0)
            campaign.deadlines[clock] = deadline_from(context, context.now)
        if campaign.last_acted_at:
            campaign.last_acted_at = min(campaign.last_acted_at, context.now)
        context.log(
            "The date on Warroom's computer has gone back, so deadlines have been set again.", "CO-2", loud=True
        )


def was_timed_ahead(campaign: Campaign[Any], now: int) -> bool:
    return bool(_postponed_too_far(campaign, now) or _wound_too_late(campaign, now))


def _postponed_too_far(campaign: Campaign[Any], now: int) -> list[str]:
    times = campaign.deadlines | {END_DATE: campaign.ends_at or 0}
    return [clock for clock in campaign.postponed if times.get(clock, 0) > now + SLIP]


def _wound_too_late(campaign: Campaign[Any], now: int) -> list[str]:
    """One that has been set again keeps its winding time, which is then after it."""
    return [clock for clock, due in campaign.deadlines.items() if now + SLIP < campaign.wound_at[clock] < due]
