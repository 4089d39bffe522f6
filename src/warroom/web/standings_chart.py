"""The standings chart's geometry."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import msgspec

from warroom.engine.state import Player

_LEFT = 24
_RIGHT = 244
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
    """One player's line, with the label at its end."""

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


@dataclass(frozen=True)
class _Plot:
    """The turns and scores that the axes span."""

    first_turn: int
    last_turn: int
    lowest: int
    highest: int
    height: int

    def x_of(self, turn: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * (turn - self.first_turn) / (self.last_turn - self.first_turn))

    def y_of(self, score: int) -> int:
        return round(_TOP + self.height - self.height * (score - self.lowest) / (self.highest - self.lowest))


def chart_of(stored_scores: Sequence[tuple[int, bytes]], ranked: Sequence[Player]) -> Chart:
    """Lays the chart out. `stored_scores` has the JSON of at least two turns, and `ranked` is best first."""
    scores_by_turn = {turn: msgspec.json.decode(scores, type=dict[str, int]) for turn, scores in stored_scores}
    all_scores = [score for scores in scores_by_turn.values() for score in scores.values()]
    plot = _Plot(
        first_turn=min(scores_by_turn),
        last_turn=max(scores_by_turn),
        lowest=min([0, *all_scores]),
        highest=max([1, *all_scores]),
        height=max(_LEAST_PLOT_HEIGHT, _LABEL_HEIGHT * len(ranked)),
    )
    turn_step = ceil((plot.last_turn - plot.first_turn) / _MOST_TURN_LABELS)
    score_step = ceil(plot.highest / _MOST_SCORE_LINES)
    return Chart(
        height=_TOP + plot.height + _FOOT,
        series=_series(plot, scores_by_turn, ranked),
        turns=[(plot.x_of(turn), turn) for turn in range(plot.last_turn, plot.first_turn, -turn_step)],
        scores=[(plot.y_of(score), score) for score in range(0, plot.highest + 1, score_step)],
    )


def _series(plot: _Plot, scores_by_turn: dict[int, dict[str, int]], ranked: Sequence[Player]) -> list[Series]:
    series = []
    label_y = -_LABEL_HEIGHT
    for place, player in enumerate(ranked):
        path = [(turn, scores[player.id]) for turn, scores in scores_by_turn.items() if player.id in scores]
        if not path:
            continue
        shift = round(_SPREAD * ((place + 0.5) / len(ranked) - 0.5))
        points = " ".join(f"{plot.x_of(turn)},{plot.y_of(score) + shift}" for turn, score in path)
        _, last_score = path[-1]
        # A label sits beside its line's end, but below the one before it, and with room for those after it.
        lowest_y = _TOP + plot.height - _LABEL_HEIGHT * (len(ranked) - 1 - place)
        label_y = max(min(plot.y_of(last_score), lowest_y), label_y + _LABEL_HEIGHT)
        series.append(Series(player, last_score, points, label_y))
    return series
