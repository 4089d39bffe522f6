"""Who must wait for whom in the aggression phase (HX-7).

In strict order each player makes all their moves, and those they attack then call for help. Allies are next to each
other in that order, and the calls against them come after the last has moved. Something can be done ahead of that
order, with the same result, if it touches no sector that an unfinished earlier player can touch. What a player can
touch only ever shrinks, and follows from the public map, so being queued tells nobody a secret.
"""

from collections.abc import Iterable, Sequence

from warroom.rulesets.hex_conquest.rules.forces import is_friendly, is_hostile, sectors_of
from warroom.rulesets.hex_conquest.rules.movement import by_air, lines_between, overland, reach
from warroom.rulesets.hex_conquest.rules.one_battle import is_busy, where_to_engage
from warroom.rulesets.hex_conquest.rules.state import Battle, Order, Position

# Stands for a player's transport among the sectors that an order touches.
_TRANSPORT = "transport"


def movers_in(position: Position, sector: str) -> list[str]:
    """Lists the players with a unit in a sector that could still leave it this turn."""
    stack = position.world.stacks.get(sector)
    if stack is None or sector in position.world.battles:
        return []
    turn = position.turn
    return [player for player, units in stack.forces.items() if any(unit.moved_in != turn for unit in units)]


def touched_by(position: Position, player: str, order: Order) -> set[str]:
    touched = {order.origin, order.to} | _touched_by_attacking(position, player, [order.to])
    if order.to not in position.ground.neighbours[order.origin]:
        touched.add(_TRANSPORT)
        touched.update(*lines_between(position, order.origin, order.to))
    return touched


def _touched_by_attacking(position: Position, player: str, sectors: Iterable[str]) -> set[str]:
    """With one battle each, an attack depends on all that could give either party another first (HX-29)."""
    if position.settings.battles_each == "any" or is_busy(position, player):
        return set()
    stacks = position.world.stacks
    foes = {foe for sector in sectors if is_hostile(position, player, sector) for foe in stacks[sector].forces}
    return where_to_engage(position, foes | {player}) if foes else set()


def help_sources(position: Position, battle: Battle) -> dict[str, list[str]]:
    """Gives the sectors from which help could come to the defenders, each with the players who could send it."""
    sources = {}
    for sector in position.ground.neighbours[battle.sector]:
        if not is_friendly(position, battle.defender, sector):
            continue
        if helpers := [each for each in movers_in(position, sector) if not is_busy(position, each, battle.sector)]:
            sources[sector] = helpers
    return sources


def earlier_players(position: Position, player: str, sectors: Iterable[str]) -> list[str]:
    """Lists those ahead in the initiative who could yet move into, attack or draw help from any of those sectors."""
    initiative = position.world.initiative
    return _able_to_affect(position, player, initiative[: initiative.index(player)], sectors)


def _able_to_affect(position: Position, player: str, others: Sequence[str], sectors: Iterable[str]) -> list[str]:
    world = position.world
    foes = set(others).difference(position.sides.team(player))
    # A foe's attack can draw help away until its defenders have answered, even if the attacker has finished.
    open_attacks = [
        battle for battle in world.battles.values() if battle.attacker in foes and not battle.has_final_forces
    ]
    moving = set(others).difference(world.finished)
    if not moving and not open_attacks:
        return []
    exposed = _exposed(position, set(sectors) - {_TRANSPORT}, moving & foes)
    affecting = {battle.attacker for battle in open_attacks if battle.sector in exposed}
    affecting |= _able_to_move_from(position, exposed | overland(position, *exposed), moving)
    affecting |= _able_to_move_from(position, by_air(position, *exposed), moving.difference(world.has_flown))
    return [each for each in others if each in affecting]


def _exposed(position: Position, sectors: set[str], moving_foes: set[str]) -> set[str]:
    """Adds to those sectors each neighbour that, if it were attacked, could call on one of them for help."""
    stacks = position.world.stacks
    exposed = set(sectors)
    for sector in sectors & stacks.keys():
        if not movers_in(position, sector):
            continue
        owner = stacks[sector].owner
        # An ally of theirs who is still moving could make any neighbour friendly, in time for it to be attacked.
        may_spread = not moving_foes.isdisjoint(position.sides.allies(owner))
        around = position.ground.neighbours[sector]
        exposed.update(each for each in around if may_spread or is_friendly(position, owner, each))
    return exposed


def _able_to_move_from(position: Position, sectors: set[str], players: set[str]) -> set[str]:
    """Picks those of `players` who have a unit in one of those sectors that can still move."""
    stacks = position.world.stacks
    able: set[str] = set()
    for sector in sectors & stacks.keys():
        stack = stacks[sector]
        if stack.guests or (stack.owner in players and stack.owner not in able):
            able.update(movers_in(position, sector))
    return able & players


def must_queue(position: Position, player: str, order: Order, ahead: Iterable[Order]) -> bool:
    """Whether an order must wait for an earlier player, or for one of the player's own that are queued `ahead`."""
    touched = touched_by(position, player, order)
    is_behind_own = any(touched & touched_by(position, player, other) for other in ahead)
    return is_behind_own or bool(earlier_players(position, player, touched))


def holding_up(position: Position, player: str) -> list[str]:
    """Lists whom a player would have to wait for, to be sure that every move of theirs goes ahead at once."""
    origins = [sector for sector in sectors_of(position.world, player) if player in movers_in(position, sector)]
    within_reach = reach(position, player, *origins)
    touched = within_reach.union(origins, _touched_by_attacking(position, player, within_reach))
    return earlier_players(position, player, touched)


def may_call(position: Position, battle: Battle) -> bool:
    """Whether nothing that comes before the call for help can change a finished attacker's battle, or its help."""
    attacker = battle.attacker
    touched = _touched_by_calling(position, battle)
    if earlier_players(position, attacker, touched) or _allies_still_to_come(position, battle, touched):
        return False
    earlier = (each for each in position.world.battles.values() if each.rank < battle.rank)
    return all(each.has_final_forces or touched.isdisjoint(help_sources(position, each)) for each in earlier)


def _touched_by_calling(position: Position, battle: Battle) -> set[str]:
    sources = help_sources(position, battle)
    return where_to_engage(position, {helper for helpers in sources.values() for helper in helpers}).union(sources)


def _allies_still_to_come(position: Position, battle: Battle, touched: set[str]) -> list[str]:
    """Lists the attacker's allies who could yet join the attack, or get at its help."""
    allies = [ally for ally in position.sides.allies(battle.attacker) if ally in position.world.initiative]
    return _able_to_affect(position, battle.attacker, allies, touched | {battle.sector})
