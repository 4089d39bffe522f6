"""Playing a stretch of the journal again, as it was and as amended, side by side."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from warroom.club.corrections import Change, Correction, CorrectResult
from warroom.engine import saves
from warroom.engine.dice import Die, Roll
from warroom.engine.log import Logged
from warroom.engine.real_dice import check_faces
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.history.answers import Answers
from warroom.history.conflicts import Conflict, Misfit
from warroom.history.old_endings import rules_that_led_to
from warroom.history.playthrough import Playthrough
from warroom.history.proposals import proposals_for
from warroom.history.timeline import History, JournalEntry, Stretch, is_play, stretch_from

# One entry may need several proposals in turn: defaults that lead to it, its legal part, and then a debt.
_MOST_TRIES = 6


@dataclass
class Amendment:
    """The past as it `was`, and as it would be `now` with some changes and what is proposed for their conflicts."""

    stretch: Stretch
    was: Playthrough
    now: Playthrough
    changes: Sequence[Change]
    # The number of the entry that it will be saved as.
    number: int
    answers: Answers
    conflicts: list[Conflict] = field(default_factory=list)
    # What each proposal makes the log say, by its entry and, if it is put in before that, its task.
    outcomes: dict[tuple[int, str], list[Logged]] = field(default_factory=dict)

    @classmethod
    def begin(
        cls, ruleset: Ruleset, history: History, seed: str, changes: Sequence[Change], stretch: Stretch
    ) -> "Amendment":
        """Sets both pasts at the base of a stretch, which must hold every entry that is changed."""
        last = stretch.entries[-1].number
        was = Playthrough.begin(rules_that_led_to(history.position(last), ruleset), history, stretch, seed)
        now = Playthrough.begin(ruleset, history, stretch.after_retractions(changes), seed)
        amendment = cls(stretch, was, now, changes, last + 1, Answers(ruleset))
        entries = {entry.number: entry for entry in stretch.entries}
        for change in changes:
            amendment._add(change, entries[change.entry])
        for entry in stretch.entries:
            if move := now.move_for(entry):
                amendment.answers.add(entry.number, move)
            else:
                amendment.answers.add_struck(was.move_for(entry) or entry.move)
        return amendment

    @property
    def proposals(self) -> tuple[Change, ...]:
        return tuple(conflict.proposed for conflict in self.conflicts)

    def lead_up_to(self, entry: JournalEntry) -> None:
        self.was.lead_up_to(entry)
        self.now.lead_up_to(entry, must_fit=self.changes)

    def play(self, entry: JournalEntry) -> None:
        """Plays an entry in both pasts. If the amended past refuses it, that goes on as is proposed."""
        self._play_amended(entry)
        with suppress(Refusal):
            self.was.play(entry)

    def _add(self, change: Change, entry: JournalEntry) -> None:
        if change.how == "retract":
            if not isinstance(entry.move.action, CorrectResult):
                raise Refusal("Only a corrected result can be retracted. Rewind to take back any other correction.")
            return
        if change.how != "dice" and not change.comes_before and not is_play(entry.move):
            raise Refusal(f"“{entry.move.action.label}” is no part of play, so it cannot be amended.")
        if change.how in ("replace", "insert") and not change.action:
            raise Refusal(f"A change that is to {change.how} needs an action.")
        if change.how == "dice":
            dice = open_dice(entry.rolls)
            check_faces(dice, change.faces)
            for die, face in zip(dice, change.faces, strict=True):
                self.now.fallen[die.purpose] = Roll(die.purpose, die.sides, face, die.label, is_real=True)
        self.now.changes.add(change, self.number)

    def approach(self, entry: JournalEntry) -> None:
        """Puts in the defaults and answers that would be proposed to reach an entry, but does not play it."""
        misfit = self._try_to_play(entry, self.now.trial())
        for conflict in proposals_for(misfit) if misfit else ():
            if conflict.proposed.comes_before:
                self._follow(conflict, entry)

    def _play_amended(self, entry: JournalEntry) -> None:
        misfit = self._try_to_play(entry, self.now)
        if misfit is None:
            return
        for _ in range(_MOST_TRIES):
            for conflict in proposals_for(misfit):
                self._follow(conflict, entry)
            lines_before = len(self.now.logged)
            misfit = self._try_to_play(entry, self.now)
            if misfit is None:
                self.outcomes[entry.number, ""] = self.now.logged[lines_before:]
                return
        self._follow(misfit.striking_out(), entry)

    def _try_to_play(self, entry: JournalEntry, run: Playthrough) -> Misfit | None:
        try:
            run.play(entry)
        except Refusal as refusal:
            move = run.move_for(entry)
            assert move
            return Misfit(entry, move, refusal, self.was, self.now, self.answers)
        return None

    def _follow(self, conflict: Conflict, entry: JournalEntry) -> None:
        change = conflict.proposed
        self.conflicts.append(conflict)
        self.now.changes.add(change, self.number)
        if change.comes_before:
            lines_before = len(self.now.logged)
            self.now.put_in(change, entry)
            if change.how == "insert":
                self.outcomes[entry.number, change.task] = self.now.logged[lines_before:]


def play_amended(
    ruleset: Ruleset, history: History, seed: str, changes: Sequence[Change], last: int | None = None
) -> Amendment:
    """Plays up to the present, or to `last`. Refuses if the past cannot be played again, or a change is not valid."""
    stretch = _stretch_through(history, {change.entry for change in changes}, last)
    amendment = Amendment.begin(ruleset, history, seed, changes, stretch)
    ending = _entry_that_ended_play(history, stretch)
    for entry in stretch.entries:
        amendment.lead_up_to(entry)
        if entry.number == ending:
            _forget_what_an_upgrade_lacked(amendment.was, history.position(ending - 1))
        amendment.play(entry)
    stored = history.position(stretch.entries[-1].number)
    replayed = amendment.was.campaign
    if stored.gone != replayed.gone or not saves.agree(stored.game, replayed.game):
        raise Refusal(
            "The past no longer plays out as it did, perhaps because the rules have been updated since. "
            "Override the values that are wrong instead.",
            "CO-6",
        )
    return amendment


def play_until(ruleset: Ruleset, history: History, seed: str, changes: Sequence[Change], number: int) -> Amendment:
    """Plays up to just before the entry with that number."""
    stretch = _stretch_through(history, {number, *(change.entry for change in changes)})
    amendment = Amendment.begin(ruleset, history, seed, changes, stretch)
    for entry in amendment.stretch.entries:
        amendment.lead_up_to(entry)
        if entry.number == number:
            break
        amendment.play(entry)
    return amendment


def _entry_that_ended_play(history: History, stretch: Stretch) -> int:
    """Gives 0 if the campaign goes on, or if a correction has played its ending again since."""
    ending = 0
    for entry in reversed(stretch.entries):
        if not history.position(entry.number).outcome:
            return ending
        if isinstance(entry.move.action, Correction):
            return 0
        ending = entry.number
    return ending


def _forget_what_an_upgrade_lacked(was: Playthrough, stored: Campaign[Any]) -> None:
    """Winds up from the stored game. A replay knows things that an upgraded save did not, and would end otherwise."""
    if saves.agree(stored.game, was.campaign.game):
        was.campaign.game = stored.game


def _stretch_through(history: History, numbers: set[int], last: int | None = None) -> Stretch:
    stretch = stretch_from(history, min(numbers), last)
    if not numbers <= {entry.number for entry in stretch.entries}:
        raise Stale("That entry is not on the way to the present position: it was rewound, or never was.")
    return stretch


def open_dice(rolls: Iterable[Roll]) -> tuple[Die, ...]:
    """Lists the dice among those rolls that real dice could replace."""
    return tuple(Die(roll.purpose, roll.sides, roll.label) for roll in rolls if roll.label)
