"""Finding a player's units, and taking them off the map or putting them on it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Choices, Worded
from warroom.engine.context import Context
from warroom.engine.text import count, quoted
from warroom.rulesets.hex_conquest.rules.state import Battle, HexConquest, Order, Position, Stack, World
from warroom.rulesets.hex_conquest.rules.units import RESERVE, NewUnit, Pool, Unit, by_number, points_of


class PlacedUnit(NamedTuple):
    # Or `RESERVE`.
    sector: str
    unit: Unit


def holder(world: World, sector: str) -> str:
    """Gives the player who holds a sector, or ""."""
    stack = world.stacks.get(sector)
    return stack.owner if stack else ""


def is_hostile(world: World, player: str, sector: str) -> bool:
    return holder(world, sector) not in ("", player)


def is_open_to(world: World, player: str, sector: str) -> bool:
    """Whether a sector is the player's or nobody's, and has no unsettled battle."""
    return not is_hostile(world, player, sector) and sector not in world.battles


def room_in(position: Position, sector: str) -> int:
    """Gives the points that a sector has room for, which are fewer than 0 if it is crowded."""
    stack = position.world.stacks.get(sector)
    return position.ground.capacity[sector] - (points_of(stack.units) if stack else 0)


def excess_in(position: Position, sector: str) -> int:
    """Gives the points by which a sector is over its capacity, or 0."""
    return max(0, -room_in(position, sector))


def sectors_of(world: World, player: str) -> dict[str, Stack]:
    return {sector: stack for sector, stack in world.stacks.items() if stack.owner == player}


def units_at(world: World, player: str, sector: str) -> tuple[Unit, ...]:
    if sector == RESERVE:
        return world.reserves.get(player, ())
    stack = world.stacks.get(sector)
    return stack.units if stack and stack.owner == player else ()


def units_ordered(world: World, player: str, order: Order) -> list[Unit]:
    """Finds those of an order's units that are still where it takes them from."""
    return [unit for unit in units_at(world, player, order.origin) if unit.id in order.units]


def units_by_sector(world: World, player: str) -> dict[str, tuple[Unit, ...]]:
    """Gives the units that hold each of a player's sectors, and then those in reserve."""
    units = {sector: stack.units for sector, stack in world.stacks.items() if stack.owner == player}
    units[RESERVE] = world.reserves.get(player, ())
    return units


def whereabouts(world: World, player: str) -> dict[str, PlacedUnit]:
    """Gives each unit that holds a sector or is in reserve, by its number."""
    by_sector = units_by_sector(world, player)
    return {unit.id: PlacedUnit(sector, unit) for sector, units in by_sector.items() for unit in units}


def forces_in(world: World, battle: Battle) -> dict[str, tuple[Unit, ...]]:
    """Gives each side's units, the attacker's first."""
    return {battle.attacker: battle.attackers, battle.defender: world.stacks[battle.sector].units}


def surviving_units(world: World) -> dict[str, list[Unit]]:
    """Gives every unit that each player still has, wherever it is."""
    units = {player: list(world.reserves.get(player, ())) for player in world.homes | world.reserves}
    for stack in world.stacks.values():
        units[stack.owner] += stack.units
    for battle in world.battles.values():
        units[battle.attacker] += battle.attackers
    if world.rout:
        units[world.rout.player] += world.rout.units
    return units


def players_on_the_map(world: World) -> set[str]:
    return {stack.owner for stack in world.stacks.values()}


def players_with_units(world: World) -> set[str]:
    players = players_on_the_map(world)
    players.update(battle.attacker for battle in world.battles.values())
    players.update(player for player, units in world.reserves.items() if units)
    if world.rout:
        players.add(world.rout.player)
    return players


def latecomers(game: HexConquest) -> list[str]:
    """Lists those who have been let in, but whose armies have yet to take the field."""
    return [player for player, pool in game.fleets.items() if pool.models]


def would_leave_home(world: World, player: str, ids: Collection[str]) -> bool:
    """Whether those are the last of its owner's units in a home (HX-9)."""
    garrison = units_at(world, player, world.homes.get(player, ""))
    return bool(garrison) and all(unit.id in ids for unit in garrison)


def take(world: World, player: str, sector: str, ids: Collection[str]) -> list[Unit]:
    """Lifts those units out of a sector. If that empties it, it is uncontrolled (HX-9)."""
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
    """Adds units to a sector that is the player's, or claims an empty one with them."""
    together = by_number((*units_at(world, player, sector), *units))
    if sector == RESERVE:
        world.reserves[player] = together
    elif together:
        stack = world.stacks.get(sector)
        assert stack is None or stack.owner == player, "another player's stack would be lost"
        world.stacks[sector] = Stack(player, together, stack.claimed_in if stack else turn)


def having_moved(units: Iterable[Unit], turn: int) -> list[Unit]:
    return [replace(unit, moved_in=turn) for unit in units]


def take_the_field(context: Context[HexConquest], player: str) -> None:
    """Numbers the units of a player's pool, and puts them in reserve."""
    game = context.game
    game.world.reserves[player] = by_number(number_unit(context, player, each) for each in game.fleets[player].models)
    game.fleets[player] = Pool()


def number_unit(context: Context[HexConquest], player: str, entered: NewUnit, after: int = 0) -> Unit:
    """Makes a unit at full strength, with the player's next number that is higher than `after`."""
    return Unit(
        id=str(context.serials.take(f"unit of {player}", after, entered.name)),
        name=entered.name,
        kind=entered.kind or entered.name,
        full_strength=entered.models,
        models=entered.models,
        rate_points=entered.points,
        rate_models=entered.models,
    )


def sector_choices(position: Position, sectors: list[str], why_not: str, rule: str) -> Choices:
    """Offers those friendly or open sectors on a form."""
    labels = {sector: position.ground.name(sector) for sector in sectors}
    hints = {}
    for sector in sectors:
        whose = "Yours" if sector in position.world.stacks else "Open"
        hints[sector] = f"{whose}, room for {max(0, room_in(position, sector)):,}"
    return Choices(labels, lambda _: why_not, rule, hints)


def unit_choices(units: Iterable[Unit], why_not: str, rule: str) -> Choices:
    """Offers those units on a form. In the refusal of any other, `why_not` follows its number."""
    by_id = {unit.id: unit for unit in units}
    hints = Worded(by_id, lambda unit: f"{count(unit.models, 'model')}, {count(unit.points, 'point')}")
    return Choices(Worded(by_id), lambda unit_id: f"Unit {quoted(unit_id)} {why_not}.", rule, hints)
