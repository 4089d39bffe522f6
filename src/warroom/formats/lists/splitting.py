"""Finds where a second list begins, when several were pasted together."""

from collections.abc import Sequence

from warroom.formats import vocabulary
from warroom.formats.lists.choosing import best_costing
from warroom.formats.lists.costing import Costing
from warroom.formats.lists.lines import Line, Role

_KEYS_ONCE_IN_A_LIST = ("faction", "faction keyword", "allegiance", "army faction", "author")
_MOST_TOTALS_TRIED = 4


def first_of_several(lines: Sequence[Line], whole: Costing) -> tuple[Costing, Line] | None:
    """Gives the first list, and the line at which reading stopped. Gives None if there is only one."""
    if whole.error < 0.15:
        return None
    entries = whole.layout.outline.entries
    numbers = [line.number for line in lines]
    first_unit = numbers.index(entries[0].item.line.number)
    last_unit = numbers.index(entries[-1].item.line.number)
    inside = range(first_unit + 1, last_unit + 1)
    sure = _sure_starts(lines, inside)
    for index in sorted({*sure, *_beside_totals(lines, inside)}):
        first = best_costing(lines[:index])
        if first and first.makes_its_total and (index in sure or _are_both_lists(first, lines[index:])):
            return first, lines[index]
    # The first list may be wrong itself, or have no total.
    if sure and (first := best_costing(lines[: min(sure)])):
        return first, lines[min(sure)]
    return None


def _sure_starts(lines: Sequence[Line], inside: range) -> list[int]:
    """Finds the first of each sign that can only mean a second list: a signature, or the top of the first again."""
    top = lines[: inside.start]
    keys = {line.key for line in top}.intersection(_KEYS_ONCE_IN_A_LIST)
    totals = [line.figure for line in top if line.role is Role.TOTAL]
    after_a_footer = [index for index in inside if lines[index - 1].role is Role.FOOTER]
    repeated_keys = [index for index in inside if lines[index].key in keys and not lines[index].indent]
    titles = [index for index in inside if totals and lines[index].title and 3 * lines[index].figure > totals[0]]
    return [places[0] for places in (after_a_footer, repeated_keys, titles) if places]


def _beside_totals(lines: Sequence[Line], inside: range) -> list[int]:
    """Finds the places before and after the largest figures, since a list starts or ends with its total."""
    figures = {
        index: max([lines[index].figure, *(price.points for price in lines[index].prices.values())]) for index in inside
    }
    largest = sorted(figures, key=lambda index: -figures[index])[:_MOST_TOTALS_TRIED]
    return [place for index in largest if figures[index] for place in (index, index + 1) if place in inside]


def _are_both_lists(first: Costing, rest: Sequence[Line]) -> bool:
    """Tells two lists from two sections of one list that each have a total."""
    entries = first.layout.outline.entries
    second = best_costing(rest) if len(entries) > 1 else None
    if second is None or second.layout.head.stated is None or 4 * second.total < first.total:
        return False
    section, *others = {entry.section for entry in entries}
    is_repeated = any(entry.section == section for entry in second.layout.outline.entries)
    return bool(others or is_repeated or first.layout.head.name) or not vocabulary.is_section(section)
