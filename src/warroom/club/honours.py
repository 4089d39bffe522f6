"""Who is remembered for what, once a campaign is over."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from warroom.engine.side_standings import rank_sides
from warroom.engine.standings import Standing
from warroom.engine.text import count, listed, ordinal
from warroom.engine.view import View
from warroom.engine.working import Working

# Each player's score after one turn.
Scores = Mapping[str, int]


class Honour(NamedTuple):
    title: str
    players: tuple[str, ...]
    why: str


def honours(view: View[Any], table: Sequence[Standing], scores_by_turn: Sequence[Scores]) -> list[Honour]:
    """Lists those that somebody has earned. An honour that everyone would share goes to nobody."""
    players = list(view.present)
    found = (
        _victory(view, table),
        _champion(view, table),
        _most_games(view.games_played, players),
        _longest_lead(scores_by_turn, players),
        _greatest_gain(scores_by_turn, players),
        _comeback(scores_by_turn, table, players),
        _most_stories(Counter(view.stories.values()), players),
        _never_late(view.people.ever_missed, players),
    )
    return [honour for honour in found if honour.players]


def _best(tally: Mapping[str, int], players: Collection[str]) -> tuple[tuple[str, ...], int]:
    """Gives those who have the most, and how much that is. It names nobody if that is nothing, or all have it."""
    most = max((tally.get(player, 0) for player in players), default=0)
    holders = tuple(player for player in players if tally.get(player, 0) == most)
    if most <= 0 or len(holders) == len(players):
        return (), most
    return holders, most


def _victory(view: View[Any], table: Sequence[Standing]) -> Honour:
    if not view.outcome or not table:
        return Honour("Victory", (), "")
    winners = view.outcome.winners
    if sides := rank_sides(view, table):
        names = listed(side.name for side in view.sides.among(winners))
        return Honour(f"Victory for {names}", winners, _in_figures(sides[0].figures, is_mean=sides[0].is_mean))
    return Honour("Victory", winners, _in_figures(table[0].figures))


def _champion(view: View[Any], table: Sequence[Standing]) -> Honour:
    """Goes, in a campaign of sides, to whoever would have won on their own."""
    best = tuple(row.player for row in table if row.place == 1)
    if not view.sides or len(best) == len(table):
        return Honour("The champion", (), "")
    return Honour("The champion", best, "First among all the players.")


def _in_figures(figures: Sequence[Working], *, is_mean: bool = False) -> str:
    each = " a head" if is_mean else ""
    return " ".join(f"{figure.title}: {figure.total:,}{each}." for figure in figures[:2])


def _most_games(games_played: Mapping[str, int], players: Collection[str]) -> Honour:
    holders, games = _best(games_played, players)
    return Honour("Always at the front", holders, f"Played {count(games, 'game')}.")


def _longest_lead(scores_by_turn: Sequence[Scores], players: Collection[str]) -> Honour:
    turns_ahead: Counter[str] = Counter()
    for scores in scores_by_turn:
        # Nobody leads while all are level.
        if len(set(scores.values())) > 1:
            top = max(scores.values())
            turns_ahead.update(player for player, score in scores.items() if score == top)
    holders, turns = _best(turns_ahead, players)
    return Honour("Longest in the lead", holders, f"Ahead after {count(turns, 'turn')}.")


def _greatest_gain(scores_by_turn: Sequence[Scores], players: Collection[str]) -> Honour:
    gains = dict.fromkeys(players, 0)
    for before, after in pairwise(scores_by_turn):
        for player in gains.keys() & before.keys() & after.keys():
            gains[player] = max(gains[player], after[player] - before[player])
    holders, gain = _best(gains, players)
    return Honour("The great offensive", holders, f"Gained {count(gain, 'point')} in one turn.")


def _comeback(scores_by_turn: Sequence[Scores], table: Sequence[Standing], players: Collection[str]) -> Honour:
    """Goes to whoever finished furthest above their lowest place. The finish is the table's, with its tie-breaks."""
    finishes = {row.player: row.place for row in table}
    lowest = dict(finishes)
    for scores in scores_by_turn:
        # To rise because somebody has left is no climb.
        finishers = {player: score for player, score in scores.items() if player in finishes}
        for player, score in finishers.items():
            place = 1 + sum(other > score for other in finishers.values())
            lowest[player] = max(lowest[player], place)
    holders, climb = _best({player: lowest[player] - finishes[player] for player in finishes}, players)
    why = f"Climbed {count(climb, 'place')}"
    if len(holders) == 1:
        why += f", from {ordinal(lowest[holders[0]])}"
    return Honour("The comeback", holders, f"{why}.")


def _most_stories(stories_told: Mapping[str, int], players: Collection[str]) -> Honour:
    holders, stories = _best(stories_told, players)
    return Honour("The chronicler", holders, f"Told {count(stories, 'tale')}.")


def _never_late(ever_missed: Collection[str], players: Collection[str]) -> Honour:
    holders, _ = _best({player: 1 for player in players if player not in ever_missed}, players)
    return Honour("Never late", holders, "Nobody ever had to move on without them.")
