"""Finding a player's units, and taking them off the map or putting them on it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Choices, Worded
from warroom.engine.context import Context
from warroom.engine.text import count, quoted
from warroom.rulesets.hex_conquest.rules.state import Battle, Forces, Guest, HexConquest, Order, Position, Stack, World
from warroom.rulesets.hex_conquest.rules.units import RESERVE, NewUnit, Pool, Unit, by_number
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class PlacedUnit(NamedTuple):
    # Or `RESERVE`.
    sector: str
    unit: Unit


def holder(world: World, sector: str) -> str:
    """Gives the player who holds a sector, or ""."""
    stack = world.stacks.get(sector)
    return stack.owner if stack else ""


def is_hostile(position: Position, player: str, sector: str) -> bool:
    stack = position.world.stacks.get(sector)
    return stack is not None and position.sides.are_foes(player, stack.owner)


def is_friendly(position: Position, player: str, sector: str) -> bool:
    """Whether the player or an ally holds a sector."""
    stack = position.world.stacks.get(sector)
    return stack is not None and position.sides.are_friends(player, stack.owner)


def is_open_to(position: Position, player: str, sector: str) -> bool:
    """Whether a sector is friendly or nobody's, and has no unsettled battle."""
    return not is_hostile(position, player, sector) and sector not in position.world.battles


def strangeness(world: World, player: str, sector: str) -> tuple[bool, bool, str]:
    """Sorts the sectors that are open to a player: their own, then their allies', then nobody's."""
    return holder(world, sector) != player, sector not in world.stacks, sector


def home_owner(world: World, sector: str) -> str:
    """Gives the player whose home a sector is, or ""."""
    return next((player for player, home in world.homes.items() if home == sector), "")


def room_in(position: Position, sector: str) -> int:
    """Gives the points that a sector has room for, which are fewer than 0 if it is crowded."""
    stack = position.world.stacks.get(sector)
    return position.ground.capacity[sector] - (stack.points if stack else 0)


def excess_in(position: Position, sector: str) -> int:
    """Gives the points by which a sector is over its capacity, or 0."""
    return max(0, -room_in(position, sector))


def sectors_of(world: World, player: str) -> dict[str, tuple[Unit, ...]]:
    """Gives a player's units in each sector that they hold, or stand in as an ally."""
    found = {}
    for sector, stack in world.stacks.items():
        if stack.owner == player:
            found[sector] = stack.units
        elif stack.guests and player in stack.forces:
            found[sector] = stack.forces[player]
    return found


def units_at(world: World, player: str, sector: str) -> tuple[Unit, ...]:
    if sector == RESERVE:
        return world.reserves.get(player, ())
    stack = world.stacks.get(sector)
    return stack.forces.get(player, ()) if stack else ()


def units_ordered(world: World, player: str, order: Order) -> list[Unit]:
    """Finds those of an order's units that are still where it takes them from."""
    return [unit for unit in units_at(world, player, order.origin) if unit.id in order.units]


def units_by_sector(world: World, player: str) -> dict[str, tuple[Unit, ...]]:
    """Gives a player's units in each sector, and then those in reserve."""
    units = sectors_of(world, player)
    units[RESERVE] = world.reserves.get(player, ())
    return units


def whereabouts(world: World, player: str) -> dict[str, PlacedUnit]:
    """Gives each unit that holds a sector or is in reserve, by its number."""
    by_sector = units_by_sector(world, player)
    return {unit.id: PlacedUnit(sector, unit) for sector, units in by_sector.items() for unit in units}


def parties_to(world: World, battle: Battle) -> tuple[Forces, Forces]:
    """Gives the attackers' units, and the defenders'."""
    return battle.attack, world.stacks[battle.sector].forces


def forces_in(world: World, battle: Battle) -> Forces:
    """Gives each player's units in a battle, the attackers' first."""
    attack, defence = parties_to(world, battle)
    return attack | defence


