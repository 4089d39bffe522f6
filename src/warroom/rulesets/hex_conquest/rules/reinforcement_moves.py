"""A move in the reinforcement phase, between friendly sectors. A player's are judged together (HX-17)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.rulesets.hex_conquest.rules.events.moves import ShiftHeldBack, UnitsShifted
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    holder,
    is_friendly,
    put,
    room_in,
    take,
    units_ordered,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.movement import check_sector, checked_way, way_between
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.orders import MoveUnits, journey_of, still_stands
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Order, Position
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Troops, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, own_queue


class Shift(MoveUnits, frozen=True, tag="shift"):
    """A move to a friendly sector. If it does not fit, it waits until others of yours make room."""

    def check(self, view: HexConquestView, subject: str) -> None:
        player = view.me or ""
        order = self.order(view.game, player)
        _check_shift(view.game, player, order)
        if _flies(view.game, player, order) and any(_flies(view.game, player, other) for other in own_queue(view)):
            raise Refusal("Your transport is taken by a move that is waiting.", "HX-26")

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        player = context.player_id
        order = self.next_order(game, player)
        game.queued.setdefault(player, []).append(order)
        make_those_that_fit(context, player)
        if order in game.queued.get(player, ()) and (misfit := _misfit(game, player, [order])):
            context.emit(ShiftHeldBack(context.player, game.ground.name(order.to), misfit.excess), to=(player,))


class _Misfit(NamedTuple):
    order: Order
    # The points by which its sector would be overfilled, or 0 if it would leave the player's home empty.
    excess: int


def make_those_that_fit(context: Context[HexConquest], player: str) -> None:
    """Makes whichever of a player's waiting moves fit, together or alone, and then any that those made room for."""
    game = context.game
    waiting = [order for order in game.queued.pop(player) if still_stands(context, player, order, _check_shift)]
    fitting = _those_that_fit(game, player, waiting)
    _carry_out(context, player, fitting)
    left = [order for order in waiting if order not in fitting]
    if left:
        game.queued[player] = left
    if left and fitting:
        make_those_that_fit(context, player)


def _check_shift(position: Position, player: str, order: Order) -> None:
    """Refuses what no other move of the player's could make possible."""
    world = position.world
    place = position.ground.name(order.to)
    units = units_ordered(world, player, order)
    points = points_of(units)
    check_sector(position, order.to)
    if len(units) < len(order.units):
        raise IllegalMove(Obstacle("units_spilt"))
    if order.origin != RESERVE:
        checked_way(position, player, order, points)
    elif order.to != world.homes[player] or not is_friendly(position, player, order.to):
        raise IllegalMove(Obstacle("enters_at_home"))
    # A sector that was emptied in this phase still counts as friendly.
    if position.sides.are_foes(player, holder(world, order.to) or world.held.get(order.to, "")):
        raise IllegalMove(Obstacle("not_friendly", place))
    capacity = position.ground.capacity[order.to]
    if points > capacity:
        raise IllegalMove(Obstacle("over_capacity", place, points=points, limit=capacity))


def _flies(position: Position, player: str, order: Order) -> bool:
    return order.origin != RESERVE and way_between(position, player, order.origin, order.to) == "transport"


def _those_that_fit(position: Position, player: str, orders: list[Order]) -> list[Order]:
    """Leaves out misfits until the rest can be made together. If none is left, it picks one that fits by itself."""
    together = list(orders)
    while together and (misfit := _misfit(position, player, together)):
        together.remove(misfit.order)
    return together or [order for order in orders if not _misfit(position, player, [order])][:1]


def _misfit(position: Position, player: str, orders: Sequence[Order]) -> _Misfit | None:
    """Finds the latest of those moves that keeps them from being made together."""
    gained: Counter[str] = Counter()
    for order in orders:
        points = points_of(units_ordered(position.world, player, order))
        gained[order.to] += points
        gained[order.origin] -= points
    for order in reversed(orders):
        excess = gained[order.to] - room_in(position, order.to)
        if excess > 0:
            return _Misfit(order, excess)
    home = position.world.homes[player]
    moving = [unit for order in orders for unit in order.units]
    if would_leave_home(position.world, player, moving) and all(order.to != home for order in orders):
        return _Misfit(next(order for order in reversed(orders) if order.origin == home), 0)
    return None


def _carry_out(context: Context[HexConquest], player: str, orders: list[Order]) -> None:
    game = context.game
    if any(_flies(game, player, order) for order in orders):
        game.world.has_flown.append(player)
    lifted = [take(game.world, player, order.origin, order.units) for order in orders]
    for order, units in zip(orders, lifted, strict=True):
        put(game.world, player, order.to, having_moved(units, game.turn), game.turn)
        context.emit(UnitsShifted(context.players[player], Troops.of(units), journey_of(game, order)))
