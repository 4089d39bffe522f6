"""An armada as its owner's shipyard lays it out: each row, with its buttons and why any of them is barred.

Rows are immutable, so that one that has not changed is not drawn again.
"""

from typing import NamedTuple

from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.fleets import is_fitting_out, safe_depots
from warroom.rulesets.sector_war.rules.purchases import can_return
from warroom.rulesets.sector_war.rules.state import Fleet, Unit
from warroom.rulesets.sector_war.rules.transfers import can_refit
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.obstacles import Obstacles

# Why a button is barred, or "" if it is not. None if the row has no such button.
Button = str | None


class UpgradeRow(NamedTuple):
    id: str
    card: Card
    can_move: bool
    remove: Button


class ShipRow(NamedTuple):
    ship: Unit
    card: Card
    upgrades: tuple[UpgradeRow, ...]
    can_upgrade: bool
    copy: Button
    remove: Button

    @property
    def fitted(self) -> tuple[Card, ...]:
        return tuple(each.card for each in self.upgrades)


class SquadronRow(NamedTuple):
    """All of a fleet's squadrons of one card."""

    ids: tuple[str, ...]
    card: Card
    copy: Button
    remove: Button


class Yard:
    """For one page. `task` is the one under which the armada can be changed, if it can be."""

    def __init__(self, view: SectorWarView, task: Task | None) -> None:
        self._position = view.game
        self._cards = view.game.world.cards
        self._me = view.me or ""
        self._obstacles = Obstacles(view)
        self.buys = task is not None and task.offers_type("buy")
        self.trades = task is not None and task.offers_type("transfer")
        self.is_fitting_out = self.buys and is_fitting_out(view.game, self._me)
        self._depots = safe_depots(view.game.world, self._me) if self.buys else []

    def builds_for(self, fleet: Fleet) -> bool:
        """Say whether new ships and squadrons can join that fleet."""
        return self.is_fitting_out or fleet.at in self._depots

    def fleet_copy(self, fleet: Fleet) -> Button:
        return self._obstacles.to_copying(fleet) if self.is_fitting_out else None

    def ship(self, fleet: Fleet, ship: Unit) -> ShipRow:
        upgrades = tuple([self._upgrade(fleet, each) for each in ship.upgrades])
        card = self._cards[ship.card]
        return ShipRow(ship, card, upgrades, self.buys, self._copy(fleet, ship), self._remove(fleet, ship))

    def squadrons(self, fleet: Fleet) -> tuple[SquadronRow, ...]:
        groups: dict[str, list[Unit]] = {}
        for squadron in fleet.squadrons:
            groups.setdefault(squadron.card, []).append(squadron)
        rows = []
        for card_id, group in groups.items():
            card = self._cards[card_id]
            copy = None if card.unique else self._copy(fleet, group[0])
            rows.append(SquadronRow(tuple([each.id for each in group]), card, copy, self._remove(fleet, group[-1])))
        return tuple(rows)

    def _upgrade(self, fleet: Fleet, upgrade: Unit) -> UpgradeRow:
        card = self._cards[upgrade.card]
        can_move = self.trades and can_refit(self._position, self._me, card)
        return UpgradeRow(upgrade.id, card, can_move, self._remove(fleet, upgrade))

    def _copy(self, fleet: Fleet, unit: Unit) -> Button:
        return self._obstacles.to_copying(fleet, unit) if self.builds_for(fleet) else None

    def _remove(self, fleet: Fleet, unit: Unit) -> Button:
        if self.buys and can_return(self._position, self._me, unit):
            return self._obstacles.to_returning(fleet, unit)
        return None
