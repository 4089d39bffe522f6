"""The shapes that the map is drawn from."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan2
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.kit.board import Place
from warroom.rulesets.sector_war.rules.control import takeovers
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleet_with, points_of
from warroom.rulesets.sector_war.rules.sector_map import Chart
from warroom.rulesets.sector_war.rules.state import Fleet
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Visitor(NamedTuple):
    player: Player
    fleets: tuple[str, ...]
    points: int
    blockades: bool


class Star(NamedTuple):
    place: Place
    sector: str
    owner: Player | None
    is_depot: bool
    is_capital: bool
    visitors: tuple[Visitor, ...]
    # Who is taking it, and at the start of which turn, counted from this one.
    taker: Player | None
    turns_left: int

    @property
    def facts(self) -> str:
        held = f"{'The capital of' if self.is_capital else 'Held by'} {self.owner}" if self.owner else "Neutral"
        parts = [", ".join(filter(None, (held, self.sector, "with a depot" * self.is_depot)))]
        parts += [f"{each.player}: {', '.join(each.fleets)}, {count(each.points, 'point')}" for each in self.visitors]
        parts += ["Blockaded" for each in self.visitors if each.blockades][:1]
        parts += [f"{self.taker} takes it in {count(self.turns_left, 'turn')}"] * bool(self.taker)
        return ". ".join(parts) + "."


def stars(view: SectorWarView) -> list[Star]:
    world, visitors = view.game.world, dict[str, list[Visitor]]()
    for player in world.order:
        groups: dict[str, list[Fleet]] = {}
        for fleet in world.armadas[player].fleets:
            groups.setdefault(fleet.at, []).append(fleet)
        for system, fleets in groups.items():
            names, points = tuple(fleet.name for fleet in fleets), points_of(world, everything_in(fleets))
            blockades = all(fleet.blockades for fleet in fleets)
            visitors.setdefault(system, []).append(Visitor(view.players[player], names, points, blockades))
    found, players, graph = dict(_uninhabited(world.chart, tuple(world.depots))), view.players, world.chart.graph
    changing = takeovers(world)
    for id in {*world.owners, *visitors} & graph.by_id.keys():
        place, sector, _, is_depot, *_ = found[id]
        owner, (taker, due) = world.owners.get(id, ""), changing.get(id, ("", 0))
        holding = (players.get(owner), is_depot, world.capitals.get(owner) == id, tuple(visitors.get(id, ())))
        found[id] = Star(place, sector, *holding, players.get(taker), max(1, due - view.turn) if taker else 0)
    return list(found.values())


@lru_cache(maxsize=16)
def _uninhabited(chart: Chart, depots: tuple[str, ...]) -> dict[str, Star]:
    places = zip(chart.graph.places, chart.sectors, strict=True)
    return {place.id: Star(place, sector, None, place.id in depots, False, (), None, 0) for place, sector in places}


def sector_outlines(chart: Chart) -> list[tuple[str, list[Place]]]:
    """Each sector's systems, in order round their middle."""
    outlines = []
    for sector, systems in chart.systems_in.items():
        places = [chart.graph.by_id[system] for system in systems]
        x, y = sum(place.x for place in places) / len(places), sum(place.y for place in places) / len(places)
        outlines += [(sector, sorted(places, key=lambda place: atan2(place.y - y, place.x - x)))] * bool(sector)
    return outlines


def moves(view: SectorWarView) -> Iterator[tuple[tuple[tuple[Place, Place], ...], int, bool]]:
    """For each player: the lanes of their sealed orders or else of their last moves, their emblem, and which it is."""
    world, at = view.game.world, view.game.world.chart.graph.by_id
    for player in world.order:
        fleets, sealed = world.armadas[player].fleets, view.game.sealed_orders.get(player)
        routes = [(fleet_with(fleets, each.fleet).at, *each.path) for each in sealed or ()] or [f.route for f in fleets]
        legs = tuple([(at[one], at[other]) for route in routes for one, other in pairwise(route)])
        yield legs, view.players[player].emblem, bool(sealed)
