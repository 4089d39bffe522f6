"""What another program's file is read into."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed

MOST_BYTES = 10_000_000
MOST_UNITS_AND_UPGRADES = 20_000


class Upgrade(Struct):
    name: str
    # None if the file does not say.
    points: int | None = None


class Unit(Struct, omit_defaults=True):
    name: str
    # Includes its upgrades and members.
    points: int
    # What the unit is, if it has a name of its own.
    type: str = ""
    # The part that it plays, such as "Battleline".
    role: str = ""
    models: int = 1
    hull: int | None = None
    size: str = ""
    kind: Literal["", "ship", "squadron"] = ""
    upgrades: list[Upgrade] = []
    # The ships of a squadron, where the file tells them apart.
    members: "list[Unit]" = []


class Roster(Struct):
    units: list[Unit]
    total: int
    name: str = ""
    # Whatever a person should know before trusting it.
    notes: list[str] = []
    # The notes that show the list, or its reading, to be wrong. They also come first in `notes`.
    warnings: list[str] = []

    @classmethod
    def of(
        cls, units: list[Unit], name: str, stated: int | None, notes: list[str], warnings: Sequence[str] = ()
    ) -> "Roster":
        """Adds up the units, and warns if the list states another total."""
        total = sum(unit.points for unit in units)
        if stated is not None and stated != total:
            warnings = [wrong_total_warning(stated, total), *warnings]
        return cls(units, total, name, [*warnings, *notes], list(warnings))


class Card(Struct):
    name: str
    kind: str
    points: int
    hull: int | None
    size: str
    unique: bool
    faction: str
    # The entry that it is listed under, which tells it from another of its name.
    group: str


class Catalogue(Struct):
    cards: list[Card]
    name: str = ""
    notes: list[str] = []


class Sector(Struct):
    # Two digits for the column, then two for the row.
    id: str
    tile: int


class TileMap(Struct):
    sectors: list[Sector]
    shape: Literal["hex", "square"]
    columns: int
    rows: int
    # The name of each tile that has one in the file.
    tile_names: dict[int, str]
    notes: list[str] = []


class Table(Struct):
    """Rows whose meaning depends on what they are for."""

    text: str
    notes: list[str] = []


Document = Roster | Catalogue | TileMap | Table


def wrong_total_warning(stated: int, total: int) -> str:
    return f"The list says that it is {stated:,} points, but its units add up to {total:,}."


def check_list_size(units_and_upgrades: int) -> None:
    """Refuses a list that has grown too long. A few bytes can ask for 999 copies of a unit."""
    if units_and_upgrades > MOST_UNITS_AND_UPGRADES:
        raise Refusal(f"That list has more than {MOST_UNITS_AND_UPGRADES:,} units and upgrades.")


def even_shares(points: int, units: int) -> list[int]:
    """Divides points among units. The first few get any that are left over."""
    share, left_over = divmod(points, units)
    return [share + 1] * left_over + [share] * (units - left_over)


def some_of(items: list[str], most: int = 8) -> str:
    """Lists the first few items in words, and counts the rest."""
    if len(items) <= most:
        return listed(items)
    return listed([*items[:most], f"{len(items) - most:,} more"])
