"""Playing a stretch of the journal again, as it was and as amended, side by side."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warroom.club.advancing import conclude
from warroom.club.corrections import Change, Correction
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.house_rules import ChangeRules
from warroom.club.members import Leave, Remove
from warroom.club.moves import Move, action_type, carry_out
from warroom.engine import saves
from warroom.engine.dice import Dice, Die, Roll
from warroom.engine.fields import read
from warroom.engine.log import Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.real_dice import check_faces
from warroom.engine.records import Record
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.serials import Issued, Serials
from warroom.engine.state import PLAY, Campaign
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.old_endings import rules_that_led_to
from warroom.history.timeline import History, JournalEntry, Stretch, is_play, stretch_from

_BEFORE = ("insert", "default")
# How many rounds of defaults may be tried, to bring a campaign to where the next entry fits.
_MOST_ROUNDS = 12


class Conflict(Struct, frozen=True):
    """Something that no longer fits, and what is proposed for it."""

    proposed: Change
    turn: int
    seat: str
    # The label of the action that is refused, or the title of the task that nobody answered.
    what: str
    why: str


def take_play(campaign: Campaign[Any], source: Campaign[Any]) -> None:
    """Whether it is paused is the club's business."""
    was_paused = campaign.status == "paused"
    for name in PLAY:
        setattr(campaign, name, getattr(source, name))
    if campaign.status in ("running", "paused"):
        campaign.status = "paused" if was_paused else "running"


def open_dice(rolls: Iterable[Roll]) -> tuple[Die, ...]:
    """Those that real dice could replace."""
    return tuple(Die(roll.purpose, roll.sides, roll.label) for roll in rolls if roll.label)


@dataclass
class Run:
    """One playing of the stretch."""

    ruleset: Ruleset
    history: History
    campaign: Campaign[Any]
    seed: str
    fallen: dict[str, Roll]
    kept: Issued
    issued: Issued = field(default_factory=dict)
    logged: list[Logged] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    _instead: dict[int, Change] = field(default_factory=dict)
    _before: dict[int, list[Change]] = field(default_factory=dict)
    _stops: list[range] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._highest: dict[str, int] = {}
        for counter, first, count in self.kept.values():
            self._highest[counter] = max(self._highest.get(counter, 0), first + count - 1)

    def adopt(self, by: int, change: Change) -> None:
        """`by` is the entry that made the change."""
        if change.how in _BEFORE:
            self._before.setdefault(change.entry, []).append(change)
        elif change.how == "stop":
            self._stops.append(range(change.entry, by))
        elif change.how == "allow" and change.entry in self._instead:
            self._instead[change.entry] = replace(self._instead[change.entry], how="allow")
        elif change.how != "dice":
            self._instead[change.entry] = change

    def _is_after_a_stop(self, entry: JournalEntry) -> bool:
        return any(entry.number in stop for stop in self._stops)

    def is_stopped(self, entry: JournalEntry) -> bool:
        """Those who have left stay gone, and house rules stay as they were agreed."""
        outlasts = not is_play(entry.move) or isinstance(entry.move.action, Leave | Remove | ChangeRules)
        return self._is_after_a_stop(entry) and not outlasts

    def move_for(self, entry: JournalEntry) -> Move | None:
        change = self._instead.get(entry.number)
        if self.is_stopped(entry) or (change and change.how == "drop"):
            return None
        move = self._move_of(change, entry) if change and change.action else entry.move
        return replace(move, action=replace(move.action, seen=None)) if isinstance(move.action, MoveOn) else move

    def _move_of(self, change: Change, entry: JournalEntry) -> Move:
        action = read(action_type(self.ruleset, change.action.get("type")), change.action)
        if not change.task or not is_play(Move("", None, action)):
            raise Refusal("An amendment can put in only the answer to a task.")
        return Move(change.seat or entry.move.seat, change.task, action, entry.move.at)

    def _step(self, seat: str, entry: JournalEntry, task: str = "") -> MoveContext[Any]:
        """`task` is given for what comes before the entry."""
        serials = Serials(f"{entry.number}{task} ", self.kept, self._highest, self.issued)
        return MoveContext(
            self.campaign, seat, entry.move.at, Dice(self.seed, self.fallen), serials=serials, ruleset=self.ruleset
        )

    def _on_credit(self, seat: str) -> View[Any]:
        scratch = saves.copy(self.ruleset, self.campaign)
        self.ruleset.lend(scratch.game)
        return view_for(self.ruleset, scratch, seat)

    def _keep(self, context: MoveContext[Any]) -> None:
        self.logged += context.logged
        self.records += context.records
        self.rolls += context.dice.rolls

    def lead_up_to(self, entry: JournalEntry, must_fit: Sequence[Change] = ()) -> None:
        for change in () if self.is_stopped(entry) else self._before.get(entry.number, ()):
            try:
                if change.how == "default":
                    self.give_default(change.task, entry)
                else:
                    move = self._move_of(change, entry)
                    self._keep(carry_out(self._step(move.seat, entry, change.task), move))
            except Refusal:
                if change in must_fit:
                    raise

    def give_default(self, task_id: str, entry: JournalEntry) -> None:
        context = self._step(entry.move.seat, entry, task_id)
        if context.apply_defaults(lambda task: task.id == task_id):
            conclude(context)
            self._keep(context)

    def play(self, entry: JournalEntry, *, on_credit: bool = False) -> None:
        if isinstance(entry.move.action, Correction):
            # What the club did on a branch that was abandoned still holds, and only the stored position has it.
            self.campaign, played = self.history.position(entry.number), self.campaign
            take_play(self.campaign, played)
            conclude(context := self._step(entry.move.seat, entry))
            self._keep(context)
        elif move := self.move_for(entry):
            context, change = self._step(move.seat, entry), self._instead.get(entry.number)
            context.may_default = entry.defaulted
            try:
                is_allowed = on_credit or (change is not None and change.how == "allow")
                carry_out(context, move, self._on_credit(move.seat) if is_allowed else None)
            except Refusal:
                if is_play(move) and not self._is_after_a_stop(entry):
                    raise
            self._keep(context)


