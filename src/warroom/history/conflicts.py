"""An entry that no longer fits the amended past, and the conflicts that are made of it."""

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
from warroom.history.answers import Answers
from warroom.history.playthrough import Playthrough
from warroom.history.reports import is_report
from warroom.history.timeline import JournalEntry


class Conflict(Struct, frozen=True):
    """Something that no longer fits, and what is proposed for it."""

    proposed: Change
    turn: int
    seat: str
    # The label of the action that is refused, or the title of the task that nobody answered.
    what: str
    why: str
    # Whether the entry is the last report of a game that was played on the table.
    is_battle: bool = False

    @property
    def loses_a_battle(self) -> bool:
        return self.is_battle and self.proposed.how == "drop"


@dataclass
class Misfit:
    """An entry that the amended past refuses, with both pasts as they stand just before it."""

    entry: JournalEntry
    move: Move
    refusal: Refusal
    was: Playthrough
    now: Playthrough
    answers: Answers

    @property
    def ruleset(self) -> Ruleset:
        return self.now.ruleset

    @property
    def is_report(self) -> bool:
        return is_report(self.ruleset, type(self.move.action))

    @cached_property
    def old_task(self) -> Task | None:
        """The task that the entry answered before this amendment."""
        old_move = self.was.move_for(self.entry)
        if old_move is None:
            return None
        tasks = self._tasks_of(old_move.seat, self.was.campaign)
        return next((task for task in tasks if task.id == old_move.task), None)

    @property
    def old_subject(self) -> str:
        return self.old_task.subject if self.old_task else ""

    @cached_property
    def leads_to_a_report(self) -> bool:
        """Whether the entry is a report, or a step on the way to one."""
        return self.is_report or self.answers.is_reported_after(self.old_subject, self.entry.number)

    def tasks_offering_it(self, campaign: Campaign[Any]) -> Iterator[Task]:
        tasks = self._tasks_of(self.move.seat, campaign)
        return (task for task in tasks if type(self.move.action) in task.offers)

    def task_in(self, campaign: Campaign[Any]) -> Task | None:
        """Finds the entry's task, if it is open and offers the entry's action."""
        return next((task for task in self.tasks_offering_it(campaign) if task.id == self.move.task), None)

    def _tasks_of(self, seat: str, campaign: Campaign[Any]) -> Iterator[Task]:
        player = campaign.player_of(seat)
        for task in self.ruleset.open_tasks(campaign, [player] if player else []):
            if player in task.owners or (GAMESMASTER in task.owners and campaign.is_gamesmaster(seat)):
                yield task

    def players_in(self, campaign: Campaign[Any], subject: str) -> set[str]:
        """Gives the players who are asked anything about a subject, such as the two sides of a battle."""
        tasks = (task for task in self.ruleset.open_tasks(campaign, ()) if task.subject == subject)
        return {owner for task in tasks for owner in task.owners} - {GAMESMASTER}

    def replacement(self, seat: str, task: Task, action: Action) -> Conflict:
        return self.conflict(Change(self.entry.number, "replace", seat, task.id, msgspec.to_builtins(action)))

    def striking_out(self) -> Conflict:
        return self.conflict(Change(self.entry.number, "drop"))

    def conflict(self, proposed: Change) -> Conflict:
        why = self.refusal.sentence
        if proposed.how == "stop":
            why = "The campaign would have ended before this."
        elif isinstance(self.refusal, Stale):
            why = "It would no longer have been asked for."
        is_battle = self.is_report and self.answers.is_last_word(self.old_subject, self.entry.number)
        return Conflict(proposed, self.now.campaign.game.turn, self.move.seat, self.move.action.label, why, is_battle)
