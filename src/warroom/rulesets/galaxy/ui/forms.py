"""What Galaxy's own forms start from, and how their inputs are read."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from warroom.engine.state import GAMESMASTER
from warroom.engine.tasks import Task
from warroom.kit.typed_paths import typed_path
from warroom.rulesets.galaxy.rules.empire import CP, INSTALLATIONS
from warroom.rulesets.galaxy.rules.missions import party_answering
from warroom.rulesets.galaxy.rules.purchases import MOST_PROBES
from warroom.rulesets.galaxy.rules.settings import Installation
from warroom.rulesets.galaxy.rules.state import Basket, Orders, Planet
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_account, my_fleet, my_planets
from warroom.rulesets.galaxy.ui.exports import chart_as_drawn

Inputs = Mapping[str, str]
PROBE_COUNTS = tuple(str(number) for number in range(MOST_PROBES + 1))


def move_inputs(view: GalaxyView, typed: Inputs | None) -> Inputs:
    """Gives what was typed, or else the orders that are sealed."""
    if typed is not None:
        return typed
    orders = view.game.sealed_orders.get(view.me or "", Orders(invade=True))
    return {"path": " ".join(orders.path), "invade": "yes" if orders.invade else ""}


def steps_allowed(view: GalaxyView) -> int:
    return 0 if my_fleet(view).misses_move else view.game.settings.fleet_steps


def read_path(view: GalaxyView, subject: str, inputs: Inputs) -> dict[str, object]:
    return {"path": typed_path(view.game.chart, my_fleet(view).location, inputs.get("path", ""))}


def read_move(view: GalaxyView, subject: str, inputs: Inputs) -> dict[str, object]:
    return read_path(view, subject, inputs) | {"invade": bool(inputs.get("invade"))}


class Site(NamedTuple):
    """One of a player's planets, with the cost of each thing that can still be built there."""

    location: str
    planet: Planet
    costs: dict[Installation, int]


def building_sites(view: GalaxyView) -> list[Site]:
    rules = view.game.settings
    return [
        Site(location, planet, {kind: rules.cost_of(kind) for kind in INSTALLATIONS if kind not in planet.installed})
        for location, planet in my_planets(view).items()
    ]


def cp_to_spend(view: GalaxyView) -> int:
    return max(0, my_account(view).balances[CP])


def purchase_inputs(view: GalaxyView, typed: Inputs | None) -> Inputs:
    """Gives what was typed, or else the purchases that are sealed."""
    if typed is not None:
        return typed
    basket = view.game.sealed_baskets.get(view.me or "", Basket())
    ticked = {f"{installation}.{location}": "on" for location, installation in basket.installations}
    return ticked | {"probes": str(basket.probes)}


def leave_inputs(view: GalaxyView) -> Inputs:
    return {f"players.{player}": "on" for player in my_fleet(view).leave_for}


def army_rows(view: GalaxyView) -> list[dict[str, object]]:
    return [{"name": unit.name, "points": unit.points} for unit in my_fleet(view).army]


def chart_input(view: GalaxyView, typed: Inputs | None) -> str:
    """Gives the drawing that was sent, or else the chart as it stands, as JSON."""
    if typed and typed.get("map"):
        return typed["map"]
    return msgspec.json.encode(chart_as_drawn(view)).decode()


def may_set_mission(view: GalaxyView, task: Task) -> bool:
    """Whether the task's owner can change the mission without the other party's agreement."""
    battle = view.game.battles[task.subject]
    return party_answering(battle, task.owners[0]) in (GAMESMASTER, battle.chooser)
