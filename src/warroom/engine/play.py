"""Performing, previewing and replaying moves."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from warroom.engine.actions import Action
from warroom.engine.deadlines import pause_if_deserted, wind_clocks
from warroom.engine.dice import Dice, NeedsSeed, seed_hash
from warroom.engine.people import HandOver
from warroom.engine.powers import POWERS, Join, powers_of
from warroom.engine.refusal import NotYours, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, Campaign, Settings
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.engine.text import listed, quoted
from warroom.engine.view import View, view_for
from warroom.engine.working import Line


class Move(Struct, frozen=True):
    seat: str
    task: str | None
    action: Action
    at: int = 0


def new_campaign(ruleset: Ruleset, name: str, settings: Settings, seed: str) -> Campaign[Any]:
    settings.check()
    return Campaign(name=name, seed_hash=seed_hash(seed), game=ruleset.game(settings=settings))


def action_type(ruleset: Ruleset, tag: object) -> type[Action]:
    for declared in (*ruleset.actions, *POWERS):
        if declared.tag() == tag:
            return declared
    raise Refusal(f"There is no action called {quoted(tag)}." if tag else "The action needs a “type”.")


def perform(
    ruleset: Ruleset, campaign: Campaign[Any], move: Move, dice: Dice, view: View[Any] | None = None
) -> Step[Any]:
    """Changes `campaign`, or refuses before touching it. `view` is the actor's, if the caller has it already."""
    step = Step(ruleset, campaign, move.seat, move.at, dice)
    _apply(step, move, view or view_for(ruleset, campaign, move.seat))
    if campaign.status == "running":
        step.by_default = False
        ruleset.advance(step)
        pause_if_deserted(step)
    elif campaign.status == "setup":
        ruleset.prepare(step)
    wind_clocks(step)
    if campaign.announcement and campaign.announcement.until < move.at:
        campaign.announcement = None
    return step


def preview(ruleset: Ruleset, scratch: Campaign[Any], move: Move) -> list[Line]:
    """What the move itself would write in the actor's log. Nothing is rolled or revealed; `scratch` is spoilt."""
    stream = scratch.private_stream(move.seat)
    step = Step(ruleset, scratch, move.seat, move.at, Dice(None))
    with suppress(NeedsSeed):
        _apply(step, move, view_for(ruleset, scratch, move.seat))
    return step.lines_in(stream)


def replay(ruleset: Ruleset, name: str, settings: Settings, seed: str, moves: Iterable[Move]) -> Campaign[Any]:
    campaign = new_campaign(ruleset, name, settings, seed)
    for move in moves:
        perform(ruleset, campaign, move, Dice(seed))
    return campaign


def _apply(step: Step[Any], move: Move, view: View[Any]) -> None:
    task = find_offer(step.ruleset, step.campaign, view, move.seat, move.task, type(move.action))
    step.player_id, step.subject = view.me or "", task.subject if task else ""
    step.owners = task.owners if task else ()
    step.as_gamesmaster = task is None or GAMESMASTER in task.owners
    move.action.validate(view, step.subject)
    move.action.check_time(move.at)
    if not step.as_gamesmaster and step.campaign.status == "running":
        step.campaign.last_acted_at, step.campaign.idle_deadlines = move.at, 0
    move.action.apply(step)


def find_offer(
    ruleset: Ruleset, campaign: Campaign[Any], view: View[Any], seat: str, task_id: str | None, action: type[Action]
) -> Task | None:
    """The task under which this seat is offered `action`, None for a power, or a refusal."""
    if action in POWERS:
        if action not in powers_of(seat, view):
            raise _why_no_power(view, seat, action)
        return None
    if not task_id:
        raise Refusal("Say which task the action answers.")
    task = view.task(task_id)
    if task is None:
        raise _why_no_task(ruleset, campaign, view, task_id)
    for withheld in task.withheld:
        if withheld.action is action:
            raise Refusal(withheld.sentence, withheld.rule)
    if action not in task.offers:
        labels = listed((f"“{offer.label}”" for offer in task.offers), "or")
        raise Refusal(f"“{action.label}” does not answer this task{f'; {labels} does' if labels else ''}.")
    return task


def _why_no_power(view: View[Any], seat: str, action: type[Action]) -> Refusal:
    if action is Join:
        return Refusal("You have a seat already." if view.me else "This campaign has begun, so joining is closed.")
    if seat not in (GAMESMASTER, CLOCK, GUEST) and action is not HandOver:
        return NotYours("Only the gamesmaster can do that.")
    because = {
        "setup": "before the campaign is ready to start",
        "running": "just now",
        "paused": "while the campaign is paused",
        "ended": "now that the campaign has ended",
    }
    return Refusal(f"“{action.label}” is not possible {because[view.status]}.")


def _why_no_task(ruleset: Ruleset, campaign: Campaign[Any], view: View[Any], task_id: str) -> Refusal:
    if view.status == "paused":
        return Refusal("The campaign is paused; nothing can be done until the gamesmaster resumes it.", "CO-5")
    if view.status == "ended":
        return Stale("The campaign has ended, so that task is over.")
    # A secret task gets the same answer as one that never was.
    for task in ruleset.open_tasks(campaign):
        if task.id == task_id and not task.secret:
            return NotYours(f"That task is for {view.names(task.owners)}, not you.")
    because = ruleset.why_over(view, task_id) or "it was answered, or the campaign moved on"
    return Stale(f"That task is over: {because}. Nothing was changed.")
