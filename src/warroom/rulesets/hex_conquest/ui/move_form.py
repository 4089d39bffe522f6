"""The form that moves units out of one sector: which can go, and where to."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.refusal import Refusal
from warroom.rulesets.hex_conquest.rules.aggression_moves import check_move, room_for
from warroom.rulesets.hex_conquest.rules.events.moves import Way
from warroom.rulesets.hex_conquest.rules.forced_marches import March, targets
from warroom.rulesets.hex_conquest.rules.forces import holder, is_hostile, units_at, would_leave_home
from warroom.rulesets.hex_conquest.rules.movement import reach, way_between
from warroom.rulesets.hex_conquest.rules.orders import free_to_order, points_bound_for
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift
from warroom.rulesets.hex_conquest.rules.state import Order
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit, ids_of, largest_first
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, own_queue, queued_units


class UnitChip(NamedTuple):
    unit: Unit
    is_ticked: bool
    is_queued: bool = False


class Destination(NamedTuple):
    sector: str
    room: int
    way: Way
    is_hostile: bool
    # The name of the ally who holds it, if one does.
    ally: str = ""


class MoveForm(NamedTuple):
    origin: str
    chips: list[UnitChip]
    destinations: list[Destination]
    chosen: str = ""


def movable(view: HexConquestView, origin: str) -> list[Unit]:
    if origin in view.game.world.battles:
        return []
    units = units_at(view.game.world, view.me or "", origin)
    if view.phase == "marches":
        return [] if origin == RESERVE else list(units)
    return free_to_order(view, units)


def opening(view: HexConquestView, origin: str) -> MoveForm:
    """Ticks every unit that has no order, less the smallest if a home would be left empty."""
    world = view.game.world
    player = view.me or ""
    queued = queued_units(view)
    ticked = ids_of(largest_first(unit for unit in movable(view, origin) if unit.id not in queued))
    if origin == world.homes[player] and would_leave_home(world, player, {*queued, *ticked}):
        ticked = ticked[:-1]
    return _form(view, origin, ticked, "")


def as_sent(view: HexConquestView, typed: Mapping[str, str]) -> MoveForm | None:
    """Shows a refused move again. Gives None if no sector was picked to move from."""
    origin = typed.get("from", "")
    if origin != RESERVE and origin not in view.game.world.stacks:
        return None
    ticked = ids_of(unit for unit in movable(view, origin) if f"units.{unit.id}" in typed)
    return _form(view, origin, ticked, typed.get("to", ""))


def _form(view: HexConquestView, origin: str, ticked: tuple[str, ...], chosen: str) -> MoveForm:
    units = movable(view, origin)
    queued = queued_units(view)
    chips = [UnitChip(unit, unit.id in ticked, unit.id in queued) for unit in units]
    return MoveForm(origin, chips, _destinations(view, origin, units), chosen)


def _destinations(view: HexConquestView, origin: str, units: list[Unit]) -> list[Destination]:
    """Lists where the smallest of those units could go: next door first, and by transport last."""
    if not units:
        return []
    player = view.me or ""
    smallest = min(units, key=lambda unit: unit.points)
    if view.phase == "marches":
        sectors = set(targets(view.game, player, origin))
    elif origin == RESERVE:
        sectors = {view.game.world.homes[player]}
    else:
        sectors = reach(view.game, player, origin)
    legal = (to for to in sorted(sectors) if _is_legal(view, Order(origin, to, (smallest.id,))))
    found = [_destination(view, origin, to) for to in legal]
    return sorted(found, key=lambda each: (each.way == "transport", each.way != "march"))


def _is_legal(view: HexConquestView, order: Order) -> bool:
    try:
        if view.phase == "aggression":
            check_move(view.game, view.me or "", order)
        elif view.phase == "marches":
            March(order.units, order.to).check(view, "")
        else:
            Shift(order.units, order.to).check(view, "")
    except Refusal:
        return False
    return True


def _destination(view: HexConquestView, origin: str, to: str) -> Destination:
    game = view.game
    player = view.me or ""
    if view.phase == "marches":
        return Destination(to, game.ground.capacity[to], "forced march", is_hostile=True)
    way = None if origin == RESERVE else way_between(game, player, origin, to)
    room = max(0, room_for(game, player, to) - points_bound_for(game, player, own_queue(view), to))
    if way == "transport":
        room = min(room, game.settings.transport_points)
    owner = holder(game.world, to)
    ally = view.players[owner].name if owner in view.sides.allies(player) else ""
    return Destination(to, room, way or "march", is_hostile(game, player, to), ally)
