"""Who must wait for whom in the aggression phase (HX-7).

In strict order each player makes all their moves, and those they attack then call for help. Something can be done
ahead of that order, with the same result, if it touches no sector that an unfinished earlier player can touch. What
a player can touch only ever shrinks, and follows from the public map, so being queued tells nobody a secret.
"""

from collections.abc import Iterable, Iterator

from warroom.rulesets.hex_conquest.forces import holder, sectors_of
from warroom.rulesets.hex_conquest.state import Battle, Order, Position
from warroom.rulesets.hex_conquest.ways import by_air, overland, reach

# Stands for a player's transport among the sectors that an order touches.
_TRANSPORT = "transport"


def can_move(position: Position, sector: str) -> bool:
    stack = position.world.stacks.get(sector)
    is_free = stack is not None and sector not in position.world.battles
    return is_free and any(unit.moved_in != position.turn for unit in position.world.stacks[sector].units)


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
    by_land = sectors.union(*(overland(position, sector) for sector in sectors))
    flights = set[str]().union(*(by_air(position, sector) for sector in sectors))
    for origins, grounded in ((by_land, ()), (flights, world.has_flown)):
        able = players.difference(world.finished, grounded)
        for origin in origins & world.stacks.keys():
            if (owner := world.stacks[origin].owner) in able and can_move(position, origin):
                able.remove(owner)
                yield owner


def _exposed(position: Position, sector: str) -> Iterator[str]:
    """The sector, and those next door whose attacker would let it be called on for help."""
    yield sector
    if can_move(position, sector):
        owner = holder(position.world, sector)
        yield from (each for each in position.ground.neighbours[sector] if holder(position.world, each) == owner)


def earlier_players(position: Position, player: str, sectors: Iterable[str]) -> list[str]:
    """Those ahead in the initiative who could yet move into, attack or draw help from any of those sectors."""
    initiative = position.world.initiative
    earlier, world = initiative[: initiative.index(player)], position.world
    uncalled = {battle.attacker for battle in world.battles.values() if battle.call != "over"}
    if not (unfinished := {each for each in earlier if each in uncalled or each not in world.finished}):
        return []
    exposed = {each for sector in sectors if sector != _TRANSPORT for each in _exposed(position, sector)}
    affecting = set(_entering(position, exposed, unfinished))
    return [each for each in earlier if each in affecting]


def must_queue(position: Position, player: str, order: Order, ahead: Iterable[Order]) -> bool:
    """`ahead` are the player's own orders that are still queued, which keep their order."""
    touched = touched_by(position, order)
    is_behind_own = any(touched & touched_by(position, other) for other in ahead)
    return is_behind_own or bool(earlier_players(position, player, touched))


def holding_up(position: Position, player: str) -> list[str]:
    """Whom a player would have to wait for, to be sure that every move of theirs goes ahead at once."""
    origins = [sector for sector in sectors_of(position.world, player) if can_move(position, sector)]
    return earlier_players(
        position, player, {*origins, *(to for each in origins for to in reach(position, player, each))}
    )


def may_call(position: Position, battle: Battle) -> bool:
    """Whether the attack is complete, and nothing that comes before the call can change what help there is."""
    sources = help_sources(position, battle)
    if battle.attacker not in position.world.finished or earlier_players(position, battle.attacker, sources):
        return False
    earlier = (each for each in position.world.battles.values() if each.rank < battle.rank and each.call != "over")
    return not any(set(sources).intersection(help_sources(position, each)) for each in earlier)
