"""The journal only grows, so what counts in it now is found by reading back through its corrections."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from warroom.club.corrections import Amend, Change, Correction, Rewind, Undo
from warroom.club.moves import Move
from warroom.engine.dice import Roll
from warroom.engine.serials import Issued
from warroom.engine.state import Campaign


class JournalEntry(NamedTuple):
    number: int
    move: Move
    rolls: list[Roll]
    defaulted: list[str]
    serials: Issued


class History(Protocol):
    @property
    def last(self) -> int: ...

    def entry(self, number: int) -> JournalEntry: ...

    def position(self, number: int) -> Campaign[Any]:
        """After that entry, and the caller's to change."""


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
        """Each under its entry's number, as those of a correction are already."""
        return {
            key if isinstance(entry.move.action, Correction) else f"{entry.number} {key}": numbers
            for entry in self.entries
            for key, numbers in entry.serials.items()
        }


def is_play(move: Move) -> bool:
    return not move.action.is_clerical and not isinstance(move.action, Correction)


def last_entry_of(history: History, seat: str, before: int) -> int:
    entries = (history.entry(number) for number in range(before - 1, 0, -1))
    return next(entry.number for entry in entries if entry.move.seat == seat and is_play(entry.move))


def stretch_from(history: History, earliest: int) -> Stretch:
    """Back to `earliest`, and further if a correction on the way changed something before that."""
    stretch = Stretch(history.last)
    while stretch.base >= max(earliest, 1):
        entry = history.entry(stretch.base)
        action, changes = entry.move.action, tuple[Change, ...]()
        if isinstance(action, Amend):
            changes = action.changes
        elif isinstance(action, Undo):
            changes = (Change(last_entry_of(history, entry.move.seat, entry.number), "drop"),)
        earliest = min([earliest, *(change.entry for change in changes)])
        stretch.changes[:0] = [(entry.number, change) for change in changes]
        stretch.entries.append(entry)
        stretch.base = action.to if isinstance(action, Rewind) else entry.number - 1
    stretch.entries.reverse()
    return stretch
