"""Reads the elements that BattleScribe's rosters and catalogues have in common."""

import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Literal, NamedTuple

from lxml import etree

from warroom.engine.refusal import Refusal
from warroom.engine.text import fit_for_xml, quoted, tidy
from warroom.formats.vocabulary import is_points

Element = Any
_MOST_DEPTH = 60
_MOST_FIELDS = 200
LONGEST_NAME = 200
HULL_NAMES = {"hull", "hull value", "hull points", "hp"}
_SIZE_NAMES = ("size", "class", "size class")
_NEAREST_SIZE = {"tiny": "small", "huge": "massive"}
_SIZE = re.compile(r"\b(tiny|small|medium|large|massive|huge)\b", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{0,20})?([eE][-+]?[0-9])?")


class Hull(NamedTuple):
    """What a profile says of a ship or a squadron."""

    points: int
    size: str
    kind: Literal["ship", "squadron"]


def as_tree(tag: str, fields: dict[str, Any], depth: int = 0) -> Element:
    """Turns New Recruit's JSON into XML. It is the same tree, with each list named in the plural."""
    if depth > _MOST_DEPTH:
        raise RecursionError
    if len(fields) > _MOST_FIELDS:
        raise Refusal(f"An entry in that file has more than {_MOST_FIELDS} fields.")
    element = etree.Element(tag)
    for name, value in fields.items():
        if name == "$text":
            element.text = fit_for_xml(str(value))
        elif not (name.isascii() and name.isalpha()) or name == "xmlns" or value is None:
            continue
        elif isinstance(value, list):
            item_tag = re.sub("ies$", "y", name).removesuffix("s") or name
            items = (as_tree(item_tag, each, depth + 1) for each in value if isinstance(each, dict))
            etree.SubElement(element, name).extend(items)
        elif isinstance(value, bool):
            element.set(name, str(value).lower())
        elif not isinstance(value, dict):
            element.set(name, fit_for_xml(str(value)))
    return element


def decimal_in(text: str | None) -> Decimal:
    if text and not _NUMBER.fullmatch(text.strip()):
        raise Refusal(f"That file has {quoted(text)} where a number should be.")
    return Decimal(text or 0)


def rounded(amount: Decimal) -> int:
    return int(amount.to_integral_value(ROUND_HALF_UP))


def named_costs(costs: Iterable[Element]) -> Iterator[tuple[str, Decimal]]:
    for cost in costs:
        yield cost.get("name", ""), decimal_in(cost.get("value"))


def currency_of(costs: Iterable[tuple[str, Decimal]]) -> str:
    """Picks the kind of cost that is points. If nothing has any, picks the kind there is most of, such as power."""
    totals: dict[str, Decimal] = {}
    for name, amount in costs:
        totals[name] = totals.get(name, Decimal(0)) + abs(amount)

    def likelihood(name: str) -> tuple[bool, bool, bool, Decimal]:
        return totals[name] > 0, is_points(name), name.strip() != "CP", totals[name]

    return max(totals, key=likelihood, default="")


def name_of(element: Element) -> str:
    """Gives an element's name, without the bullet by which Armada's catalogues mark a unique card."""
    return tidy(element.get("name", "")[:LONGEST_NAME]).lstrip("•·* ")


def profile_type(profile: Element) -> str:
    return str(profile.get("typeName") or profile.get("profileTypeName") or profile.get("type") or "")


def hull_in(profiles: Iterable[Element]) -> Hull | None:
    """Reads the first profile that has a figure for its hull. A hull of 0 counts as none."""
    for profile in profiles:
        characteristics = {
            each.get("name", "")[:LONGEST_NAME].strip().lower(): each.get("value") or each.text or ""
            for each in profile.iterfind("{*}characteristics/*")
        }
        for name in HULL_NAMES & characteristics.keys():
            if figure := re.match(r"\s*([0-9]{1,3})\b", characteristics[name]):
                size = size_in(characteristics.get(each, "") for each in _SIZE_NAMES)
                is_squadron = "squadron" in profile_type(profile).lower()
                hull = Hull(int(figure[1]), size, "squadron" if is_squadron else "ship")
                return hull if hull.points else None
    return None


def size_in(texts: Iterable[str]) -> str:
    """Finds the first word for a ship's size. Returns "" if there is none."""
    for text in texts:
        if found := _SIZE.search(text):
            size = found[1].lower()
            return _NEAREST_SIZE.get(size, size)
    return ""
