"""Finds a list's title and its stated total, either of which can look just like a unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from warroom.formats import vocabulary
from warroom.formats.lists.items import Item, is_under
from warroom.formats.lists.lines import SUMS, Line, Role
from warroom.formats.lists.prices import Notation


@dataclass(frozen=True)
class Head:
    """What a list says of itself as a whole."""

    name: str
    stated: int | None
    # The lines that are neither its title nor its total.
    body: list[Item]
    # A first line that only the arithmetic shows to be the title.
    guessed_title: Line | None = None
    # A last line that only the arithmetic shows to be the total.
    guessed_total: Line | None = None

    @property
    def is_guessed(self) -> bool:
        return bool(self.guessed_title or self.guessed_total)


def heads_of(items: Sequence[Item]) -> Iterator[Head]:
    """Yields the plain reading, and then those that take the first priced line for a title or the last for a total."""
    priced = [item for item in items if item.price]
    totals = _grand_totals(items, priced)
    claims = [item.line.figure for item in totals]
    titles = _titles(items, priced, claims)
    claims += [item.points for item in titles]

    def head(titles: list[Item], stated: int | None, guessed: Line | None = None) -> Head:
        names = [item.line.title for item in totals] + [item.label for item in titles]
        names += [item.line.text.partition(":")[2].strip() for item in items[:1] if item.line.key == "name"]
        taken = {*totals, *titles}
        return Head(next(filter(None, names), ""), stated, [item for item in items if item not in taken], guessed)

    stated = _stated(claims)
    if stated is not None:
        stated += sum(item.line.paid_by_leader for item in items)
    yield head(titles, stated)
    if stated is None and _could_be_title(items, priced):
        yield head(priced[:1], priced[0].points, priced[0].line)
    if stated is None and _could_be_total(items, priced):
        yield Head("", priced[-1].points, list(items[: items.index(priced[-1])]), guessed_total=priced[-1].line)


def _stated(claims: list[int]) -> int | None:
    """Takes the first figure for the total, unless it is round and another is near it. Then it is the limit."""
    if not claims:
        return None
    first = claims[0]
    near = [claim for claim in claims if claim % 50 and 0.8 * first < claim < 1.1 * first]
    return near[0] if near and first % 50 == 0 else first


def _grand_totals(items: Sequence[Item], priced: list[Item]) -> list[Item]:
    """Picks the totals of the whole list, at its foot and at its head, from those of its parts."""
    sums = [item for item in items if item.line.role in SUMS]
    if not priced or not sums:
        return []
    above = sums[:1] if _is_total_above(sums[0].line, priced) else []
    below = [item for item in sums if item.line.number > priced[-1].line.number]
    if not below:
        return above
    last = max(below, key=lambda item: (item.line.role is Role.TOTAL, item.line.number))
    parts = [item.line for item in sums if item is not last and item not in above and item.line.role is last.line.role]
    if last.line.role is Role.SUBTOTAL:
        # "= 400" is the whole list's only if no part has such a line, and no unit has upgrades that it could be for.
        has_upgrades = any(is_under(each.line, priced[0].line) for each in priced)
        is_whole = len(priced) > 1 and not (parts or above or has_upgrades)
    elif last.line.role is Role.FIGURE and last.line.figure < max(item.points for item in priced[1:] or priced):
        is_whole = False
    else:
        follows_a_subtotal = len(below) > 1 and below[0].line in parts
        is_whole = follows_a_subtotal or last.line.figure > 1.5 * sum(part.figure for part in parts)
    return [last, *above] if is_whole else above


def _is_total_above(line: Line, priced: list[Item]) -> bool:
    earlier = [each for each in priced if each.line.number < line.number]
    later = priced[len(earlier) :]
    if line.role is Role.SUBTOTAL or not later:
        return False
    if not earlier:
        return line.role is Role.TOTAL or line.figure >= later[-1].points
    # A title and a limit may come before it, and neither costs less than it. Nor does a unit before its own total.
    follows_a_title = len(earlier) < 3 and all(each.points >= line.figure for each in earlier)
    return follows_a_title and 2 * line.figure > sum(each.points for each in later)


def _titles(items: Sequence[Item], priced: list[Item], claims: list[int]) -> list[Item]:
    """Gives the priced lines at the top that are surely no units: a title, and perhaps a limit or a second title."""
    titles: list[Item] = []
    for index, item in enumerate(priced[:3]):
        rest = priced[index + 1 :]
        if not any(each.points for each in rest) or vocabulary.is_section(item.label):
            break
        known = claims + [title.points for title in titles]
        is_dearest = all(item.points >= each.points for each in rest[1:])
        repeats_a_claim = is_dearest and any(item.points == each or _is_limit_of(each, item, items) for each in known)
        is_first_title = not titles and _is_surely_title(items, item, rest)
        if not (repeats_a_claim or is_first_title):
            break
        titles.append(item)
    return titles


def _is_limit_of(total: int, item: Item, items: Sequence[Item]) -> bool:
    is_round = item.points >= 500 and item.points % 250 == 0
    return is_round and item.points >= 0.8 * total and not _has_details(items, item)


def _is_surely_title(items: Sequence[Item], first: Item, rest: list[Item]) -> bool:
    assert first.price
    if first.price.is_in_a_sentence:
        return first.points >= max(each.points for each in rest)
    if first.line.role is Role.HEADING:
        return not _is_first_section(first, rest)
    if _has_details(items, first):
        return False
    has_limit_next = _is_limit_of(first.points, rest[0], items)
    units = [each for each in (rest[1:] if has_limit_next else rest) if each.line.role is not Role.HEADING]
    if not units or first.points < max(each.points for each in units):
        return False
    # Units may have been added to a list since its title was written, or sections may count twice here.
    share = first.points / max(1, sum(each.points for each in units))
    forms = {(each.price.notation, each.price.bracket) for each in units if each.price}
    signs = (
        has_limit_next,
        first.line.is_underlined,
        vocabulary.is_title(first.label),
        len(units) > 1 and (first.price.notation, first.price.bracket) not in forms,
        _is_above_a_preamble(items, first, rest[0]),
        # No unit costs as much as all the others together, in a list of any size.
        len(units) > 2 and first.points >= 400 and share > 0.85,
    )
    return share > 0.45 and any(signs)


def _is_above_a_preamble(items: Sequence[Item], first: Item, second: Item) -> bool:
    """Tells whether lines such as a builder puts under its title come before the first unit."""
    between = [item.line for item in items[items.index(first) + 1 : items.index(second)]]
    if any(line.role is Role.LIMIT for line in between):
        return True
    if first is not items[0]:
        return False
    if second.line.role is Role.HEADING or vocabulary.is_section(second.label):
        return True
    if not between:
        return False
    if between[0].starts_paragraph and not between[0].is_section_name:
        return True
    has_structure = any(item.line.role is Role.FOOTER or item.line.is_section_name for item in items[1:])
    return has_structure and first.points >= 250


def _is_first_section(heading: Item, rest: list[Item]) -> bool:
    later = [each.points for each in rest if each.line.role is Role.HEADING]
    own = list(takewhile(lambda each: each.line.role is not Role.HEADING, rest))
    return bool(later) and (heading.points < max(later) or 2 * sum(each.points for each in own) > heading.points)


def _could_be_title(items: Sequence[Item], priced: list[Item]) -> bool:
    """Looks for a sign besides the arithmetic, since a battleship may happen to cost as much as two escorts."""
    if len(priced) < 2 or _has_details(items, priced[0]):
        return False
    first, second, *others = priced
    lines_between = items.index(second) - items.index(first) - 1
    if not others:
        return lines_between > 0 and first.label != second.label
    stands_apart = second.line.starts_paragraph and not others[0].line.starts_paragraph
    is_typed = first.price is not None and first.price.notation is Notation.LAST_WORD
    are_varied = len({each.points for each in priced[1:]}) > (2 if is_typed else 1)
    return stands_apart or lines_between > 0 or are_varied or is_under(second.line, first.line)


def _could_be_total(items: Sequence[Item], priced: list[Item]) -> bool:
    """Asks for varied prices above the last line, since among a few one may be the others' sum by chance."""
    if len({each.points for each in priced[:-1]}) < 3:
        return False
    last = priced[-1]
    return not any(is_under(each.line, last.line) for each in items[items.index(last) + 1 :])


def _has_details(items: Sequence[Item], item: Item) -> bool:
    """Tells whether gear is listed under it, as it is under a unit and not under a title."""
    following = items[items.index(item) + 1 :]
    if not following or following[0].line.role is not Role.TEXT or not is_under(following[0].line, item.line):
        return False
    return any(each.price and not is_under(each.line, item.line) for each in following) and not following[0].line.key
