"""Reads pasted or typed rows into the cells of a declared record, for a person to check before anything is saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warroom.engine.fields import Field
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, quoted, tidy
from warroom.formats.cells import (
    COPIES,
    Row,
    header_columns,
    hull_exceeds_points,
    read_by_position,
    read_without_header,
)
from warroom.formats.documents import some_of
from warroom.formats.lists.lines import total_in
from warroom.formats.row_totals import Tally
from warroom.formats.vocabulary import is_surely_statistic

MOST_CHARACTERS = 50_000
_SEPARATORS = "\t;|,"
_LEADING_COPIES = re.compile(r"(\d{1,9}) ?[x×](?: |(?=(?-i:[A-Z][a-z])))(.+)", re.ASCII | re.IGNORECASE)
_TRAILING_COPIES = re.compile(r"(.+) \(?[x×] ?(\d{1,9})\)?", re.ASCII | re.IGNORECASE)
# What our own CSV puts before text that would run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")

# Each line's number, and its cells.
Lines = list[tuple[int, list[str]]]


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    # Everything that was passed over, so that nothing goes missing in silence.
    notes: list[str] = field(default_factory=list)
    # What shows the list, or its reading, to be wrong.
    warnings: list[str] = field(default_factory=list)
    # Rows that a catalogue has, for the person to pick from.
    offers: list[Row] = field(default_factory=list)


def read_rows(text: str, record: Field, most: int, player: str = "") -> Reading:
    """Reads at most `most` rows, by a header if there is one, and otherwise by what the cells look like.

    If a column names several players, and `player` is one of them, the others' rows are left out.
    """
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"Paste at most {MOST_CHARACTERS:,} characters at once; that is {len(text):,}.")
    lines = _split_into_cells(text)
    reading = Reading()
    has_header = any(header_columns(cells, record) for _, cells in lines)
    lines = _of_one_player(lines, record, player, reading)
    columns: Sequence[Field | None] | None = None
    tally = Tally()
    room = most
    for number, cells in lines:
        if heading := header_columns(cells, record):
            columns = heading
            reading.notes += _notes_on_unknown_columns(cells, heading)
            continue
        if columns:
            row, unused = read_by_position(cells, columns, record)
        elif has_header:
            # A line above the header is a title.
            row = {}
            unused = []
        else:
            row, unused = read_without_header(cells, record)
        _take_size_from_class(row, record)
        if not _is_entry(row, record) or _is_about_the_list(cells, record):
            reading.notes.append(f"Left out line {number}, {quoted(' '.join(cells))}.")
            tally.add_other_line(number, " ".join(filter(None, cells)), row)
            continue
        if unused:
            reading.notes.append(f"Left out {listed(map(quoted, unused))} on line {number}.")
        copies = _take_copies(row, record, number)
        reading.notes += _doubts(row, number)
        room -= copies
        if room < 0:
            raise Refusal(f"There is room for {most:,} more rows, and line {number} goes past that.")
        tally.add_row(number, row, copies)
    if room == most:
        raise Refusal(f"No row could be read. Give one a line: {listed(part.title.lower() for part in record.parts)}.")
    # A catalogue's cards add up to nothing.
    if not is_card(record):
        tally.reconcile(reading.notes, reading.warnings)
    reading.rows = tally.rows()
    return reading


def is_card(record: Field) -> bool:
    """Tells whether a record is a card of a catalogue, as opposed to a unit of a list."""
    return record.part("unique") is not None


def _notes_on_unknown_columns(header: list[str], columns: list[Field | None]) -> Iterator[str]:
    if unknown := [quoted(cell) for cell, column in zip(header, columns, strict=True) if cell and not column]:
        headed = "column headed" if len(unknown) == 1 else "columns headed"
        yield f"Left out the {headed} {listed(unknown)}."


def _of_one_player(lines: Lines, record: Field, player: str, reading: Reading) -> Lines:
    """Leaves out other players' lines, since Warroom's own sheet of rosters has everyone's."""
    start = next((index for index, (_, cells) in enumerate(lines) if header_columns(cells, record)), None)
    if start is None:
        return lines
    header = [cell.lower() for cell in lines[start][1]]
    if "player" not in header:
        return lines
    column = header.index("player")
    owners = {number: cells[column] for number, cells in lines[start + 1 :] if column < len(cells) and cells[column]}
    players = list(dict.fromkeys(owners.values()))
    if len(players) < 2:
        return lines
    others = [each for each in players if each.casefold() != player.casefold()]
    if others == players:
        reading.warnings.append(f"That has the lists of {some_of(players)}, and all of them were read.")
        return lines
    reading.notes.append(f"Took your rows, and left out those of {some_of(others)}.")
    return [(number, cells) for number, cells in lines if owners.get(number) not in others]


