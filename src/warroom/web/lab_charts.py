"""The geometry of the charts in a lab report. Each is 360 units wide."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from warroom.lab.findings import Group

# A bar chart's plot.
_PLOT_LEFT = 42
_PLOT_WIDTH = 316
_PLOT_BOTTOM = 120
_PLOT_HEIGHT = 110
# The share of a turn's column that its bars fill.
_BARS_SHARE = 0.8
_MOST_TURN_LABELS = 12
# A fairness chart's scale, and the height of one whisker.
_SCALE_LEFT = 150
_SCALE_WIDTH = 165
_WHISKER_HEIGHT = 12


class Label(NamedTuple):
    # Along its axis.
    position: float
    text: str


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class BarChart(NamedTuple):
    # For each set of house rules.
    bars: list[list[Bar]]
    levels: list[Label]
    turns: list[Label]


class Whisker(NamedTuple):
    """One group's share of wins, with its interval."""

    group: Group
    set_number: int
    y: int
    low_x: float
    x: float
    high_x: float


class FairnessChart(NamedTuple):
    height: int
    fair_share: float
    fair_x: float
    titles: list[Label]
    whiskers: list[Whisker]


def bar_chart(sets: Sequence[Sequence[float]], number_format: str) -> BarChart:
    """Lays out a bar for each turn of each set, with the sets side by side."""
    last_turn = max(map(len, sets), default=0) or 1
    highest = max((value for values in sets for value in values), default=0)
    # The axis ends on a multiple of 0.2.
    top = ceil(highest * 5) / 5 or 1
    column = _PLOT_WIDTH / last_turn

    def bar(set_number: int, turn_index: int, value: float) -> Bar:
        width = column * _BARS_SHARE / len(sets)
        x = _PLOT_LEFT + column * (turn_index + (1 - _BARS_SHARE) / 2) + width * set_number
        height = _PLOT_HEIGHT * value / top
        return Bar(round(x, 1), round(_PLOT_BOTTOM - height, 1), round(width, 1), round(height, 1))

    bars = [
        [bar(set_number, turn_index, value) for turn_index, value in enumerate(values) if value]
        for set_number, values in enumerate(sets)
    ]
    levels = [Label(_PLOT_BOTTOM - _PLOT_HEIGHT * share, number_format.format(top * share)) for share in (0, 0.5, 1)]
    labelled_turns = range(last_turn, 0, -ceil(last_turn / _MOST_TURN_LABELS))
    turns = [Label(round(_PLOT_LEFT + column * (turn - 0.5), 1), str(turn)) for turn in labelled_turns]
    return BarChart(bars, levels, turns)


def fairness_chart(sets: Sequence[Sequence[Group]], players: int) -> FairnessChart:
    """Lays out a row for each group of players, with a whisker for each set, beside a line at the fair share."""
    all_groups = [group for groups in sets for group in groups]
    titles = list(dict.fromkeys(group.title for group in all_groups))
    fair_share = 1 / players
    top = max(2 * fair_share, *(group.wins.high for group in all_groups))
    row_height = 10 + _WHISKER_HEIGHT * len(sets)

    def x_of(share: float) -> float:
        return round(_SCALE_LEFT + _SCALE_WIDTH * share / top, 1)

    whiskers = []
    for set_number, groups in enumerate(sets):
        for group in groups:
            y = row_height * titles.index(group.title) + 11 + _WHISKER_HEIGHT * set_number
            wins = group.wins
            whiskers.append(Whisker(group, set_number, y, x_of(wins.low), x_of(wins.value), x_of(wins.high)))
    labels = [Label(row_height * (row + 0.5), title) for row, title in enumerate(titles)]
    return FairnessChart(row_height * len(titles), fair_share, x_of(fair_share), labels, whiskers)
