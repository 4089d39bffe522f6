"""Moving one upgrade, or any of one fleet's ships and squadrons."""

from itertools import chain
from typing import NamedTuple

from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.fleets import is_fitting_out, name_of
from warroom.rulesets.sector_war.rules.state import Fleet, Unit
from warroom.rulesets.sector_war.rules.transfers import Transfer
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import Query, ShipLine, TickBox, ship_line, squadron_boxes, task_offering
from warroom.rulesets.sector_war.ui.obstacles import Obstacles


class ShipChoice(NamedTuple):
    id: str
    name: str
    # Why the upgrade cannot go there, or "" if it can.
    obstacle: str


class UpgradeMove(NamedTuple):
    id: str
    name: str
    # By the name of their fleet.
    ships: list[tuple[str, list[ShipChoice]]]


class FleetMove(NamedTuple):
    fleet: Fleet
    # By id.
    ships: dict[str, ShipLine]
    squadrons: list[TickBox]
    other_fleets: list[Fleet]


class RefitPage(NamedTuple):
    """It has one of the two moves."""

    task: Task
    upgrade: UpgradeMove | None = None
    units: FleetMove | None = None


def build_refit_page(view: SectorWarView, query: Query) -> RefitPage | None:
    """Gives None if what the address names cannot be moved."""
    task = task_offering(view, Transfer)
    if task is None:
        return None
    for fleet in my_armada(view).fleets:
        for upgrade in chain.from_iterable(ship.upgrades for ship in fleet.ships):
            if upgrade.id == query.get("upgrade"):
                return RefitPage(task, upgrade=_upgrade_move(view, fleet, upgrade))
        if fleet.id == query.get("fleet"):
            return RefitPage(task, units=_fleet_move(view, fleet))
    return None


def _fleets_in_reach(view: SectorWarView, fleet: Fleet) -> list[Fleet]:
    """Lists the fleets that one can trade with, and itself."""
    reaches_all = is_fitting_out(view.game, me(view))
    return [other for other in my_armada(view).fleets if reaches_all or other.at == fleet.at]


def _upgrade_move(view: SectorWarView, source: Fleet, upgrade: Unit) -> UpgradeMove:
    world = view.game.world
    obstacles = Obstacles(view)
    ships = []
    for fleet in _fleets_in_reach(view, source):
        choices = [
            ShipChoice(ship.id, name_of(world, ship), obstacles.to_refitting(upgrade, fleet, ship))
            for ship in fleet.ships
            if upgrade not in ship.upgrades
        ]
        ships.append((fleet.name, choices))
    return UpgradeMove(upgrade.id, world.cards[upgrade.card].name, ships)


def _fleet_move(view: SectorWarView, fleet: Fleet) -> FleetMove:
    world = view.game.world
    return FleetMove(
        fleet,
        ships={ship.id: ship_line(world, ship) for ship in fleet.ships},
        squadrons=squadron_boxes(world, fleet, "units", {}),
        other_fleets=[other for other in _fleets_in_reach(view, fleet) if other.id != fleet.id],
    )
