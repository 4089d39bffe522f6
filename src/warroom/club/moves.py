"""Performing and previewing moves."""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct

from warroom.club import host_actions
from warroom.club.advancing import conclude
from warroom.club.corrections import Undo, note_what_can_be_undone
from warroom.club.members import Join
from warroom.club.powers import DELEGATED, NEED_SECRETS, OWN, POWERS, powers_of
from warroom.engine import real_dice
from warroom.engine.actions import Action
from warroom.engine.dice import Dice, NeedsSeed, seed_hash
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import NotYours, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, HOST, PUBLIC, SPECTATOR, Campaign, Settings
from warroom.engine.tasks import Task, TaskKey, bare
from warroom.engine.text import listed, quoted, sentence
from warroom.engine.view import View
from warroom.engine.view_builder import view_for


class Move(Struct, frozen=True):
    seat: str
    task: str | None
    action: Action
    at: int = 0
    # The seat that made it, if on another's behalf.
    by: str = ""


def new_campaign(ruleset: Ruleset, name: str, settings: Settings, seed: str) -> Campaign[Any]:
    settings.check()
    return Campaign(name=name, seed_hash=seed_hash(seed), game=ruleset.game(settings=settings))


@cache
def _by_tag(ruleset: Ruleset) -> dict[str, type[Action]]:
    return {declared.tag(): declared for declared in (*real_dice.ANSWERS, *POWERS, *ruleset.actions)}


def action_type(ruleset: Ruleset, tag: object) -> type[Action]:
    if isinstance(tag, str) and (declared := _by_tag(ruleset).get(tag)):
        return declared
    raise Refusal(f"There is no action called {quoted(tag)}." if tag else "The action needs a “type”.")


def perform(
    ruleset: Ruleset, campaign: Campaign[Any], move: Move, dice: Dice, view: View[Any] | None = None
) -> MoveContext[Any]:
    """Changes `campaign`, or refuses before touching it. `view` is the actor's, if the caller has it already."""
    return carry_out(MoveContext(campaign, move.seat, move.at, dice, ruleset=ruleset), move, view)


def carry_out(context: MoveContext[Any], move: Move, view: View[Any] | None = None) -> MoveContext[Any]:
    campaign = context.campaign
    stage = (campaign.status, campaign.game.turn, campaign.game.phase)
    task = _apply(context, move, view or view_for(context.ruleset, campaign, move.seat))
    own_lines = len(context.logged)
    conclude(context)
    has_moved_on = stage != (campaign.status, campaign.game.turn, campaign.game.phase)
    note_what_can_be_undone(context, move.action, task, own_lines, has_moved_on)
    return context


def preview(ruleset: Ruleset, scratch: Campaign[Any], move: Move) -> list[Line]:
    """What the move itself would write in the actor's log. Nothing is rolled or revealed; `scratch` is spoilt."""
    stream = scratch.private_stream(move.seat)
    context = MoveContext(scratch, move.seat, move.at, Dice(None), ruleset=ruleset)
    with suppress(NeedsSeed):
        _apply(context, move, view_for(ruleset, scratch, move.seat))
    return context.lines_in(stream)


def check_offer(ruleset: Ruleset, campaign: Campaign[Any], move: Move, view: View[Any]) -> Task | None:
    if move.by and not campaign.lets_act_for(move.by, move.seat):
        raise NotYours("You no longer act for that player.", "CO-4")
    if move.by and type(move.action) in POWERS and type(move.action) not in DELEGATED:
        raise NotYours(f"“{move.action.label}” cannot be done on someone else's behalf.", "CO-4")
    return find_offer(ruleset, campaign, view, move.seat, move.task, type(move.action))


