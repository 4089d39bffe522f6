"""Performing and previewing moves. A move is one action, with who took it, when, and for which task."""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct

from warroom.club.advancing import conclude
from warroom.club.corrections import note_what_can_be_undone
from warroom.club.deadlines import forget_ignored_deadlines
from warroom.club.offers import find_offer
from warroom.club.powers import PLAYER_POWERS, POWERS, PROXY_POWERS
from warroom.engine import real_dice
from warroom.engine.actions import Action
from warroom.engine.dice import Dice, NeedsSeed, seed_hash
from warroom.engine.events import Event
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, PUBLIC, Campaign, Player, Settings
from warroom.engine.tasks import Task
from warroom.engine.text import quoted, sentence
from warroom.engine.view import View
from warroom.engine.view_builder import view_for


class Move(Struct, frozen=True):
    seat: str
    task: str | None
    action: Action
    at: int = 0
    # The seat that made it, if on another's behalf.
    by: str = ""


class EnteredForPlayer(Event, frozen=True, tag="entered_for_player"):
    rule = "CO-4"
    is_routine = True
    by: Player
    player: Player
    is_proxy: bool

    def words(self) -> str:
        role = ", as their proxy" if self.is_proxy else ""
        return sentence(f"{self.by} entered that for {self.player}{role}.")


class DeputyActed(Event, frozen=True, tag="deputy_acted"):
    rule = "CO-4"
    is_routine = True
    deputy: Player
    # A correction then leaves the action standing, and this line with it.
    was_clerical: bool = False

    @property
    def is_clerical(self) -> bool:
        return self.was_clerical

    def words(self) -> str:
        return f"That was {self.deputy}, as second gamesmaster."


def new_campaign(ruleset: Ruleset, name: str, settings: Settings, seed: str) -> Campaign[Any]:
    settings.check()
    return Campaign(name=name, seed_hash=seed_hash(seed), game=ruleset.game(settings=settings))


def action_type(ruleset: Ruleset, tag: object) -> type[Action]:
    """Finds the action that a request's "type" names, or refuses."""
    if not tag:
        raise Refusal("The action needs a “type”.")
    actions = _actions_by_tag(ruleset)
    if not isinstance(tag, str) or tag not in actions:
        raise Refusal(f"There is no action called {quoted(tag)}.")
    return actions[tag]


@cache
def _actions_by_tag(ruleset: Ruleset) -> dict[str, type[Action]]:
    return {action.tag(): action for action in (*real_dice.ANSWERS, *POWERS, *ruleset.actions)}


def perform(
    ruleset: Ruleset, campaign: Campaign[Any], move: Move, dice: Dice, view: View[Any] | None = None
) -> MoveContext[Any]:
    """Changes `campaign`, or refuses before touching it. `view` is the actor's, if the caller has it already."""
    return carry_out(MoveContext(campaign, move.seat, move.at, dice, ruleset=ruleset), move, view)


def carry_out(context: MoveContext[Any], move: Move, view: View[Any] | None = None) -> MoveContext[Any]:
    """Performs a move, and all that follows from it, in a context that the caller has made."""
    campaign = context.campaign
    stage_before = _stage_of(campaign)
    task = _apply(context, move, view or view_for(context.ruleset, campaign, move.seat))
    own_lines = len(context.logged)
    conclude(context)
    note_what_can_be_undone(context, move.action, task, own_lines, _stage_of(campaign) != stage_before)
    return context


def preview(ruleset: Ruleset, scratch: Campaign[Any], move: Move) -> list[Line]:
    """Gives what the move itself would write in the actor's log. It rolls and reveals nothing, but spoils `scratch`."""
    stream = scratch.private_stream(move.seat)
    context = MoveContext(scratch, move.seat, move.at, Dice(None), ruleset=ruleset)
    with suppress(NeedsSeed):
        _apply(context, move, view_for(ruleset, scratch, move.seat))
    return context.lines_in(stream)


def check_offer(ruleset: Ruleset, campaign: Campaign[Any], move: Move, view: View[Any]) -> Task | None:
    """Refuses a move that is not its maker's to make. Gives the task that it answers, or None for a power."""
    action = type(move.action)
    if move.by and not campaign.lets_act_for(move.by, move.seat):
        raise NotYours("You no longer act for that player.", "CO-4")
    if move.by and action in POWERS and action not in PROXY_POWERS:
        raise NotYours(f"“{action.label}” cannot be done on someone else's behalf.", "CO-4")
    return find_offer(ruleset, campaign, view, move.seat, move.task, action)


def _stage_of(campaign: Campaign[Any]) -> tuple[str, int, str]:
    return campaign.status, campaign.game.turn, campaign.game.phase


def _apply(context: MoveContext[Any], move: Move, view: View[Any]) -> Task | None:
    """Checks and applies the action alone, and gives the task that it answered."""
    task = check_offer(context.ruleset, context.campaign, move, view)
    context.player_id = view.me or ""
    context.subject = task.subject if task else ""
    context.owners = task.owners if task else ()
    context.as_gamesmaster = task is None or GAMESMASTER in task.owners
    move.action.validate(view, context.subject)
    move.action.check_time(view, move.at)
    if task and not context.as_gamesmaster and context.campaign.status == "running":
        _note_activity(context, task)
    # The action may rename or unseat its maker, so the signature is made first.
    signature = _signature(context, move, view)
    move.action.apply(context)
    if signature:
        context.emit(signature, to=_readers_of_signature(context, task))
    return task


def _readers_of_signature(context: MoveContext[Any], task: Task | None) -> tuple[str, ...]:
    """Gives those who were told of the move, or none for everyone. Who answered a secret task is never public."""
    streams = {entry.stream for entry in context.logged}
    is_secret = task is not None and task.secret
    if PUBLIC in streams and not is_secret:
        return ()
    # To name a gamesmaster who plays as a player would bring in their allies, who may have been told nothing.
    plays = context.campaign.gamesmaster_plays
    return (context.seat, *(GAMESMASTER if stream == plays else stream for stream in sorted(streams - {PUBLIC})))


def _note_activity(context: MoveContext[Any], task: Task) -> None:
    """Notes that a player has answered, so neither they nor the campaign count as idle."""
    campaign = context.campaign
    campaign.last_acted_at = context.now
    forget_ignored_deadlines(campaign)
    if task.waits and not task.secret:
        campaign.people.missed.pop(context.player_id, None)


def _signature(context: MoveContext[Any], move: Move, view: View[Any]) -> Event | None:
    """Gives the event that says who really made a move, if that was not the seat's holder or the first gamesmaster."""
    campaign = context.campaign
    if move.by:
        is_proxy = campaign.people.proxies.get(move.seat, "") in (move.by, campaign.player_of(move.by))
        return EnteredForPlayer(context.person(move.by), context.players[move.seat], is_proxy)
    is_deputy = view.is_gamesmaster and move.seat != GAMESMASTER
    is_own_affair = type(move.action) in PLAYER_POWERS and getattr(move.action, "player", None) in (None, view.me)
    if is_deputy and context.as_gamesmaster and not is_own_affair:
        return DeputyActed(context.person(move.seat), move.action.is_clerical)
    return None
