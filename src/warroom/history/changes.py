"""What corrections have made of each entry of the journal."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from warroom.club.corrections import Change, UndoablePower
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.house_rules import ChangeRules
from warroom.club.members import Leave, Remove
from warroom.club.moves import Move, action_type
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.history.reports import SETTLE
from warroom.history.timeline import JournalEntry, Stretch, is_play


@dataclass
class Changes:
    """The changes in force, by the number of the entry that each is about."""

    instead: dict[int, Change] = field(default_factory=dict)
    before: dict[int, list[Change]] = field(default_factory=dict)
    stopped: list[range] = field(default_factory=list)

    @classmethod
    def made_in(cls, stretch: Stretch) -> "Changes":
        """Gathers those of the corrections in a stretch."""
        changes = cls()
        for correction, change in stretch.changes:
            changes.add(change, correction)
        return changes

    def add(self, change: Change, correction: int) -> None:
        """Puts a change in force. A stop reaches up to `correction`, the number of the entry that made it."""
        if change.comes_before:
            self._put_in(change)
        elif change.how == "stop":
            self.stopped.append(range(change.entry, correction))
        elif change.how == "allow" and change.entry in self.instead:
            self.instead[change.entry] = replace(self.instead[change.entry], how="allow")
        elif change.how not in ("dice", "retract"):
            self.instead[change.entry] = change

    def _put_in(self, change: Change) -> None:
        earlier = self.before.setdefault(change.entry, [])
        if change.action.get("type") == SETTLE:
            # A result that is corrected a second time takes the place of the first correction.
            for index, other in enumerate(earlier):
                if other.task == change.task:
                    earlier[index] = change
                    return
        earlier.append(change)

    def put_in_before(self, entry: JournalEntry) -> list[Change]:
        return [] if self.is_stopped(entry) else self.before.get(entry.number, [])

    def is_after_a_stop(self, entry: JournalEntry) -> bool:
        return any(entry.number in numbers for numbers in self.stopped)

    def is_stopped(self, entry: JournalEntry) -> bool:
        """Whether a stop strikes the entry out. Those who have left stay gone, and house rules stay as agreed."""
        if not is_play(entry.move) or isinstance(entry.move.action, Leave | Remove | ChangeRules):
            return False
        return self.is_after_a_stop(entry)

    def allows_debt(self, entry: JournalEntry) -> bool:
        change = self.instead.get(entry.number)
        return change is not None and change.how == "allow"

    def move_for(self, ruleset: Ruleset, entry: JournalEntry) -> Move | None:
        """Gives the move that now stands in an entry's place, or None if it is struck out."""
        change = self.instead.get(entry.number)
        if self.is_stopped(entry) or (change and change.how == "drop"):
            return None
        if change and change.action:
            return move_of(ruleset, change, entry)
        if isinstance(entry.move.action, MoveOn):
            # What the gamesmaster saw was awaited need not be what is awaited in a corrected past.
            return replace(entry.move, action=replace(entry.move.action, seen=None))
        return entry.move


def move_of(ruleset: Ruleset, change: Change, entry: JournalEntry) -> Move:
    """Reads the move that a change puts in place of an entry, or before it."""
    action = read(action_type(ruleset, change.action.get("type")), change.action)
    move = Move(change.seat or entry.move.seat, change.task or None, action, entry.move.at)
    if not (change.task or isinstance(action, UndoablePower)) or not is_play(move):
        raise Refusal("An amendment can put in only the answer to a task, or an award.")
    return move