def surviving_units(world: World) -> dict[str, list[Unit]]:
    """Gives every unit that each player still has, wherever it is."""
    units = {player: list(world.reserves.get(player, ())) for player in world.homes | world.reserves}
    for stack in world.stacks.values():
        units[stack.owner] += stack.units
        for guest in stack.guests:
            units[guest.player] += guest.units
    for battle in world.battles.values():
        for assault in battle.assaults:
            units[assault.player] += assault.units
    for rout in world.routs:
        units[rout.player] += rout.units
    return units


def players_on_the_map(world: World) -> set[str]:
    stacks = world.stacks.values()
    return {stack.owner for stack in stacks} | {guest.player for stack in stacks for guest in stack.guests}


def players_with_units(world: World) -> set[str]:
    players = players_on_the_map(world)
    players.update(player for battle in world.battles.values() for player in battle.attacking)
    players.update(player for player, units in world.reserves.items() if units)
    players.update(rout.player for rout in world.routs)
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
    elif present:
        stack = world.stacks[sector]
        _station(world, sector, stack.forces | {player: staying}, stack.claimed_in)
    return [unit for unit in present if unit.id in ids]


def put(world: World, player: str, sector: str, units: Iterable[Unit], turn: int) -> None:
    """Adds units to a friendly sector, or claims an empty one with them."""
    together = by_number((*units_at(world, player, sector), *units))
    if sector == RESERVE:
        world.reserves[player] = together
    elif stack := world.stacks.get(sector):
        _station(world, sector, stack.forces | {player: together}, stack.claimed_in)
    else:
        _station(world, sector, {player: together}, turn)


def exchange(world: World, player: str, sector: str, ids: Collection[str], unit: Unit, turn: int) -> None:
    """Puts one unit in place of those, without handing the sector to an ally in between."""
    stack = world.stacks.get(sector)
    if stack and stack.guests:
        others = (each for each in stack.forces[player] if each.id not in ids)
        _station(world, sector, stack.forces | {player: by_number((*others, unit))}, stack.claimed_in)
    else:
        take(world, player, sector, ids)
        put(world, player, sector, [unit], turn)


def holder_among(world: World, sector: str, allies: list[str]) -> str:
    """Picks which of the allies in a sector holds it: the one whose home it is, or else the first (HX-30)."""
    return next((player for player in allies if world.homes.get(player) == sector), allies[0])


def _station(world: World, sector: str, forces: Forces, claimed_in: int) -> None:
    present = [player for player, units in forces.items() if units]
    if not present:
        world.stacks.pop(sector, None)
        return
    owner = holder_among(world, sector, present)
    guests = tuple(Guest(player, forces[player]) for player in present if player != owner)
    world.stacks[sector] = Stack(owner, forces[owner], claimed_in, guests)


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


def sector_choices(view: HexConquestView, sectors: list[str], why_not: str, rule: str) -> Choices:
    """Offers those friendly or open sectors on a form."""
    labels = {sector: view.game.ground.name(sector) for sector in sectors}
    hints = {sector: f"{_whose(view, sector)}, room for {max(0, room_in(view.game, sector)):,}" for sector in sectors}
    return Choices(labels, lambda _: why_not, rule, hints)


def _whose(view: HexConquestView, sector: str) -> str:
    owner = holder(view.game.world, sector)
    if not owner:
        return "Open"
    return f"Your ally {view.players[owner].name}" if owner in view.sides.allies(view.me or "") else "Yours"


def unit_choices(units: Iterable[Unit], why_not: str, rule: str) -> Choices:
    """Offers those units on a form. In the refusal of any other, `why_not` follows its number."""
    by_id = {unit.id: unit for unit in units}
    hints = Worded(by_id, lambda unit: f"{count(unit.models, 'model')}, {count(unit.points, 'point')}")
    return Choices(Worded(by_id), lambda unit_id: f"Unit {quoted(unit_id)} {why_not}.", rule, hints)
