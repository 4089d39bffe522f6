"""The bots who keep a demo's one visitor company."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import Any

from warroom.club.moves import Move
from warroom.engine.fields import chosen, describe
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.lab.bot_club import Club


def _is_a_game(task: Task) -> bool:
    return task.offers_type("report") or any(each.action.tag() == "report" for each in task.withheld)


class Company:
    """Their moves between two of the visitor's."""

    def __init__(self, ruleset: Ruleset, campaign: Campaign[Any], visitor: str, random: Random) -> None:
        self.ruleset, self.visitor, self.club = ruleset, visitor, Club(ruleset, random, cautious=True)
        self._first = {task.id for task in ruleset.waiting_tasks(campaign)}
        self._prepared: set[str] = set()

    def next_move(self, campaign: Campaign[Any]) -> Move | None:
        return next(filter(None, chain(self._answers(campaign), self._pastimes(campaign))), None)

    def _answers(self, campaign: Campaign[Any]) -> Iterator[Move | None]:
        tasks = self.ruleset.open_tasks(campaign, ())
        games = {(task.kind, task.subject): task for task in tasks if self.visitor in task.owners and _is_a_game(task)}
        for task in tasks:
            if not task.waits or self.visitor in task.owners:
                continue
            if self.visitor == GAMESMASTER:
                # They are shown one step at a time or, where there are no turns, one round of reports.
                if task.id in self._first if self.ruleset.phases else task.kind != "confirm":
                    yield self.club.answer(campaign, task)
            elif visitors := games.get((task.kind, task.subject)):
                yield self._against_the_visitor(campaign, task, visitors)
            else:
                yield self.club.answer(campaign, task)

    def _against_the_visitor(self, campaign: Campaign[Any], task: Task, visitors: Task) -> Move | None:
        """It is for the visitor to report the game or call it off, so a bot only does what the report waits for."""
        if not visitors.waits:
            return Move(task.owners[0], task.id, task.default) if task.default else None
        if task.offers_type("report") or task.id in self._prepared:
            return None
        self._prepared.add(task.id)
        move = self.club.answer(campaign, task)
        return move if move and type(move.action) not in self.ruleset.lab.shunned_actions else None

    def _pastimes(self, campaign: Campaign[Any]) -> Iterator[Move | None]:
        played, trials = campaign.games_played, self.ruleset.lab
        for player in campaign.present if trials.optional_tasks and campaign.status == "running" else ():
            may_start = self.visitor == GAMESMASTER or played.get(player, 0) < played.get(self.visitor, 0)
            for task in self.ruleset.free_tasks(campaign, player) if player != self.visitor else ():
                if (
                    task.offers
                    and task.kind in trials.optional_tasks
                    and (may_start or task.kind not in trials.game_starting_tasks)
                ):
                    move = self.club.answer(campaign, task)
                    yield None if move and self._names_the_visitor(move) else move

    def _names_the_visitor(self, move: Move) -> bool:
        """A bot does not remember being turned down, so it would ask them again and again."""
        return any(value == self.visitor for _, value in chosen(describe(type(move.action)), move.action))
