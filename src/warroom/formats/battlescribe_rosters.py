"""Reads rosters from BattleScribe, 1.14 onwards, and from New Recruit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from msgspec.structs import replace

from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted, tidy
from warroom.formats.battlescribe import (
    HULL_NAMES,
    LONGEST_NAME,
    Element,
    currency_of,
    decimal_in,
    hull_in,
    name_of,
    named_costs,
    rounded,
    size_in,
)
from warroom.formats.documents import Roster, Unit, Upgrade, check_list_size, even_shares
from warroom.formats.vocabulary import is_points

_MOST_SELECTIONS = 50_000
_MOST_COPIES = 999


def read(root: Element) -> Roster:
    outermost, children = _selection_tree(root)
    currency = _currency(root)
    stated = _stated_total(root, currency)
    reader = _Reader(children, _own_costs(root, currency), _has_hulls(root))
    outermost_total = sum(reader.own_costs.get(each, 0) for each in outermost)
    if outermost_total == stated and outermost_total != sum(map(reader.cost, outermost)):
        reader.costs_include_children = True

    units = []
    for selection in outermost:
        unit = reader.unit(selection)
        if reader.is_a_unit(selection, unit):
            units.append(unit)
    if not units:
        raise Refusal("That roster has no units.")

    notes = []
    if not any(unit.points for unit in units):
        notes.append("That roster gives no points.")
    elif currency and not is_points(currency):
        notes.append(f"That roster has no points, so its {quoted(currency)} is used.")
    if any(reader.cost(each) % 1 for each in outermost):
        notes.append("Points that were not whole have been rounded.")
    return Roster.of(units, name_of(root), None if stated is None else rounded(stated), notes)


def _everywhere(root: Element, tag: str) -> Iterable[Element]:
    """Finds every element with this tag in the roster's own namespace."""
    namespace = root.tag.removesuffix("roster")
    elements: Iterable[Element] = root.iter(namespace + tag)
    return elements


def _holder(element: Element) -> Element:
    """Finds what a selection or a cost belongs to. Its own parent is only a list."""
    return element.getparent().getparent()


def _selection_tree(root: Element) -> tuple[list[Element], dict[Element, list[Element]]]:
    """Finds the outermost selections, and the children of every selection."""
    outermost: list[Element] = []
    children: dict[Element, list[Element]] = {}
    for selection in _everywhere(root, "selection"):
        if len(children) == _MOST_SELECTIONS:
            raise Refusal(f"That roster has more than {_MOST_SELECTIONS:,} selections.")
        children[selection] = []
        children.get(_holder(selection), outermost).append(selection)
    return outermost, children


def _currency(root: Element) -> str:
    """Goes by the roster's totals if they have points, and otherwise by all its costs."""
    totals = list(named_costs(root.iterfind("{*}costs/*")))
    currency = currency_of(totals)
    if is_points(currency) and dict(totals)[currency]:
        return currency
    return currency_of(named_costs(_everywhere(root, "cost")))


def _stated_total(root: Element, currency: str) -> Decimal | None:
    if root.get("points"):
        return decimal_in(root.get("points"))
    return dict(named_costs(root.iterfind("{*}costs/*"))).get(currency)


def _own_costs(root: Element, currency: str) -> dict[Element, Decimal]:
    costs = {}
    # Before version 2, points were an attribute.
    if root.get("points"):
        costs = {each: decimal_in(each.get("points")) for each in _everywhere(root, "selection")}
    for cost in _everywhere(root, "cost"):
        if cost.get("name") == currency and cost.get("value") not in ("0.0", "0"):
            costs[_holder(cost)] = decimal_in(cost.get("value"))
    return costs


def _has_hulls(root: Element) -> bool:
    names = {each.get("name", "") for each in _everywhere(root, "characteristic")}
    return any(name.strip().lower() in HULL_NAMES for name in names)


