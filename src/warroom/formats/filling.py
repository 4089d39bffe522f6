"""Turns what was read into the rows of a form, for a person to check before anything is saved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from warroom.engine.fields import Field
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.formats.cells import Row
from warroom.formats.documents import Card, Catalogue, Document, Roster, Table, TileMap, Unit, even_shares, some_of
from warroom.formats.rows import Reading, is_card, read_rows
from warroom.kit.matching import best_match

_MOST_CARDS = 5000


def fill(
    documents: Sequence[Document], record: Field, most: int, present: Sequence[Row] = (), player: str = ""
) -> Reading:
    """Makes at most `most` rows of `record` from the documents.

    A catalogue gives rows only to a list of cards. For any other list it makes offers, and fills the gaps in the new
    rows and in those already `present`. Of a sheet with several players' rosters, only `player`'s is taken.
    """
    reading = Reading()
    for document in documents:
        room = most - len(reading.rows)
        match document:
            case TileMap():
                raise Refusal("That is a map. The gamesmaster can open it in the map editor.")
            case Table():
                table = read_rows(document.text, record, room, player)
                reading.rows += table.rows
                reading.warnings += table.warnings
                reading.notes += document.notes + table.notes
            case Roster() if not record.part("points"):
                raise Refusal("That is an army list, which does not belong here.")
            case Roster():
                reading.warnings += document.warnings
                reading.notes += document.notes[len(document.warnings) :]
                reading.rows += islice(_roster_rows(document, record, reading.notes), room + 1)
                if len(reading.rows) > most:
                    raise Refusal(f"There is room for {most:,} more rows, and that list has more.")
            case Catalogue():
                reading.notes += document.notes
    if catalogues := [each for each in documents if isinstance(each, Catalogue)]:
        _use_cards(reading, [card for each in catalogues for card in each.cards], record, present)
    if len(reading.rows) > most:
        raise Refusal(f"There is room for {most:,} more rows, and that has {len(reading.rows):,}.")
    return reading


def _row(record: Field, notes: list[str], **values: object) -> Row:
    """Makes a row of the values that the record has a column for. Adds a note for any text that it shortens."""
    row = {}
    for part in record.parts:
        value = values.get(part.name)
        cell = "" if value is None else str(value)
        if part.kind == "text" and part.most and len(cell) > part.most:
            notes.append(f"Shortened {quoted(cell)} to {part.most} characters.")
            cell = cell[: part.most].rstrip()
        if cell and (part.kind != "option" or cell in part.options):
            row[part.name] = cell
    return row


def _single_models(roster: Roster) -> Iterator[Unit]:
    """Yields each model as a unit of its own, so that a squadron of three ships is three."""
    for unit in roster.units:
        if unit.members:
            yield from unit.members
        else:
            yield from (replace(unit, points=share, models=1) for share in even_shares(unit.points, unit.models))


def _roster_rows(roster: Roster, record: Field, notes: list[str]) -> Iterator[Row]:
    kind = record.part("kind")
    if kind and "upgrade" in kind.options:
        for unit in _single_models(roster):
            yield from _unit_and_upgrade_rows(unit, record, notes)
        return
    for unit in _single_models(roster) if record.part("hull") else roster.units:
        values = {"class": unit.type, "type": unit.type or unit.role, "models": unit.models, "size": unit.size}
        yield _row(record, notes, name=unit.name, points=unit.points, hull=unit.hull, **values)


def _unit_and_upgrade_rows(unit: Unit, record: Field, notes: list[str]) -> Iterator[Row]:
    costs = [upgrade.points for upgrade in unit.upgrades if upgrade.points is not None]
    bare_points = unit.points - sum(costs) if len(costs) == len(unit.upgrades) else None
    yield _row(record, notes, name=unit.type or unit.name, kind=unit.kind, points=bare_points, hull=unit.hull)
    for upgrade in unit.upgrades:
        yield _row(record, notes, name=upgrade.name, kind="upgrade", points=upgrade.points)


def _use_cards(reading: Reading, cards: list[Card], record: Field, present: Sequence[Row]) -> None:
    if not cards:
        raise Refusal("That file has no cards with points. A game system (.gst) goes with a catalogue (.cat).")
    if len(cards) > _MOST_CARDS:
        raise Refusal(f"That has {len(cards):,} cards. Give at most {_MOST_CARDS:,} at once.")
    if is_card(record):
        reading.rows += _card_rows(cards, record, reading.notes)
        return
    units = [card for card in cards if card.kind in ("ship", "squadron", "unit")]
    if not units or not record.part("points"):
        raise Refusal("That catalogue has nothing that belongs here.")
    reading.offers = [
        _row(record, [], name=card.name, points=card.points, hull=card.hull, size=card.size, models=1)
        for card in sorted(units, key=lambda card: card.name)
    ]
    _fill_gaps(reading, record, present)


def _fill_gaps(reading: Reading, record: Field, present: Sequence[Row]) -> None:
    """Completes each row that lacks a required cell, from the offer whose name is most like its own."""
    offered_names = [offer["name"] for offer in reading.offers]
    matches = []
    for row in (*present, *reading.rows):
        if all(row.get(part.name) for part in record.parts if part.required):
            continue
        name = row.get("class") or row.get("name", "")
        index = best_match(name, offered_names)
        if index is not None:
            row |= {column: cell for column, cell in reading.offers[index].items() if not row.get(column)}
            matches.append(f"{quoted(name)} from {quoted(offered_names[index])}")
    if matches:
        reading.notes.append(f"Filled in {some_of(list(dict.fromkeys(matches)))}.")


def _card_rows(cards: list[Card], record: Field, notes: list[str]) -> Iterator[Row]:
    # A catalogue repeats the cards of the game system that it links to.
    cards = list({(card.name, card.kind, card.faction, card.points, card.hull): card for card in cards}.values())
    namesakes = Counter((card.name, card.kind, card.faction) for card in cards)
    if hulless := [quoted(card.name) for card in cards if card.kind == "unit"]:
        notes.append(f"Left out {count(len(hulless), 'unit')} with no hull: {some_of(hulless)}.")
    for card in cards:
        if card.kind == "unit":
            continue
        name = card.name
        if namesakes[card.name, card.kind, card.faction] > 1:
            name += f" ({card.group or card.points})"
        unique_name = ""
        if card.unique and card.kind == "ship":
            notes.append(f"{quoted(name)} is marked unique, which a ship cannot be here.")
        elif card.unique:
            unique_name = card.name.partition(" (")[0]
        values = {"kind": card.kind, "faction": card.faction, "unique": unique_name}
        yield _row(record, notes, name=name, points=card.points, hull=card.hull, **values)
