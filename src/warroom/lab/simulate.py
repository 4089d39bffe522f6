"""Whole campaigns, played by bots on the same engine as the pages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from time import perf_counter
from typing import Any

from msgspec import Struct

from warroom.engine.dice import Dice
from warroom.engine.play import Move, new_campaign, perform
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.lab.club import Club

# A campaign that takes more is counted as unfinished.
MOST_ACTIONS = 100_000


class Summary(Struct):
    ruleset: str
    players: int
    games: int = 0
    finished: int = 0
    actions: int = 0
    turns: int = 0
    seconds: float = 0
    endings: dict[str, int] = {}
    action_counts: dict[str, int] = {}


def play_out(club: Club, campaign: Campaign[Any], players: int, seed: str) -> Iterator[Move]:
    """Plays a new campaign to its end, yielding each move once it is made."""
    joining = iter(club.joining(players))
    for _ in range(MOST_ACTIONS):
        if campaign.status == "ended":
            return
        move = next(joining, None) or club.next_move(campaign)
        perform(club.ruleset, campaign, move, Dice(seed))
        yield move


def simulate(ruleset: Ruleset, games: Iterable[int], players: int, seed: str) -> Summary:
    summary, started = Summary(ruleset.key, players), perf_counter()
    endings: Counter[str] = Counter()
    actions: Counter[str] = Counter()
    for game in games:
        game_seed = f"{seed}/{game}"
        campaign = new_campaign(ruleset, "Simulation", ruleset.settings(), game_seed)
        moves = play_out(Club(ruleset, Random(game_seed)), campaign, players, game_seed)
        actions.update(move.action.tag() for move in moves)
        summary.games += 1
        summary.turns += campaign.game.turn
        if campaign.outcome:
            endings[campaign.outcome.ending] += 1
    summary.finished, summary.actions = endings.total(), actions.total()
    summary.endings, summary.action_counts = dict(endings.most_common()), dict(actions.most_common())
    summary.seconds = round(perf_counter() - started, 2)
    return summary
