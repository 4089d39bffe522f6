"""Dealing the home sectors to the sides, so that allies are spread evenly among their enemies (AR-27)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle

from warroom.engine.context import Context
from warroom.engine.sides import Side
from warroom.kit.board import paths_from
from warroom.rulesets.sector_war.rules.events.setup import HomesDealt
from warroom.rulesets.sector_war.rules.sector_map import SectorMap
from warroom.rulesets.sector_war.rules.state import SectorWar


def deal_homes(context: Context[SectorWar]) -> None:
    """Goes round the map, giving its homes to the sides in turn, and in dice order."""
    game = context.game
    world = game.world
    sides_of_players = [side for player in world.order if (side := game.sides.of(player))]
    dealt = dict(zip(_tour(world.chart), cycle(_spread_evenly(sides_of_players))))
    world.homes_dealt = {sector: side.id for sector, side in dealt.items()}
    for side in dict.fromkeys(sides_of_players):
        context.emit(HomesDealt(side.mention, tuple(sector for sector in dealt if dealt[sector] == side)))


def _spread_evenly(sides: Sequence[Side]) -> list[Side]:
    """Reorders a list that has a side once for each of its players. A, A, A, B, B becomes A, B, A, B, A."""
    places = [
        (Fraction(2 * member + 1, 2 * sides.count(side)), side)
        for side in dict.fromkeys(sides)
        for member in range(sides.count(side))
    ]
    return [side for _, side in sorted(places, key=lambda place: place[0])]


def _tour(chart: SectorMap) -> list[str]:
    """Lists the home sectors from the most remote, going always to the nearest that is left."""
    lanes = {sector: _lanes_to_homes(chart, sector) for sector in chart.home_sectors}
    tour = [max(lanes, key=lambda sector: sum(lanes[sector].values()))]
    while left := [sector for sector in chart.home_sectors if sector not in tour]:
        tour.append(min(left, key=lanes[tour[-1]].__getitem__))
    return tour


def _lanes_to_homes(chart: SectorMap, start: str) -> dict[str, int]:
    """Counts the fewest lanes from one sector to each home sector. Every system can be reached."""
    reaches = [paths_from(chart.graph.neighbours, system) for system in chart.systems_in[start]]
    return {
        sector: min(len(paths[system]) for paths in reaches for system in chart.systems_in[sector])
        for sector in chart.home_sectors
    }
