"""Matches the cells of one row to the fields of a record: by a header, by their order, or by how they look."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import dropwhile

from warroom.engine.fields import Field
from warroom.formats.vocabulary import POINTS, SIZE, is_points

COPIES = Field("number", name="copies", aliases=("qty", "quantity", "count"))
_NOTES = Field("text", name="notes", aliases=("marks",))
_YES = {"yes", "y", "true", "x", "✓"}
_NO = {"", "no", "n", "false", "0", "-"}
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. '’]\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?([a-z]*)", re.ASCII | re.IGNORECASE)
# Marks within a cell that part a name from its figures, as in "Duke - Large - 180 pts".
_INNER_SEPARATOR = re.compile(r" [-–—/•] |: (?![0-9])|[()\[\]]|, (?=[^(\[]{0,80}[)\]])")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")
Row = dict[str, str]


def is_whole(cell: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", cell))


def hull_exceeds_points(points: str, hull: str) -> bool:
    return is_whole(points) and is_whole(hull) and 0 < int(points) < int(hull)


def _names_of(part: Field) -> tuple[str, ...]:
    return part.name, part.title.lower() or part.name, *part.aliases


def _column_named(heading: str, record: Field) -> Field | None:
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)", "", heading.lower())))
    if is_points(heading) or is_points(words):
        words = "points"
    has_marks = any(part.kind == "flag" for part in record.parts)
    columns = (*record.parts, COPIES, _NOTES) if has_marks else (*record.parts, COPIES)
    return next((part for part in columns if words in _names_of(part)), None)


def header_columns(cells: list[str], record: Field) -> list[Field | None] | None:
    """Finds the field that each cell of a header names. Returns None if the line is no header."""
    if any(_WHOLE_NUMBER.fullmatch(cell) for cell in cells):
        return None
    columns: list[Field | None] = []
    for cell in cells:
        column = _column_named(cell, record)
        columns.append(None if column in columns else column)
    if not any(columns):
        return None
    for index, cell in enumerate(cells):
        if columns[index] is None and (column := _column_named_in_part(cell, record)) not in columns:
            columns[index] = column
    return columns if sum(column is not None for column in columns) >= 2 else None


def _column_named_in_part(heading: str, record: Field) -> Field | None:
    """Reads a heading of two words: "Ship name" is the name, and "Points each" the points."""
    words = re.findall(r"[a-z]+", heading.lower())
    if len(words) != 2 or "total" in words:
        return None
    first, last = words
    return _column_named(last, record) or _column_named(first, record)


def read_by_position(cells: list[str], columns: Sequence[Field | None], record: Field) -> tuple[Row, list[str]]:
    """Reads each cell as its column says. Returns the row, and the cells that were not used."""
    row: Row = {}
    unused = [cell for cell in cells[len(columns) :] if cell]
    flags = _flags_by_word(record)
    for cell, column in zip(cells, columns, strict=False):
        if column is None or not cell:
            continue
        if column is _NOTES:
            unused += _read_notes_into(row, cell, record)
        elif column.required or column.kind in ("text", "number"):
            row[column.name] = _read_cell(cell, column) or cell
        elif cell.lower() in flags:
            row[flags[cell.lower()]] = "on"
        elif column.kind == "flag" and cell == "1":
            row[column.name] = "on"
        elif value := _read_cell(cell, column):
            row[column.name] = value
        elif cell.lower() not in _NO:
            unused.append(cell)
    return row, unused


def _flags_by_word(record: Field) -> dict[str, str]:
    return {word: part.name for part in record.parts if part.kind == "flag" for word in (part.name, *part.aliases)}


def _read_notes_into(row: Row, cell: str, record: Field) -> list[str]:
    """Takes flags and options from a cell such as "frigate, size: small". Returns the notes that were not used."""
    flags = _flags_by_word(record)
    unused = []
    for note in cell.split(", "):
        label, _, word = note.partition(": ")
        column = _column_named(label, record)
        if note.lower() in flags:
            row[flags[note.lower()]] = "on"
        elif column and column.kind == "option" and (option := _read_cell(word, column)):
            row.setdefault(column.name, option)
        else:
            unused.append(note)
    return unused


def read_without_header(cells: list[str], record: Field) -> tuple[Row, list[str]]:
    """Reads a line by position if it is in the record's order, so that a typo shifts nothing, and else by look."""
    cells = list(dropwhile(lambda cell: not cell, cells))
    cells[0] = _BULLET.sub("", cells[0])
    placed = list(zip(cells, record.parts, strict=False))
    has_option_in_place = any(part.kind == "option" and _read_cell(cell, part) for cell, part in placed)
    number_cells = [cell.lower() for cell, part in placed if part.kind == "number"]
    names = [name for part in record.parts for name in (part.name, *part.aliases)]
    has_labelled_number = any(cell.lstrip("0123456789, ") in names for cell in number_cells)
    if has_option_in_place and not has_labelled_number:
        return read_by_position(cells, record.parts, record)
    return _read_by_look([cell for cell in cells if cell], record)


