"""Reads army lists as text, from any builder or typed by hand.

No builder is known by name. A list is a title, a stated total, and sections of units with their details:

    chat_messages.py             a list typed in a chat, set out as any other
    lines.py, prices.py          what each line could be, and where its points could be
    items.py                     the lines with their points, nested
    heads.py, outline.py         which of them are the title, the total, the sections and the units
    descriptions.py, costing.py  what each unit is, and what it costs
    choosing.py                  which of the possible readings adds up
    splitting.py                 where a second list begins
    units.py, notes.py           the result
"""

import re

from warroom.engine.text import quoted
from warroom.formats import vocabulary
from warroom.formats.documents import Roster
from warroom.formats.lists.choosing import best_costing
from warroom.formats.lists.costing import Costing
from warroom.formats.lists.lines import Line, lines_of
from warroom.formats.lists.notes import notes_of, warnings_of
from warroom.formats.lists.outline import Entry
from warroom.formats.lists.prices import Notation
from warroom.formats.lists.splitting import first_of_several
from warroom.formats.lists.units import units_of


def read(text: str) -> Roster | None:
    """Reads a list. Gives None for rows of cells, whose meaning depends on the form that they are for."""
    if _has_header_row(text):
        return None
    lines = lines_of(text)
    costing = best_costing(lines)
    if costing is None or _is_table(lines, costing) or _is_typed_rows(lines, costing):
        return None
    warnings = []
    if not costing.makes_its_total and (several := first_of_several(lines, costing)):
        costing, second = several
        warnings.append(
            f"That seems to be two or more lists. Only the first was read, as far as {quoted(second.text)} "
            f"on line {second.number}. To use another, give it by itself."
        )
    warnings += warnings_of(costing)
    head = costing.layout.head
    return Roster.of(units_of(costing), head.name, head.stated, list(notes_of(costing, lines)), warnings)


def _has_header_row(text: str) -> bool:
    for line in text.splitlines()[:20]:
        cells = [cell.strip(' "*').lower() for cell in re.split(r"[\t;|,]", line)]
        has_points = any(vocabulary.is_points(cell) or cell == "cost" for cell in cells)
        if has_points and len(list(filter(None, cells))) > 1 and not re.search("[0-9]", line):
            return True
    return False


def _is_table(lines: list[Line], costing: Costing) -> bool:
    """Tells whether the lines look more like a spreadsheet's rows than like a list."""
    entries = costing.layout.outline.entries
    if 2 * sum(entry.item.line.has_cells for entry in entries) >= len(entries):
        return True
    if costing.adds_up or costing.error < 0.25:
        return False
    details = {line for entry in entries if entry.price.bracket for line in entry.details}
    is_one_title = len(entries) == 1
    return sum(line.has_cells for line in lines if is_one_title or line not in details) >= len(entries)


def _has_gear_or_a_sum(entry: Entry) -> bool:
    """Tells whether a line is such as "Captain, sword 95", "Captain 80 + sword 15" or "Fox 25 x3"."""
    price = entry.price
    has_gear = bool(re.search(r", (?![^(\[]*[)\]])", price.before)) and not entry.item.line.has_cells
    return has_gear or price.after.startswith(" +") or price.copies > 0


def _is_typed_rows(lines: list[Line], costing: Costing) -> bool:
    """Tells whether each line is just a name and its points, with no title, total or upgrades to make sense of."""
    entries = costing.layout.outline.entries
    if costing.layout.head.stated is not None or costing.adds_up:
        return False
    if any(map(_has_gear_or_a_sum, entries)):
        return False
    if any(line.is_free_leader or vocabulary.is_surely_statistic(line.text) for line in lines):
        return False
    if all(entry.price.notation is Notation.LAST_WORD for entry in entries):
        return True
    return len(entries) == len(lines) and all(
        re.fullmatch(r"(?![0-9]{2})(?:[^,.(\[]+|.+,) [0-9,]+(?: ?pts| points)?", line.text) for line in lines
    )
