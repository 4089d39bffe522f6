"""Who must wait for whom in the aggression phase (HX-7).

In strict order each player makes all their moves, and those they attack then call for help. Something can be done
ahead of that order, with the same result, if it touches no sector that an unfinished earlier player can touch. What
a player can touch only ever shrinks, and follows from the public map, so being queued tells nobody a secret.
"""

from collections.abc import Iterable

from warroom.rulesets.hex_conquest.rules.forces import holder, sectors_of
from warroom.rulesets.hex_conquest.rules.movement import by_air, lines_between, overland, reach
from warroom.rulesets.hex_conquest.rules.state import Battle, Order, Position

# Stands for a player's transport among the sectors that an order touches.
_TRANSPORT = "transport"


def can_move(position: Position, sector: str) -> bool:
    """Whether a sector has any unit that could still leave it this turn."""
    stack = position.world.stacks.get(sector)
    if stack is None or sector in position.world.battles:
        return False
    turn = position.turn
    return any(unit.moved_in != turn for unit in stack.units)


def touched_by(position: Position, order: Order) -> set[str]:
    touched = {order.origin, order.to}
    if order.to not in position.ground.neighbours[order.origin]:
        touched.add(_TRANSPORT)
        touched.update(*lines_between(position, order.origin, order.to))
    return touched


def help_sources(position: Position, battle: Battle) -> list[str]:
    """Lists the sectors from which a defender could call units."""
    around = position.ground.neighbours[battle.sector]
    return [each for each in around if holder(position.world, each) == battle.defender and can_move(position, each)]


def earlier_players(position: Position, player: str, sectors: Iterable[str]) -> list[str]:
    """Lists those ahead in the initiative who could yet move into, attack or draw help from any of those sectors."""
    world = position.world
    earlier = world.initiative[: world.initiative.index(player)]
    # An attack can draw help away until its defender has answered, even if the attacker has finished.
    open_attacks = [
        battle for battle in world.battles.values() if battle.attacker in earlier and not battle.has_final_forces
    ]
    moving = set(earlier).difference(world.finished)
    if not moving and not open_attacks:
        return []
    exposed = _exposed(position, set(sectors) - {_TRANSPORT})
    affecting = {battle.attacker for battle in open_attacks if battle.sector in exposed}
    affecting |= _able_to_move_from(position, exposed | overland(position, *exposed), moving)
    affecting |= _able_to_move_from(position, by_air(position, *exposed), moving.difference(world.has_flown))
    return [each for each in earlier if each in affecting]


def _exposed(position: Position, sectors: set[str]) -> set[str]:
    """Adds to those sectors each friendly neighbour that, if it were attacked, could call on one of them for help."""
    stacks = position.world.stacks
    neighbours = position.ground.neighbours
    return sectors | {
        each
        for sector in sectors & stacks.keys()
        if can_move(position, sector)
        for each in neighbours[sector]
        if each in stacks and stacks[each].owner == stacks[sector].owner
    }


def _able_to_move_from(position: Position, sectors: set[str], players: set[str]) -> set[str]:
    """Picks those of `players` who have a unit in one of those sectors that can still move."""
    stacks = position.world.stacks
    able: set[str] = set()
    for sector in sectors & stacks.keys():
        owner = stacks[sector].owner
        if owner in players and owner not in able and can_move(position, sector):
            able.add(owner)
    return able


def must_queue(position: Position, player: str, order: Order, ahead: Iterable[Order]) -> bool:
    """Whether an order must wait for an earlier player, or for one of the player's own that are queued `ahead`."""
    touched = touched_by(position, order)
    is_behind_own = any(touched & touched_by(position, other) for other in ahead)
    return is_behind_own or bool(earlier_players(position, player, touched))


def holding_up(position: Position, player: str) -> list[str]:
    """Lists whom a player would have to wait for, to be sure that every move of theirs goes ahead at once."""
    origins = [sector for sector in sectors_of(position.world, player) if can_move(position, sector)]
    return earlier_players(position, player, reach(position, player, *origins).union(origins))


def may_call(position: Position, battle: Battle) -> bool:
    """Whether nothing that comes before a finished attacker's battle can still change what help its defender has."""
    sources = set(help_sources(position, battle))
    if earlier_players(position, battle.attacker, sources):
        return False
    earlier = (each for each in position.world.battles.values() if each.rank < battle.rank)
    return all(each.has_final_forces or sources.isdisjoint(help_sources(position, each)) for each in earlier)