def _read_by_look(cells: list[str], record: Field) -> tuple[Row, list[str]]:
    name, *values = _name_and_values(cells, record)
    row = {record.parts[0].name: name}
    unused = []
    # A number that says what it is, such as "8 hp", keeps its column from any that does not.
    labelled = [_column_of_suffix(cell, record) for cell in values]
    open_columns = [part for part in record.parts if part not in labelled]
    if record.part("points") in labelled and not _requires(record, "hull"):
        # Another number is then least likely to be the hull.
        open_columns.sort(key=lambda part: part.name == "hull")
    elif _has_models_before_points(values, record):
        # The first number then goes to the models.
        open_columns.sort(key=lambda part: part.name != "models")
        if not record.part("models"):
            models = next(filter(is_whole, values))
            unused.append(models)
            values.remove(models)
    for cell in values:
        own_column = _column_of_suffix(cell, record)
        candidates = [own_column] if own_column else open_columns
        free = [part for part in candidates if part.name not in row]
        if column := _column_for(cell, free, could_be_class=len(row) == 1 and len(values) > 1):
            row[column.name] = _read_cell(cell, column) or cell
        elif cell.lower() not in _NO:
            unused.append(cell)
    return row, unused


def _name_and_values(cells: list[str], record: Field) -> list[str]:
    """Cuts a line into a name and single values. The first is the name, even of a ship called "Large"."""
    first, *others = _with_name_first(cells, record)
    cells = [*_split_inside(first, record, is_alone=not others), *others]
    if len(cells) == 1:
        cells = _split_at_spaces(cells[0], record)
    return [cells[0], *(_with_label_last(each, record) for each in cells[1:])]


def _column_for(cell: str, free: list[Field], could_be_class: bool) -> Field | None:
    """Picks the first free column that a cell fits or, failing that, one that can hold it as it was typed."""
    fitting = [part for part in free if _read_cell(cell, part)]
    if _WHOLE_NUMBER.fullmatch(cell):
        return next(iter(fitting), None)
    # Straight after the name, "Frigate" is a class and not a flag.
    is_class = could_be_class and not any(part.required for part in fitting)
    if fitting and not is_class:
        return fitting[0]
    if cell.lower() in _NO:
        return None
    kind = "number" if re.fullmatch(r"[-0-9.,]+", cell) else "text"
    return next((part for part in free if part.kind == kind), None)


def _requires(record: Field, name: str) -> bool:
    return any(part.required for part in record.parts if part.name == name)


def _with_name_first(cells: list[str], record: Field) -> list[str]:
    """Moves a number from before the name. It is the points if there is no other, and otherwise says how many."""
    if len(cells) < 2 or not is_whole(cells[0]) or not record.part("points"):
        return cells
    number, name, *rest = cells
    if any(_read_cell(name, part) for part in record.parts):
        return cells
    numbers_after = sum(bool(_WHOLE_NUMBER.fullmatch(cell)) for cell in rest)
    if not numbers_after or (_requires(record, "models") and numbers_after == 1):
        return [name, number, *rest]
    return [name if number == "1" else f"{number} {name}", *rest]


