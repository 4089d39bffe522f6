"""Gives each line its price in a chosen notation, and nests the lines by their indents and bullets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from warroom.formats import vocabulary
from warroom.formats.lists.lines import SUMS, Line, Role
from warroom.formats.lists.prices import NEXT_LINE, Notation, Price

_DEEPEST_NESTING = 8


@dataclass(frozen=True)
class Style:
    """Where a list puts its points."""

    # A line's price is taken in the first of these notations that it has.
    notations: tuple[Notation, ...]
    # Whether a figure on a line of its own is the price of the name above it.
    on_next_line: bool = False
    # Whether such a figure is the price of the name below it.
    on_line_before: bool = False


@dataclass(slots=True, eq=False)
class Item:
    line: Line
    price: Price | None
    children: list["Item"] = field(default_factory=list)

    @property
    def points(self) -> int:
        return self.price.points if self.price else 0

    @property
    def label(self) -> str:
        """Gives what the line says besides its price."""
        if not self.price:
            return self.line.text
        return self.price.before.strip(" -–—:,;|=@.…") or self.price.after.strip(" -–—:,;|")

    def descendants(self) -> Iterator["Item"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def priced_children(self) -> Iterator["Item"]:
        """Yields the nearest items under it that have a price."""
        for child in self.children:
            if child.price:
                yield child
            else:
                yield from child.priced_children()


def items_of(lines: Sequence[Line], style: Style) -> list[Item]:
    """Prices each line. A price on a line of its own is joined to the name that it belongs to."""
    if style.on_line_before:
        return _with_prices_from_above(items_of(lines, Style(style.notations)))
    items: list[Item] = []
    last_priced: Line | None = None
    # The lines since the last price, any of which a figure could belong to.
    waiting: list[Item] = []
    for line, following in zip_longest(lines, lines[1:]):
        price = next((line.prices[each] for each in style.notations if each in line.prices), None)
        if price and price.is_in_a_sentence and last_priced:
            price = None
        owner = None
        if style.on_next_line and line.could_be_a_price:
            owner = _owner_of(line, waiting, ends_paragraph=following is None or following.starts_paragraph)
        elif price and waiting and _continues(price, waiting[-1].line, line):
            owner = waiting[-1]
        if owner:
            points = price.points if price else line.figure
            owner.price = Price(points, Notation.WORDED, owner.line.text, "", bracket=NEXT_LINE)
            last_priced = owner.line
            waiting = []
            continue
        items.append(Item(line, price))
        if price:
            last_priced = line
        if price or line.role in SUMS:
            waiting = []
        elif line.role in (Role.TEXT, Role.HEADING):
            is_gear = last_priced and not waiting and not line.starts_paragraph and _is_gear(line, last_priced)
            if not is_gear:
                waiting.append(items[-1])
    return items


def is_price_of_next(figure: Line, following: Line) -> bool:
    """Tells whether a line could be the points of a name on the line below."""
    is_a_name = following.role is Role.TEXT and Notation.WORDED not in following.prices
    return figure.role is Role.FIGURE and is_a_name and not following.starts_paragraph


def _with_prices_from_above(items: list[Item]) -> list[Item]:
    joined: list[Item] = []
    for item in items:
        if joined and is_price_of_next(joined[-1].line, item.line):
            figure = joined.pop().line
            # The figure is what stands in the list's outline: the name may be indented under it.
            line = replace(item.line, indent=figure.indent, bullet=figure.bullet)
            joined.append(Item(line, Price(figure.figure, Notation.WORDED, line.text, "", bracket=NEXT_LINE)))
        else:
            joined.append(item)
    return joined


def _is_gear(line: Line, unit: Line) -> bool:
    is_title = unit.role is Role.HEADING or unit.number == 1 or vocabulary.is_section(unit.text.partition(" (")[0])
    return is_under(line, unit) and not is_title


def _continues(price: Price, above: Line, line: Line) -> bool:
    """Tells whether a line such as "85 pts - sword" or "Q4+ | 85pts" goes on from a name on the line above."""
    has_name = re.search(r"[^\W\d]{3}", price.before) or (re.match(r"\W*[A-Z]", price.after) and not price.before)
    is_below_a_name = above.starts_paragraph and not line.starts_paragraph and not above.is_section_name
    return price.notation is Notation.WORDED and not has_name and is_below_a_name


def _owner_of(figure: Line, waiting: list[Item], ends_paragraph: bool) -> Item | None:
    """Finds the name that a figure is the price of, passing over the gear between them."""
    starts = [index for index, item in enumerate(waiting) if item.line.starts_paragraph]
    if not waiting or (figure.starts_paragraph and not starts):
        return None
    paragraph = waiting[max(starts, default=0) :]
    names = [item for item in paragraph if not (item.line.is_section_name or item.line.key)]
    if starts and ends_paragraph and names and not figure.indent:
        return names[0]
    for item in reversed(paragraph):
        line = item.line
        is_gear = is_under(line, paragraph[0].line) and not paragraph[0].line.is_section_name
        is_remark = line.key not in ("", "name", "unit", "ship") or re.search(r"^[a-z(]|, ", line.text)
        is_level = (line.indent, line.bullet) == (figure.indent, figure.bullet)
        if is_under(figure, line) or not (is_remark or (is_gear and (is_level or line.indent > figure.indent))):
            return item if figure.role is Role.FIGURE or not is_gear else paragraph[0]
    return paragraph[0]


def is_under(line: Line, above: Line) -> bool:
    """Tells whether a line's indent or bullet nests it under an earlier line."""
    if line.indent > above.indent + 1:
        return True
    if not line.bullet or line.bullet == above.bullet:
        return False
    if not above.bullet:
        return line.indent >= above.indent - 1
    # A change of bullet nests only where indents do not.
    return line.indent > above.indent or line.indent == above.indent == 0


def nested(items: Sequence[Item]) -> list[Item]:
    """Gives copies of the outermost items, each with those under it as its children."""
    roots: list[Item] = []
    path: list[Item] = []
    for item in items:
        line = item.line
        places = [(each.line.indent, each.line.bullet) for each in path]
        if (line.indent, line.bullet) in places:
            del path[places.index((line.indent, line.bullet)) :]
        while path and not is_under(line, path[-1].line):
            path.pop()
        if line.role in (Role.HEADING, Role.TOTAL, Role.SUBTOTAL, Role.FOOTER):
            path.clear()
        copy = Item(line, item.price)
        siblings = path[-1].children if path else roots
        siblings.append(copy)
        if len(path) < _DEEPEST_NESTING and (line.role is Role.TEXT or (line.role is Role.HEADING and copy.price)):
            path.append(copy)
    return roots
