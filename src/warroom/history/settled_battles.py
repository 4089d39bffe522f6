"""Finding the moment at which a battle's result became final, so that it can be corrected there (CO-6)."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from warroom.club.corrections import Change
from warroom.club.moves import Move
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.fields import read
from warroom.engine.log import Line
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
from warroom.history.reports import gamesmasters_report
from warroom.history.timeline import History, JournalEntry, Stretch, stretch_from

# A battle that is secret gets the same answer as one that never was.
_NO_SUCH_RESULT = "There is no such result to correct. It may have been taken back."
_NO_PUBLIC_RESULT = f"{_NO_SUCH_RESULT} For a secret one, the seal must be broken first."


@dataclass(frozen=True)
class LastChance:
    """The last moment at which the gamesmaster could have entered a battle's result."""

    entry: JournalEntry
    position: Campaign[Any]
    task: Task
    # The move that then made the result final, if it was an answer about this battle.
    answer: Move | None
    # Whether that answer is the entry itself, so that the gamesmaster's report can take its place.
    is_replaceable: bool


@dataclass(frozen=True)
class SettledBattle:
    ruleset: Ruleset
    chance: LastChance
    # The line that announced its result.
    line: Line

    @property
    def settle(self) -> type[Action]:
        settle = gamesmasters_report(self.ruleset)
        assert settle
        return settle

    def position_for(self, present: Campaign[Any]) -> Campaign[Any]:
        """Copies the position at that moment, with the gamesmasters' seats and seal as they are now."""
        position = saves.copy(self.ruleset, self.chance.position)
        position.gamesmaster_plays = present.gamesmaster_plays
        position.people.deputy = present.people.deputy
        position.seal_broken = present.seal_broken or present.status == "ended"
        position.undoable = {}
        return position

    def view_for(self, present: Campaign[Any], seat: str) -> View[Any]:
        return view_for(self.ruleset, self.position_for(present), seat, present.shows_all_to(seat))

    def read_report(self, fields: Mapping[str, Any], view: View[Any]) -> Action:
        """Reads a corrected report, and checks it against what its maker may see of that moment."""
        report = read(self.settle, {**fields, "type": self.settle.tag()})
        report.validate(view, self.chance.task.subject)
        return report

    def change_to(self, report: Action) -> Change:
        number = self.chance.entry.number
        fields = msgspec.to_builtins(report)
        if self.chance.is_replaceable:
            return Change(number, "replace", GAMESMASTER, self.chance.task.id, fields)
        return Change(number, "insert", GAMESMASTER, self.chance.task.id, fields)


def find_settled(ruleset: Ruleset, history: History, seed: str, battle: str, *, sees_all: bool) -> SettledBattle:
    """Plays a battle again from its first entry until its result is announced."""
    chance = None
    if first := _first_entry_about(history, battle):
        stretch = stretch_from(history, first)
        run = Playthrough.begin(rules_that_led_to(history.position(history.last), ruleset), history, stretch, seed)
        lines_seen = 0
        for entry, put_in in _steps(stretch, run.changes):
            chance = _chance_before(run, battle, entry, put_in) or chance
            _play_step(run, entry, put_in)
            for logged in run.logged[lines_seen:]:
                event = logged.line.event
                is_result = isinstance(event, BattleSettled) and event.battle == battle
                if is_result and (sees_all or logged.stream == PUBLIC):
                    return _settled(ruleset, chance, logged.line)
            lines_seen = len(run.logged)
    raise Missing(_NO_SUCH_RESULT if sees_all else _NO_PUBLIC_RESULT, "CO-6")


def battles_settled_in(ruleset: Ruleset, history: History, seed: str, number: int) -> list[Line]:
    """Gives the public results that an entry announces, by playing it again. Stored format 1 kept only their words."""
    stretch = stretch_from(history, number)
    run = Playthrough.begin(rules_that_led_to(history.position(history.last), ruleset), history, stretch, seed)
    for entry, put_in in _steps(stretch, run.changes):
        if entry.number <= number:
            _play_step(run, entry, put_in)
    lines = (logged.line for logged in run.logged if logged.origin == number and logged.stream == PUBLIC)
    return [line for line in lines if isinstance(line.event, BattleSettled)]


def _settled(ruleset: Ruleset, chance: LastChance | None, line: Line) -> SettledBattle:
    if chance is None:
        raise Refusal("That result was never reported, so it has no report to correct. Use the journal.", "CO-6")
    return SettledBattle(ruleset, chance, line)


def _first_entry_about(history: History, battle: str) -> int | None:
    whole = stretch_from(history, 1)
    tasks = [(entry.number, entry.move.task) for entry in whole.entries if entry.move.task]
    tasks += [(entry.number, task) for entry in whole.entries for task in entry.defaulted]
    tasks += [(change.entry, change.task) for _, change in whole.changes if change.task]
    return min((number for number, task in tasks if _is_about(task, battle)), default=None)


def _is_about(task_id: str, battle: str) -> bool:
    return bool(battle) and TaskKey.read(task_id).is_about(battle)


def _steps(stretch: Stretch, changes: Changes) -> Iterator[tuple[JournalEntry, Change | None]]:
    """Lists each entry, after each change that has been put in before it."""
    for entry in stretch.entries:
        for change in changes.put_in_before(entry):
            yield entry, change
        yield entry, None


def _play_step(run: Playthrough, entry: JournalEntry, put_in: Change | None) -> None:
    with suppress(Refusal):
        if put_in:
            run.put_in(put_in, entry)
        else:
            run.play(entry)


def _chance_before(run: Playthrough, battle: str, entry: JournalEntry, put_in: Change | None) -> LastChance | None:
    settle = gamesmasters_report(run.ruleset)
    tasks = run.ruleset.open_tasks(run.campaign, ())
    task = next((task for task in tasks if task.subject == battle and settle in task.offers), None)
    if task is None:
        return None
    move = None
    if put_in is None:
        move = run.move_for(entry)
    elif put_in.action:
        move = move_of(run.ruleset, put_in, entry)
    answer = move if move and move.task and _is_about(move.task, battle) else None
    position = saves.copy(run.ruleset, run.campaign)
    return LastChance(entry, position, task, answer, is_replaceable=answer is not None and put_in is None)