def _has_models_before_points(values: list[str], record: Field) -> bool:
    """Tells "Mob, 20, 170" from a ship's "Duke, 180, 8"."""
    numbers = [int(cell) for cell in values if is_whole(cell)]
    is_for_armies = record.part("points") and (record.part("models") or not record.part("hull"))
    has_size = any(re.fullmatch(SIZE, cell.lower()) for cell in values)
    return bool(is_for_armies) and not has_size and len(numbers) == 2 and numbers[0] < numbers[1]


def _column_of_suffix(cell: str, record: Field) -> Field | None:
    """Finds the column that a cell such as "8 hp" names."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return _column_named(number[2], record) if number and number[2] else None


def _split_inside(cell: str, record: Field, is_alone: bool) -> list[str]:
    """Parts a name from the values after it, but leaves "Vera Lund - Dart Squadron" whole."""
    name, *pieces = (piece.strip() for piece in _INNER_SEPARATOR.split(cell))
    kinds = ("number", "option") if is_alone else ("option",)
    parts = [part for part in record.parts if part.kind in kinds]
    values = [piece for piece in pieces if any(_read_cell(_with_label_last(piece, record), part) for part in parts)]
    fewest_values = 2 if is_alone else 1
    if not name or len(values) < fewest_values:
        return [cell]
    return [name, *filter(None, pieces)]


def _with_label_last(cell: str, record: Field) -> str:
    """Turns "HP: 8" into "8 hp", and "Size: large" into "large"."""
    label, _, value = cell.rpartition(" ")
    column = _column_named(label, record)
    if column and column.kind == "number" and _WHOLE_NUMBER.fullmatch(value):
        return f"{value} {column.name}"
    return value if column and column.kind == "option" and _read_cell(value, column) else cell


def _split_at_spaces(line: str, record: Field) -> list[str]:
    """Takes values from the end of "Iron Duke large 180 pts 8 hp". What remains is the name."""
    words = re.sub(r"[()\[\]]", " ", line).split()
    values = []
    while len(words) > 1:
        pair = " ".join(words[-2:])
        unit = _column_named(words[-1], record)
        if len(words) > 2 and unit and unit.kind == "number" and _WHOLE_NUMBER.fullmatch(pair):
            words[-2:] = [pair]
        if not any(_read_cell(words[-1], part) for part in record.parts):
            break
        values.append(words.pop())
        # Whatever stands before the size belongs to the name, as in "Frigate 2 small 30 2".
        if any(part.kind == "option" and _read_cell(values[-1], part) for part in record.parts):
            break
    if record.part("hull") and len(values) == 2 and hull_exceeds_points(values[1], values[0]):
        # "3x Fox 25 75" ends with its total. In "Type 23 25", the first figure belongs to the name.
        if words[0] == f"{int(values[0]) / int(values[1]):g}x":
            del values[0]
        else:
            words.append(values.pop())
    return [" ".join(words).rstrip(" -–@:="), *reversed(values)]


def _read_cell(cell: str, column: Field) -> str | None:
    """Reads a cell as a number, an option or a flag. Returns None if it is not what the column holds."""
    word = re.sub(rf"(?<=[0-9 ]){POINTS}\.?$", "points", cell.lower())
    # A spreadsheet may write 1,200 as "1.2e+03". A fraction's point is spelt out, or it could pass for thousands.
    if re.fullmatch(r"[0-9](\.[0-9]{1,9})?e\+0?[0-8]", word):
        word = f"{Decimal(word).normalize():f}".replace(".", " point ")
    if column.kind == "number" and (number := _WHOLE_NUMBER.fullmatch(word)):
        return re.sub(r"\D", "", number[1]) if number[2] in ("", "x", column.name, *column.aliases) else None
    if column.kind == "option":
        fitting = [option for option in column.options if word and option.startswith(word)]
        return fitting[0] if len(fitting) == 1 else None
    if column.kind == "flag" and word in (*_YES, column.name, *column.aliases):
        return "on"
    return None
