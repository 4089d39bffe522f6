"""What the ruleset's own pages and forms need beyond the view."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.records import Records
from warroom.engine.refusal import Refusal
from warroom.engine.text import number_in
from warroom.kit.muster import on_show
from warroom.rulesets.hex_conquest.rules import (
    advancements,
    aggression,
    battles,
    deployment,
    queued_moves,
    reinforcement,
)
from warroom.rulesets.hex_conquest.rules.forces import (
    holder,
    room_in,
    sectors_of,
    units_at,
    whereabouts,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.land import faults, warnings
from warroom.rulesets.hex_conquest.rules.movement import reach, way_between
from warroom.rulesets.hex_conquest.rules.retreats import Retreat, Spill
from warroom.rulesets.hex_conquest.rules.state import RESERVE, Lot, Order, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

SPARE_LOTS = 2
STACKS_ON_NOW = 6
# In a report's form, for a unit that lost points but no model.
DAMAGED = "damaged"


class Destination(NamedTuple):
    sector: str
    room: int
    way: str
    is_hostile: bool


class ReadyStack(NamedTuple):
    sector: str
    points: int
    faces_enemy: bool
    faces_objective: bool


def map_page(view: HexConquestView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    at = query.get("at", "")
    return {
        "warnings": map_warnings(view) if view.status == "setup" else [],
        "at": at if at in view.game.ground.terrain else "",
    }


def map_warnings(view: HexConquestView) -> list[str]:
    """Lists what is amiss with the map under the present house rules."""
    game = view.game
    if found := list(faults(game.world.land, game.settings)):
        return [*found, "The campaign cannot start until the map is edited, or the house rules are changed back."]
    return list(warnings(game.world.land, game.settings, len(view.present)))


def sector_page(view: HexConquestView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    at = query.get("at", "")
    return {"at": at if at in view.game.ground.terrain or (at == RESERVE and view.me) else ""}


def army_page(view: HexConquestView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    player, owners = on_show(view, query, view.game.fleets | view.game.applicants)
    return {"player": player, "owners": owners, "stacks": sorted(sectors_of(view.game.world, player or "").items())}


def queued_units(view: HexConquestView) -> set[str]:
    return {unit for order in view.game.queued.get(view.me or "", ()) for unit in order.units}


def movable(view: HexConquestView, origin: str) -> list[Unit]:
    """In the aggression phase a unit with a queued move can be given a fallback."""
    spoken_for = set() if view.phase == "aggression" else queued_units(view)
    units = () if origin in view.game.world.battles else units_at(view.game.world, view.me or "", origin)
    return [unit for unit in units if unit.moved_in != view.turn and unit.id not in spoken_for]


def ready_stacks(view: HexConquestView) -> list[ReadyStack]:
    """The few that are likeliest to move: those beside an enemy, then beside an objective, then beside open ground."""
    world, ground, me, queued = view.game.world, view.game.ground, view.me or "", queued_units(view)
    ranked = []
    for sector in sectors_of(world, me):
        if units := [unit for unit in movable(view, sector) if unit.id not in queued]:
            beyond = [each for each in ground.neighbours[sector] if holder(world, each) != me]
            faces_enemy = any(each in world.stacks for each in beyond)
            faces_objective = any(each in ground.objectives for each in beyond)
            stack = ReadyStack(sector, points_of(units), faces_enemy, faces_objective)
            ranked.append(((not faces_enemy, not faces_objective, -len(beyond)), stack))
    return [stack for _, stack in sorted(ranked)[:STACKS_ON_NOW]]


def mergers_by_unit(view: HexConquestView) -> dict[tuple[str, Unit], list[str]]:
    """For each weakened unit and its sector, the pairs that it could be the first of."""
    pairs: dict[tuple[str, Unit], list[str]] = {}
    for pair, (sector, unit, _) in reinforcement.mergers(view.game, view.me or "").items():
        pairs.setdefault((sector, unit), []).append(pair)
    return pairs


def veterans_by_sector(view: HexConquestView) -> dict[str, list[str]]:
    places, units = whereabouts(view.game.world, view.me or ""), dict[str, list[str]]()
    for unit in advancements.eligible(view.game, view.me or ""):
        units.setdefault(places[unit.id][0], []).append(unit.id)
    return units


def destinations(view: HexConquestView, origin: str) -> list[Destination]:
    """Where the smallest unit that can move could go, next door first."""
    game, me, found = view.game, view.me or "", []
    units, queue = sorted(movable(view, origin), key=lambda unit: unit.points), game.queued.get(me, [])
    for to in sorted({game.world.homes[me]} if origin == RESERVE else reach(game, me, origin)) if units else ():
        try:
            if view.phase == "aggression":
                aggression.judge(game, me, Order(origin, to, (units[0].id,)))
            else:
                reinforcement.Shift((units[0].id,), to).check(view, "")
        except Refusal:
            continue
        room = aggression.room_for(game, me, to) if view.phase == "aggression" else room_in(game, to)
        room = max(0, room - queued_moves.points_bound_for(game, me, queue, to))
        way = "march" if origin == RESERVE else way_between(game, me, origin, to) or ""
        room = min(room, game.settings.transport_points) if way == "transport" else room
        found.append(Destination(to, room, way, holder(game.world, to) not in ("", me)))
    return sorted(found, key=lambda each: (each.way == "transport", each.way != "march"))


def move_inputs(view: HexConquestView, origin: str) -> dict[str, str]:
    """All that have no orders, less the smallest if a home would be left empty."""
    world, me, queued = view.game.world, view.me or "", queued_units(view)
    units = sorted((unit for unit in movable(view, origin) if unit.id not in queued), key=lambda unit: -unit.points)
    empties_home = would_leave_home(world, me, {*queued, *(unit.id for unit in units)}) and origin == world.homes[me]
    return {f"units.{unit.id}": "on" for unit in units[: -1 if empties_home else None]}


def closed_sectors(view: HexConquestView) -> list[str]:
    """Where no lot of this player's may go, wherever the others are."""
    game, me = view.game, view.me or ""
    claimed = {*game.ground.objectives, *game.world.stacks, *game.world.homes.values(), *game.world.first_controllers}
    barred = game.ground.terrain.keys() - game.ground.capacity.keys()
    return sorted({*barred, *(sector for sector in claimed if deployment.why_not(game, me, sector, [sector]))})