def _take_size_from_class(row: Row, record: Field) -> None:
    """Splits "Battleship, large", since Warroom's own sheet has one column for both."""
    size = record.part("size")
    column = "class" if "class" in row else "type"
    if size is None or "size" in row or column not in row:
        return
    rest, _, last = row[column].rpartition(", ")
    if last.lower() in size.options:
        row["size"] = last.lower()
        del row[column]
        if rest:
            row[column] = rest


def _doubts(row: Row, line: int) -> Iterator[str]:
    name = row.get("name", "")
    if re.match(r"[0-9]{1,2} \w", name) and not name.startswith("1 "):
        yield f"{quoted(name)}, on line {line}, is one row. For several, put an x after the number."
    if hull_exceeds_points(row.get("points", ""), row.get("hull", "")):
        yield f"Line {line} has more hull than points. A header row would say which column is which."


def _split_into_cells(text: str) -> Lines:
    """Cuts the lines that have words into cells, and numbers them."""
    lines = text.removeprefix("\ufeff").splitlines()
    separator = _separator_of(lines)
    if separator == ",":
        lines = _without_thousands_commas(lines)
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    rows: Lines = []
    for cells in reader:
        number = rows[-1][0] + 1 if rows else 1
        if any("\n" in cell and separator in cell for cell in cells):
            raise Refusal(f"A quotation mark on line {number} is never closed, so the lines run together.")
        if separator == ",":
            cells = _with_brackets_whole(cells)
        rows.append((reader.line_num, [_FORMULA_GUARD.sub("", tidy(cell)).strip("*") for cell in cells]))
    return [(number, cells) for number, cells in rows if any(re.search(r"\w", cell) for cell in cells)]


def _separator_of(lines: list[str]) -> str:
    """Picks the separator that most lines have twice or, failing that, the first that any has."""
    counts = {mark: sum(line.count(mark) >= 2 for line in lines) for mark in _SEPARATORS}
    if any(counts.values()):
        return max(counts, key=lambda mark: counts[mark])
    return next((mark for mark in _SEPARATORS if any(mark in line for line in lines)), ",")


def _without_thousands_commas(lines: list[str]) -> list[str]:
    """Turns "Duke, 1,200" into "Duke, 1200". Where spaces part the cells, a comma with none is inside a number."""
    has_spaces = any(", " in line or re.fullmatch(r"[^,]+ [0-9]+", line) for line in lines)
    before = " " if has_spaces else ", "
    return [re.sub(rf"(?<={before})(\d{{1,3}}),(\d{{3}})(?=, |$)", r"\1\2", line) for line in lines]


def _with_brackets_whole(cells: list[str]) -> list[str]:
    """Joins again the cells that were cut at the comma of "Duke (Battleship, large)"."""
    joined: list[str] = []
    opened_at = None
    for cell in cells:
        if re.match(r"[^(]*\)", cell) and opened_at is not None:
            joined[opened_at:] = [", ".join([*joined[opened_at:], cell])]
            opened_at = None
        else:
            joined.append(cell)
        if re.search(r"\([^()]*$", cell):
            opened_at = len(joined) - 1
    return joined


def _has_figure(row: Row, record: Field) -> bool:
    """Tells whether a row has a number or, if the record has no numbers, an option."""
    kind = "number" if any(part.kind == "number" for part in record.parts) else "option"
    return any(part.name in row for part in record.parts if part.kind == kind)


def _is_entry(row: Row, record: Field) -> bool:
    """Tells a row to keep from a title, a heading or a total."""
    texts = [row[part.name] for part in record.parts if part.kind == "text" and part.name in row]
    if not texts or any(re.fullmatch(r"(grand |sub)?totals?\W*|sum\W*", text.lower()) for text in texts):
        return False
    # "3x Frigate" is enough, since a catalogue may give the points.
    is_counted = bool(_LEADING_COPIES.fullmatch(texts[0]))
    needs_only_a_name = bool(record.part("points")) and not any(part.required for part in record.parts[1:])
    return _has_figure(row, record) or is_counted or needs_only_a_name


def _is_about_the_list(cells: list[str], record: Field) -> bool:
    """Tells whether a line is such as "Army points: 488" or "Order dice: 5", which look like units."""
    text = " ".join(filter(None, cells))[:200]
    return bool(record.part("points")) and bool(total_in(text) or (len(cells) == 1 and is_surely_statistic(text)))


def _take_copies(row: Row, record: Field, line: int) -> int:
    """Removes a row's quantity, from its own column or from the name, and returns it."""
    name = record.parts[0].name
    row.setdefault(name, next(row[part.name] for part in record.parts if part.kind == "text" and part.name in row))
    copies = row.pop(COPIES.name, "1")
    if leading := _LEADING_COPIES.fullmatch(row[name]):
        copies, row[name] = leading.groups()
    elif trailing := _TRAILING_COPIES.fullmatch(row[name]):
        row[name], copies = trailing.groups()
    if not re.fullmatch(r"[0-9]{1,9}", copies):
        raise Refusal(f"The quantity on line {line} must be a whole number; it is {quoted(copies)}.")
    return int(copies)
