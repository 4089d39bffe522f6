"""The forms that are worked on the map: orders, placing fleets, picking a system, and the editor."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from warroom.engine.actions import Choices
from warroom.rulesets.sector_war.rules.fleets import is_friendly_ground, points_of
from warroom.rulesets.sector_war.rules.homes import PlaceFleets
from warroom.rulesets.sector_war.rules.map_editing import drawing_of
from warroom.rulesets.sector_war.rules.movement import possible_paths
from warroom.rulesets.sector_war.rules.state import Fleet, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import Inputs

# The value of the option to blockade. Any other is a path, as the ids of its systems with spaces between.
_BLOCKADE = "blockade"


class FleetMenu(NamedTuple):
    fleet: Fleet
    points: int
    system_name: str
    # Each value, with its label.
    options: Mapping[str, str]
    chosen: str


def order_menus(view: SectorWarView, typed: Inputs | None) -> list[FleetMenu]:
    """Makes a menu for each fleet, set to what was typed, or else sealed, or else to what it is doing."""
    world = view.game.world
    fleets = my_armada(view).fleets
    chosen = {fleet.id: _BLOCKADE for fleet in fleets if fleet.blockades}
    for course in view.game.sealed_orders.get(me(view), ()):
        chosen[course.fleet] = _BLOCKADE if course.blockade else " ".join(course.path)
    inputs = typed or chosen
    return [_menu(world, fleet, _order_options(view, fleet), inputs.get(fleet.id, "")) for fleet in fleets]


def _order_options(view: SectorWarView, fleet: Fleet) -> dict[str, str]:
    chart = view.game.world.chart
    is_friendly = is_friendly_ground(view.game, me(view), fleet.at)
    options = {"": "Hold" if is_friendly else "Hold, to take it"}
    if fleet.blockades or not is_friendly:
        options[_BLOCKADE] = "Only blockade"
    for path in possible_paths(chart, fleet):
        options[" ".join(path)] = f"To {' then '.join(map(chart.name, path))}"
    return options


def read_orders(view: SectorWarView, subject: str, inputs: Inputs) -> dict[str, object]:
    courses = [
        {"fleet": fleet, "blockade": True} if order == _BLOCKADE else {"fleet": fleet, "path": order.split()}
        for fleet, order in inputs.items()
    ]
    return {"courses": courses}


def placement_menus(view: SectorWarView, typed: Inputs | None) -> list[FleetMenu]:
    home = PlaceFleets.choices(view, "")["systems"].labels
    inputs = typed or {}
    return [_menu(view.game.world, fleet, home, inputs.get(fleet.id, fleet.at)) for fleet in my_armada(view).fleets]


def read_placements(view: SectorWarView, subject: str, inputs: Inputs) -> dict[str, object]:
    return {"postings": [{"fleet": fleet, "system": system} for fleet, system in inputs.items()]}


def _menu(world: World, fleet: Fleet, options: Mapping[str, str], chosen: str) -> FleetMenu:
    return FleetMenu(fleet, points_of(world, fleet.everything()), world.chart.name(fleet.at), options, chosen)


class SystemMenu(NamedTuple):
    options: dict[str, str]
    chosen: str


def system_menu(view: SectorWarView, choices: Choices, typed: str) -> SystemMenu:
    """Makes the menu of capitals or of refuges, each with its sector."""
    world = view.game.world
    options = {}
    for system, name in choices.labels.items():
        sector = world.chart.sector_of[system]
        options[system] = f"{name}, {sector}" if sector else name
    return SystemMenu(options, typed or world.wishes.get(me(view), ""))


def drawing_as_json(view: SectorWarView) -> str:
    return msgspec.json.encode(drawing_of(view.game.world)).decode()