def plan_inputs(view: HexConquestView) -> dict[str, str]:
    """The deployment form as it opens: what is sealed, or else our proposal."""
    me = view.me or ""
    sealed = view.game.sealed_plans.get(me)
    # "Deploy around home" seals a plan with no lots.
    lots = sealed or deployment.propose(view.game, me, huddled=sealed is not None)
    inputs = {f"lot.{number}": lot.sector for number, lot in enumerate((*lots, *[Lot("", ())] * SPARE_LOTS), 1)}
    return inputs | {f"unit.{unit}": str(number) for number, lot in enumerate(lots, 1) for unit in lot.units}


def lot_numbers(inputs: Mapping[str, str]) -> list[str]:
    return [name[4:] for name in inputs if name.startswith("lot.")]


def read_plan(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Puts a lot after the one that joins it to home, so that nobody has to reorder them by hand."""
    lots: dict[str, list[str]] = {number: [] for number in lot_numbers(inputs)}
    for name, number in inputs.items():
        if name.startswith("unit.") and number in lots:
            lots[number].append(name[5:])
    unplaced, plan = [], list[tuple[str, list[str]]]()
    for number, units in lots.items():
        if units and not inputs[f"lot.{number}"].strip():
            raise Refusal(f"Lot {number} has units but no sector. Choose it, then tap the map.", "HX-5")
        unplaced += [(inputs[f"lot.{number}"].strip().zfill(4), units)] * bool(units)
    world, me = view.game.world, view.me or ""
    chain = list(sectors_of(world, me))
    while unplaced:
        joined = (
            lot
            for lot in unplaced
            if not deployment.why_not(view.game, me, lot[0], chain) and (chain or lot[0] == world.homes[me])
        )
        plan.append(
            next(joined, unplaced[0]) if all(lot[0] in view.game.ground.capacity for lot in unplaced) else unplaced[0]
        )
        unplaced.remove(plan[-1])
        chain.append(plan[-1][0])
    return {"lots": [{"sector": sector, "units": units} for sector, units in plan]}


def report_inputs(view: HexConquestView, subject: str) -> dict[str, str]:
    filing = view.game.filings.get(subject)
    if not filing or not filing.report:
        return {}
    inputs = {"winner": filing.report.winner}
    for loss in filing.report.losses:
        is_only_damaged = loss.points_left and not loss.models_lost
        inputs[f"lost.{loss.unit}"] = DAMAGED if is_only_damaged else str(loss.models_lost)
        inputs[f"exact.{loss.unit}"] = str(loss.points_left or "")
    return inputs


def read_report(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Ignores a unit's exact points while the form hides them, which is when it lost no model, or all."""
    fighters = battles.fighters_in(view.game, view.game.battle(subject))
    losses = []
    for name, lost in inputs.items():
        if not name.startswith("lost.") or lost == "0":
            continue
        key = name.removeprefix("lost.")
        is_wiped_out = key in fighters and number_in(lost, 0) == fighters[key].models
        exact = "" if is_wiped_out else inputs.get(f"exact.{key}", "").strip()
        losses.append({"unit": key, "models_lost": "0" if lost == DAMAGED else lost, "points_left": exact or None})
    return {"losses": losses} | ({"winner": inputs["winner"]} if "winner" in inputs else {})


def ticked_units(
    units: Sequence[Unit], default: Retreat | Spill, typed: Mapping[str, str] | None, first_sent: Mapping[str, str]
) -> list[str]:
    """Those that a retreat's or a spill's form shows as going. A retreat that names no units takes them all."""
    if typed:
        return [unit.id for unit in units if f"units.{unit.id}" in typed]
    named = list(default.units)
    if first_sent:
        named = [unit.id for unit in units if f"units.{unit.id}" in first_sent]
    return named or [unit.id for unit in units]


def read_retreat(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """The action takes no units to mean all of them, but a form with none ticked does not."""
    fields = nested(describe(Retreat), inputs)
    if not fields["units"]:
        raise Refusal("Tick at least one unit to retreat there.", "HX-15")
    return fields
