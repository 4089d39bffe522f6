"""A player's fleets. While the viewer may buy or trade, the page of their own is the shipyard too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warroom.engine.actions import Action
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.kit.open_phases import Done
from warroom.kit.rosters import whose_roster
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet
from warroom.rulesets.sector_war.rules.fleets import is_fitting_out
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.lobby import Enlist, Muster
from warroom.rulesets.sector_war.rules.purchase_plans import can_build_at
from warroom.rulesets.sector_war.rules.purchases import Buy, can_return, sites_for_a_new_fleet
from warroom.rulesets.sector_war.rules.state import Fleet, Unit
from warroom.rulesets.sector_war.rules.transfers import Rename, Transfer, can_refit
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import (
    Query,
    ShipLine,
    by_card,
    fleet_summary,
    is_bidding,
    ship_line,
    task_offering,
)
from warroom.rulesets.sector_war.ui.obstacles import Obstacles


class Button(NamedTuple):
    # The unit or fleet that it acts on.
    target: str
    # Why it is disabled, or "" if it is not.
    obstacle: str


class UpgradeRow(NamedTuple):
    id: str
    card: Card
    can_move: bool
    remove: Button | None


class ShipRow(NamedTuple):
    id: str
    line: ShipLine
    upgrades: tuple[UpgradeRow, ...] = ()
    can_upgrade: bool = False
    copy: Button | None = None
    remove: Button | None = None


class SquadronRow(NamedTuple):
    """All of a fleet's squadrons of one card."""

    card: Card
    copies: int
    points: int
    armada_limit: int
    copy: Button | None
    remove: Button | None


class FleetPanel(NamedTuple):
    id: str
    name: str
    summary: str
    ships: list[ShipRow]
    squadrons: tuple[SquadronRow, ...]
    can_add_units: bool
    copy: Button | None


class ArmadaPage(NamedTuple):
    player: Player | None
    owners: tuple[Player, ...]
    # The task under which this armada can be changed, if it can be.
    task: Task | None
    # Empty until one is chosen, and then so is the rest.
    faction: str = ""
    can_enlist: bool = False
    is_left_out: bool = False
    credits: int = 0
    fleets: Sequence[FleetPanel] = ()
    can_buy: bool = False
    can_trade: bool = False
    can_import: bool = False
    # What a purchase names to begin a fleet, and the name of the system, if it has one yet.
    new_fleet_sites: Mapping[str, str] = {}
    # The action that says that the player has finished.
    finish: type[Action] | None = None
    is_bidding: bool = False


def build_armada_page(view: SectorWarView, query: Query) -> ArmadaPage:
    world = view.game.world
    player, owners = whose_roster(view, query, view.players)
    is_mine = player == view.me
    task = task_offering(view, Rename) if is_mine else None
    page = ArmadaPage(view.players.get(player), owners, task)
    if player not in world.armadas:
        return page._replace(can_enlist=is_mine and task_offering(view, Enlist) is not None)
    offers = task.offers if task else ()
    shipyard = _Shipyard(view, Obstacles(view), can_buy=Buy in offers, can_trade=Transfer in offers)
    return page._replace(
        faction=world.armadas[player].faction,
        is_left_out=view.status != "setup" and player not in world.order and bool(world.order or view.outcome),
        credits=credits_of(view.game, player),
        fleets=[shipyard.panel(fleet, has_buttons=task is not None) for fleet in world.armadas[player].fleets],
        can_buy=shipyard.can_buy,
        can_trade=shipyard.can_trade,
        can_import=ImportFleet in offers,
        new_fleet_sites=sites_for_a_new_fleet(view.game, player) if shipyard.can_buy else {},
        finish=next((action for action in (Muster, Done) if action in offers), None),
        is_bidding=is_bidding(view),
    )


@dataclass
class _Shipyard:
    """Lays fleets out, with the buttons that the viewer's task allows."""

    view: SectorWarView
    obstacles: Obstacles
    can_buy: bool
    can_trade: bool

    def panel(self, fleet: Fleet, *, has_buttons: bool) -> FleetPanel:
        game = self.view.game
        can_add = self.can_buy and can_build_at(game, me(self.view), fleet.at)
        if has_buttons:
            ships = [self._ship(fleet, ship, can_copy=can_add) for ship in fleet.ships]
        else:
            ships = [ShipRow(ship.id, ship_line(game.world, ship)) for ship in fleet.ships]
        squadrons = tuple(
            self._squadrons(fleet, group, can_copy=can_add) for group in by_card(fleet.squadrons).values()
        )
        copy = None
        if self.can_buy and is_fitting_out(game, me(self.view)):
            copy = Button(fleet.id, self.obstacles.to_copying_fleet(fleet))
        return FleetPanel(fleet.id, fleet.name, fleet_summary(game.world, fleet), ships, squadrons, can_add, copy)

    def _ship(self, fleet: Fleet, ship: Unit, *, can_copy: bool) -> ShipRow:
        return ShipRow(
            ship.id,
            ship_line(self.view.game.world, ship),
            upgrades=tuple([self._upgrade(fleet, upgrade) for upgrade in ship.upgrades]),
            can_upgrade=self.can_buy,
            copy=self._copy_button(fleet, ship) if can_copy else None,
            remove=self._remove_button(fleet, ship),
        )

    def _upgrade(self, fleet: Fleet, upgrade: Unit) -> UpgradeRow:
        card = self.view.game.world.cards[upgrade.card]
        can_move = self.can_trade and can_refit(self.view.game, me(self.view), card)
        return UpgradeRow(upgrade.id, card, can_move, self._remove_button(fleet, upgrade))

    def _squadrons(self, fleet: Fleet, group: list[Unit], *, can_copy: bool) -> SquadronRow:
        game = self.view.game
        card = game.world.cards[group[0].card]
        return SquadronRow(
            card,
            copies=len(group),
            points=card.points * len(group),
            armada_limit=(card.limit or 0) * game.settings.limit_times,
            copy=self._copy_button(fleet, group[0]) if can_copy and not card.unique else None,
            remove=self._remove_button(fleet, group[-1]),
        )

    def _copy_button(self, fleet: Fleet, unit: Unit) -> Button:
        return Button(unit.id, self.obstacles.to_copying(fleet, unit))

    def _remove_button(self, fleet: Fleet, unit: Unit) -> Button | None:
        if self.can_buy and can_return(self.view.game, me(self.view), unit):
            return Button(unit.id, self.obstacles.to_returning(fleet, unit))
        return None


class FirstFleetPage(NamedTuple):
    task: Task
    faction: str
    credits: int


def build_first_fleet_page(view: SectorWarView, query: Query) -> FirstFleetPage | None:
    """Makes the page that choosing a faction leads to, or gives None if no fleet can be imported now."""
    task = task_offering(view, ImportFleet)
    if task is None:
        return None
    return FirstFleetPage(task, my_armada(view).faction, credits_of(view.game, me(view)))
