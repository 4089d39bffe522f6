"""The standings chart's geometry."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import msgspec

from warroom.engine.side_standings import SideStanding, rank_sides, scores_by_side
from warroom.engine.sides import Side
from warroom.engine.standings import Standing
from warroom.engine.state import Player
from warroom.engine.view import View

# Each turn, oldest first, with the JSON of its scores.
StoredScores = tuple[tuple[int, bytes], ...]

_LEFT = 24
# Where the lines end, and how many letters of a name then fit. A side's name is usually the longer.
_ROOM_FOR_PLAYERS = (244, 11)
_ROOM_FOR_SIDES = (204, 17)
_TOP = 12
_FOOT = 24
_LEAST_PLOT_HEIGHT = 130
_MOST_TURN_LABELS = 8
_MOST_SCORE_LINES = 4
_LABEL_HEIGHT = 16
# The lines of players with equal scores are drawn a little apart, so that none hides another.
_SPREAD = 7


@dataclass(frozen=True)
class Series:
    """One player's or one side's line, with the label at its end."""

    holder: Player | Side
    score: int
    points: str
    label_y: int


@dataclass(frozen=True)
class Chart:
    height: int
    series: list[Series]
    # Positions along each axis, with their labels.
    turns: list[tuple[int, int]]
    scores: list[tuple[int, int]]
    right: int
    letters: int
    left: int = _LEFT


@dataclass(frozen=True)
class _Plot:
    """The turns and scores that the axes span."""

    first_turn: int
    last_turn: int
    lowest: int
    highest: int
    height: int
    right: int

    def x_of(self, turn: int) -> int:
        return round(_LEFT + (self.right - _LEFT) * (turn - self.first_turn) / (self.last_turn - self.first_turn))

    def y_of(self, score: int) -> int:
        return round(_TOP + self.height - self.height * (score - self.lowest) / (self.highest - self.lowest))


def up_to_now(view: View[Any], standings: Sequence[Standing], scores: StoredScores) -> StoredScores:
    """Ends the scores on the standings, which an award or a conquest may have changed since the last were recorded."""
    if len(scores) < 2:
        return scores
    _, last = scores[-1]
    present = {row.player: row.score for row in standings}
    if present.items() <= msgspec.json.decode(last).items():
        return scores
    earlier = (each for each in scores if each[0] < view.turn)
    return (*earlier, (view.turn, msgspec.json.encode(present)))


def of_players(view: View[Any], standings: Sequence[Standing], scores: StoredScores) -> tuple[object, ...]:
    """Gives the arguments of the `ui.chart` macro, or nothing until there are two turns to join."""
    if len(scores) < 2:
        return ()
    return scores, tuple(view.players[row.player] for row in standings)


def of_rivals(view: View[Any], standings: Sequence[Standing], scores: StoredScores) -> tuple[object, ...]:
    """Does the same for the sides, if there are any."""
    if not view.sides or len(scores) < 2:
        return of_players(view, standings, scores)
    table = rank_sides(view, standings)
    return tuple((turn, _by_side(table, data)) for turn, data in scores), tuple(row.side for row in table), "side"


def _by_side(table: Sequence[SideStanding], scores: bytes) -> bytes:
    return msgspec.json.encode(scores_by_side(table, msgspec.json.decode(scores)))


def chart_of(stored_scores: StoredScores, ranked: Sequence[Player | Side]) -> Chart:
    """Lays the chart out. `stored_scores` has the JSON of at least two turns, and `ranked` is best first."""
    scores_by_turn = {turn: msgspec.json.decode(scores, type=dict[str, int]) for turn, scores in stored_scores}
    all_scores = [score for scores in scores_by_turn.values() for score in scores.values()]
    right, letters = _ROOM_FOR_SIDES if any(isinstance(each, Side) for each in ranked) else _ROOM_FOR_PLAYERS
    plot = _Plot(
        first_turn=min(scores_by_turn),
        last_turn=max(scores_by_turn),
        lowest=min([0, *all_scores]),
        highest=max([1, *all_scores]),
        height=max(_LEAST_PLOT_HEIGHT, _LABEL_HEIGHT * len(ranked)),
        right=right,
    )
    turn_step = ceil((plot.last_turn - plot.first_turn) / _MOST_TURN_LABELS)
    score_step = ceil(plot.highest / _MOST_SCORE_LINES)
    return Chart(
        height=_TOP + plot.height + _FOOT,
        series=_series(plot, scores_by_turn, ranked),
        turns=[(plot.x_of(turn), turn) for turn in range(plot.last_turn, plot.first_turn, -turn_step)],
        scores=[(plot.y_of(score), score) for score in range(0, plot.highest + 1, score_step)],
        right=right,
        letters=letters,
    )


def _series(plot: _Plot, scores_by_turn: dict[int, dict[str, int]], ranked: Sequence[Player | Side]) -> list[Series]:
    series = []
    label_y = -_LABEL_HEIGHT
    for place, holder in enumerate(ranked):
        path = [(turn, scores[holder.id]) for turn, scores in scores_by_turn.items() if holder.id in scores]
        if not path:
            continue
        shift = round(_SPREAD * ((place + 0.5) / len(ranked) - 0.5))
        points = " ".join(f"{plot.x_of(turn)},{plot.y_of(score) + shift}" for turn, score in path)
        _, last_score = path[-1]
        # A label sits beside its line's end, but below the one before it, and with room for those after it.
        lowest_y = _TOP + plot.height - _LABEL_HEIGHT * (len(ranked) - 1 - place)
        label_y = max(min(plot.y_of(last_score), lowest_y), label_y + _LABEL_HEIGHT)
        series.append(Series(holder, last_score, points, label_y))
    return series
