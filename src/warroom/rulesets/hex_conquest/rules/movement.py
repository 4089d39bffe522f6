"""Where units can go in one move: next door, by gate, by rail or by transport (HX-8, HX-26 to HX-28)."""

from warroom.kit.board import paths_from
from warroom.rulesets.hex_conquest.rules.events.moves import Way
from warroom.rulesets.hex_conquest.rules.forces import is_open_to
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.state import Order, Position


def overland(position: Position, *origins: str) -> set[str]:
    """Finds all that a move from those could ever enter or pass, without a transport. It is the same both ways."""
    ground = position.ground
    neighbours = ground.grid.neighbours
    found: set[str] = set()
    for origin in origins:
        found.update(neighbours[origin])
    if not set(ground.gates).isdisjoint(origins):
        found.update(ground.gates)
    for origin in ground.lines_through.keys() & origins:
        found.update(*ground.lines_through[origin])
    return found


def by_air(position: Position, *origins: str) -> set[str]:
    """Finds all that a transport could reach from those."""
    if position.settings.transports != "on":
        return set()
    neighbours = position.ground.grid.neighbours
    farthest = position.settings.transport_range
    return {sector for origin in origins for sector in paths_from(neighbours, origin, farthest)}


def reach(position: Position, player: str, *origins: str) -> set[str]:
    """Finds all that a player's move from those could still enter this turn, whoever stands in the way."""
    if player in position.world.has_flown:
        return overland(position, *origins)
    return overland(position, *origins) | by_air(position, *origins)


def way_between(position: Position, player: str, origin: str, to: str) -> Way | None:
    """Picks a way that is open now, and the transport only if there is no other."""
    ground = position.ground
    if to == origin or to not in ground.capacity:
        return None
    if to in ground.neighbours[origin]:
        return "march"
    if origin in ground.gates and to in ground.gates:
        return "gate"
    if any(_is_clear(position, player, line, origin, to) for line in lines_between(position, origin, to)):
        return "rail"
    has_transport = position.settings.transports == "on" and player not in position.world.has_flown
    if has_transport and ground.grid.distance(origin, to) <= position.settings.transport_range:
        return "transport"
    return None


def lines_between(position: Position, origin: str, to: str) -> list[tuple[str, ...]]:
    return [line for line in position.ground.lines_through.get(origin, ()) if to in line]


def _is_clear(position: Position, player: str, line: tuple[str, ...], origin: str, to: str) -> bool:
    """Whether no enemy is on the way. One at the end of the journey is attacked, and is not on the way."""
    first, last = sorted((line.index(origin), line.index(to)))
    return all(is_open_to(position, player, sector) for sector in line[first + 1 : last])


def check_sector(position: Position, sector: str) -> None:
    if sector not in position.ground.terrain:
        raise IllegalMove(Obstacle("no_such_sector", sector))
    if sector not in position.ground.capacity:
        raise IllegalMove(Obstacle("impassable", position.ground.name(sector)))


def checked_way(position: Position, player: str, order: Order, points: int) -> Way:
    """Gives the way that an order's units would go, or refuses."""
    check_sector(position, order.to)
    way = way_between(position, player, order.origin, order.to)
    if way is None:
        raise IllegalMove(_why_out_of_reach(position, order.origin, order.to))
    if way == "transport" and points > position.settings.transport_points:
        raise IllegalMove(Obstacle("too_heavy_to_fly", points=points, limit=position.settings.transport_points))
    return way


def _why_out_of_reach(position: Position, origin: str, to: str) -> Obstacle:
    if to != origin and lines_between(position, origin, to):
        return Obstacle("line_blocked", to, origin)
    if to != origin and to in by_air(position, origin):
        return Obstacle("transport_used")
    return Obstacle("not_adjacent", position.ground.name(to), position.ground.name(origin))
