"""Undo, amend and rewind (CO-6). They need the journal, so the `history` package carries them out."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.state import PUBLIC
from warroom.engine.tasks import Task
from warroom.engine.view import View

MOST_CHANGES = 2000
Reason = Annotated[str, about("Why", "Everyone will read this in the log.", min_length=1, max_length=300)]
_Entry = Annotated[int, about("Entry", "Its number in the journal.", ge=0, le=2**31 - 1)]
_FILLED_IN = about("Changes", "Warroom fills these in, and ignores any that are sent.")


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What becomes of one entry of the journal.

    `replace` puts `seat`'s `action` for `task` in its place, and `drop` strikes it out. `allow` lets it stand though it
    cannot be paid for. `dice` gives real `faces` for its rolls. `stop` drops it and all after it. Just before it,
    `insert` makes an action and `default` gives `task` its default. `retract` takes back a corrected result, with all
    that was proposed for it.
    """

    entry: _Entry
    how: Annotated[Literal["replace", "drop", "allow", "dice", "stop", "insert", "default", "retract"], about("How")]
    seat: Annotated[str, about("Seat", max_length=16)] = ""
    task: Annotated[str, about("Task", max_length=200)] = ""
    action: Annotated[dict[str, Any], about("Action")] = {}
    faces: Annotated[tuple[int, ...], about("Dice", max_length=1000)] = ()

    @property
    def comes_before(self) -> bool:
        """Whether it puts something in before its entry, and leaves the entry itself alone."""
        return self.how in ("insert", "default")


class Correction(Action, frozen=True):
    """An action that changes the past."""


class UndoablePower(Action, frozen=True):
    """A power that can be undone, or replaced in an amendment, as the answer to a task can."""


class Undo(Correction, frozen=True, tag="undo"):
    """Takes back your last action, if it rolled and revealed nothing, and nobody has answered it."""

    label = "Undo"


class Amend(Correction, frozen=True, tag="amend"):
    """Changes old entries, and plays the later ones again. A preview proposes a change for each that no longer fits."""

    label = "Amend"
    changes: Annotated[tuple[Change, ...], about("Changes", min_length=1, max_length=MOST_CHANGES)]
    reason: Reason


class CorrectResult(Amend, frozen=True, kw_only=True, tag="correct_result"):
    """Puts the gamesmaster's report in place of a battle's result. Whatever no longer fits takes its proposal."""

    label = "Correct a result"
    battle: Annotated[str, about("Battle", "The `battle` of its result.", min_length=1, max_length=200)]
    report: Annotated[dict[str, Any], about("Report", "The fields of the ruleset's `settle`.")]
    changes: Annotated[tuple[Change, ...], _FILLED_IN] = ()

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return ("changes",)


class Rewind(Correction, frozen=True, tag="rewind"):
    """Goes back, or forward again, to the position after an entry. Later amendments of what led there are kept."""

    label = "Rewind"
    to: _Entry
    reason: Reason
    # The amendments that it keeps. None in a journal of an earlier Warroom, whose rewinds kept nothing.
    changes: Annotated[tuple[Change, ...] | None, _FILLED_IN] = None

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return ("changes",)


def note_what_can_be_undone(
    context: MoveContext[Any], action: Action, task: Task | None, own_lines: int, has_moved_on: bool
) -> None:
    """Updates who may take back their last action. `own_lines` counts the lines that this action wrote itself.

    Whether a seat may undo hangs only on what that seat can see, so that the button gives no secret away.
    """
    campaign = context.campaign
    awaits_dice = context.ruleset.waits_for_dice(campaign, context.subject)
    if has_moved_on or awaits_dice:
        campaign.undoable = {}
    elif campaign.undoable:
        _forget_what_is_answered(context, action, own_lines)
    is_open_answer = task is not None and not task.secret
    if not is_open_answer and not isinstance(action, UndoablePower):
        return
    if action.is_sealed or action.undo == "never" or context.dice.rolls or awaits_dice:
        return
    streams = (PUBLIC, campaign.private_stream(context.seat))
    has_led_on = has_moved_on or any(logged.stream in streams for logged in context.logged[own_lines:])
    if not has_led_on or (action.undo == "unless rolled" and campaign.status == "running"):
        campaign.undoable[context.seat] = action.tag()


def _forget_what_is_answered(context: MoveContext[Any], action: Action, own_lines: int) -> None:
    """Takes the undo from each seat that has been told something new, and from the seat that has acted again."""
    campaign = context.campaign
    # That somebody has sealed a choice, or seen to the club's business, answers nobody.
    first_news = own_lines if action.is_sealed or action.is_clerical else 0
    told = {logged.stream for logged in context.logged[first_news:]}
    for seat in list(campaign.undoable):
        has_news = PUBLIC in told or campaign.private_stream(seat) in told
        has_acted_again = seat == context.seat and not action.is_clerical
        if has_news or has_acted_again:
            del campaign.undoable[seat]
