"""The standings chart's geometry."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import msgspec

from warroom.engine.state import Player

_LEFT, _RIGHT, _TOP, _FOOT = 24, 244, 12, 24
_LABEL_HEIGHT = 16
# Level lines are drawn a little apart, so that none hides another.
_SPREAD = 7


@dataclass(frozen=True)
class Series:
    player: Player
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
    left: int = _LEFT
    right: int = _RIGHT


def chart_of(stored_scores: Sequence[tuple[int, bytes]], ranked: Sequence[Player]) -> Chart:
    """`stored_scores` has at least two turns, and `ranked` is best first."""
    scores_by_turn = {turn: msgspec.json.decode(scores, type=dict[str, int]) for turn, scores in stored_scores}
    scores_by_turn = {turn: scores or {"": 0} for turn, scores in scores_by_turn.items()}
    first, last = min(scores_by_turn), max(scores_by_turn)
    lowest = min(0, *(min(scores.values()) for scores in scores_by_turn.values()))
    highest = max(1, *(max(scores.values()) for scores in scores_by_turn.values()))
    span = max(130, _LABEL_HEIGHT * len(ranked))
    x_of = {turn: round(_LEFT + (_RIGHT - _LEFT) * (turn - first) / (last - first)) for turn in range(first, last + 1)}

    def y_of(score: int) -> int:
        return round(_TOP + span - span * (score - lowest) / (highest - lowest))

    series, lowest_label = [], -_LABEL_HEIGHT
    for place, player in enumerate(ranked):
        shift = round(_SPREAD * ((place + 0.5) / len(ranked) - 0.5))
        path = [(x_of[turn], scores[player.id]) for turn, scores in scores_by_turn.items() if player.id in scores]
        if path:
            room_below = _TOP + span - _LABEL_HEIGHT * (len(ranked) - 1 - place)
            lowest_label = max(min(y_of(path[-1][1]), room_below), lowest_label + _LABEL_HEIGHT)
            points = " ".join([f"{x},{y_of(score) + shift}" for x, score in path])
            series.append(Series(player, path[-1][1], points, lowest_label))
    turns = [(x_of[turn], turn) for turn in range(last, first, -ceil((last - first) / 8))]
    scores = [(y_of(score), score) for score in range(0, highest + 1, ceil(highest / 4))]
    return Chart(_TOP + span + _FOOT, series, turns, scores)
