"""What the two phases of moving share: giving an order, and orders that wait in a queue (HX-7, HX-17)."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.events.moves import Journey, QueuedMoveCancelled, QueuedMoveFailed
from warroom.rulesets.hex_conquest.rules.forces import unit_choices, units_by_sector
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Order, Position, SectorId
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, Unit, UnitId, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, own_queue, queued_units

# It raises `IllegalMove` for a player's order that cannot be carried out.
MoveCheck = Callable[[Position, str, Order], object]


class MoveUnits(Action, frozen=True):
    """Units of one sector, by number, and where they go."""

    label = "Move"
    units: Annotated[tuple[UnitId, ...], about("Units", min_length=1, max_length=MOST_UNITS)]
    to: Annotated[SectorId, about("Where to")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        by_sector = units_by_sector(view.game.world, view.me or "")
        free = free_to_order(view, (unit for units in by_sector.values() for unit in units))
        return {"units": unit_choices(free, "is not yours to move, or has had its move for this turn", "HX-8")}

    def order(self, position: Position, player: str, number: int = 0) -> Order:
        going = set(self.units)
        by_sector = units_by_sector(position.world, player)
        origins = {sector for sector, units in by_sector.items() for unit in units if unit.id in going}
        if len(origins) > 1:
            raise Refusal("One move takes units from one sector. Give the others a move of their own.", "HX-8")
        return Order(origins.pop(), self.to, tuple(dict.fromkeys(self.units)), number)

    def next_order(self, game: HexConquest, player: str) -> Order:
        """Counts this among the player's orders for the turn, and gives it with its number."""
        game.orders_given[player] = game.orders_given.get(player, 0) + 1
        return self.order(game, player, game.orders_given[player])


class Cancel(Action, frozen=True, tag="cancel"):
    """Takes back a move of yours that has not been made yet."""

    label = "Cancel a move"
    move: Annotated[str, one_of("waiting", "Which")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {str(order.number): describe_order(view.game, order) for order in own_queue(view)}
        return {"waiting": Choices(labels, lambda _: "That move is not waiting any more.", "HX-7")}

    def apply(self, context: Context[HexConquest]) -> None:
        player = context.player_id
        others = [order for order in context.game.queued.pop(player) if str(order.number) != self.move]
        if others:
            context.game.queued[player] = others
        context.emit(QueuedMoveCancelled(context.player), to=(player,))


def free_to_order(view: HexConquestView, units: Iterable[Unit]) -> list[Unit]:
    """Picks those of the viewer's units that can be given a move."""
    # In aggression, a second order for a unit is its fallback, as if the first had been refused in the player's turn.
    spoken_for = set() if view.phase == "aggression" else queued_units(view)
    turn = view.turn
    return [unit for unit in units if unit.moved_in != turn and unit.id not in spoken_for]


def journey_of(position: Position, order: Order) -> Journey:
    return Journey(order.origin, position.ground.name(order.to))


def describe_order(position: Position, order: Order) -> str:
    return f"{count(len(order.units), 'unit')} {journey_of(position, order)}"


def obstacle_to(position: Position, player: str, order: Order, check: MoveCheck) -> Obstacle | None:
    try:
        check(position, player, order)
    except IllegalMove as refusal:
        return refusal.obstacle
    return None


def still_stands(context: Context[HexConquest], player: str, order: Order, check: MoveCheck) -> bool:
    """Checks a queued move again. If it fails, its player is told why."""
    obstacle = obstacle_to(context.game, player, order, check)
    if obstacle is not None:
        journey = journey_of(context.game, order)
        context.emit(QueuedMoveFailed(context.players[player], len(order.units), journey, obstacle), to=(player,))
    return obstacle is None


def points_bound_for(position: Position, player: str, orders: list[Order], sector: str) -> int:
    """Adds up the units that those orders would take into a sector."""
    going = {unit for order in orders if order.to == sector for unit in order.units}
    if not going:
        return 0
    by_sector = units_by_sector(position.world, player)
    return points_of(unit for units in by_sector.values() for unit in units if unit.id in going)


def queue_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    if player in game.queued:
        yield Task(
            key=TaskKey("queue", game.turn, player=player),
            title="Moves that wait",
            owners=(player,),
            offers=(Cancel,),
            waits=False,
            secret=True,
        )
