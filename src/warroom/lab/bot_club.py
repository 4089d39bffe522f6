"""A club of bots, who choose the next move of any campaign."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from warroom.club.members import Join
from warroom.club.moves import Move, perform
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.actions import Action
from warroom.engine.bots import TEMPERAMENTS, Bot, BotStyle
from warroom.engine.dice import Dice
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, GUEST, Campaign
from warroom.engine.tasks import Task
from warroom.engine.view_builder import view_for
from warroom.lab.bots import bot_for

_NAMES = "Ana Ben Cleo Dev Elin Femi Gus Hana Ivo Juno Kofi Lena Milo Nia Omar Pia".split()
_FACTIONS = (
    "Northern League",
    "Iron Coast",
    "Sunset Throne",
    "Free Ports",
    "Amber Union",
    "Storm Republic",
    "Southern Cross",
    "Salt Marches",
)
_SIDES = ("The Crown", "The Rebellion", "The Guilds", "The Exiles", "The Faithful", "The Horde")
_CHANCE_OF_AN_OPTIONAL_TASK = 0.2
_CHANCE_OF_A_LATE_STARTING_FORCE = 0.04
# How many optional tasks are tried, with nobody awaited, before play counts as stalled.
_MOST_IDLE_TRIES = 2000
# A campaign that takes more is counted as one that does not end.
MOST_ACTIONS = 100_000


def join_moves(players: int) -> list[Move]:
    """Makes a move for each player to join. When the names run out, they go on with "Ana 2"."""
    moves = []
    for index in range(players):
        repeats, place = divmod(index, len(_NAMES))
        name = f"{_NAMES[place]} {repeats + 1}" if repeats else _NAMES[place]
        moves.append(Move(GUEST, None, Join(name, _FACTIONS[index % len(_FACTIONS)])))
    return moves


def side_moves(sizes: Sequence[int]) -> list[Move]:
    """Makes the moves that put those who have joined on sides of those sizes. The sides take turns to pick."""
    if not sizes:
        return []
    picks = [f"s{side}" for place in range(max(sizes)) for side, size in enumerate(sizes, 1) if place < size]
    actions: list[Action] = [NameSides(_SIDES[: len(sizes)])]
    actions += [PlaceOnSide(f"p{number}", side) for number, side in enumerate(picks, 1)]
    return [Move(GAMESMASTER, None, action) for action in actions]


class BotClub:
    """Plays every seat, for demos and tests. The lab's campaigns are played by `Simulation`."""

    def __init__(self, ruleset: Ruleset, random: Random, *, cautious: bool = False) -> None:
        self.ruleset = ruleset
        self.random = random
        self.cautious = cautious
        self._bots: dict[str, Bot] = {}

    def answer(self, campaign: Campaign[Any], task: Task) -> Move | None:
        """Asks the bot of one of the task's owners. Returns None if it leaves the task alone."""
        seat = self.random.choice(task.owners)
        if seat not in self._bots:
            style = BotStyle(self.random.choice(list(TEMPERAMENTS)), cautious=self.cautious)
            self._bots[seat] = bot_for(self.ruleset, Random(self.random.random()), style)
        action = self._bots[seat].answer(view_for(self.ruleset, campaign, seat), task)
        return None if action is None else Move(seat, task.id, action)

    def next_move(self, campaign: Campaign[Any]) -> Move:
        waiting = self.ruleset.waiting_tasks(campaign)
        if not waiting:
            move = self._optional_move(campaign, _MOST_IDLE_TRIES)
            assert move is not None, "Nobody is awaited, and no bot wants to do anything"
            return move
        if self.random.random() < _CHANCE_OF_AN_OPTIONAL_TASK and (move := self._optional_move(campaign, tries=1)):
            return move
        if campaign.status == "setup" and (self.cautious or self.random.random() > _CHANCE_OF_A_LATE_STARTING_FORCE):
            # The task that has a default closes the set-up, so the others go first.
            waiting = [task for task in waiting if task.default is None] or waiting
        task = self.random.choice(waiting)
        move = self.answer(campaign, task)
        assert move is not None, f"The bot left {task.id} unanswered"
        return move

    def _optional_move(self, campaign: Campaign[Any], tries: int) -> Move | None:
        """Offers the bots random tasks that hold nobody up, until one is answered."""
        optional = [task for task in self.ruleset.open_tasks(campaign) if task.offers and not task.waits]
        if not optional:
            return None
        for _ in range(tries):
            if move := self.answer(campaign, self.random.choice(optional)):
                return move
        return None

    def play_out(self, campaign: Campaign[Any], players: int, seed: str, sides: Sequence[int] = ()) -> Iterator[Move]:
        """Plays a new campaign to its end, yielding each move once it is made."""
        joins = iter(join_moves(players) + side_moves(sides))
        for _ in range(MOST_ACTIONS):
            if campaign.status == "ended":
                return
            move = next(joins, None) or self.next_move(campaign)
            perform(self.ruleset, campaign, move, Dice(seed))
            yield move
