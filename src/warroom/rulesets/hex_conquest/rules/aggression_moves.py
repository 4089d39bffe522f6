"""A move in the aggression phase, which claims a sector or attacks one (HX-7 to HX-10)."""

from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.rulesets.hex_conquest.rules.events.moves import MoveQueued, SectorAttacked, SectorEntered, Way
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    is_friendly,
    is_hostile,
    put,
    room_in,
    take,
    units_ordered,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.movement import check_sector, checked_way, overland, reach
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.one_battle import check_both_are_free
from warroom.rulesets.hex_conquest.rules.orders import MoveUnits, obstacle_to, points_bound_for, still_stands
from warroom.rulesets.hex_conquest.rules.precedence import earlier_players, movers_in, must_queue, touched_by
from warroom.rulesets.hex_conquest.rules.state import Assault, Battle, HexConquest, Order, Position, total_points
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, RESERVE, Troops, by_number, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, own_queue


class Move(MoveUnits, frozen=True, tag="move"):
    """Claims or attacks a sector. It is queued if a player ahead in the initiative could still affect it."""

    def check(self, view: HexConquestView, subject: str) -> None:
        game = view.game
        player = view.me or ""
        order = self.order(game, player)
        if order.origin == RESERVE:
            raise Refusal("Units that are off the map enter in the reinforcement phase.", "HX-5")
        check_sector(game, order.to)
        if _is_hopeless(game, player, order) or not must_queue(game, player, order, own_queue(view)):
            check_move(game, player, order)
        elif order.origin in game.world.battles:
            raise IllegalMove(Obstacle("battle", game.ground.name(order.origin)))
        elif len(own_queue(view)) >= MOST_UNITS:
            raise Refusal(f"At most {MOST_UNITS} moves can be queued.")

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        player = context.player_id
        order = self.next_order(game, player)
        if must_queue(game, player, order, game.queued.get(player, ())):
            _queue(context, player, order)
        else:
            _carry_out(context, player, order)


def check_move(position: Position, player: str, order: Order) -> Way:
    """Refuses a move that cannot be made as things stand, or gives the way that it would go."""
    world = position.world
    place = position.ground.name(order.to)
    units = units_ordered(world, player, order)
    points = points_of(units)
    if order.origin in world.battles:
        raise IllegalMove(Obstacle("battle", position.ground.name(order.origin)))
    if len(units) < len(order.units):
        raise IllegalMove(Obstacle("units_moved"))
    way = checked_way(position, player, order, points)
    if order.to in world.battles and not _may_join(position, player, world.battles[order.to]):
        raise IllegalMove(Obstacle("battle", place))
    if is_friendly(position, player, order.to) and world.stacks[order.to].claimed_in != position.turn:
        raise IllegalMove(Obstacle("already_held", place))
    if is_hostile(position, player, order.to):
        check_both_are_free(position, player, order.to)
    room = room_for(position, player, order.to)
    if points > room:
        raise IllegalMove(Obstacle("no_room", place, points=points, limit=room))
    if would_leave_home(world, player, order.units):
        raise IllegalMove(Obstacle("home_emptied"))
    return way


def _may_join(position: Position, player: str, battle: Battle) -> bool:
    return position.sides.are_friends(player, battle.attacker) and battle.call == "later"


def room_for(position: Position, player: str, sector: str) -> int:
    """Gives the points that a player may still move into a sector. Each party has its whole capacity (HX-10)."""
    if not is_hostile(position, player, sector):
        return room_in(position, sector)
    battle = position.world.battles.get(sector)
    return position.ground.capacity[sector] - (total_points(battle.attack) if battle else 0)


def work_off_queue(context: Context[HexConquest], player: str) -> None:
    """Makes or drops each queued move that need wait no longer."""
    game = context.game
    waiting: list[Order] = []
    for order in game.queued.pop(player):
        if _could_yet_be_made(game, player, order) and must_queue(game, player, order, waiting):
            waiting.append(order)
        elif still_stands(context, player, order, check_move):
            _carry_out(context, player, order)
    if waiting:
        game.queued[player] = waiting


def _is_hopeless(position: Position, player: str, order: Order) -> bool:
    """Whether a move is too far or too large, whatever earlier players do."""
    if order.to == order.origin or order.to not in reach(position, player, order.origin):
        return True
    points = points_of(units_ordered(position.world, player, order))
    if points > position.ground.capacity[order.to]:
        return True
    return points > position.settings.transport_points and order.to not in overland(position, order.origin)


def _could_yet_be_made(position: Position, player: str, order: Order) -> bool:
    if player not in movers_in(position, order.origin):
        return False
    return order.to in reach(position, player, order.origin)


def _queue(context: Context[HexConquest], player: str, order: Order) -> None:
    game = context.game
    game.queued.setdefault(player, []).append(order)
    excess = points_bound_for(game, player, game.queued[player], order.to) - room_for(game, player, order.to)
    queued = MoveQueued(
        player=context.players[player],
        troops=Troops.of(units_ordered(game.world, player, order)),
        place=game.ground.name(order.to),
        behind=context.people(earlier_players(game, player, touched_by(game, player, order))),
        obstacle=obstacle_to(game, player, order, check_move),
        excess=max(0, excess),
    )
    context.emit(queued, to=(player,))


def _carry_out(context: Context[HexConquest], player: str, order: Order) -> None:
    game = context.game
    world = game.world
    way = check_move(game, player, order)
    if way == "transport":
        world.has_flown.append(player)
    if is_hostile(game, player, order.to):
        attack(context, player, order, way, rank=(world.initiative.index(player), order.number))
        return
    is_claim = order.to not in world.stacks
    units = having_moved(take(world, player, order.origin, order.units), game.turn)
    put(world, player, order.to, units, game.turn)
    place = game.ground.name(order.to)
    context.emit(SectorEntered(context.players[player], Troops.of(units), order.origin, place, way, is_claim))


def attack(context: Context[HexConquest], player: str, order: Order, way: Way, rank: tuple[int, int]) -> None:
    """Starts a battle of that `rank`, or adds to the attack in one that has begun."""
    game = context.game
    world = game.world
    starts_battle = order.to not in world.battles
    if starts_battle:
        defender, *allies = world.stacks[order.to].forces
        world.battles[order.to] = Battle(
            id=f"{game.turn}-{order.to}",
            sector=order.to,
            attacker=player,
            defender=defender,
            rank=rank,
            allied_defenders=tuple(allies),
        )
    battle = world.battles[order.to]
    units = having_moved(take(world, player, order.origin, order.units), game.turn)
    assaults = {assault.player: assault for assault in battle.assaults}
    so_far = assaults.get(player, Assault(player))
    assaults[player] = Assault(player, by_number((*so_far.units, *units)), (*so_far.came_from, order.origin))
    battle.set_assaults(*assaults.values())
    attacker, foe = context.people([player, battle.defender])
    place = game.ground.name(order.to)
    context.emit(SectorAttacked(attacker, foe, Troops.of(units), order.origin, place, way, starts_battle))
