"""When tasks fall due. Tasks that share a clock share a deadline, which is set when the first of them opens."""

from typing import Any

from warroom.engine.state import HOUR, Campaign
from warroom.engine.step import Step
from warroom.engine.text import count


def wind_clocks(step: Step[Any]) -> None:
    campaign, hours = step.campaign, step.game.settings.step_hours
    if campaign.status != "running" or not hours:
        campaign.deadlines = {}
        return
    clocks = [task.clock for task in step.ruleset.waiting_tasks(campaign)]
    campaign.deadlines = {clock: campaign.deadlines.get(clock, step.now + hours * HOUR) for clock in clocks}


def next_deadline(campaign: Campaign[Any]) -> int | None:
    times = [*campaign.deadlines.values(), *([campaign.ends_at] if campaign.ends_at else [])]
    return min(times) if times and campaign.status == "running" else None


def pass_deadlines(step: Step[Any]) -> None:
    """Gives defaults to the tasks whose time is up, except those that are still owed time of their own."""
    campaign = step.campaign
    if campaign.ends_at and campaign.ends_at <= step.now:
        step.finish("gamesmaster", "The end date has come.", "CO-5")
        return
    passed = {clock: time for clock, time in campaign.deadlines.items() if time <= step.now}
    if not passed:
        return
    # It was ignored only if nobody acted in all the time that it allowed: side by side, many can pass in a minute.
    opened_at = max(passed.values()) - step.game.settings.step_hours * HOUR
    was_ignored = campaign.last_acted_at is None or campaign.last_acted_at < opened_at
    tasks = step.ruleset.waiting_tasks(campaign)
    due = {task.id: task for task in tasks if task.clock in passed and task.not_before <= step.now}
    campaign.deadlines = {clock: time for clock, time in campaign.deadlines.items() if clock not in passed}
    if due:
        campaign.idle_deadlines = campaign.idle_deadlines + 1 if was_ignored else 0
        step.log_about(list(due.values()), "A deadline passed.", "CO-2")
        step.apply_defaults(lambda task: task.id in due)


def pause_if_deserted(step: Step[Any]) -> None:
    campaign = step.campaign
    if campaign.status == "running" and campaign.idle_deadlines >= step.game.settings.idle_deadlines:
        campaign.status = "paused"
        ignored = count(campaign.idle_deadlines, "deadline")
        step.log(f"No player has acted for {ignored}, so the campaign has paused itself.", "CO-5", loud=True)
