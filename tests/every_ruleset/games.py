"""Bot campaigns, played once and shared by the tests."""

from dataclasses import dataclass
from functools import cache
from random import Random

from warroom.engine import saves
from warroom.engine.play import new_campaign
from warroom.engine.state import GAMESMASTER
from warroom.lab.club import Club
from warroom.lab.simulate import play_out

SIZES = (2, 3, 4, 5, 7)
GAMES = 150


@dataclass
class Game:
    seed: str
    moves: list
    # The stored state after each move.
    saves: list


@cache
def game(ruleset, number):
    seed = f"suite {number}"
    campaign, played = new_campaign(ruleset, "Test", ruleset.settings(), seed), Game(seed, [], [])
    for move in play_out(Club(ruleset, Random(seed)), campaign, SIZES[number % len(SIZES)], seed):
        played.moves.append(move)
        played.saves.append(saves.dump(ruleset, campaign) if number < 40 or campaign.status == "ended" else None)
    return played


@cache
def varied_positions(ruleset):
    """A game and a move count for each mix of offers that arises, so that rare tasks are tried as well as common."""
    found = {}
    for number in range(40):
        for index, save in enumerate(game(ruleset, number).saves):
            campaign = saves.load(ruleset, save)
            for task in ruleset.open_tasks(campaign):
                found.setdefault((campaign.status, task.kind, task.offers, task.waits), (number, index))
    return [(game(ruleset, number), index) for number, index in dict.fromkeys(found.values())]


def seats_in(campaign):
    return [GAMESMASTER, *campaign.players]
