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

    def deed(self, number: int) -> JournalEntry: ...

    def position(self, number: int) -> Campaign[Any]:
        """After that entry, and the caller's to change."""


@dataclass
class Stretch:
    """The deeds that lead to the present from the stored position after entry `base`."""

    base: int
    deeds: list[JournalEntry] = field(default_factory=list)
    # What corrections among them have made of the others, oldest first, each with the correction's number.
    changes: list[tuple[int, Change]] = field(default_factory=list)

    @property
    def fallen(self) -> dict[str, Roll]:
        return {roll.purpose: roll for deed in self.deeds for roll in deed.rolls}

    @property
    def serials(self) -> Issued:
        """Each under its deed's number, as those of a correction are already."""
        return {
            key if isinstance(deed.move.action, Correction) else f"{deed.number} {key}": numbers
            for deed in self.deeds
            for key, numbers in deed.serials.items()
        }


def is_play(move: Move) -> bool:
    return not move.action.is_clerical and not isinstance(move.action, Correction)


def last_deed_of(history: History, seat: str, before: int) -> int:
    deeds = (history.deed(number) for number in range(before - 1, 0, -1))
    return next(deed.number for deed in deeds if deed.move.seat == seat and is_play(deed.move))


def stretch_from(history: History, earliest: int) -> Stretch:
    """Back to `earliest`, and further if a correction on the way changed something before that."""
    stretch = Stretch(history.last)
    while stretch.base >= max(earliest, 1):
        deed = history.deed(stretch.base)
        action, changes = deed.move.action, tuple[Change, ...]()
        if isinstance(action, Amend):
            changes = action.changes
        elif isinstance(action, Undo):
            changes = (Change(last_deed_of(history, deed.move.seat, deed.number), "drop"),)
        earliest = min([earliest, *(change.entry for change in changes)])
        stretch.changes[:0] = [(deed.number, change) for change in changes]
        stretch.deeds.append(deed)
        stretch.base = action.to if isinstance(action, Rewind) else deed.number - 1
    stretch.deeds.reverse()
    return stretch
