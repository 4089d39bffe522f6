"""The form for a deployment plan. Its input `lot.N` holds a lot's sector, and `unit.N` a unit's lot."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.refusal import Refusal
from warroom.rulesets.hex_conquest.rules.deployment_plans import footholds, propose, why_closed
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.state import Lot
from warroom.rulesets.hex_conquest.rules.units import Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, planned_by_allies

_SPARE_LOTS = 2


class ShownLot(NamedTuple):
    number: str
    sector: str
    units: list[Unit]


class PlanForm(NamedTuple):
    lots: list[ShownLot]
    in_no_lot: list[Unit]
    # For the script that lights the map: where no lot may go, where a chain may begin, and what is held already.
    closed: list[str]
    footholds: list[str]
    held: list[str]

    @property
    def numbers(self) -> list[str]:
        return [lot.number for lot in self.lots]


def plan_form(view: HexConquestView, typed: Mapping[str, str] | None) -> PlanForm:
    player = view.me or ""
    inputs = _opening_inputs(view) if typed is None else typed
    lots = {number: ShownLot(number, sector, []) for number, sector in _named(inputs, "lot.").items()}
    in_no_lot: list[Unit] = []
    for unit in view.game.world.reserves[player]:
        lot = lots.get(inputs.get(f"unit.{unit.id}", ""))
        if lot:
            lot.units.append(unit)
        else:
            in_no_lot.append(unit)
    held = list(sectors_of(view.game.world, player))
    return PlanForm(list(lots.values()), in_no_lot, _closed_sectors(view), footholds(view.game, player), held)


def read_plan(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, object]:
    lot_of_unit = _named(inputs, "unit.")
    lots = []
    for number, sector in _named(inputs, "lot.").items():
        units = tuple(unit for unit, lot in lot_of_unit.items() if lot == number)
        if not units:
            continue
        if not sector.strip():
            raise Refusal(f"Lot {number} has units but no sector. Choose it, then tap the map.", "HX-5")
        lots.append(Lot(sector.strip().zfill(4), units))
    return {"lots": [{"sector": lot.sector, "units": list(lot.units)} for lot in _in_chain_order(view, lots)]}


def _named(inputs: Mapping[str, str], prefix: str) -> dict[str, str]:
    """Picks the inputs whose names have that prefix, by the rest of the name."""
    return {name.removeprefix(prefix): value for name, value in inputs.items() if name.startswith(prefix)}


def _opening_inputs(view: HexConquestView) -> dict[str, str]:
    """Fills the form in with the sealed plan, or else with a proposal."""
    player = view.me or ""
    sealed = view.game.sealed_plans.get(player)
    # "Deploy around home" seals a plan with no lots.
    plan = sealed or propose(view.game, player, huddled=sealed is not None, avoid=planned_by_allies(view))
    spare = [Lot("", ())] * _SPARE_LOTS
    inputs = {}
    for number, lot in enumerate((*plan, *spare), 1):
        inputs[f"lot.{number}"] = lot.sector
        inputs |= {f"unit.{unit}": str(number) for unit in lot.units}
    return inputs


def _closed_sectors(view: HexConquestView) -> list[str]:
    """Lists where no lot of the viewer's may go, wherever their others are."""
    ground = view.game.ground
    world = view.game.world
    impassable = ground.terrain.keys() - ground.capacity.keys()
    claimed = {*ground.objectives, *world.stacks, *world.homes.values(), *world.first_controllers}
    return sorted(impassable | {sector for sector in claimed if why_closed(view.game, view.me or "", sector, [sector])})


def _in_chain_order(view: HexConquestView, lots: list[Lot]) -> list[Lot]:
    """Puts each lot after one that joins it to home, so that nobody has to reorder them by hand.

    A lot that cannot be joined keeps its place, for the action to refuse.
    """
    if any(lot.sector not in view.game.ground.capacity for lot in lots):
        return lots
    chain = list(sectors_of(view.game.world, view.me or ""))
    unplaced = list(lots)
    ordered = []
    while unplaced:
        following = next((lot for lot in unplaced if _may_follow(view, chain, lot.sector)), unplaced[0])
        unplaced.remove(following)
        ordered.append(following)
        chain.append(following.sector)
    return ordered


def _may_follow(view: HexConquestView, chain: list[str], sector: str) -> bool:
    player = view.me or ""
    if not chain and sector != view.game.world.homes[player]:
        return False
    return not why_closed(view.game, player, sector, chain)
