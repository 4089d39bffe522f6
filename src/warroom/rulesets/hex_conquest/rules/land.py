"""The map itself (HX-1): what a gamesmaster draws, and what a map file holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.kit.board import Backdrop, Neighbours
from warroom.kit.grid import Grid
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS, PLAIN, TERRAIN, HouseRules

LONGEST_SIDE = 60
# As a gate's first controller, it leaves the choice to the dice.
ROLLED = "rolled"
_Id = Annotated[str, about("Sector", min_length=4, max_length=4)]


class Sector(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A sector that has a name or a capacity of its own."""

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


@dataclass(eq=False)
class Ground:
    """A map under a campaign's rules, indexed. Get one from `ground_of`, which keeps it."""

    land: Land
    rules: HouseRules

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.land.shape, self.land.columns, self.land.rows, self.rules.squares_join == "corners")

    @cached_property
    def terrain(self) -> dict[str, str]:
        """Every sector's letter."""
        letters = self.land.terrain.ljust(len(self.grid.places), PLAIN)
        return dict(zip(self.grid.by_id, letters, strict=False))

    @cached_property
    def capacity(self) -> dict[str, int]:
        """The points that each passable sector holds."""
        percents = {letter: self.rules.effect_of(letter).capacity_percent for letter in TERRAIN}
        own = {each.sector: each.capacity for each in self.land.sectors}
        return {
            sector: own.get(sector) or -(-self.rules.capacity * percents[letter] // 100)
            for sector, letter in self.terrain.items()
            if percents.get(letter)
        }

    @cached_property
    def names(self) -> dict[str, str]:
        return {each.sector: each.name for each in self.land.sectors if each.name}

    @cached_property
    def objectives(self) -> dict[str, Objective]:
        return {each.sector: each for each in self.land.objectives}

    @cached_property
    def gates(self) -> tuple[str, ...]:
        return tuple(gate.sector for gate in self.land.gates)

    @cached_property
    def neighbours(self) -> Neighbours:
        """The passable sectors next to each sector."""
        around = self.grid.neighbours
        return {sector: tuple(each for each in around[sector] if each in self.capacity) for sector in around}

    @cached_property
    def lines_through(self) -> Mapping[str, list[tuple[str, ...]]]:
        """The rail lines through each sector that has any."""
        lines: dict[str, list[tuple[str, ...]]] = {}
        for line in self.land.rails:
            for sector in line:
                lines.setdefault(sector, []).append(line)
        return lines

    @cached_property
    def home_sites(self) -> list[str]:
        return [sector for sector in self.capacity if sector not in self.objectives and sector not in self.gates]

    def note(self, sector: str) -> str:
        """Gives what its terrain puts on a battle's sheet, if anything (HX-25)."""
        return self.rules.effect_of(self.terrain[sector]).note

    def name(self, sector: str) -> str:
        """Names a sector as players know it: "0304", or "Dam (0507)"."""
        name = self.objectives[sector].name if sector in self.objectives else self.names.get(sector)
        return f"{name} ({sector})" if name else sector


@lru_cache(maxsize=16)
def ground_of(land: Land, rules: HouseRules) -> Ground:
    return Ground(land, rules)