def _apply(context: MoveContext[Any], move: Move, view: View[Any]) -> Task | None:
    campaign, task = context.campaign, check_offer(context.ruleset, context.campaign, move, view)
    context.player_id, context.subject = view.me or "", task.subject if task else ""
    context.owners = task.owners if task else ()
    context.as_gamesmaster = task is None or GAMESMASTER in task.owners
    move.action.validate(view, context.subject)
    move.action.check_time(view, move.at)
    if task and not context.as_gamesmaster and campaign.status == "running":
        campaign.last_acted_at, campaign.idle_deadlines, campaign.idlers = move.at, 0, []
        if task.waits and not task.secret:
            campaign.people.missed.pop(context.player_id, None)
    is_own = type(move.action) in OWN and getattr(move.action, "player", None) in (None, view.me)
    is_deputy = view.is_gamesmaster and move.seat != GAMESMASTER and context.as_gamesmaster and not is_own
    signature = context.name_of(move.by or move.seat) if move.by or is_deputy else ""
    move.action.apply(context)
    if signature:
        _sign(context, move, signature)
    return task


def _sign(context: MoveContext[Any], move: Move, name: str) -> None:
    """Says who really did it, to those who are told of it at all."""
    if move.by:
        is_proxy = context.campaign.people.proxies.get(move.seat, "") in (move.by, context.campaign.player_of(move.by))
        text = f"{sentence(name)} entered that for {context.players[move.seat]}{', as their proxy' * is_proxy}."
    else:
        text = f"That was {name}, as second gamesmaster."
    streams = {entry.stream for entry in context.logged}
    context.log(text, "CO-4", to=() if PUBLIC in streams else (move.seat, *sorted(streams)))


def find_offer(
    ruleset: Ruleset, campaign: Campaign[Any], view: View[Any], seat: str, task_id: str | None, action: type[Action]
) -> Task | None:
    """The task under which this seat is offered `action`, None for a power, or a refusal."""
    if view.is_archived and seat != HOST:
        raise Refusal("This campaign is archived, so it can only be read. Its host can bring it back.")
    if action in POWERS:
        if action not in powers_of(seat, view):
            raise _why_no_power(view, seat, action)
        return None
    if not task_id:
        raise Refusal("Say which task the action answers.")
    task = view.task(task_id)
    if task is None:
        raise _why_no_task(ruleset, campaign, view, bare(task_id))
    for withheld in task.withheld:
        if withheld.action is action:
            raise Refusal(withheld.sentence, withheld.rule)
    if action not in task.offers:
        labels = listed((f"“{offer.label}”" for offer in task.offers), "or")
        raise Refusal(f"“{action.label}” does not answer this task{f'; {labels} does' if labels else ''}.")
    return task


def _why_no_power(view: View[Any], seat: str, action: type[Action]) -> Refusal:
    if seat == HOST:
        return Refusal(f"“{action.label}” is not something that the host can do to this campaign as it stands.")
    if action.__module__ == host_actions.__name__:
        return NotYours("Only the host can do that.")
    if action is Join:
        why = (
            "The gamesmaster has closed the join link."
            if view.status == "setup"
            else "This campaign has begun, so joining is closed."
        )
        return Refusal("You have a seat already." if view.me else why)
    if seat == SPECTATOR:
        return NotYours("A spectator can only watch.")
    if action is Undo:
        return Refusal(
            "You have nothing to take back: only your last action, until it leads to a roll, a reveal or an answer."
        )
    if not view.is_gamesmaster and seat not in (CLOCK, GUEST) and action not in OWN:
        return NotYours("Only the gamesmaster can do that.")
    if action in NEED_SECRETS and not view.sees_all:
        return NotYours("That would show you other players' secrets, so the seal must be broken first.", "CO-3")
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
    if ruleset.waits_for_dice(campaign):
        return Refusal("Play is waiting for the gamesmaster to roll real dice. Try again when they have.")
    # A secret task gets the same answer as one that never was.
    for task in ruleset.open_tasks(campaign):
        if task.id == task_id and not task.secret:
            return NotYours(f"That task is for {view.names(task.owners)}, not you.")
    because = ruleset.why_over(view, TaskKey.read(task_id)) or "it was answered, or the campaign moved on"
    return Stale(f"That task is over: {because}. Nothing was changed.")
