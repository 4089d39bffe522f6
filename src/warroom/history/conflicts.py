"""What to propose for an entry that no longer fits the amended past. Striking it out is the last resort."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from warroom.club.corrections import Change
from warroom.club.moves import Move
from warroom.engine.actions import Action
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history import guesses, trimming
from warroom.history.playthrough import Playthrough
from warroom.history.reports import is_report
from warroom.history.timeline import JournalEntry

# How many questions may be answered for others, to bring a campaign to where one entry fits.
_MOST_ROUNDS = 12


class Conflict(Struct, frozen=True):
    """Something that no longer fits, and what is proposed for it."""

    proposed: Change
    turn: int
    seat: str
    # The label of the action that is refused, or the title of the task that nobody answered.
    what: str
    why: str
    # Whether it is the report of a game that was played on the table.
    is_battle: bool = False


@dataclass
class Misfit:
    """An entry that the amended past refuses, with both pasts as they stand just before it."""

    entry: JournalEntry
    move: Move
    refusal: Refusal
    was: Playthrough
    now: Playthrough
    # By task, the number of the last entry that answers it.
    last_answers: dict[str, int]

    def proposals(self) -> list[Conflict]:
        """Gives the mildest changes that bring the entry nearer to fitting. It may then be refused for more."""
        if self.now.campaign.status == "ended":
            return [self._conflict(Change(self.entry.number, "stop"), "The campaign would have ended before this.")]
        if self._task_in(self._on_credit):
            ways = [self._allow_a_debt, self._keep_the_legal_part]
        else:
            ways = [self._answer_its_twin, self._give_defaults]
            if self._is_report:
                ways += [self._answer_for_others, self._enter_as_gamesmaster]
        for way in ways:
            if found := way():
                return found
        return [self.strike_out()]

    def strike_out(self) -> Conflict:
        return self._conflict(Change(self.entry.number, "drop"))

    # The ways to keep an entry whose task is open.

    def _allow_a_debt(self) -> list[Conflict]:
        task = self._task_in(self._on_credit)
        assert task
        if self.now.changes.allows_debt(self.entry):
            return []
        if not trimming.is_legal(self.move.action, self._view_on_credit, task.subject):
            return []
        return [self._conflict(Change(self.entry.number, "allow"))]

    def _keep_the_legal_part(self) -> list[Conflict]:
        task = self._task_in(self._on_credit)
        assert task
        action = nearest_legal(self._ruleset, self.move.action, self._view_on_credit, task.subject)
        if action is None or action == self.move.action:
            return []
        return [self._replacement(self.move.seat, task, action)]

    # The ways to keep an entry whose task is not open.

    def _answer_its_twin(self) -> list[Conflict]:
        """Gives the answer to the same question under another id, as when a report has been corrected less often."""
        twin = self._twin_in(self.now.campaign)
        return [self._replacement(self.move.seat, twin, self.move.action)] if twin else []

    def _give_defaults(self) -> list[Conflict]:
        """Gives their defaults to the questions that nobody answers, if that brings play to the entry."""
        return self._defaults_that_lead_here(self.now.trial()) or []

    def _answer_for_others(self) -> list[Conflict]:
        """Puts in one answer that brings a played battle about again, such as the gamesmaster's pairing."""
        for task, action in self._answers_to_try():
            seat = task.owners[0]
            change = Change(self.entry.number, "insert", seat, task.id, msgspec.to_builtins(action))
            trial = self.now.trial()
            trial.put_in(change, self.entry)
            defaults = self._defaults_that_lead_here(trial)
            if defaults is not None:
                why = "Without this, a battle that was played would not have come about."
                return [Conflict(change, self.now.campaign.game.turn, seat, task.title, why), *defaults]
        return []

    def _enter_as_gamesmaster(self) -> list[Conflict]:
        """Makes a report the gamesmaster's own, which needs no force to have been picked."""
        if self._old_task is None:
            return []
        fields = msgspec.structs.asdict(self.move.action)
        for task in self._ruleset.open_tasks(self.now.campaign, ()):
            if task.subject == self._old_task.subject and GAMESMASTER in task.owners:
                for offer in task.offers:
                    if is_report(self._ruleset, offer):
                        return [self._replacement(GAMESMASTER, task, offer(**fields))]
        return []

    # What those share.

    @property
    def _ruleset(self) -> Ruleset:
        return self.now.ruleset

    @property
    def _is_report(self) -> bool:
        return is_report(self._ruleset, type(self.move.action))

    @cached_property
    def _on_credit(self) -> Campaign[Any]:
        return self.now.on_credit()

    @cached_property
    def _view_on_credit(self) -> View[Any]:
        return view_for(self._ruleset, self._on_credit, self.move.seat)

    @cached_property
    def _old_task(self) -> Task | None:
        return self._task_in(self.was.campaign)

    def _tasks_offering_it(self, campaign: Campaign[Any]) -> Iterator[Task]:
        player = campaign.player_of(self.move.seat)
        for task in self._ruleset.open_tasks(campaign, [player] if player else []):
            is_theirs = player in task.owners or (
                GAMESMASTER in task.owners and campaign.is_gamesmaster(self.move.seat)
            )
            if is_theirs and type(self.move.action) in task.offers:
                yield task

    def _task_in(self, campaign: Campaign[Any]) -> Task | None:
        return next((task for task in self._tasks_offering_it(campaign) if task.id == self.move.task), None)

    def _twin_in(self, campaign: Campaign[Any]) -> Task | None:
        old = self._old_task
        if old is None or not old.subject:
            return None
        for task in self._tasks_offering_it(campaign):
            if task.id != old.id and task.subject == old.subject and task.kind == old.kind:
                if not self._is_answered_later(task):
                    return task
        return None

    def _is_answered_later(self, task: Task) -> bool:
        return self.last_answers.get(task.id, 0) > self.entry.number

    def _is_asked_in(self, trial: Playthrough) -> bool:
        return bool(self._task_in(trial.campaign) or self._twin_in(trial.campaign))

    def _defaults_that_lead_here(self, trial: Playthrough) -> list[Conflict] | None:
        """Gives defaults in a trial until the entry's task is open, and lists them. Gives None if it never is."""
        if self._is_asked_in(trial):
            return []
        found = []
        for _ in range(_MOST_ROUNDS):
            tasks = self._unanswered(trial.campaign)
            if not tasks or trial.campaign.game.turn > self.was.campaign.game.turn:
                break
            for task in tasks:
                change = Change(self.entry.number, "default", task=task.id)
                found.append(Conflict(change, trial.campaign.game.turn, task.owners[0], task.title, task.if_silent))
                trial.put_in(change, self.entry)
                if self._is_asked_in(trial):
                    return found
        return None

    @cached_property
    def _awaited_then(self) -> set[str]:
        return {task.id for task in self._ruleset.waiting_tasks(self.was.campaign)}

    def _unanswered(self, campaign: Campaign[Any]) -> list[Task]:
        """Lists the tasks that only the amended past is waiting for."""
        return [
            task
            for task in self._ruleset.waiting_tasks(campaign)
            if task.default and task.id not in self._awaited_then and not self._is_answered_later(task)
        ]

    def _answers_to_try(self) -> Iterator[tuple[Task, Action]]:
        campaign = self.now.campaign
        tasks = self._unanswered(campaign)
        tasks += [
            task for task in self._ruleset.open_tasks(campaign, ()) if GAMESMASTER in task.owners and not task.subject
        ]
        for task in tasks:
            view = view_for(self._ruleset, campaign, task.owners[0])
            for offer in task.offers:
                if not is_report(self._ruleset, offer):
                    for action in guesses.simple_answers(offer, view, task.subject):
                        yield task, action

    def _replacement(self, seat: str, task: Task, action: Action) -> Conflict:
        return self._conflict(Change(self.entry.number, "replace", seat, task.id, msgspec.to_builtins(action)))

    def _conflict(self, change: Change, why: str = "") -> Conflict:
        if not why:
            why = (
                "It would no longer have been asked for." if isinstance(self.refusal, Stale) else self.refusal.sentence
            )
        return Conflict(
            change, self.now.campaign.game.turn, self.move.seat, self.move.action.label, why, self._is_report
        )


def nearest_legal(ruleset: Ruleset, action: Action, view: View[Any], subject: str) -> Action | None:
    """Gives the legal action that keeps most of this one, or None if nothing of it would be left."""
    if is_report(ruleset, type(action)):
        return _nearest_report(action, view, subject)
    trimmed = trimming.legal_part(action, view, subject)
    return None if trimmed is None or trimming.is_emptied(action, trimmed) else trimmed


def _nearest_report(report: Action, view: View[Any], subject: str) -> Action | None:
    """Prefers adding what the report now lacks, such as a tie-break, to changing what happened on the table."""
    remains = trimming.without_lost_choices(report, view, subject)
    if remains is None:
        return None
    if trimming.is_legal(remains, view, subject):
        return remains
    return next(guesses.completions(remains, view, subject), None) or trimming.legal_part(remains, view, subject)
