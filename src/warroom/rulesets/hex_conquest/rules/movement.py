"""Where units can go in one move: next door, by gate, by rail or by transport (HX-8, HX-26 to HX-28)."""

from collections.abc import Sequence
from typing import Literal

from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.kit.board import paths_from
from warroom.rulesets.hex_conquest.rules.forces import holder
from warroom.rulesets.hex_conquest.rules.state import Position, Unit, points_of

Way = Literal["march", "gate", "rail", "transport"]


def overland(position: Position, *origins: str) -> set[str]:
    """All that a move from any of those could ever enter or pass, without a transport. It is the same both ways."""
    ground = position.ground
    found = set[str]().union(*map(ground.grid.neighbours.__getitem__, origins))
    if not set(ground.gates).isdisjoint(origins):
        found.update(ground.gates)
    for origin in ground.lines_through.keys() & origins:
        found.update(*ground.lines_through[origin])
    return found


def by_air(position: Position, *origins: str) -> set[str]:
    if position.settings.transports != "on":
        return set()
    neighbours, farthest = position.ground.grid.neighbours, position.settings.transport_range
    return {sector for origin in origins for sector in paths_from(neighbours, origin, farthest)}


def reach(position: Position, player: str, *origins: str) -> set[str]:
    by_land = overland(position, *origins)
    return by_land if player in position.world.has_flown else by_land | by_air(position, *origins)


def way_between(position: Position, player: str, origin: str, to: str) -> Way | None:
    """The cheapest that is open now. An enemy at the end of a rail journey is attacked, and is not on the way."""
    ground, world = position.ground, position.world
    if to == origin or to not in ground.capacity:
        return None
    if to in ground.neighbours[origin]:
        return "march"
    if origin in ground.gates and to in ground.gates:
        return "gate"
    for line in ground.lines_through.get(origin, ()):
        if to in line:
            first, last = sorted((line.index(origin), line.index(to)))
            if all(
                holder(world, each) in ("", player) and each not in world.battles for each in line[first + 1 : last]
            ):
                return "rail"
    can_fly = position.settings.transports == "on" and player not in world.has_flown
    return "transport" if can_fly and ground.grid.distance(origin, to) <= position.settings.transport_range else None


def check_sector(position: Position, sector: str) -> None:
    if sector not in position.ground.terrain:
        raise Refusal(f"There is no sector {quoted(sector)}. A sector is its column and then its row, such as 0304.")
    if sector not in position.ground.capacity:
        raise Refusal(f"{position.ground.name(sector)} is impassable.", "HX-25")


def checked_way(position: Position, player: str, origin: str, to: str, units: Sequence[Unit]) -> Way:
    check_sector(position, to)
    way, most, ground = way_between(position, player, origin, to), position.settings.transport_points, position.ground
    if way is None:
        if any(to in line for line in ground.lines_through.get(origin, ())) and to != origin:
            raise Refusal(f"An enemy is on the line between {origin} and {to}.", "HX-27")
        if to != origin and to in by_air(position, origin):
            raise Refusal("Your transport has been used this turn.", "HX-26")
        raise Refusal(f"{ground.name(to)} is not next to {ground.name(origin)}.", "HX-8")
    if way == "transport" and points_of(units) > most:
        raise Refusal(
            f"Only a transport goes that far, and it carries {most:,} points, not {points_of(units):,}.", "HX-26"
        )
    return way
