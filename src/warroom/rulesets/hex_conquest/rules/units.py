"""Units: as a player enters them, as they stand in play, and as events speak of them."""

from collections.abc import Collection, Iterable
from typing import Annotated

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS

MOST_UNITS = 200
MOST_MODELS = 999
# In place of a sector, where units wait that are off the map.
RESERVE = "reserve"
UnitId = Annotated[str, one_of("units", "Unit")]


class NewUnit(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, about("Name", aliases=("unit", "squad"), min_length=1, max_length=40)]
    kind: Annotated[
        str, about("Type", "Units of one type can merge. If empty, it is the name.", aliases=("class",), max_length=40)
    ] = field(name="type", default="")
    models: Annotated[int, about("Models", aliases=("size", "figures"), ge=1, le=MOST_MODELS)]
    points: Annotated[int, about("Points", aliases=("pts", "cost"), ge=1, le=MOST_POINTS)]


class Pool(Struct, frozen=True):
    """An army as it was entered. It is emptied when its units take the field."""

    # Its units, under the name that every ruleset's force gives to its rows.
    models: tuple[NewUnit, ...] = ()

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.models)


class UnitName(Struct, frozen=True, omit_defaults=True):
    number: str
    name: str
    # Its player's name, where allies' units could be mistaken for each other.
    whose: str = ""

    def __str__(self) -> str:
        unit = f"#{self.number} {self.name}"
        return f"{unit} ({self.whose})" if self.whose else unit


class Unit(Struct, frozen=True, array_like=True, gc=False):
    # Its number in its player's army.
    id: str
    name: str
    kind: str
    full_strength: int
    models: int
    # It is worth `rate_points` for each `rate_models` (HX-13).
    rate_points: int
    rate_models: int
    # The last turn in which it moved.
    moved_in: int = 0
    advancements: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        """What its remaining models are worth, rounded up."""
        return -(-self.rate_points * self.models // self.rate_models)

    @property
    def full_name(self) -> UnitName:
        return UnitName(self.id, self.name)

    def overridden(self) -> "Unit":
        """Checks a unit that the gamesmaster has changed by hand."""
        if not (0 < self.models <= MOST_MODELS and 0 < self.rate_models <= MOST_MODELS and self.rate_points > 0):
            raise Refusal(f"A unit has 1 to {MOST_MODELS} models, and at least 1 point. To destroy it, remove it.")
        return self

    def __str__(self) -> str:
        return str(self.full_name)


class Troops(Struct, frozen=True):
    """The size of a group of units."""

    units: int
    points: int

    @classmethod
    def of(cls, units: Collection[Unit]) -> "Troops":
        return cls(len(units), points_of(units))

    def __str__(self) -> str:
        return f"{count(self.units, 'unit')} ({count(self.points, 'point')})"


def points_of(units: Iterable[Unit]) -> int:
    return sum(unit.points for unit in units)


def ids_of(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def by_number(units: Iterable[Unit]) -> tuple[Unit, ...]:
    return tuple(sorted(units, key=lambda unit: int(unit.id)))


def largest_first(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: -unit.points)
