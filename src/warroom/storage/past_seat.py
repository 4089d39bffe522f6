"""A seat at an earlier moment, in which a gamesmaster fills in the forms of a correction."""

from dataclasses import dataclass
from typing import Any

import msgspec

from warroom.club.corrections import Change, UndoablePower
from warroom.club.moves import Move, preview
from warroom.club.submission import Submission
from warroom.club.your_move import YourMove
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.state import Campaign
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.journal_format import Receipt
from warroom.history.replay import play_until
from warroom.history.reports import is_report
from warroom.history.settled_battles import SettledBattle
from warroom.history.trimming import legal_part
from warroom.storage import amending
from warroom.storage.journal_reading import read_entry
from warroom.storage.log import NumberedLine
from warroom.storage.seat_session import SeatSession


@dataclass(kw_only=True)
class PastSeat(SeatSession):
    """A seat just before an entry. What it sends goes into the gamesmaster's draft."""

    master: SeatSession
    entry: int
    # Whether what it sends takes the entry's place. If not, it is put in before the entry.
    replaces: bool
    # The move that its form starts from.
    entered: Move | None

    @classmethod
    def before(cls, master: SeatSession, number: int, seat: str, *, replaces: bool) -> "PastSeat":
        """Sits in any seat, as the draft leaves things. This is only for a gamesmaster who sees every secret."""
        entry = read_entry(master, number).entry
        past = amending.whole_past(master)
        amendment = play_until(master.ruleset, past.journal, past.seed, amending.draft(master), number)
        entered = None
        if replaces:
            amendment.approach(entry)
            entered = amendment.now.move_for(entry) or entry.move
        position = amendment.now.campaign
        position.undoable = {}
        if not position.player_of(seat) and not position.is_gamesmaster(seat):
            raise Stale("There was no such seat at that point.")
        fields = _fields_at(master, position, amendment.stretch.base)
        fields["seat"] = seat
        return cls(**fields, master=master, entry=number, replaces=replaces, entered=entered)

    @classmethod
    def at_result(cls, master: SeatSession, present: Campaign[Any], battle: SettledBattle) -> "PastSeat":
        """Sits at the last moment when a battle's result could have been entered, in the seat that could enter it."""
        chance = battle.chance
        fields = _fields_at(master, battle.position_for(present), chance.entry.number - 1)
        fields["seat"] = battle.seat_for(present, master.seat)
        fields["_sees_all"] = present.shows_all_to(master.seat)
        entered = None
        if battle.last_report:
            # The form is to start from that report, whichever of the battle's tasks it answered.
            entered = msgspec.structs.replace(battle.last_report, task=chance.task.id)
        return cls(**fields, master=master, entry=chance.entry.number, replaces=True, entered=entered)

    @property
    def fingerprint(self) -> str:
        return self.view.fingerprint()

    @property
    def moves(self) -> list[YourMove]:
        return []

    @property
    def powers(self) -> list[type[Action]]:
        return []

    def log(self, after: int, until: int) -> list[NumberedLine]:
        return []

    def as_first_sent(self, declared: type[Action], task_id: str | None) -> tuple[Action, View[Any]] | None:
        """Gives what was entered, for a form of that kind to start from, and the view just after its legal part."""
        task = self.view.task(task_id or "")
        action = self._entered_as(declared)
        if isinstance(action, UndoablePower):
            return action, self.view
        if not task or not action or not self.entered:
            return None
        # If the task that it answered is open too, this form is about something else.
        if self.view.task(self.entered.task or "") not in (None, task):
            return None
        legal = legal_part(action, self.view, task.subject)
        if legal is None:
            return action, self.view
        scratch = saves.load(self.ruleset, self._state)
        preview(self.ruleset, scratch, Move(self.seat, task.id, legal))
        return action, view_for(self.ruleset, scratch, self.seat, self._sees_all)

    def _entered_as(self, declared: type[Action]) -> Action | None:
        if self.entered is None:
            return None
        action = self.entered.action
        if type(action) is declared:
            return action
        if is_report(self.ruleset, declared) and is_report(self.ruleset, type(action)):
            return declared(**msgspec.structs.asdict(action))
        return None

    def act(self, submission: Submission, key: str) -> Receipt:
        move = self.move(submission)
        lines = self.preview(submission)
        if not move.task and not isinstance(move.action, UndoablePower):
            raise Refusal("An amendment can put in only the answer to a task, or an award.")
        change = Change(
            self.entry,
            "replace" if self.replaces else "insert",
            self.seat,
            move.task or "",
            msgspec.to_builtins(move.action),
        )
        amending.add_to_draft(self.master, change)
        return Receipt(lines)


def _fields_at(master: SeatSession, position: Campaign[Any], version: int) -> dict[str, Any]:
    """Gives the fields of a session that is like the gamesmaster's, but shows an earlier position."""
    fields = {name: getattr(master, name) for name in SeatSession.__dataclass_fields__}
    return fields | {"_state": saves.dump(master.ruleset, position), "_past_entry": version}
