"""One playing of a stretch of the journal, with the changes that corrections have made to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from warroom.club.advancing import conclude
from warroom.club.corrections import Change, Correction
from warroom.club.moves import Move, carry_out
from warroom.engine import saves
from warroom.engine.dice import Dice, Roll
from warroom.engine.log import Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.records import Record
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.serials import Issued, Serials
from warroom.engine.state import PLAY, Campaign
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.changes import Changes, move_of
from warroom.history.timeline import History, JournalEntry, Stretch, is_play


def take_play(campaign: Campaign[Any], source: Campaign[Any]) -> None:
    """Gives a campaign the state of play of another. Its seats and calendar stay, and so does any pause."""
    was_paused = campaign.status == "paused"
    for name in PLAY:
        setattr(campaign, name, getattr(source, name))
    if campaign.status in ("running", "paused"):
        campaign.status = "paused" if was_paused else "running"


@dataclass
class Playthrough:
    ruleset: Ruleset
    history: History
    campaign: Campaign[Any]
    # Without a seed, play stops at the first roll that has not fallen before.
    seed: str | None
    # The rolls and serial numbers of the first playing, which this one keeps.
    fallen: dict[str, Roll]
    old_serials: Issued
    highest_serials: dict[str, int]
    changes: Changes = field(default_factory=Changes)
    # What this playing has produced.
    issued: Issued = field(default_factory=dict)
    logged: list[Logged] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)

    @classmethod
    def begin(cls, ruleset: Ruleset, history: History, stretch: Stretch, seed: str | None) -> "Playthrough":
        """Starts at the stretch's base, with the changes that corrections have made so far."""
        serials = stretch.serials
        highest: dict[str, int] = {}
        for counter, first, count in serials.values():
            highest[counter] = max(highest.get(counter, 0), first + count - 1)
        campaign = history.position(stretch.base)
        return cls(ruleset, history, campaign, seed, stretch.fallen, serials, highest, Changes.made_in(stretch))

    def trial(self) -> "Playthrough":
        """Makes a copy of the present position, on which something can be tried without harm."""
        campaign = saves.copy(self.ruleset, self.campaign)
        highest = dict(self.highest_serials)
        return Playthrough(
            self.ruleset, self.history, campaign, self.seed, self.fallen, self.old_serials, highest, self.changes
        )

    def on_credit(self) -> Campaign[Any]:
        """Makes a copy of the present position in which everyone can pay for anything."""
        scratch = saves.copy(self.ruleset, self.campaign)
        self.ruleset.lend(scratch.game)
        return scratch

    def move_for(self, entry: JournalEntry) -> Move | None:
        return self.changes.move_for(self.ruleset, entry)

    def lead_up_to(self, entry: JournalEntry, must_fit: Sequence[Change] = ()) -> None:
        """Plays what has been put in before an entry. What no longer fits is skipped, unless it is in `must_fit`."""
        for change in self.changes.put_in_before(entry):
            try:
                self.put_in(change, entry)
            except Refusal:
                if change in must_fit:
                    raise

    def put_in(self, change: Change, entry: JournalEntry) -> None:
        """Plays one answer or default that comes just before an entry."""
        if change.how == "insert":
            move = move_of(self.ruleset, change, entry)
            self._keep(carry_out(self._context(move.seat, entry, change.task), move), entry)
            return
        context = self._context(entry.move.seat, entry, change.task)
        if context.apply_defaults(lambda task: task.id == change.task):
            conclude(context)
            self._keep(context, entry)

    def play(self, entry: JournalEntry) -> None:
        """Plays an entry as it now stands, or raises the rules' refusal and changes nothing."""
        if isinstance(entry.move.action, Correction):
            self._pass_correction(entry)
            return
        move = self.move_for(entry)
        if move is None:
            return
        context = self._context(move.seat, entry)
        context.may_default = entry.defaulted
        view: View[Any] | None = None
        if self.changes.allows_debt(entry):
            view = view_for(self.ruleset, self.on_credit(), move.seat)
        try:
            carry_out(context, move, view)
        except Refusal:
            if is_play(move) and not self.changes.is_after_a_stop(entry):
                raise
        self._keep(context, entry)

    def _pass_correction(self, entry: JournalEntry) -> None:
        # What the club did on a branch that was abandoned still holds, and only the stored position has it.
        played = self.campaign
        self.campaign = self.history.position(entry.number)
        take_play(self.campaign, played)
        context = self._context(entry.move.seat, entry)
        conclude(context)
        self._keep(context, entry)

    def _context(self, seat: str, entry: JournalEntry, task_before: str = "") -> MoveContext[Any]:
        serials = Serials(f"{entry.number}{task_before} ", self.old_serials, self.highest_serials, self.issued)
        dice = Dice(self.seed, self.fallen)
        return MoveContext(self.campaign, seat, entry.move.at, dice, serials=serials, ruleset=self.ruleset)

    def _keep(self, context: MoveContext[Any], entry: JournalEntry) -> None:
        self.logged += [replace(each, origin=entry.number) for each in context.logged]
        self.records += context.records
        self.rolls += context.dice.rolls
