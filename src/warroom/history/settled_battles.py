"""Finding the moment at which a battle's result became final, so that it can be corrected there (CO-6)."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from warroom.club.corrections import Change, CorrectResult
from warroom.club.moves import Move
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.inputs import read
from warroom.engine.log import Line, Logged
from warroom.engine.refusal import Missing, Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, PUBLIC, Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.changes import Changes, move_of
from warroom.history.old_endings import rules_that_led_to
from warroom.history.playthrough import Playthrough
from warroom.history.reports import gamesmasters_report, is_report
from warroom.history.timeline import History, JournalEntry, Stretch, stretch_from

# A battle that is secret gets the same answer as one that never was.
_NO_SUCH_RESULT = "There is no such result to correct. It may have been taken back."
_NO_PUBLIC_RESULT = f"{_NO_SUCH_RESULT} For a secret one, the seal must be broken first."


@dataclass(frozen=True)
class LastChance:
    """The last moment at which a battle's result could have been entered, and the task that offered it."""

    entry: JournalEntry
    position: Campaign[Any]
    task: Task
    report_type: type[Action]
    # Whether the entry is an answer about this battle, such as its confirmation, whose place a report can take.
    is_replaceable: bool
    # Set if the task was a player's. A gamesmaster who was blind at the time had none for a secret battle.
    reporter: str = ""


@dataclass(frozen=True)
class SettledBattle:
    ruleset: Ruleset
    chance: LastChance
    # The line that announced its result.
    line: Line
    # None if its report was a default, or a concession.
    last_report: Move | None
    # The entries that have corrected it before.
    corrected_by: tuple[int, ...]

    def position_for(self, present: Campaign[Any]) -> Campaign[Any]:
        """Copies the position at that moment, with the gamesmasters' seats and seal as they are now."""
        position = saves.copy(self.ruleset, self.chance.position)
        position.gamesmaster_plays = present.gamesmaster_plays
        position.people.deputy = present.people.deputy
        position.seal_broken = present.seal_broken or present.status == "ended"
        position.undoable = {}
        return position

    def seat_for(self, present: Campaign[Any], gamesmaster: str) -> str:
        """Gives the seat in which that gamesmaster makes the corrected report. One who is blind stays in their own."""
        if not present.shows_all_to(gamesmaster):
            return gamesmaster
        return self.chance.reporter or GAMESMASTER

    def view_for(self, present: Campaign[Any], gamesmaster: str) -> View[Any]:
        """Gives the view from which that gamesmaster makes the corrected report."""
        seat = self.seat_for(present, gamesmaster)
        return view_for(self.ruleset, self.position_for(present), seat, present.shows_all_to(gamesmaster))

    def read_report(self, fields: Mapping[str, Any], view: View[Any]) -> Action:
        """Reads a corrected report, and checks it against what its maker may see of that moment."""
        report_type = self.chance.report_type
        report = read(report_type, {**fields, "type": report_type.tag()})
        report.validate(view, self.chance.task.subject)
        return report

    def changes_for(self, report: Action) -> tuple[Change, ...]:
        """Enters a report in place of any earlier correction, so that what that one struck out can come back."""
        retractions = [Change(number, "retract") for number in self.corrected_by]
        return (self.change_to(report), *retractions)

    def change_to(self, report: Action) -> Change:
        chance = self.chance
        seat = chance.reporter or GAMESMASTER
        fields = msgspec.to_builtins(report)
        if chance.is_replaceable:
            return Change(chance.entry.number, "replace", seat, chance.task.id, fields)
        return Change(chance.entry.number, "insert", seat, chance.task.id, fields)


def find_settled(ruleset: Ruleset, history: History, seed: str, battle: str, *, sees_all: bool) -> SettledBattle:
    """Plays a battle again, from its first entry until its result is announced."""
    chance = None
    last_report = None
    stretch = stretch_from(history, _first_entry_about(history, battle))
    run = _as_it_was(ruleset, history, stretch, seed)
    for entry, put_in in _steps(stretch, run.changes):
        answer = _answer_about(battle, run, entry, put_in)
        if answer and is_report(ruleset, type(answer.action)):
            last_report = answer
            if sees_all and put_in is None:
                chance = _reporters_chance(run, entry, answer) or chance
        is_replaceable = answer is not None and put_in is None
        chance = _gamesmasters_chance(run, entry, battle, is_replaceable=is_replaceable) or chance
        for logged in _play_step(run, entry, put_in):
            event = logged.line.event
            if isinstance(event, BattleSettled) and event.battle == battle and (sees_all or logged.stream == PUBLIC):
                if chance is None:
                    raise Refusal("That result came from no report, so there is none to correct.", "CO-6")
                return SettledBattle(ruleset, chance, logged.line, last_report, _corrections_of(battle, stretch))
    raise Missing(_NO_SUCH_RESULT if sees_all else _NO_PUBLIC_RESULT, "CO-6")