@dataclass
class _Reader:
    """Makes units of a roster's selections."""

    children: dict[Element, list[Element]]
    own_costs: dict[Element, Decimal]
    has_hulls: bool
    # BlueScribe writes each selection's cost with its children's already in it.
    costs_include_children: bool = False
    _units_and_upgrades: int = 0

    def cost(self, selection: Element) -> Decimal:
        own = self.own_costs.get(selection, Decimal(0))
        if self.costs_include_children:
            return own
        return own + sum(map(self.cost, self.children[selection]))

    def is_a_unit(self, selection: Element, unit: Unit) -> bool:
        """Tells a unit from a setting, such as the size of the battle."""
        if unit.points or unit.hull:
            return True
        if unit.role == "Configuration":
            return False
        return self._models(selection) > 0 or selection.get("type") == "unit"

    def unit(self, selection: Element) -> Unit:
        unit = _bare_unit(selection, rounded(self.cost(selection)))
        vessels = self._vessels(selection) if self.has_hulls else []
        unit.role = next(iter(_categories(selection, only_primary=True)), "")
        unit.models = len(vessels) or self._models(selection) or 1
        unit.upgrades = self._upgrades(self.children[selection])
        if len(vessels) == 1:
            [vessel] = vessels
            return replace(unit, hull=vessel.hull, size=vessel.size, kind=vessel.kind, upgrades=vessel.upgrades)
        if vessels:
            # What is bought for the whole squadron goes on its first ship.
            vessels[0].points += unit.points - sum(each.points for each in vessels)
            unit.members = vessels
        return unit

    def _models(self, selection: Element) -> int:
        children = self.children[selection]
        below = sum(map(self._models, children))
        if selection.get("type") == "model":
            return max(_copies(selection), below)
        if below:
            return below
        # Age of Sigmar's older catalogues count models in the name of an upgrade: "10 Liberators".
        counts = (re.match(r"([0-9]{1,3}) (.+)", child.get("name", "")) for child in children)
        return sum(int(found[1]) for found in counts if found and found[2] == selection.get("name"))

    def _vessels(self, selection: Element) -> list[Unit]:
        """Lists each copy of all that has a hull. A vessel's points leave out any others listed under it."""
        vessels_below = []
        equipment = []
        for child in self.children[selection]:
            vessels = self._vessels(child)
            vessels_below += vessels
            if not vessels:
                equipment.append(child)
        hull = hull_in(selection.iterfind("{*}profiles/*"))
        if hull is None or (vessels_below and selection.get("type") == "unit"):
            return vessels_below

        copies = self._vessel_count(selection)
        points = rounded(self.cost(selection)) - sum(each.points for each in vessels_below)
        upgrades = self._upgrades(equipment, copies)
        self._units_and_upgrades += copies * (1 + len(upgrades))
        check_list_size(self._units_and_upgrades)
        size = hull.size or size_in(_categories(selection))
        vessel = replace(_bare_unit(selection, points), hull=hull.points, size=size, kind=hull.kind, upgrades=upgrades)
        return [replace(vessel, points=share) for share in even_shares(points, copies)] + vessels_below

    def _vessel_count(self, selection: Element) -> int:
        # A squadron may have the profile, and its ships only the count.
        ships = sum(_copies(child) for child in self.children[selection] if child.get("type") == "model")
        if ships and selection.get("type") == "unit":
            return min(_MOST_COPIES, ships)
        return _copies(selection)

    def _upgrades(self, selections: Iterable[Element], copies: int = 1) -> list[Upgrade]:
        return [
            Upgrade(name_of(each), rounded(self.cost(each) / copies))
            for each in selections
            if each.get("type") == "upgrade"
        ]


def _copies(selection: Element) -> int:
    return max(1, min(_MOST_COPIES, rounded(decimal_in(selection.get("number")))))


def _categories(selection: Element, *, only_primary: bool = False) -> list[str]:
    categories = selection.iterfind("{*}categories/*")
    names = [name_of(each) for each in categories if not only_primary or each.get("primary") == "true"]
    holder = _holder(selection)
    # Older rosters list their selections under a category.
    if not names and holder is not None and holder.tag.endswith("category"):
        return [name_of(holder)]
    return names


def _bare_unit(selection: Element, points: int) -> Unit:
    if custom_name := tidy(selection.get("customName", "")[:LONGEST_NAME]):
        return Unit(custom_name, points, type=name_of(selection))
    return Unit(name_of(selection), points)
