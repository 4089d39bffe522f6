"""An entry that no longer fits the amended past, and the conflicts that are made of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warroom.club.corrections import Change
from warroom.club.moves import Move
from warroom.engine.actions import Action
from warroom.engine.refusal import NotYours, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.history.answers import Answers
from warroom.history.playthrough import Playthrough
from warroom.history.reports import is_report
from warroom.history.timeline import JournalEntry

# What kind of thing is proposed, from the mildest to the most drastic.
Remedy = Literal["debt", "legal_part", "other_task", "gamesmasters_report", "default", "answer", "strike", "stop"]


class Conflict(Struct, frozen=True):
    """Something that no longer fits, and what is proposed for it."""

    proposed: Change
    turn: int
    seat: str
    # The label of the action that is refused, or the title of the task that nobody answered.
    what: str
    why: str
    remedy: Remedy
    # How many games that were played on the table the proposal strikes out.
    battles_lost: int = 0
    # The entry's task, if it is still open and only the answer is refused.
    open_task: str = ""
    # Whose move it was, if it was a player's. A gamesmaster who plays makes such moves from the gamesmaster's seat.
    player: str = ""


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

    def allowing_a_debt(self) -> Conflict:
        return self._conflict(Change(self.entry.number, "allow"), "debt")

    def replacing(self, remedy: Remedy, seat: str, task: Task, action: Action) -> Conflict:
        change = Change(self.entry.number, "replace", seat, task.id, msgspec.to_builtins(action))
        return self._conflict(change, remedy)

    def striking_out(self) -> Conflict:
        conflict = self._conflict(Change(self.entry.number, "drop"), "strike")
        if self.is_report and self.answers.is_last_word(self.old_subject, self.entry.number):
            return replace(conflict, battles_lost=1)
        return conflict

    def stopping(self) -> Conflict:
        conflict = self._conflict(Change(self.entry.number, "stop"), "stop")
        battles = self.answers.count_battles_from(self.entry.number)
        return replace(conflict, why="The campaign would have ended before this.", battles_lost=battles)

    def _conflict(self, proposed: Change, remedy: Remedy) -> Conflict:
        why = self.refusal.sentence
        if isinstance(self.refusal, Stale | NotYours):
            why = "It would no longer have been asked for."
        task = self.task_in(self.now.campaign)
        return Conflict(
            proposed,
            turn=self.now.campaign.game.turn,
            seat=self.move.seat,
            what=self.move.action.label,
            why=why,
            remedy=remedy,
            open_task=task.id if task else "",
            player=self._player(),
        )

    def _player(self) -> str:
        if self.old_task is None or GAMESMASTER in self.old_task.owners:
            return ""
        return self.was.campaign.player_of(self.move.seat) or ""
