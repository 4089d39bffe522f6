"""The reinforcement phase: friendly moves (HX-17), merging (HX-18) and moving a home (HX-19)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.kit.done import Done
from warroom.rulesets.hex_conquest.rules.aggression import Going
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    holder,
    in_words,
    put,
    room_in,
    sectors_of,
    take,
    units_at,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.movement import check_sector, checked_way, way_between
from warroom.rulesets.hex_conquest.rules.queued_moves import still_stands
from warroom.rulesets.hex_conquest.rules.state import RESERVE, HexConquest, Order, Position, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def is_friendly(position: Position, player: str, sector: str) -> bool:
    """One that they have emptied in this phase still counts, since their moves are judged together."""
    world = position.world
    return (holder(world, sector) or world.held.get(sector)) == player


def _units_of(position: Position, player: str, order: Order) -> list[Unit]:
    return [unit for unit in units_at(position.world, player, order.origin) if unit.id in order.units]


def _flies(position: Position, player: str, order: Order) -> bool:
    return order.origin != RESERVE and way_between(position, player, order.origin, order.to) == "transport"


def _obstacle(position: Position, player: str, orders: Sequence[Order]) -> tuple[Order, str] | None:
    """The latest of those moves that keeps them from being made together, and why."""
    change: Counter[str] = Counter()
    for order in orders:
        points = points_of(_units_of(position, player, order))
        change.update({order.to: points, order.origin: -points})
    for order in reversed(orders):
        if (excess := change[order.to] - room_in(position, order.to)) > 0:
            return order, f"{position.ground.name(order.to)} would be {excess:,} points over its capacity"
    leaving, home = [unit for order in orders for unit in order.units], position.world.homes[player]
    if would_leave_home(position.world, player, leaving) and all(order.to != home for order in orders):
        return next(order for order in reversed(orders) if order.origin == home), "your home would be left empty"
    return None


def _judge(position: Position, player: str, order: Order) -> None:
    """Refuses what no other move of theirs could make possible."""
    home, units = position.world.homes[player], _units_of(position, player, order)
    check_sector(position, order.to)
    if len(units) < len(order.units):
        raise Refusal("Some of those units have spilt out.", "HX-16")
    if order.origin != RESERVE:
        checked_way(position, player, order.origin, order.to, units)
    elif order.to != home or holder(position.world, home) != player:
        raise Refusal("Units that are off the map enter at your home, while you hold it.", "HX-5")
    if not is_friendly(position, player, order.to):
        raise Refusal(f"{position.ground.name(order.to)} is not yours, and this phase is for friendly moves.", "HX-17")
    if points_of(units) > (most := position.ground.capacity[order.to]):
        raise Refusal(f"{order.to} holds {most:,} points, and those units are {points_of(units):,}.", "HX-17")


class Shift(Going, frozen=True, tag="shift"):
    """A move to a friendly sector. If it does not fit, it waits until others of yours make room."""

    label = "Move"

    def check(self, view: HexConquestView, subject: str) -> None:
        game, me = view.game, view.me or ""
        _judge(game, me, order := self.order(game, me))
        if _flies(game, me, order) and any(_flies(game, me, other) for other in game.queued.get(me, ())):
            raise Refusal("Your transport is taken by a move that is waiting.", "HX-26")

    def apply(self, context: Context[HexConquest]) -> None:
        game, player = context.game, context.player_id
        number = game.orders_given[player] = game.orders_given.get(player, 0) + 1
        game.queued.setdefault(player, []).append(order := self.order(game, player, number))
        release(context, player)
        if order in game.queued.get(player, ()) and (obstacle := _obstacle(game, player, [order])):
            text = f"{context.player}: {obstacle[1]}, so this move waits until another makes it fit."
            context.log(text, "HX-17", to=(player,))


def release(context: Context[HexConquest], player: str) -> None:
    """Makes whichever waiting moves fit, together or alone."""
    game = context.game
    waiting = [order for order in game.queued.pop(player) if still_stands(context, player, order, _judge)]
    together = list(waiting)
    while obstacle := _obstacle(game, player, together):
        together.remove(obstacle[0])
    fitting = together or [order for order in waiting if not _obstacle(game, player, [order])][:1]
    _carry_out(context, player, fitting)
    if left := [order for order in waiting if order not in fitting]:
        game.queued[player] = left
        if fitting:
            release(context, player)


def _carry_out(context: Context[HexConquest], player: str, orders: list[Order]) -> None:
    game, name = context.game, context.players[player]
    if any(_flies(game, player, order) for order in orders):
        game.world.has_flown.append(player)
    lifted = [having_moved(take(game.world, player, order.origin, order.units), game.turn) for order in orders]
    for order, units in zip(orders, lifted, strict=True):
        put(game.world, player, order.to, units, game.turn)
        origin = "off the map" if order.origin == RESERVE else order.origin
        context.log(f"{name} moves {in_words(units)} from {origin} to {game.ground.name(order.to)}.", "HX-17")


def mergers(position: Position, player: str) -> dict[str, tuple[str, Unit, Unit]]:
    """Each weakened unit with each that it could join, and their sector. No unit may outgrow a usual sector."""
    return {
        f"{unit.id}-{other.id}": (sector, unit, other)
        for sector, stack in sectors_of(position.world, player).items()
        for unit in stack.units
        if unit.models < unit.full_strength
        for other in stack.units
        if other.id != unit.id
        and other.kind.casefold() == unit.kind.casefold()
        and unit.points + other.points <= position.settings.capacity
    }


class Merge(Action, frozen=True, tag="merge"):
    label = "Merge units"
    pair: Annotated[str, one_of("pairs", "Which", "The first joins the second, which keeps its name and advancements.")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        pairs = mergers(view.game, view.me or "")
        labels = {key: f"{unit} into {other}" for key, (_, unit, other) in pairs.items()}
        hints = {
            key: f"In {at}: {count(a.models + b.models, 'model')}, {a.points + b.points:,} points"
            for key, (at, a, b) in pairs.items()
        }
        why_not = "A weakened unit can merge only into another of its type in its sector."
        return {"pairs": Choices(labels, lambda _: why_not, "HX-18", hints)}

    def apply(self, context: Context[HexConquest]) -> None:
        game, player = context.game, context.player_id
        sector, unit, other = mergers(game, player)[self.pair]
        models, points = unit.models + other.models, unit.points + other.points
        merged = replace(
            other,
            full_strength=max(other.full_strength, models),
            models=models,
            rate_points=points,
            rate_models=models,
            moved_in=max(unit.moved_in, other.moved_in),
        )
        take(game.world, player, sector, [unit.id, other.id])
        put(game.world, player, sector, [merged], game.turn)
        context.log(
            f"{context.player} merges {unit} into {other}: {count(models, 'model')}, {points:,} points.", "HX-18"
        )


def home_sites(position: Position, player: str) -> list[str]:
    world, home = position.world, position.world.homes[player]
    if holder(world, home) != player or player in world.moved_home:
        return []
    taken = (*position.ground.objectives, *world.homes.values())
    return [each for each in position.ground.neighbours[home] if holder(world, each) == player and each not in taken]


class MoveHome(Action, frozen=True, tag="move_home"):
    label = "Move your home"
    to: Annotated[str, one_of("sites", "Where to")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {each: view.game.ground.name(each) for each in home_sites(view.game, view.me or "")}
        why_not = "A home moves to an adjacent sector of yours that is no objective or other home."
        return {"sites": Choices(labels, lambda _: why_not, "HX-19")}

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.world.homes[context.player_id] = self.to
        context.game.world.moved_home.append(context.player_id)
        context.log(f"{context.player} moves their home to {context.game.ground.name(self.to)}.", "HX-19")


def begin(context: Context[HexConquest]) -> None:
    game, world = context.game, context.game.world
    game.phase = "reinforcement"
    world.held = {sector: stack.owner for sector, stack in world.stacks.items()}
    world.done = landless(game)
    world.moved_home = []
    for player in world.done:
        knock_out(context, player)


def landless(game: HexConquest) -> list[str]:
    holders = {stack.owner for stack in game.world.stacks.values()}
    return [player for player in game.fleets if player not in holders]


def knock_out(context: Context[HexConquest], player: str) -> None:
    """Takes away the units that a player who holds no sector has off the map (HX-5)."""
    world = context.game.world
    if lost := world.reserves.pop(player, ()):
        context.log(f"{context.players[player]} holds no sector, so {in_words(lost)} off the map are lost.", "HX-5")
    if player in world.initiative:
        context.log(f"{context.players[player]} has no units left.", "HX-24", loud=True)


def is_over(game: HexConquest) -> bool:
    world = game.world
    return not world.advancements and not world.crowded and set(world.done) >= set(world.held.values())


def tasks(game: HexConquest) -> Iterator[Task]:
    for player in dict.fromkeys(game.world.held.values()):
        if player not in game.world.done:
            yield Task(
                id=f"reinforcement-{game.turn}-{player}",
                title="Reinforcement moves",
                owners=(player,),
                offers=(Shift, Done),
                default=Done(),
                if_silent="Units stay where they are.",
                clock=f"reinforcement-{game.turn}",
            )


def free_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    """Not while a move waits, since these could change what it stands on."""
    if game.phase == "reinforcement" and player in game.world.homes and player not in (*game.world.done, *game.queued):
        offered: dict[type[Action], object] = {Merge: mergers(game, player), MoveHome: home_sites(game, player)}
        if offers := tuple(action for action, choices in offered.items() if choices):
            task_id = f"regroup-{game.turn}-{player}"
            yield Task(id=task_id, title="Regroup", owners=(player,), offers=offers, waits=False, secret=True)