def battles_settled_in(ruleset: Ruleset, history: History, seed: str, number: int) -> list[str]:
    """Plays an entry again, and lists the battles whose results it makes public."""
    stretch = stretch_from(history, number)
    run = _as_it_was(ruleset, history, stretch, seed)
    for entry, put_in in _steps(stretch, run.changes):
        if entry.number <= number:
            _play_step(run, entry, put_in)
    events = (logged.line.event for logged in run.logged if logged.origin == number and logged.stream == PUBLIC)
    return [event.battle for event in events if isinstance(event, BattleSettled)]


def _corrections_of(battle: str, stretch: Stretch) -> tuple[int, ...]:
    """Lists the entries that correct that battle's result, and are still in force."""
    in_force = {correction for correction, change in stretch.changes if change.how != "retract"}
    actions = {entry.number: entry.move.action for entry in stretch.entries if entry.number in in_force}
    return tuple(
        number for number, action in actions.items() if isinstance(action, CorrectResult) and action.battle == battle
    )


def _as_it_was(ruleset: Ruleset, history: History, stretch: Stretch, seed: str) -> Playthrough:
    return Playthrough.begin(rules_that_led_to(history.position(history.last), ruleset), history, stretch, seed)


def _first_entry_about(history: History, battle: str) -> int:
    """Finds where to start playing a battle again. If no entry is about it, that is past the journal's end."""
    whole = stretch_from(history, 1)
    tasks = [(entry.number, entry.move.task) for entry in whole.entries if entry.move.task]
    tasks += [(entry.number, task) for entry in whole.entries for task in entry.defaulted]
    tasks += [(change.entry, change.task) for _, change in whole.changes if change.task]
    return min((number for number, task in tasks if _is_about(task, battle)), default=history.last + 1)


def _is_about(task_id: str, battle: str) -> bool:
    return bool(battle) and TaskKey.read(task_id).is_about(battle)


def _steps(stretch: Stretch, changes: Changes) -> Iterator[tuple[JournalEntry, Change | None]]:
    """Lists each entry, after each change that has been put in before it."""
    for entry in stretch.entries:
        for change in changes.put_in_before(entry):
            yield entry, change
        yield entry, None


def _play_step(run: Playthrough, entry: JournalEntry, put_in: Change | None) -> list[Logged]:
    """Plays one of `_steps`, and gives what it wrote in the log."""
    lines_before = len(run.logged)
    with suppress(Refusal):
        if put_in:
            run.put_in(put_in, entry)
        else:
            run.play(entry)
    return run.logged[lines_before:]


def _gamesmasters_chance(
    run: Playthrough, entry: JournalEntry, battle: str, *, is_replaceable: bool
) -> LastChance | None:
    settle = gamesmasters_report(run.ruleset)
    for task in run.ruleset.open_tasks(run.campaign, ()):
        if settle and task.subject == battle and settle in task.offers:
            return LastChance(entry, saves.copy(run.ruleset, run.campaign), task, settle, is_replaceable)
    return None


def _reporters_chance(run: Playthrough, entry: JournalEntry, report: Move) -> LastChance | None:
    for task in run.ruleset.open_tasks(run.campaign, ()):
        if task.id == report.task:
            position = saves.copy(run.ruleset, run.campaign)
            return LastChance(entry, position, task, type(report.action), is_replaceable=True, reporter=report.seat)
    return None


def _answer_about(battle: str, run: Playthrough, entry: JournalEntry, put_in: Change | None) -> Move | None:
    """Gives the move of one of `_steps`, if it answers a task about that battle."""
    move = None
    if put_in is None:
        move = run.move_for(entry)
    elif put_in.action:
        move = move_of(run.ruleset, put_in, entry)
    return move if move and move.task and _is_about(move.task, battle) else None
