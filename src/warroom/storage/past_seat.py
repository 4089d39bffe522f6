"""A seat at an earlier moment, in which a gamesmaster makes the actions of an amendment."""

from dataclasses import dataclass
from typing import Any

import msgspec

from warroom.club.corrections import Change
from warroom.club.moves import preview
from warroom.club.submission import Submission
from warroom.club.your_move import YourMove
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.tasks import bare
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.journal_format import Receipt
from warroom.history.replay import play_until
from warroom.storage.amending import add_to_draft, draft, entry, seed_of
from warroom.storage.seat_session import SeatSession


@dataclass
class PastSeat(SeatSession):
    """A seat just before an entry, as the draft leaves things. What it sends goes into the draft."""

    master: SeatSession | None = None
    entry: int = 0
    # In place of the entry, or else before it.
    replaces: bool = False

    @classmethod
    def before(cls, master: SeatSession, number: int, seat: str, *, replaces: bool) -> "PastSeat":
        (_, journal), changes = master.behind_the_seal(), draft(master)
        entry(master, number)
        amendment = play_until(master.ruleset, journal, seed_of(master), changes, number)
        campaign = amendment.now.campaign
        campaign.undoable = {}
        if not campaign.player_of(seat) and not campaign.is_gamesmaster(seat):
            raise Stale("There was no such seat at that point.")
        fields = {name: getattr(master, name) for name in SeatSession.__dataclass_fields__}
        fields |= {"seat": seat, "_state": saves.dump(master.ruleset, campaign), "_version": amendment.stretch.base}
        return cls(**fields, master=master, entry=number, replaces=replaces)

    @property
    def fingerprint(self) -> str:
        return self.view.fingerprint()

    @property
    def moves(self) -> list[YourMove]:
        return []

    @property
    def powers(self) -> list[type[Action]]:
        return []

    def log(self, after: int, until: int) -> list[bytes]:
        return []

    def as_first_sent(self, action: type[Action], task: str | None) -> tuple[Action, View[Any]] | None:
        """What this entry was, if it is that action for that task, and the view just after its own effect."""
        assert self.master
        move = entry(self.master, self.entry).entry.move
        if not self.replaces or (type(move.action), move.task, move.seat) != (action, bare(task or ""), self.seat):
            return None
        scratch = saves.load(self.ruleset, self._state)
        try:
            preview(self.ruleset, scratch, msgspec.structs.replace(move, by=""))
        except Refusal:
            return move.action, self.view
        return move.action, view_for(self.ruleset, scratch, self.seat)

    def act(self, submission: Submission, key: str) -> Receipt:
        assert self.master
        move, lines = self.move(submission), self.preview(submission)
        if not move.task:
            raise Refusal("An amendment can put in only the answer to a task.")
        how: Any = "replace" if self.replaces else "insert"
        add_to_draft(self.master, Change(self.entry, how, self.seat, move.task, msgspec.to_builtins(move.action)))
        return Receipt(lines)
