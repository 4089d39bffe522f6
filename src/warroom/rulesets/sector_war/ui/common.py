"""What several pages and forms show: a ship's line, a fleet's summary, and a card's tick box.

What a template is given is immutable wherever it can be, so that a row that has not changed is not drawn again.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warroom.engine.actions import Action
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.rulesets.sector_war.rules.fleets import cards_of, commander_of, name_of, points_of
from warroom.rulesets.sector_war.rules.state import Fleet, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView

# The parameters in a page's address.
Query = Mapping[str, str]
# What a form's inputs hold, by name.
Inputs = Mapping[str, str]


def task_offering(view: SectorWarView, action: type[Action]) -> Task | None:
    return next((task for task in view.tasks if action in task.offers), None)


def is_bidding(view: SectorWarView) -> bool:
    """Says whether the viewer has something to answer in a bidding war."""
    return any(task.kind in ("war", "suit") for task in view.tasks)


class ShipLine(NamedTuple):
    name: str
    hull: int
    hull_left: int
    upgrades: str
    # With those upgrades.
    points: int


def ship_line(world: World, ship: Unit) -> ShipLine:
    card = world.cards[ship.card]
    hull = card.hull or 0
    upgrades = cards_of(world, ship.upgrades)
    names = ", ".join([upgrade.name for upgrade in upgrades])
    points = card.points + sum([upgrade.points for upgrade in upgrades])
    return ShipLine(name_of(world, ship), hull, hull - ship.damage, names, points)


def by_card(squadrons: Iterable[Unit]) -> dict[str, list[Unit]]:
    groups: dict[str, list[Unit]] = {}
    for squadron in squadrons:
        groups.setdefault(squadron.card, []).append(squadron)
    return groups


def fleet_summary(world: World, fleet: Fleet) -> str:
    """Describes a fleet in a line, such as "310 points · at Vega · no commander"."""
    parts = [count(points_of(world, fleet.everything()), "point")]
    if fleet.at:
        parts.append(f"at {world.chart.name(fleet.at)}")
    commander = commander_of(world, fleet)
    parts.append(f"led by {world.cards[commander.card].name}" if commander else "no commander")
    if fleet.blockades:
        parts.append("blockading")
    if fleet.lanes > 1:
        parts.append(f"may move {fleet.lanes} lanes")
    return " · ".join(parts)


class TickBox(NamedTuple):
    input_name: str
    label: str
    points: int
    is_ticked: bool


def tick_box(world: World, unit: Unit, field: str, inputs: Inputs) -> TickBox:
    """Makes the box that puts a unit in a form's list `field`."""
    card = world.cards[unit.card]
    input_name = f"{field}.{unit.id}"
    return TickBox(input_name, card.name, card.points, input_name in inputs)


def squadron_boxes(world: World, fleet: Fleet, field: str, inputs: Inputs) -> list[TickBox]:
    """Makes a box for each squadron, with those of one card side by side."""
    return [tick_box(world, unit, field, inputs) for group in by_card(fleet.squadrons).values() for unit in group]
