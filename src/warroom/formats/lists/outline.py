"""Sorts the body of a list into sections, units with their upgrades, and subtotals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from warroom.formats import vocabulary
from warroom.formats.lists.items import Item, nested
from warroom.formats.lists.lines import SUMS, Line, Role
from warroom.formats.lists.prices import Price

# A line with one of these keys repeats what a unit has paid for already.
_KEYS_OF_ASIDES = ("commander", "enhancement", "enhancements", "warlord", "general", "upgrade", "upgrades", "wargear")
_LONGEST_SECTION = 100
_CHEAPEST_UNIT = 25


@dataclass(eq=False)
class Entry:
    """A unit's line, and all that is listed under it."""

    item: Item
    price: Price
    section: str
    upgrades: list[Item]
    details: list[Line]

    @classmethod
    def of(cls, item: Item, section: str) -> "Entry":
        assert item.price
        details = [each.line for each in item.descendants()]
        return cls(item, item.price, section, list(item.priced_children()), details)


@dataclass
class Subtotal:
    line: Line
    # The entries since the subtotal before, of which it may cover only the last few.
    entries: list[Entry]


@dataclass
class Outline:
    entries: list[Entry] = field(default_factory=list)
    subtotals: list[Subtotal] = field(default_factory=list)
    # Lines such as "Commander: Lund (25)", which are not counted.
    asides: list[Item] = field(default_factory=list)
    # Lines with no points, which are neither headings nor a unit's gear.
    unpriced: list[Line] = field(default_factory=list)


def outline_of(body: Sequence[Item], has_plain_sections: bool = False, counts_asides: bool = False) -> Outline:
    """Builds the outline. A plain section's heading looks like a unit, and costs as much as the units after it."""
    has_unmarked_units = any(item.price and item.line.role is not Role.HEADING for item in body)
    if has_unmarked_units:
        body = [Item(item.line, None) if item.line.role is Role.HEADING else item for item in body]
    builder = _Builder(has_plain_sections, counts_asides)
    builder.add_all(nested(body))
    return builder.outline


class _Builder:
    def __init__(self, has_plain_sections: bool, counts_asides: bool) -> None:
        self.has_plain_sections = has_plain_sections
        self.counts_asides = counts_asides
        self.outline = Outline()
        self.section = ""
        # The entries since the last subtotal.
        self.block: list[Entry] = []

    def add_all(self, siblings: list[Item]) -> None:
        priced = [item for item in siblings if item.price]
        headings = _headings_over_children(priced) or _headings_in_line(priced, self.has_plain_sections)
        for item in siblings:
            line = item.line
            if line.title:
                # "Core 410/500" comes before the units that it is the total of.
                self.section = line.title
            elif line.role in SUMS:
                self.add_subtotal(line)
            elif item.price and item not in headings and not item.price.is_in_a_sentence:
                self.add_priced(item, item.price)
            elif line.role in (Role.TEXT, Role.HEADING):
                self.add_unpriced(item, item in headings)

    def add_priced(self, item: Item, price: Price) -> None:
        entries = self.outline.entries
        is_aside = item.line.key in _KEYS_OF_ASIDES and not self.counts_asides
        if price.is_surcharge and entries:
            entries[-1].upgrades.append(item)
        elif is_aside or price.is_surcharge:
            self.outline.asides.append(item)
        else:
            entry = Entry.of(item, self.section)
            entries.append(entry)
            self.block.append(entry)

    def add_unpriced(self, item: Item, is_heading: bool) -> None:
        line = item.line
        if self.block and re.fullmatch(r"(?:upgrades|wargear|options|equipment):?|[0-9]+ with .*", line.text, re.I):
            self.block[-1].details += [line, *(each.line for each in item.descendants())]
            self.block[-1].upgrades += item.priced_children()
            return
        holds_units = any(each.price and not each.price.is_surcharge for each in item.priced_children())
        if is_heading or line.is_section_name:
            self.section = item.label
        elif line.is_free_leader or not (line.key or holds_units or line.text.startswith("&")):
            self.outline.unpriced.append(line)
        # The gear of a unit that has lost its points is of no interest.
        if holds_units or line.is_section_name or any(each.line.role is Role.FIGURE for each in item.children):
            self.add_all(item.children)

    def add_subtotal(self, line: Line) -> None:
        block = self.block
        self.block = []
        if "squadron" in line.text.lower():
            for entry in block:
                entry.section = "Squadrons"
        elif len(block) > 1 and _is_one_unit(block, line):
            block[0].upgrades += [entry.item for entry in block[1:]]
            del self.outline.entries[-len(block) + 1 :]
            del block[1:]
        if block:
            self.outline.subtotals.append(Subtotal(line, block))


def _is_one_unit(block: list[Entry], subtotal: Line) -> bool:
    """Tells whether lines are a pilot and its upgrades, which X-Wing's builders do not indent."""
    is_one_paragraph = not any(entry.upgrades or entry.item.line.starts_paragraph for entry in block[1:])
    is_of_a_unit = re.match(r"(?:ship|unit|pilot) total|(?:ship cost|points):", subtotal.text, re.IGNORECASE)
    return is_one_paragraph and bool(is_of_a_unit) and not block[0].upgrades


def _headings_over_children(priced: list[Item]) -> set[Item]:
    """Finds the sections that have their points in their headings, and their units indented or bulleted."""
    named = {
        item
        for item in priced
        if vocabulary.is_section(item.label) and 2 * sum(each.points for each in item.priced_children()) > item.points
    }
    if named != set(priced) and all(map(_is_sum_of_units, priced)):
        return set(priced)
    return named


def _is_sum_of_units(item: Item) -> bool:
    units = list(item.priced_children())
    if any(each.points < _CHEAPEST_UNIT or each.line.bullet == "." for each in units):
        return False
    with_upgrades = sum(each.points for each in item.descendants())
    return bool(units) and item.points in (sum(each.points for each in units), with_upgrades)


def _headings_in_line(priced: list[Item], whatever_their_names: bool) -> set[Item]:
    """Finds the sections whose headings stand level with their units."""
    headings = {
        item
        for index, item in enumerate(priced)
        if vocabulary.is_section(item.label) and _length_of_section(priced, index)
    }
    if not whatever_their_names:
        return headings
    others = [item for item in priced if item not in headings]
    index = 0
    while index < len(others):
        length = _length_of_section(others, index)
        if length:
            headings.add(others[index])
        index += 1 + length
    return headings


def _length_of_section(priced: list[Item], index: int) -> int:
    """Counts the items after this one that together cost what it does. If no run of them does, that is 0."""
    heading = priced[index]
    bare = 0
    with_upgrades = 0
    for length, item in enumerate(priced[index + 1 : index + _LONGEST_SECTION], 1):
        bare += item.points
        with_upgrades += item.points + sum(each.points for each in item.priced_children())
        if bare > heading.points or heading.children or vocabulary.is_section(item.label):
            break
        if heading.points in (bare, with_upgrades) and item.label != heading.label:
            return length
    return 0
