"""The journal only grows, so what counts in it now is found by reading back through its corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from warroom.club.corrections import Amend, Change, Correction, Rewind, Undo, UndoablePower
from warroom.club.moves import Move
from warroom.engine.dice import Roll
from warroom.engine.serials import Issued
from warroom.engine.state import Campaign
from warroom.history.stored_log import StoredLog


class JournalEntry(NamedTuple):
    number: int
    move: Move
    rolls: list[Roll]
    defaulted: list[str]
    serials: Issued


class History(Protocol):
    @property
    def last(self) -> int: ...

    @property
    def log(self) -> StoredLog: ...

    def entry(self, number: int) -> JournalEntry: ...

    def position(self, number: int) -> Campaign[Any]:
        """Gives a copy of the campaign as it stood after that entry."""


@dataclass
class Stretch:
    """The entries that lead to the present from the stored position after entry `base`."""

    base: int
    entries: list[JournalEntry] = field(default_factory=list)
    # What corrections among them have made of the others, oldest first, each with the correction's number.
    changes: list[tuple[int, Change]] = field(default_factory=list)

    @property
    def fallen(self) -> dict[str, Roll]:
        return {roll.purpose: roll for entry in self.entries for roll in entry.rolls}

    @property
    def serials(self) -> Issued:
        """Lists the serial numbers that were issued, each under its entry's number. A correction's have one already."""
        return {
            key if isinstance(entry.move.action, Correction) else f"{entry.number} {key}": numbers
            for entry in self.entries
            for key, numbers in entry.serials.items()
        }

    def after_retractions(self, changes: Iterable[Change]) -> "Stretch":
        """Leaves out the changes of each correction that those retract. What it had retracted itself stays so."""
        retracted = {change.entry for change in changes if change.how == "retract"}
        in_force = [
            (correction, change)
            for correction, change in self.changes
            if correction not in retracted or change.how == "retract"
        ]
        return Stretch(self.base, self.entries, in_force)


def is_play(move: Move) -> bool:
    """Whether a move is part of the game, and so can be amended."""
    return not move.action.is_clerical and not isinstance(move.action, Correction)


def last_entry_of(history: History, seat: str, before: int) -> int:
    """Finds the last move of play that a seat made before that entry."""
    entries = (history.entry(number) for number in range(before - 1, 0, -1))
    return next(entry.number for entry in entries if entry.move.seat == seat and is_play(entry.move))


def changes_of_undo(history: History, seat: str, number: int) -> tuple[Change, ...]:
    """Gives what an undo by that seat, as that entry, makes of earlier ones. The first drops the move undone."""
    undone = last_entry_of(history, seat, number)
    changes = [Change(undone, "drop")]
    if isinstance(history.entry(undone).move.action, UndoablePower):
        # An award that was spent in secret leaves a debt, since a refusal would tell the gamesmaster of the spending.
        later = (history.entry(each) for each in range(undone + 1, number))
        changes += [Change(entry.number, "allow") for entry in later if entry.move.action.is_sealed]
    return tuple(changes)


def stretch_from(history: History, earliest: int, last: int | None = None) -> Stretch:
    """Reads back to `earliest` from the present, or from `last`. It goes further if a correction on the way did."""
    stretch = Stretch(history.last if last is None else last)
    # Each round moves the base back by an entry at least, since a rewind goes to an entry before itself.
    while stretch.base >= max(earliest, 1):
        entry = history.entry(stretch.base)
        changes = _changes_made_by(history, entry)
        earliest = min([earliest, *(change.entry for change in changes)])
        stretch.changes[:0] = [(entry.number, change) for change in changes]
        stretch.entries.append(entry)
        action = entry.move.action
        stretch.base = min(action.to, entry.number - 1) if isinstance(action, Rewind) else entry.number - 1
    stretch.entries.reverse()
    return stretch.after_retractions(change for _, change in stretch.changes)


def _changes_made_by(history: History, entry: JournalEntry) -> tuple[Change, ...]:
    action = entry.move.action
    if isinstance(action, Amend | Rewind):
        return action.changes or ()
    if isinstance(action, Undo):
        return changes_of_undo(history, entry.move.seat, entry.number)
    return ()