class Amendment:
    """Raises a refusal if the past cannot be played again, or one of `changes` is itself against the rules."""

    def __init__(
        self, ruleset: Ruleset, history: History, seed: str, changes: Sequence[Change], until: int = 0
    ) -> None:
        """With `until`, it stops just before that entry."""
        self.ruleset, self.changes, self.conflicts = ruleset, changes, list[Conflict]()
        wanted = {change.entry for change in changes} | ({until} if until else set())
        self.stretch: Stretch = stretch_from(history, min(wanted))
        entries = {entry.number: entry for entry in self.stretch.entries}
        if not wanted <= entries.keys():
            raise Stale("That entry is not on the way to the present position: it was rewound, or never was.")
        stored = history.position(history.last)
        self.was, self.now = (
            Run(rules, history, history.position(self.stretch.base), seed, self.stretch.fallen, self.stretch.serials)
            for rules in (rules_that_led_to(stored, ruleset), ruleset)
        )
        for by, change in self.stretch.changes:
            self.was.adopt(by, change)
            self.now.adopt(by, change)
        for change in changes:
            self._adopt(history.last + 1, change, entries[change.entry])
        self._answered_until = {
            move.task: entry.number
            for entry in self.stretch.entries
            if (move := self.now.move_for(entry)) and move.task
        }
        for entry in self.stretch.entries:
            self.was.lead_up_to(entry)
            self.now.lead_up_to(entry, changes)
            if entry.number == until:
                return
            self._play_amended(entry, history.last + 1)
            with suppress(Refusal):
                self.was.play(entry)
        replayed = self.was.campaign
        if stored.gone != replayed.gone or not saves.agree(stored.game, replayed.game):
            raise Refusal(
                "The past no longer plays out as it did, perhaps because the rules have been updated since. "
                "Override the values that are wrong instead.",
                "CO-6",
            )

    def _adopt(self, by: int, change: Change, entry: JournalEntry) -> None:
        if change.how not in ("dice", *_BEFORE) and not is_play(entry.move):
            raise Refusal(f"“{entry.move.action.label}” is no part of play, so it cannot be amended.")
        if change.how in ("replace", "insert") and not change.action:
            raise Refusal(f"A change that is to {change.how} needs an action.")
        if change.how == "dice":
            check_faces(dice := open_dice(entry.rolls), change.faces)
            for die, face in zip(dice, change.faces, strict=True):
                self.now.fallen[die.purpose] = Roll(die.purpose, die.sides, face, die.label, is_real=True)
        self.now.adopt(by, change)

    def _play_amended(self, entry: JournalEntry, by: int) -> None:
        now, turn = self.now, self.now.campaign.game.turn
        try:
            return now.play(entry)
        except Refusal as refused:
            refusal = refused
        move = now.move_for(entry)
        assert move

        def propose(change: Change) -> None:
            self.conflicts.append(Conflict(change, turn, move.seat, move.action.label, refusal.sentence))

        with suppress(Refusal):
            now.play(entry, on_credit=True)
            return propose(Change(entry.number, "allow"))
        if now.campaign.status == "ended":
            refusal = Refusal("The campaign would have ended before this.")
            propose(stop := Change(entry.number, "stop"))
            return now.adopt(by, stop)
        if unanswered := self._questions_in_the_way(entry):
            for task in unanswered:
                change = Change(entry.number, "default", task=task.id)
                self.conflicts.append(
                    Conflict(change, now.campaign.game.turn, task.owners[0], task.title, task.if_silent)
                )
                now.give_default(task.id, entry)
            return self._play_amended(entry, by)
        if isinstance(refusal, Stale):
            refusal = Refusal("It would no longer have been asked for.")
        return propose(Change(entry.number, "drop"))

    def _questions_in_the_way(self, entry: JournalEntry) -> list[Task]:
        """Tasks that only the amended past raises, if their defaults would bring the campaign to this entry's task."""
        move = self.now.move_for(entry)
        assert move

        def is_open(campaign: Campaign[Any]) -> bool:
            self.ruleset.lend((campaign := saves.copy(self.ruleset, campaign)).game)
            return any(t.id == move.task and type(move.action) in t.offers for t in self.ruleset.open_tasks(campaign))

        if not move.task or is_open(self.now.campaign):
            return []
        trial = Run(
            self.ruleset,
            self.now.history,
            saves.copy(self.ruleset, self.now.campaign),
            self.now.seed,
            self.now.fallen,
            self.now.kept,
        )
        old, found = {task.id for task in self.ruleset.waiting_tasks(self.was.campaign)}, []
        for _ in range(_MOST_ROUNDS):
            waiting = self.ruleset.waiting_tasks(trial.campaign)
            new = [
                t for t in waiting if t.id not in old and self._answered_until.get(t.id, 0) < entry.number and t.default
            ]
            for task in new:
                trial.give_default(task.id, entry)
                found.append(task)
                if is_open(trial.campaign):
                    return found
            if not new:
                break
        return []
