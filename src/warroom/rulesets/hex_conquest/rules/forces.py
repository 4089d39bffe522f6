"""Finding a player's units, and taking them off the map or putting them on it."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from warroom.engine.actions import Choices, Worded
from warroom.engine.text import count, quoted
from warroom.rulesets.hex_conquest.rules.state import RESERVE, Position, Stack, Unit, World, in_order, points_of


def sectors_of(world: World, player: str) -> dict[str, Stack]:
    return {sector: stack for sector, stack in world.stacks.items() if stack.owner == player}


def units_by_sector(world: World, player: str) -> dict[str, tuple[Unit, ...]]:
    """The units that hold each of their sectors, and then those in reserve."""
    posts = {sector: stack.units for sector, stack in world.stacks.items() if stack.owner == player}
    posts[RESERVE] = world.reserves.get(player, ())
    return posts


def whereabouts(world: World, player: str) -> dict[str, tuple[str, Unit]]:
    """Each of those units by id, with where."""
    return {unit.id: (sector, unit) for sector, units in units_by_sector(world, player).items() for unit in units}


def holder(world: World, sector: str) -> str:
    stack = world.stacks.get(sector)
    return stack.owner if stack else ""


def units_at(world: World, player: str, sector: str) -> tuple[Unit, ...]:
    if sector == RESERVE:
        return world.reserves.get(player, ())
    stack = world.stacks.get(sector)
    return stack.units if stack and stack.owner == player else ()


def room_in(position: Position, sector: str) -> int:
    stack = position.world.stacks.get(sector)
    return position.ground.capacity[sector] - (points_of(stack.units) if stack else 0)


def take(world: World, player: str, sector: str, ids: Collection[str]) -> list[Unit]:
    """A sector left empty is uncontrolled (HX-9)."""
    present = units_at(world, player, sector)
    staying = tuple(unit for unit in present if unit.id not in ids)
    if sector == RESERVE:
        world.reserves[player] = staying
    elif staying:
        world.stacks[sector] = replace(world.stacks[sector], units=staying)
    else:
        world.stacks.pop(sector, None)
    return [unit for unit in present if unit.id in ids]


def put(world: World, player: str, sector: str, units: Iterable[Unit], turn: int) -> None:
    together = in_order((*units_at(world, player, sector), *units))
    if sector == RESERVE:
        world.reserves[player] = together
    elif together:
        stack = world.stacks.get(sector)
        assert stack is None or stack.owner == player, "another player's stack would be lost"
        world.stacks[sector] = Stack(player, together, stack.claimed_in if stack else turn)


def having_moved(units: Iterable[Unit], turn: int) -> list[Unit]:
    return [replace(unit, moved_in=turn) for unit in units]


def would_leave_home(world: World, player: str, ids: Collection[str]) -> bool:
    """Whether those are the last of its owner's units in a home (HX-9)."""
    garrison = units_at(world, player, world.homes.get(player, ""))
    return bool(garrison) and all(unit.id in ids for unit in garrison)


def in_words(units: Collection[Unit]) -> str:
    return f"{count(len(units), 'unit')} ({points_of(units):,} points)"


def unit_choices(units: Iterable[Unit], why_not: str, rule: str) -> Choices:
    """`why_not` follows the unit's number."""
    by_id = {unit.id: unit for unit in units}
    hints = Worded(by_id, lambda unit: f"{count(unit.models, 'model')}, {count(unit.points, 'point')}")
    return Choices(Worded(by_id), lambda id: f"Unit {quoted(id)} {why_not}.", rule, hints)
