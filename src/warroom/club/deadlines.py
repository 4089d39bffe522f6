"""When tasks fall due. Tasks that share a clock share a deadline, which is set when the first of them opens (CO-2)."""

from collections.abc import Sequence
from typing import Any

from warroom.club import meeting_deadlines
from warroom.club.calendar import deadline_from, forget_closing
from warroom.club.clerical import ClericalEvent
from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.move_context import MoveContext
from warroom.engine.state import END_DATE, HOUR, Calendar, Campaign, Settings
from warroom.engine.tasks import Task
from warroom.engine.text import count

# A shorter pause leaves the deadlines as they were.
_LONG_PAUSE = HOUR


class DeadlinePassed(Event, frozen=True, tag="deadline_passed"):
    rule = "CO-2"

    def words(self) -> str:
        return "A deadline passed."


class EndDateReached(Ending, frozen=True, tag="end_date_reached"):
    key = "gamesmaster"
    rule = "CO-5"

    def words(self) -> str:
        return "The end date has come."


class PausedAsDeserted(ClericalEvent, frozen=True, tag="paused_as_deserted"):
    rule = "CO-5"
    is_loud = True
    ignored_deadlines: int

    def words(self) -> str:
        ignored = count(self.ignored_deadlines, "deadline")
        return f"No player has acted for {ignored}, so the campaign has paused itself."


def audience_for(tasks: Sequence[Task]) -> tuple[str, ...]:
    """Gives the `to` of an event about those tasks: their owners if they are all secret, and otherwise everyone."""
    if all(task.secret for task in tasks):
        return tuple(owner for task in tasks for owner in task.owners)
    return ()


def has_deadlines(calendar: Calendar, settings: Settings) -> bool:
    return bool(settings.step_hours or calendar.schedule or calendar.meetings)


def running_clocks(context: MoveContext[Any]) -> dict[str, list[Task]]:
    """Gives the clocks that need a deadline now, each with its tasks."""
    campaign = context.campaign
    clocks: dict[str, list[Task]] = {}
    if campaign.status == "running" and has_deadlines(campaign.calendar, context.game.settings):
        for task in context.ruleset.waiting_tasks(campaign):
            clocks.setdefault(task.clock, []).append(task)
    return clocks


def new_deadline(context: MoveContext[Any], tasks: Sequence[Task]) -> int:
    """Gives the deadline for a clock that starts now."""
    if context.campaign.calendar.meetings:
        return meeting_deadlines.deadline_for_tasks(context, tasks)
    return deadline_from(context, context.now)


def update_deadlines(context: MoveContext[Any]) -> None:
    """Gives each new clock its deadline, and drops the clocks that no task needs. A long pause restarts them all."""
    campaign = context.campaign
    if campaign.status == "paused":
        campaign.paused_at = campaign.paused_at or context.now
        return
    was_long_pause = campaign.paused_at and context.now - campaign.paused_at >= _LONG_PAUSE
    if was_long_pause and has_deadlines(campaign.calendar, context.game.settings) and campaign.status == "running":
        forget_closing(campaign)
        meeting_deadlines.make_up_for_pause(context, campaign.paused_at)
    campaign.paused_at = 0
    meeting_deadlines.follow_play(context)

    old_deadlines = campaign.deadlines
    old_starts = campaign.wound_at
    campaign.deadlines = {}
    campaign.wound_at = {}
    for clock, tasks in running_clocks(context).items():
        if was_long_pause or clock not in old_deadlines:
            campaign.deadlines[clock] = max(old_deadlines.get(clock, 0), new_deadline(context, tasks))
            campaign.wound_at[clock] = context.now
        else:
            campaign.deadlines[clock] = old_deadlines[clock]
            campaign.wound_at[clock] = old_starts.get(clock, context.now)
    for clock in list(campaign.postponed):
        if clock != END_DATE and campaign.deadlines.get(clock) != old_deadlines.get(clock, 0):
            del campaign.postponed[clock]


def next_deadline(campaign: Campaign[Any]) -> int | None:
    """Gives the next moment at which something falls due, counting the end date."""
    if campaign.status != "running":
        return None
    moments = list(campaign.deadlines.values())
    if campaign.ends_at:
        moments.append(campaign.ends_at)
    return min(moments, default=None)


def has_reached_end_date(context: MoveContext[Any]) -> bool:
    ends_at = context.campaign.ends_at
    return ends_at is not None and ends_at <= context.now


def pass_deadlines(context: MoveContext[Any]) -> None:
    """Gives defaults to the tasks whose time is up, except those that are still owed time of their own."""
    campaign = context.campaign
    if has_reached_end_date(context):
        context.finish(EndDateReached())
        return
    passed_clocks = [clock for clock, due in campaign.deadlines.items() if due <= context.now]
    if not passed_clocks:
        return
    overdue = [
        task
        for task in context.ruleset.waiting_tasks(campaign)
        if task.clock in passed_clocks and campaign.time_owed(task.not_before, context.now) <= context.now
    ]
    campaign.deadlines = {clock: due for clock, due in campaign.deadlines.items() if clock not in passed_clocks}
    if overdue:
        _count_if_ignored(campaign, passed_clocks, overdue)
        context.emit(DeadlinePassed(), to=audience_for(overdue))
        overdue_ids = {task.id for task in overdue}
        context.pass_over(lambda task: task.id in overdue_ids)


def _count_if_ignored(campaign: Campaign[Any], passed_clocks: list[str], overdue: list[Task]) -> None:
    """Counts a deadline as ignored only if nobody acted in all the time it allowed, since many can pass at once."""
    started = max(campaign.wound_at[clock] for clock in passed_clocks)
    if campaign.last_acted_at is None or campaign.last_acted_at < started:
        silent = (owner for task in overdue for owner in task.owners if owner in campaign.players)
        campaign.idle_deadlines += 1
        campaign.idlers = sorted({*campaign.idlers, *silent})
    else:
        forget_ignored_deadlines(campaign)


def forget_ignored_deadlines(campaign: Campaign[Any]) -> None:
    campaign.idle_deadlines = 0
    campaign.idlers = []


def pause_if_deserted(context: MoveContext[Any]) -> None:
    """Pauses a campaign whose players have ignored several deadlines in a row (CO-5)."""
    campaign = context.campaign
    if campaign.status != "running" or campaign.idle_deadlines < context.game.settings.idle_deadlines:
        return
    # Between two meetings, several short deadlines may pass while most players have nothing to do.
    if campaign.calendar.meetings and not meeting_deadlines.has_missed_a_meeting(campaign, context.now):
        return
    # One player's silence is no desertion, even when several steps in a row are theirs alone.
    attending = [player for player in campaign.players if not campaign.is_absent(player)]
    if len(campaign.idlers) >= min(2, len(attending)):
        campaign.status = "paused"
        context.emit(PausedAsDeserted(campaign.idle_deadlines))
