"""When tasks fall due. Tasks that share a clock share a deadline, which is set when the first of them opens."""

from typing import Any

from warroom.club.calendar import deadline_from
from warroom.engine.move_context import MoveContext
from warroom.engine.state import END_DATE, HOUR, Campaign
from warroom.engine.text import count

# A shorter pause leaves the deadlines as they were.
_REAL_PAUSE = HOUR


def wind_clocks(context: MoveContext[Any]) -> None:
    campaign = context.campaign
    if campaign.status == "paused":
        campaign.paused_at = campaign.paused_at or context.now
        return
    has_rested = campaign.paused_at and context.now - campaign.paused_at >= _REAL_PAUSE
    running, campaign.deadlines, campaign.paused_at = campaign.deadlines, {}, 0
    wound_at, campaign.wound_at = campaign.wound_at, {}
    if campaign.status == "running" and (context.game.settings.step_hours or campaign.calendar.schedule):
        campaign.closing = ("", 0) if has_rested else campaign.closing
        for clock in dict.fromkeys(task.clock for task in context.ruleset.waiting_tasks(campaign)):
            is_fresh = has_rested or clock not in running
            campaign.deadlines[clock] = max(
                running.get(clock, 0), deadline_from(context, context.now) if is_fresh else 0
            )
            campaign.wound_at[clock] = context.now if is_fresh else wound_at.get(clock, context.now)
    for clock in list(campaign.postponed):
        if clock != END_DATE and campaign.deadlines.get(clock) != running.get(clock, 0):
            del campaign.postponed[clock]


def next_deadline(campaign: Campaign[Any]) -> int | None:
    times = [*campaign.deadlines.values(), *([campaign.ends_at] if campaign.ends_at else [])]
    return min(times) if times and campaign.status == "running" else None


def pass_deadlines(context: MoveContext[Any]) -> None:
    """Gives defaults to the tasks whose time is up, except those that are still owed time of their own."""
    campaign = context.campaign
    if campaign.ends_at and campaign.ends_at <= context.now:
        context.finish("gamesmaster", "The end date has come.", "CO-5")
        return
    passed = [clock for clock, time in campaign.deadlines.items() if time <= context.now]
    if not passed:
        return
    # It was ignored only if nobody acted in all the time that it allowed: side by side, many can pass in a minute.
    opened_at = max(campaign.wound_at[clock] for clock in passed)
    was_ignored = campaign.last_acted_at is None or campaign.last_acted_at < opened_at
    tasks = context.ruleset.waiting_tasks(campaign)
    tasks = [task for task in tasks if campaign.time_owed(task.not_before, context.now) <= context.now]
    due = {task.id: task for task in tasks if task.clock in passed}
    campaign.deadlines = {clock: time for clock, time in campaign.deadlines.items() if clock not in passed}
    if due:
        owners = (owner for task in due.values() for owner in task.owners if owner in campaign.players)
        campaign.idle_deadlines = campaign.idle_deadlines + 1 if was_ignored else 0
        campaign.idlers = sorted({*campaign.idlers, *owners}) if was_ignored else []
        context.log_about(list(due.values()), "A deadline passed.", "CO-2")
        context.pass_over(lambda task: task.id in due)


def pause_if_deserted(context: MoveContext[Any]) -> None:
    """One player's silence is no desertion, even when several steps in a row are theirs alone."""
    campaign = context.campaign
    is_idle = campaign.idle_deadlines >= context.game.settings.idle_deadlines
    if campaign.status == "running" and is_idle and len(campaign.idlers) >= min(2, _awaitable(campaign)):
        campaign.status = "paused"
        ignored = count(campaign.idle_deadlines, "deadline")
        context.log(f"No player has acted for {ignored}, so the campaign has paused itself.", "CO-5", loud=True)


def _awaitable(campaign: Campaign[Any]) -> int:
    return sum(not campaign.is_absent(player) for player in campaign.players)
