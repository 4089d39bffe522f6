"""Who is remembered for what, once a campaign is over."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from warroom.engine.standings import Standing
from warroom.engine.text import count, ordinal
from warroom.engine.view import View


class Honour(NamedTuple):
    title: str
    players: tuple[str, ...]
    why: str


def honours(view: View[Any], table: list[Standing], scores: list[Mapping[str, int]]) -> Iterator[Honour]:
    """`scores` are each turn's, in order. An honour that everyone would share goes to nobody."""
    players = view.present
    if view.outcome and table:
        figures = (f"{figure.title}: {figure.total:,}." for figure in table[0].figures[:2])
        yield Honour("Victory", view.outcome.winners, " ".join(figures))

    def best(title: str, tally: Mapping[str, int], why: str, noun: str) -> list[Honour]:
        most = max((tally.get(player, 0) for player in players), default=0)
        holders = tuple(player for player in players if tally.get(player, 0) == most)
        return (
            [Honour(title, holders, why.format(count(most, noun)))] if most > 0 and len(holders) < len(players) else []
        )

    def place(turn: Mapping[str, int], player: str) -> int:
        return 1 + sum(score > turn[player] for score in turn.values())

    yield from best("Always at the front", view.games_played, "Played {}.", "game")
    led = Counter(p for turn in scores for p in turn if turn[p] == max(turn.values()) > min(turn.values()))
    yield from best("Longest in the lead", led, "Ahead after {}.", "turn")
    leaps = {
        p: max((new[p] - old[p] for old, new in pairwise(scores) if p in old and p in new), default=0) for p in players
    }
    yield from best("The great offensive", leaps, "Gained {} in one turn.", "point")
    last = scores[-1] if scores else {}
    lowest = {p: max(place(turn, p) for turn in scores if p in turn) for p in last}
    for honour in best("The comeback", {p: lowest[p] - place(last, p) for p in last}, "Climbed {}", "place"):
        yield honour._replace(
            why=f"{honour.why}, from {ordinal(lowest[honour.players[0]])}."
            if len(honour.players) == 1
            else f"{honour.why}."
        )
    yield from best("The chronicler", Counter(view.stories.values()), "Told {}.", "tale")
    for honour in best("Never late", {p: p not in view.people.ever_missed for p in players}, "", ""):
        yield honour._replace(why="Nobody ever had to move on without them.")
