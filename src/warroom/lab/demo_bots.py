"""The bots who play in a demo, around its one visitor."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import Any

from warroom.club.awards import Award
from warroom.club.claims import ApproveClaim, Claim
from warroom.club.contests import StartContest, entry_id
from warroom.club.friendlies import RecordFriendly
from warroom.club.moves import Move
from warroom.engine.fields import chosen, describe
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.lab.bot_club import BotClub


def club_life(ruleset: Ruleset, campaign: Campaign[Any]) -> list[Move]:
    """Gives a new demo a contest with one claim still to answer, a friendly game, and an award."""
    first, second, *_ = campaign.present
    moves = [
        Move(GAMESMASTER, None, StartContest("Painting")),
        Move(first, None, Claim("c1", 3, "Finished the whole force, bases and all")),
        Move(GAMESMASTER, None, ApproveClaim("c1-1")),
        Move(second, None, Claim("c1", 2, "Built and painted a set of terrain")),
        Move(second, None, RecordFriendly(guests=("Robin",), winners=(second,), note="Teaching a newcomer")),
    ]
    # The score is listed first, so this is a currency if there is one.
    currency = next(reversed(ruleset.awardable), None)
    if currency and campaign.status == "running" and first in ruleset.contenders(campaign):
        moves.append(Move(GAMESMASTER, None, Award((first,), currency, 1, "First to field a painted force")))
    return moves


class DemoBots:
    """Chooses the bots' moves between one move of the visitor's and the next."""

    def __init__(self, ruleset: Ruleset, visitor: str, awaited_at_first: list[Task], random: Random) -> None:
        self.ruleset = ruleset
        self.visitor = visitor
        self.club = BotClub(ruleset, random, cautious=True)
        self._awaited_at_first = {task.id for task in awaited_at_first}
        # The ids of the tasks by which a bot has prepared for a game against the visitor.
        self._prepared: set[str] = set()

    def next_move(self, campaign: Campaign[Any]) -> Move | None:
        moves = chain(self._approvals(campaign), self._awaited_moves(campaign), self._optional_moves(campaign))
        return next((move for move in moves if move), None)

    def _approvals(self, campaign: Campaign[Any]) -> Iterator[Move]:
        """Lets the gamesmaster's bot approve the visitor's claims for points."""
        for key, contest in campaign.contests.items():
            for number, claim in contest.claims.items():
                if claim.player == self.visitor:
                    yield Move(GAMESMASTER, None, ApproveClaim(entry_id(key, number)))

    def _awaited_moves(self, campaign: Campaign[Any]) -> Iterator[Move | None]:
        tasks = self.ruleset.open_tasks(campaign, ())
        visitors_games = {
            (task.kind, task.subject): task for task in tasks if self.visitor in task.owners and _is_a_game(task)
        }
        for task in tasks:
            if not task.waits or self.visitor in task.owners:
                continue
            if self.visitor == GAMESMASTER:
                if not self._is_held_back(task):
                    yield self.club.answer(campaign, task)
            elif visitors_task := visitors_games.get((task.kind, task.subject)):
                yield self._move_against_the_visitor(campaign, task, visitors_task)
            else:
                yield self.club.answer(campaign, task)

    def _is_held_back(self, task: Task) -> bool:
        """Lets a visiting gamesmaster see one phase at a time or, with no turns, one round of reports."""
        if self.ruleset.phases:
            return task.id not in self._awaited_at_first
        return task.kind == "confirm"

    def _move_against_the_visitor(self, campaign: Campaign[Any], task: Task, visitors_task: Task) -> Move | None:
        """Does only what the report waits for, since it is for the visitor to report the game or call it off."""
        if not visitors_task.waits:
            return Move(task.owners[0], task.id, task.default) if task.default else None
        if task.offers_type("report") or task.id in self._prepared:
            return None
        self._prepared.add(task.id)
        move = self.club.answer(campaign, task)
        if move is None or type(move.action) in self.ruleset.lab.shunned_actions:
            return None
        return move

    def _optional_moves(self, campaign: Campaign[Any]) -> Iterator[Move]:
        if campaign.status != "running" or not self.ruleset.lab.optional_tasks:
            return
        for player in campaign.present:
            if player == self.visitor:
                continue
            for task in self._optional_tasks(campaign, player):
                move = self.club.answer(campaign, task)
                # A bot does not remember being turned down, so it would ask the visitor again and again.
                if move and not self._names_the_visitor(move):
                    yield move

    def _optional_tasks(self, campaign: Campaign[Any], player: str) -> list[Task]:
        """Lists what a bot may do unasked. It starts a game only to keep up with a visitor who plays."""
        kinds = set(self.ruleset.lab.optional_tasks)
        games = campaign.games_played
        if self.visitor != GAMESMASTER and games.get(player, 0) >= games.get(self.visitor, 0):
            kinds -= set(self.ruleset.lab.game_starting_tasks)
        return [task for task in self.ruleset.free_tasks(campaign, player) if task.offers and task.kind in kinds]

    def _names_the_visitor(self, move: Move) -> bool:
        return any(value == self.visitor for _, value in chosen(describe(type(move.action)), move.action))


def _is_a_game(task: Task) -> bool:
    return task.offers_type("report") or any(each.action.tag() == "report" for each in task.withheld)
