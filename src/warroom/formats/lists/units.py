"""Makes the units of a costed list. "3x Frigate" may be three units, or one of three models."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from warroom.formats import vocabulary
from warroom.formats.documents import Unit, Upgrade, check_list_size
from warroom.formats.lists.costing import Costing, Layout
from warroom.formats.lists.descriptions import describe_entry, models_in
from warroom.formats.lists.items import Item
from warroom.formats.lists.lines import Role
from warroom.formats.lists.outline import Entry, Outline
from warroom.formats.lists.prices import Notation

_CHEAPEST_FOLLOWER = 40


def entries_of_copies(layout: Layout) -> set[Entry]:
    """Finds the entries whose number counts units. In an army, it counts the models of one unit."""
    descriptions = layout.descriptions
    is_army = _is_army(layout)
    is_armada = any(subtotal.line.text.startswith("=") for subtotal in layout.outline.subtotals)
    copies = set()
    for entry, description in descriptions.items():
        price = entry.price
        is_battlescribes = price.bracket == "[" and price.notation is Notation.WORDED
        is_squad = is_army or is_battlescribes or entry.details or price.after.startswith(":")
        counts_units = description.models or price.copies or price.includes_upgrades or not is_squad
        if is_armada or _is_squadron(entry) or (description.is_count_times and counts_units):
            copies.add(entry)
    return copies


def _is_army(layout: Layout) -> bool:
    """Tells an army, whose units are squads, from a fleet."""
    for item in layout.head.body:
        if item.line.role is Role.FOOTER or item.line.key.startswith(("char", "faction keyword")):
            return True
    for entry, description in layout.descriptions.items():
        is_from_a_builder = entry.price.notation is Notation.WORDED and entry.price.bracket
        smallest_squad = 5 if is_from_a_builder else 10
        has_gear = description.count > 1 and len(entry.details) > len(entry.upgrades)
        if has_gear or description.count >= smallest_squad or vocabulary.is_army_section(entry.section):
            return True
    return False


def units_of(costing: Costing) -> list[Unit]:
    costing = _with_followers_apart(costing)
    copies = entries_of_copies(costing.layout)
    units: list[Unit] = []
    units_and_upgrades = 0
    for entry, description in costing.layout.descriptions.items():
        if description.name.lower() == "objectives":
            continue
        points = costing.costs[entry]
        count = description.count
        is_copies = entry in copies or (description.is_count_times and costing.is_priced_each(entry))
        if not is_copies or points % count:
            count = 1
        models = description.count // count
        if models == 1:
            models = description.models or models_in(entry.details)
        upgrades = [*map(Upgrade, description.unpriced_upgrades), *_upgrades(entry)]
        units_and_upgrades += count * (1 + len(upgrades))
        check_list_size(units_and_upgrades)
        units += (
            Unit(
                description.name,
                points // count,
                models=models,
                hull=description.hull,
                size=description.size,
                kind=_kind(entry),
                upgrades=upgrades,
            )
            for _ in range(count)
        )
    return units


def _with_followers_apart(costing: Costing) -> Costing:
    """Makes entries of the units that are listed under their leaders, where upgrades would be."""
    layout = costing.layout
    followers = _followers(costing)
    if not followers:
        return costing
    entries = []
    for entry in layout.outline.entries:
        own = [item for item in entry.upgrades if item in followers]
        upgrades = [item for item in entry.upgrades if item not in followers]
        entries.append(replace(entry, upgrades=upgrades, details=[]) if own else entry)
        entries += (Entry.of(item, entry.section) for item in own)
    return Costing(Layout(layout.head, Outline(entries)), costing.convention)


def _followers(costing: Costing) -> set[Item]:
    """Finds what costs extra, and is either a squad or about as dear as the leaders are."""
    outline = costing.layout.outline
    if outline.subtotals:
        return set()
    leaders = {
        item: entry
        for entry in outline.entries
        for item in entry.upgrades
        if item.price and not item.price.is_surcharge and costing.is_extra(entry, item.price)
        if not costing.is_priced_each(entry)
    }
    dear = {item for item in leaders if item.points >= _CHEAPEST_FOLLOWER}
    listed_points = sum(item.points for item in leaders)
    leaders_points = sum(max(entry.price.points, 3 * _CHEAPEST_FOLLOWER) for entry in leaders.values())
    if len(leaders) > 1 and 3 * listed_points > leaders_points:
        return set(leaders)
    descriptions = {item: describe_entry(Entry.of(item, "")) for item in dear}
    return {item for item, each in descriptions.items() if each.count > 1 or each.is_count_times or each.models}


def _upgrades(entry: Entry) -> Iterator[Upgrade]:
    yield from entry.price.upgrades
    for item in entry.upgrades:
        # BattleScribe's dotted lines are the unit's models.
        if item.price and item.line.bullet != ".":
            yield Upgrade(item.label, item.points)
            yield from item.price.upgrades


def _is_squadron(entry: Entry) -> bool:
    return entry.section.lower().startswith("squadrons")


def _kind(entry: Entry) -> Literal["", "ship", "squadron"]:
    if _is_squadron(entry):
        return "squadron"
    has_ship_upgrades = any(item.price and item.price.bracket == "(" and not item.line.key for item in entry.upgrades)
    return "ship" if has_ship_upgrades else ""
