"""The map (AR-1): systems, the lanes between them, and their sectors."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from msgspec import Struct

from warroom.engine.fields import about
from warroom.kit.board import Graph
from warroom.kit.star_chart import MOST_LOCATIONS, Drawing, Location


class System(Location, frozen=True):
    """`start` makes its sector one that can be a home."""

    sector: Annotated[str, about("Sector", max_length=30)] = ""
    depot: Annotated[bool, about("Depot")] = False


class SectorDrawing(Drawing, frozen=True):
    places: Annotated[tuple[System, ...], about("Systems", max_length=MOST_LOCATIONS)]


class SectorMap(Struct, frozen=True, dict=True, cache_hash=True):
    """What stays the same all campaign. Depots can be built, so the world keeps those."""

    graph: Graph = Graph()
    # Each system's sector, in the order of the graph's places. A system that is in none has "".
    sectors: tuple[str, ...] = ()
    home_sectors: tuple[str, ...] = ()

    @classmethod
    def of(cls, drawing: SectorDrawing) -> "SectorMap":
        """Reads a drawing. If it marks no sector as a home, any can be one."""
        spellings: dict[str, str] = {}
        sectors = tuple(spellings.setdefault(place.sector.casefold(), place.sector) for place in drawing.places)
        marked = [sector for sector, place in zip(sectors, drawing.places, strict=True) if place.start and sector]
        homes = dict.fromkeys(sector for sector in marked or sectors if sector)
        return cls(drawing.chart, sectors, tuple(homes))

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

    def has_homes_for(self, players: int) -> bool:
        return len(self.home_sectors) >= players
