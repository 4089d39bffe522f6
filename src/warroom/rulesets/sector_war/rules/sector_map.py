"""The map (AR-1): systems, the lanes between them, their sectors and their depots."""

from collections.abc import Mapping
from functools import cached_property
from math import cos, pi, sin
from random import Random
from typing import Annotated

from msgspec import Struct

from warroom.engine.fields import about
from warroom.engine.text import count
from warroom.kit.board import Graph
from warroom.kit.star_chart import MOST_LOCATIONS, Drawing, Location, star_names

# The arc that one player's share of the ring takes, in pixels.
_WEDGE = 470
_EDGE = 90
_MARCHES = ("Drift", "Expanse", "Narrows", "Gulf", "Verge", "Shoals")


class System(Location, frozen=True):
    """`start` makes its sector one that can be a home."""

    sector: Annotated[str, about("Sector", max_length=30)] = ""
    depot: Annotated[bool, about("Depot")] = False


class SectorDrawing(Drawing, frozen=True):
    places: Annotated[tuple[System, ...], about("Systems", max_length=MOST_LOCATIONS)]


class Chart(Struct, frozen=True, dict=True, cache_hash=True):
    graph: Graph = Graph()
    # Each system's sector, in the order of the graph's places. It may be empty.
    sectors: tuple[str, ...] = ()
    home_sectors: tuple[str, ...] = ()

    @classmethod
    def of(cls, drawing: SectorDrawing) -> "Chart":
        """With no sector marked as a home, any can be one."""
        spelt: dict[str, str] = {}
        sectors = tuple(spelt.setdefault(place.sector.casefold(), place.sector) for place in drawing.places)
        marked = [sector for sector, place in zip(sectors, drawing.places, strict=True) if place.start and sector]
        return cls(drawing.chart, sectors, tuple(filter(None, dict.fromkeys(marked or sectors))))

    @cached_property
    def sector_of(self) -> Mapping[str, str]:
        return dict(zip(self.graph.by_id, self.sectors, strict=True))

    @cached_property
    def systems_in(self) -> Mapping[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for system, sector in self.sector_of.items():
            groups.setdefault(sector, []).append(system)
        return groups

    def name(self, system: str) -> str:
        return self.graph.by_id[system].name

    def shortage(self, players: int) -> str:
        homes = count(len(self.home_sectors), "home sector")
        return f"Too few starts: {homes}, for {count(players, 'player')}." if len(self.home_sectors) < players else ""


def generate(players: int, random: Random) -> SectorDrawing:
    """A ring of wedges with the same lanes, each a home sector and a neutral one, round a core."""
    radius, has_core = max(270, players * _WEDGE / (2 * pi)), players <= 12
    # Each system's share of the way round its wedge, and how far outside the ring it is.
    wedge = {"rear": (0, 150), "left": (-0.2, 45), "right": (0.2, 45), "front": (0, -65)}
    wedge |= {"rim": (0.5, 115), "depot": (0.5, -35)} | ({"inner": (0.5, -185)} if players > 5 else {})
    lanes = [("rear", "left"), ("rear", "right"), ("left", "front"), ("right", "front"), ("right", "rim")]
    lanes += [("rim", "depot"), ("front", "depot"), *[("depot", "inner")] * ("inner" in wedge)]
    lanes += random.choice(([("left", "right")], [("rear", "front")], []))
    onward = [("rim", "left"), ("depot", "front"), *[("inner", "inner")] * ("inner" in wedge)]
    depots = {"depot", *random.choice(((), ("rim",)))}

    names, start, middle = star_names(random), random.random() * 2 * pi, radius + 150 + _EDGE
    numbers, places = dict[tuple[int, str], int](), list[System]()
    for player in range(players):
        named = {part: next(names) for part in wedge}
        march = f"{named['depot']} {random.choice(_MARCHES)}"
        for part, (round_the_ring, outside) in wedge.items():
            angle, is_home = start + (player + round_the_ring) * 2 * pi / players, round_the_ring != 0.5
            x, y = (round(middle + (radius + outside) * way(angle)) + random.randint(-12, 12) for way in (cos, sin))
            sector = f"{named['rear']} Reach" if is_home else march
            places.append(System(named[part], x, y, is_home, sector, part in depots))
            numbers[player, part] = len(places)
    routes = [(numbers[n, one], numbers[n, other]) for n in range(players) for one, other in lanes]
    routes += [(numbers[n, one], numbers[(n + 1) % players, other]) for n in range(players) for one, other in onward]
    if has_core:
        places.append(System(next(names), round(middle), round(middle), False, "The Core", True))
        routes += [(numbers[n, "inner" if "inner" in wedge else "depot"], len(places)) for n in range(players)]
    left, top = min(place.x for place in places) - _EDGE, min(place.y for place in places) - _EDGE
    return SectorDrawing(
        tuple(System(p.name, p.x - left, p.y - top, p.start, p.sector, p.depot) for p in places), tuple(routes)
    )
