"""Where fleets begin on a chart that the gamesmaster drew (GX-1)."""

from random import Random

from warroom.engine.text import count
from warroom.kit.board import Graph, paths_from


def shortage(chart: Graph, starts: tuple[str, ...], players: int) -> str:
    """With no starts marked, any location can be one."""
    room = len(starts or chart.places)
    return f"Too few starts: the chart has {room}, for {count(players, 'player')}." if room < players else ""


def spread_starts(chart: Graph, players: int, random: Random) -> tuple[str, ...]:
    """Each is as far as it can be from those before it."""
    order = random.sample(list(chart.by_id), len(chart.places))
    starts, steps = list[str](), dict.fromkeys(order, len(order))
    while len(starts) < players:
        starts.append(max(order, key=steps.__getitem__))
        steps = {at: min(steps[at], len(path)) for at, path in paths_from(chart.neighbours, starts[-1]).items()}
    return tuple(starts)
