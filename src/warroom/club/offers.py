"""Whether a seat may take an action just now, and if not, why not."""

from typing import Any

from warroom.club.claims import ALREADY_ANSWERED, ApproveClaim, DeclineClaim
from warroom.club.corrections import Undo
from warroom.club.members import Join
from warroom.club.powers import HOST_POWERS, NEED_SECRETS, PLAYER_POWERS, POWERS, powers_of
from warroom.club.side_notes import NO_SUCH_NOTE, AddNote, TakeDownNote
from warroom.club.sides import PickSide
from warroom.engine.actions import Action
from warroom.engine.refusal import NotYours, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import CLOCK, GUEST, HOST, SPECTATOR, Campaign
from warroom.engine.tasks import Task, TaskKey, bare
from warroom.engine.text import listed
from warroom.engine.view import View

_WHEN_BY_STATUS = {
    "setup": "before the campaign is ready to start",
    "running": "just now",
    "paused": "while the campaign is paused",
    "ended": "now that the campaign has ended",
}


def find_offer(
    ruleset: Ruleset, campaign: Campaign[Any], view: View[Any], seat: str, task_id: str | None, action: type[Action]
) -> Task | None:
    """Gives the task under which the seat is offered the action, or None if the action is a power; or refuses."""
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
    _check_task_offers(task, action)
    return task


def _check_task_offers(task: Task, action: type[Action]) -> None:
    for withheld in task.withheld:
        if withheld.action is action:
            raise Refusal(withheld.sentence, withheld.rule)
    if action not in task.offers:
        labels = listed((f"“{offer.label}”" for offer in task.offers), "or")
        advice = f"; {labels} does" if labels else ""
        raise Refusal(f"“{action.label}” does not answer this task{advice}.")


def _why_no_power(view: View[Any], seat: str, action: type[Action]) -> Refusal:
    if seat == HOST:
        return Refusal(f"“{action.label}” is not something that the host can do to this campaign as it stands.")
    if action in HOST_POWERS:
        return NotYours("Only the host can do that.")
    if action is Join:
        return _why_no_joining(view)
    if seat == SPECTATOR:
        return NotYours("A spectator can only watch.")
    if action is PickSide and view.sides and view.me:
        why = "The gamesmaster places the players." if view.status == "setup" else "Play has begun, so sides are fixed."
        return Refusal(why, "CO-7")
    if action is TakeDownNote:
        return Refusal(NO_SUCH_NOTE, "CO-7")
    if action in (PickSide, AddNote) and view.me and not view.my_side:
        return Refusal("You are on no side." if view.sides else "This campaign has no sides.", "CO-7")
    if action is Undo:
        return Refusal(
            "You have nothing to take back: only your last action, until it leads to a roll, a reveal or an answer."
        )
    if not view.is_gamesmaster and seat not in (CLOCK, GUEST) and action not in PLAYER_POWERS:
        return NotYours("Only the gamesmaster can do that.")
    if action in (ApproveClaim, DeclineClaim):
        return Refusal(ALREADY_ANSWERED)
    if action in NEED_SECRETS and not view.sees_all:
        return NotYours("That would show you other players' secrets, so the seal must be broken first.", "CO-3")
    return Refusal(f"“{action.label}” is not possible {_WHEN_BY_STATUS[view.status]}.")


def _why_no_joining(view: View[Any]) -> Refusal:
    if view.me:
        return Refusal("You have a seat already.")
    if view.status == "setup":
        return Refusal("The gamesmaster has closed the join link.")
    return Refusal("This campaign has begun, so joining is closed.")


def _why_no_task(ruleset: Ruleset, campaign: Campaign[Any], view: View[Any], task_id: str) -> Refusal:
    if view.status == "paused":
        return Refusal("The campaign is paused; nothing can be done until the gamesmaster resumes it.", "CO-5")
    if view.status == "ended":
        return Stale("The campaign has ended, so that task is over.")
    if ruleset.waits_for_dice(campaign):
        return Refusal("Play is waiting for the gamesmaster to roll real dice. Try again when they have.")
    for task in ruleset.open_tasks(campaign):
        # A secret task gets the same answer as one that never was.
        if task.id == task_id and not task.secret:
            return NotYours(f"That task is for {view.names(task.owners)}, not you.")
    because = ruleset.why_over(view, TaskKey.read(task_id)) or "it was answered, or the campaign moved on"
    return Stale(f"That task is over: {because}. Nothing was changed.")
