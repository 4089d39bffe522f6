"""Works out what an outline's units cost, under each of the conventions that lists follow without saying so."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from warroom.formats.lists.descriptions import Description, describe_entry
from warroom.formats.lists.heads import Head
from warroom.formats.lists.outline import Entry, Outline, Subtotal
from warroom.formats.lists.prices import Price


@dataclass(frozen=True)
class Convention:
    # The entries, such as "2x Wing (20)", whose price is for one and not for all.
    priced_each: frozenset[Entry]
    # Whether upgrades cost extra. If None, those do that are written as an extra usually is.
    adds_upgrades: bool | None = None


@dataclass(frozen=True)
class Layout:
    """One way to see a list's structure."""

    head: Head
    outline: Outline

    @cached_property
    def descriptions(self) -> dict[Entry, Description]:
        return {entry: describe_entry(entry) for entry in self.outline.entries}

    @cached_property
    def counted(self) -> list[Entry]:
        """Lists the entries that are of several, and do not say whether the price is for each."""
        return [
            each
            for each in self.outline.entries
            if self.descriptions[each].count > 1 and each.price.is_for_each is None
        ]


@dataclass(frozen=True)
class Costing:
    layout: Layout
    convention: Convention

    def is_priced_each(self, entry: Entry) -> bool:
        return entry.price.is_for_each or entry in self.convention.priced_each

    def is_extra(self, entry: Entry, upgrade: Price) -> bool:
        """Tells whether an upgrade's price is to be added to its unit's."""
        if entry.price.includes_upgrades:
            return False
        if self.convention.adds_upgrades is not None:
            return self.convention.adds_upgrades
        # Armada's builders add what is in round brackets. Those for 40k have counted "[10 pts]" and "+10" already.
        return upgrade.bracket != "[" and not upgrade.is_surcharge

    def upgrade_costs(self, entry: Entry) -> Iterator[int]:
        if self.is_extra(entry, entry.price):
            yield from (upgrade.points or 0 for upgrade in entry.price.upgrades)
        for item in entry.upgrades:
            if item.price and self.is_extra(entry, item.price):
                yield item.points
                yield from (upgrade.points or 0 for upgrade in item.price.upgrades)
                yield from (each.points for each in item.descendants())

    @cached_property
    def costs(self) -> dict[Entry, int]:
        """Gives what each entry costs, with its upgrades and all its copies."""
        costs = {}
        for entry, description in self.layout.descriptions.items():
            copies = description.count if self.is_priced_each(entry) else 1
            costs[entry] = copies * (entry.price.points + sum(self.upgrade_costs(entry)))
        return costs

    @cached_property
    def total(self) -> int:
        return sum(self.costs.values())

    @cached_property
    def wrong_subtotals(self) -> list[Subtotal]:
        """Lists the subtotals that no run of the entries just above them adds up to."""
        return [
            subtotal
            for subtotal in self.layout.outline.subtotals
            if subtotal.line.figure not in accumulate(self.costs[entry] for entry in reversed(subtotal.entries))
        ]

    @property
    def makes_its_total(self) -> bool:
        return self.total == self.layout.head.stated

    @property
    def error(self) -> float:
        """Measures how far it is from the stated total, as a share of that."""
        stated = self.layout.head.stated
        return abs(self.total - stated) / stated if stated else 1

    @property
    def adds_up(self) -> bool:
        """Tells whether the list bears this costing out, by its total or, if it has none, by its subtotals."""
        if self.layout.head.stated is not None:
            return self.makes_its_total
        return bool(self.layout.outline.subtotals) and not self.wrong_subtotals
