"""Reads one file with no form to fill, for the `read` command and the API."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from warroom.engine.fields import about, describe
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.formats.cells import Row
from warroom.formats.documents import MOST_BYTES, Card, Catalogue, Roster, Table, TileMap, Unit
from warroom.formats.opening import read_files
from warroom.formats.rows import read_rows

_MOST_ROWS = 2000


class _AnyUnit(Struct, kw_only=True):
    """The columns that are looked for in a table."""

    name: Annotated[str, about("Name", aliases=("unit", "ship", "model", "squad"))]
    type: Annotated[str, about("Type", aliases=("class",))] = ""
    size: Annotated[Literal["small", "medium", "large", "massive"] | None, about("Size")] = None
    points: Annotated[int, about("Points", aliases=("pts", "cost"))]
    hull: Annotated[int | None, about("Hull", aliases=("hp", "hull points"))] = None
    models: Annotated[int, about("Models", aliases=("figures",))] = 1


def read(data: bytes, companions: Sequence[bytes] = ()) -> Roster | Catalogue | TileMap:
    """Reads a file. Of an archive, it reads all the catalogues or else the first file."""
    first, *others = read_files([data], companions)
    if isinstance(first, Catalogue):
        first.cards += [card for each in others if isinstance(each, Catalogue) for card in each.cards]
    elif others:
        first.notes.append(f"The archive has {count(len(others), 'more file')}, and only the first was read.")
    return _as_roster(first) if isinstance(first, Table) else first


def read_path(file: Path) -> Roster | Catalogue | TileMap:
    """Reads a file from disk. A catalogue's game system is looked for in the same folder."""
    systems = []
    if file.suffix.lower() in (".cat", ".catz"):
        systems = sorted(each for each in file.parent.glob("*.gst*") if each.suffix in (".gst", ".gstz"))
    return read(_bounded_bytes(file), [_bounded_bytes(each) for each in systems])


def _bounded_bytes(path: Path) -> bytes:
    """Reads no more than it takes to tell that a file is too large."""
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _as_roster(table: Table) -> Roster:
    reading = read_rows(table.text, describe(_AnyUnit), _MOST_ROWS)
    units = [_as_unit(row) for row in reading.rows]
    return Roster.of(units, "", None, [*table.notes, *reading.notes], reading.warnings)


def _as_unit(row: Row) -> Unit:
    points = _whole_number(row, "points")
    hull = _whole_number(row, "hull") if row.get("hull") else 0
    models = _whole_number(row, "models") if row.get("models") else 0
    return Unit(
        row["name"], points, type=row.get("type", ""), models=models or 1, hull=hull or None, size=row.get("size", "")
    )


def _whole_number(row: Row, column: str) -> int:
    cell = row.get(column, "")
    if not (cell.isascii() and cell.isdigit()):
        raise Refusal(f"The {column} of {quoted(row['name'])} must be a whole number; it is {quoted(cell)}.")
    return int(cell)


def terminal_lines(document: Roster | Catalogue | TileMap) -> Iterator[str]:
    """Yields any warnings, then the contents, and then the other notes."""
    warnings = document.warnings if isinstance(document, Roster) else []
    yield from warnings
    match document:
        case Roster():
            yield from map(_unit_line, document.units)
            yield f"{document.total:>6,}  in {count(len(document.units), 'unit')}"
        case Catalogue():
            yield from map(_card_line, document.cards)
        case TileMap():
            sectors = count(len(document.sectors), f"{document.shape} sector")
            yield f"{sectors}, in {document.columns} by {document.rows}"
            for tile, number in Counter(each.tile for each in document.sectors).most_common():
                yield f"{number:>6,}  of tile {tile} {document.tile_names.get(tile, '')}".rstrip()
    yield from document.notes[len(warnings) :]


def _unit_line(unit: Unit) -> str:
    models = count(unit.models, "model") if unit.models > 1 else ""
    hull = f"hull {unit.hull}" if unit.hull else ""
    details = ", ".join(each for each in (unit.name, unit.type, models, unit.size, hull) if each)
    return f"{unit.points:>6,}  {details}"


def _card_line(card: Card) -> str:
    kind = f"unique {card.kind}" if card.unique else card.kind
    hull = f", hull {card.hull}" if card.hull else ""
    return f"{card.points:>6,}  {card.name}, {kind}{hull}"
