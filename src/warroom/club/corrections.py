"""Undo, amend and rewind (CO-6). They need the journal, so `rewriting` carries them out."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.state import PUBLIC
from warroom.engine.tasks import Task

MOST_CHANGES = 2000
Reason = Annotated[str, about("Why", "Everyone will read this in the log.", min_length=1, max_length=300)]
_Entry = Annotated[int, about("Entry", "Its number in the journal.", ge=0, le=2**31 - 1)]


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What becomes of one entry of the journal.

    `replace` puts `seat`'s `action` for `task` in its place, and `drop` strikes it out. `allow` lets it stand though it
    cannot be paid for. `dice` gives real `faces` for its rolls. `stop` drops it and all after it. Just before it,
    `insert` makes an action and `default` gives `task` its default.
    """

    entry: _Entry
    how: Annotated[Literal["replace", "drop", "allow", "dice", "stop", "insert", "default"], about("How")]
    seat: Annotated[str, about("Seat", max_length=16)] = ""
    task: Annotated[str, about("Task", max_length=200)] = ""
    action: Annotated[dict[str, Any], about("Action")] = {}
    faces: Annotated[tuple[int, ...], about("Dice", max_length=1000)] = ()

    @property
    def comes_before(self) -> bool:
        """Whether it puts something in before its entry, and leaves the entry itself alone."""
        return self.how in ("insert", "default")


class Correction(Action, frozen=True):
    pass


class Undo(Correction, frozen=True, tag="undo"):
    """Takes back your last action, if it rolled and revealed nothing, and nobody has answered it."""

    label = "Undo"


class Amend(Correction, frozen=True, tag="amend"):
    """Changes old entries, and plays the later ones again. A preview proposes a change for each that no longer fits."""

    label = "Amend"
    changes: Annotated[tuple[Change, ...], about("Changes", min_length=1, max_length=MOST_CHANGES)]
    reason: Reason


class Rewind(Correction, frozen=True, tag="rewind"):
    """Goes back, or forward again, to the position after an entry. Seats, the calendar and the log stay as they are."""

    label = "Rewind"
    to: _Entry
    reason: Reason


def note_what_can_be_undone(
    context: MoveContext[Any], action: Action, task: Task | None, own_lines: int, has_moved_on: bool
) -> None:
    """Each seat's answer hangs only on what that seat can see. `own_lines` were written by the action itself."""
    campaign = context.campaign
    awaits_dice = context.ruleset.waits_for_dice(campaign, context.subject)
    if campaign.undoable:
        # That somebody has sealed a choice, or seen to the club's business, answers nobody.
        start = own_lines if action.is_sealed or action.is_clerical else 0
        news = {entry.stream for entry in context.logged[start:]}
        campaign.undoable = {
            seat: label
            for seat, label in campaign.undoable.items()
            if not (has_moved_on or awaits_dice or PUBLIC in news or campaign.private_stream(seat) in news)
            and (seat != context.seat or action.is_clerical)
        }
    if task is None or task.secret or action.is_sealed or action.undo == "never" or context.dice.rolls or awaits_dice:
        return
    streams = (PUBLIC, campaign.private_stream(context.seat))
    has_led_on = has_moved_on or any(entry.stream in streams for entry in context.logged[own_lines:])
    if not has_led_on or (action.undo == "unless rolled" and campaign.status == "running"):
        campaign.undoable[context.seat] = action.tag()
