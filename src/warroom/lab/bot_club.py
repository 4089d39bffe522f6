"""A club of bots, who choose moves but leave it to their caller to perform them."""

from collections.abc import Iterator
from random import Random
from typing import Any

from warroom.club.members import Join
from warroom.club.moves import Move, perform
from warroom.engine.bots import TEMPERAMENTS, Bot, BotStyle
from warroom.engine.dice import Dice
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GUEST, Campaign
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
# How often a bot looks at something that holds nobody up, and how often one is late with its starting force.
_BROWSING = 0.2
_LATE = 0.04
# How many such things are looked at, when nobody is awaited, before play counts as stalled.
_PATIENCE = 2000
# A campaign that takes more is counted as unfinished.
MOST_ACTIONS = 100_000


def joining(players: int) -> list[Move]:
    moves = []
    for index in range(players):
        lap, place = divmod(index, len(_NAMES))
        name = f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place]
        moves.append(Move(GUEST, None, Join(name, _FACTIONS[index % len(_FACTIONS)])))
    return moves


class Club:
    """For demos and tests. The lab's campaigns are played by `trial.Trial`."""

    def __init__(self, ruleset: Ruleset, random: Random, *, cautious: bool = False) -> None:
        self.ruleset = ruleset
        self.random = random
        self.cautious = cautious
        self._bots: dict[str, Bot] = {}

    def answer(self, campaign: Campaign[Any], task: Task) -> Move | None:
        seat = self.random.choice(task.owners)
        if seat not in self._bots:
            style = BotStyle(self.random.choice(list(TEMPERAMENTS)), cautious=self.cautious)
            self._bots[seat] = bot_for(self.ruleset, Random(self.random.random()), style)
        action = self._bots[seat].answer(view_for(self.ruleset, campaign, seat), task)
        return None if action is None else Move(seat, task.id, action)

    def next_move(self, campaign: Campaign[Any]) -> Move:
        waiting = self.ruleset.waiting_tasks(campaign)
        if not waiting or self.random.random() < _BROWSING:
            optional = [task for task in self.ruleset.open_tasks(campaign) if task.offers and not task.waits]
            for _ in range(bool(optional) if waiting else _PATIENCE):
                if move := self.answer(campaign, self.random.choice(optional)):
                    return move
        assert waiting, "Nobody is awaited, and no bot wants to do anything"
        if campaign.status == "setup" and (self.cautious or self.random.random() > _LATE):
            # Set-up closes with the task that has a default, so the others go first.
            waiting = [task for task in waiting if task.default is None] or waiting
        task = self.random.choice(waiting)
        move = self.answer(campaign, task)
        assert move is not None, f"The bot left {task.id} unanswered"
        return move

    def play_out(self, campaign: Campaign[Any], players: int, seed: str) -> Iterator[Move]:
        """Plays a new campaign to its end, yielding each move once it is made."""
        arrivals = iter(joining(players))
        for _ in range(MOST_ACTIONS):
            if campaign.status == "ended":
                return
            move = next(arrivals, None) or self.next_move(campaign)
            perform(self.ruleset, campaign, move, Dice(seed))
            yield move
