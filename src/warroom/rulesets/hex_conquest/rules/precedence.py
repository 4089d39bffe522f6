"""Who must wait for whom in the aggression phase (HX-7).

In strict order each player makes all their moves, and those they attack then call for help. Something can be done
ahead of that order, with the same result, if it touches no sector that an unfinished earlier player can touch. What
a player can touch only ever shrinks, and follows from the public map, so being queued tells nobody a secret.
"""

from collections.abc import Iterable, Iterator

from warroom.rulesets.hex_conquest.rules.forces import holder, sectors_of
from warroom.rulesets.hex_conquest.rules.movement import by_air, overland, reach
from warroom.rulesets.hex_conquest.rules.state import Battle, Order, Position

# Stands for a player's transport among the sectors that an order touches.
_TRANSPORT = "transport"


def can_move(position: Position, sector: str) -> bool:
    if (stack := position.world.stacks.get(sector)) and sector not in position.world.battles:
        for unit in stack.units:
            if unit.moved_in != position.turn:
                return True
    return False


def touched_by(position: Position, order: Order) -> set[str]:
    touched = {order.origin, order.to}
    if order.to not in position.ground.neighbours[order.origin]:
        touched.add(_TRANSPORT)
        for line in position.ground.lines_through.get(order.origin, ()):
            touched.update(line if order.to in line else ())
    return touched


def help_sources(position: Position, battle: Battle) -> list[str]:
    around = position.ground.neighbours[battle.sector]
    return [each for each in around if holder(position.world, each) == battle.defender and can_move(position, each)]


def _entering(position: Position, sectors: set[str], players: set[str]) -> Iterator[str]:
    """Who of `players` could still move into, through or out of one of `sectors`, or has an attack there uncalled."""
    world = position.world
    yield from (each.attacker for at, each in world.battles.items() if at in sectors and each.call != "over")
    for origins, grounded in (
        (sectors | overland(position, *sectors), ()),
        (by_air(position, *sectors), world.has_flown),
    ):
        able = players.difference(world.finished, grounded)
        for origin in origins & world.stacks.keys():
            if (owner := world.stacks[origin].owner) in able and can_move(position, origin):
                able.remove(owner)
                yield owner


def _exposed(position: Position, sectors: set[str]) -> set[str]:
    """The sectors, and those next door whose attacker would let one be called on for help."""
    stacks, neighbours = position.world.stacks, position.ground.neighbours
    return sectors | {
        each
        for sector in sectors & stacks.keys()
        if can_move(position, sector)
        for each in neighbours[sector]
        if each in stacks and stacks[each].owner == stacks[sector].owner
    }


def earlier_players(position: Position, player: str, sectors: Iterable[str]) -> list[str]:
    """Those ahead in the initiative who could yet move into, attack or draw help from any of those sectors."""
    initiative = position.world.initiative
    earlier, world = initiative[: initiative.index(player)], position.world
    uncalled = {battle.attacker for battle in world.battles.values() if battle.call != "over"}
    if not (unfinished := {each for each in earlier if each in uncalled or each not in world.finished}):
        return []
    affecting = set(_entering(position, _exposed(position, set(sectors) - {_TRANSPORT}), unfinished))
    return [each for each in earlier if each in affecting]


def must_queue(position: Position, player: str, order: Order, ahead: Iterable[Order]) -> bool:
    """`ahead` are the player's own orders that are still queued, which keep their order."""
    touched = touched_by(position, order)
    is_behind_own = any(touched & touched_by(position, other) for other in ahead)
    return is_behind_own or bool(earlier_players(position, player, touched))


def holding_up(position: Position, player: str) -> list[str]:
    """Whom a player would have to wait for, to be sure that every move of theirs goes ahead at once."""
    origins = [sector for sector in sectors_of(position.world, player) if can_move(position, sector)]
    return earlier_players(position, player, reach(position, player, *origins).union(origins))


def may_call(position: Position, battle: Battle) -> bool:
    """For an attacker who has finished: whether nothing that comes before the call can change what help there is."""
    sources = help_sources(position, battle)
    if earlier_players(position, battle.attacker, sources):
        return False
    earlier = (each for each in position.world.battles.values() if each.rank < battle.rank and each.call != "over")
    return not any(set(sources).intersection(help_sources(position, each)) for each in earlier)
