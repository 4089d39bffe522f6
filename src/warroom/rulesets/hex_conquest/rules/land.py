"""The map itself (HX-1): what a gamesmaster draws, and what a map file holds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.text import count, listed, quoted
from warroom.kit.board import Backdrop, Neighbours, parts_of
from warroom.kit.grid import Grid
from warroom.rulesets.hex_conquest.rules.settings import GROUND, MOST_POINTS, PLAIN, TERRAIN, HouseRules

LONGEST_SIDE = 60
ROLLED = "rolled"
_Id = Annotated[str, about("Sector", min_length=4, max_length=4)]


class Sector(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One that has a name or a capacity of its own."""

    sector: _Id
    name: Annotated[str, about("Name", max_length=30)] = ""
    capacity: Annotated[Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None, about("Capacity")] = None


class Objective(Struct, frozen=True, forbid_unknown_fields=True):
    sector: _Id
    name: Annotated[str, about("Objective's name", min_length=1, max_length=30)]
    value: Annotated[int, about("Objective's value", ge=0, le=999)]


class Gate(Struct, frozen=True, forbid_unknown_fields=True):
    sector: _Id
    # A player's name, so that a map can be used again; or "rolled"; or nothing.
    controller: Annotated[str, about("First controller", max_length=30)] = ""


class Land(Struct, frozen=True, forbid_unknown_fields=True, dict=True, cache_hash=True):
    shape: Annotated[Literal["hex", "square"], about("Shape", options=("hex", "square"))]
    columns: Annotated[int, about("Columns", ge=2, le=LONGEST_SIDE)]
    rows: Annotated[int, about("Rows", ge=2, le=LONGEST_SIDE)]
    terrain: Annotated[
        str, about("Terrain", "A letter for each sector, down each column in turn.", max_length=LONGEST_SIDE**2)
    ] = ""
    sectors: Annotated[tuple[Sector, ...], about("Sectors", max_length=LONGEST_SIDE**2)] = ()
    objectives: Annotated[tuple[Objective, ...], about("Objectives", max_length=100)] = ()
    rails: Annotated[
        tuple[Annotated[tuple[_Id, ...], about("Rail line", min_length=2, max_length=300)], ...],
        about("Rail lines", max_length=40),
    ] = ()
    gates: Annotated[tuple[Gate, ...], about("Gates", max_length=40)] = ()
    backdrop: Annotated[Backdrop | None, about("Picture")] = None


class Ground:
    """A map under a campaign's rules, indexed. Get one from `ground_of`, which keeps it."""

    def __init__(self, land: Land, rules: HouseRules) -> None:
        self.land = land
        self.grid = Grid(land.shape, land.columns, land.rows, rules.squares_join == "corners")
        self.terrain = dict(zip(self.grid.by_id, land.terrain.ljust(len(self.grid.places), PLAIN), strict=False))
        self.names = {each.sector: each.name for each in land.sectors if each.name}
        self.objectives = {each.sector: each for each in land.objectives}
        self.gates = tuple(gate.sector for gate in land.gates)
        shares = {letter: rules.effect_of(letter).capacity_percent for letter in TERRAIN}
        own = {each.sector: each.capacity for each in land.sectors}
        # Only passable sectors are here.
        self.capacity = {
            sector: own.get(sector) or -(-rules.capacity * shares[letter] // 100)
            for sector, letter in self.terrain.items()
            if shares.get(letter)
        }

    @cached_property
    def neighbours(self) -> Neighbours:
        """The passable ones."""
        around = self.grid.neighbours
        return {sector: tuple(each for each in around[sector] if each in self.capacity) for sector in around}

    @cached_property
    def lines_through(self) -> Mapping[str, list[tuple[str, ...]]]:
        lines: dict[str, list[tuple[str, ...]]] = {}
        for line in self.land.rails:
            for sector in line:
                lines.setdefault(sector, []).append(line)
        return lines

    @cached_property
    def home_sites(self) -> list[str]:
        return [sector for sector in self.capacity if sector not in self.objectives and sector not in self.gates]

    def name(self, sector: str) -> str:
        name = self.objectives[sector].name if sector in self.objectives else self.names.get(sector)
        return f"{name} ({sector})" if name else sector


@lru_cache(maxsize=16)
def ground_of(land: Land, rules: HouseRules) -> Ground:
    return Ground(land, rules)


def faults(land: Land, rules: HouseRules) -> Iterator[str]:
    """What makes a map unreadable, or unplayable by any number of players."""
    if unknown := set(land.terrain) - set(GROUND):
        yield f"There is no terrain {quoted(min(unknown))}; the letters are {listed(GROUND)}."
    if land.terrain and len(land.terrain) != land.columns * land.rows:
        yield f"The map has {count(land.columns * land.rows, 'sector')}, but terrain for {len(land.terrain):,}."
    ground = ground_of(land, rules)
    things = {
        "name or capacity": [each.sector for each in land.sectors],
        "objective": [each.sector for each in land.objectives],
        "gate": list(ground.gates),
    }
    for thing, sectors in (*things.items(), *(("rail line", list(line)) for line in land.rails)):
        for sector, times in Counter(sectors).items():
            if sector not in ground.terrain:
                yield f"The {thing} at {quoted(sector)} is off the map."
            elif times > 1:
                yield f"The {thing} at {sector} is there twice."
            elif sector not in ground.capacity and thing in ("objective", "gate"):
                yield f"The {thing} at {sector} is on impassable ground."
    for line in land.rails:
        for here, there in pairwise(line):
            if there not in ground.grid.neighbours.get(here, ()):
                yield f"A rail line jumps from {here} to {there}, which are not adjacent."


def warnings(land: Land, rules: HouseRules, players: int) -> Iterator[str]:
    """What the gamesmaster should know of a map that has no faults."""
    ground = ground_of(land, rules)
    if len(ground.home_sites) < max(players, 2):
        yield f"Too few starts: room for {count(len(ground.home_sites), 'home')}, and {max(players, 2)} are needed."
    elif (room := sum(ground.capacity[each] for each in ground.home_sites)) < players * rules.pool_points:
        yield f"The map holds {room:,} points, which is less than {players} full pools."
    links = {sector: list(ground.neighbours[sector]) for sector in ground.capacity}
    for group in (ground.gates, *land.rails):
        for sector in links.keys() & group:
            links[sector] += [each for each in group if each in links]
    if cut_off := parts_of({sector: tuple(others) for sector, others in links.items()})[1:]:
        places = listed([part[0] for part in cut_off[:5]] + ["elsewhere"] * (len(cut_off) > 5))
        yield f"{count(sum(map(len, cut_off)), 'sector is', 'sectors are')} cut off from the rest, at {places}."
    if 0 < (most := max((ground.capacity[each] for each in ground.home_sites), default=0)) < rules.capacity:
        yield f"No sector holds more than {most:,} points, so a larger unit cannot deploy."
    for gate in land.gates:
        if gate.controller and gate.sector in ground.objectives:
            yield f"The gate at {gate.sector} is an objective, so its first controller cannot deploy there."
    if len(land.gates) == 1:
        yield "A gate needs another to lead to."
    for index, one in enumerate(land.objectives):
        for other in land.objectives[:index]:
            if ground.grid.distance(one.sector, other.sector) < rules.objectives_apart:
                yield f"The objectives at {other.sector} and {one.sector} are under {rules.objectives_apart} apart."
                return
