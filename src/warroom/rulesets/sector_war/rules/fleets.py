"""Finding, counting and rearranging what is in an armada. Fleets are immutable, so each change gives new ones."""

import itertools
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from warroom.engine.text import ordinal
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card, CardCount, Kind, tally
from warroom.rulesets.sector_war.rules.events.setup import FleetAt
from warroom.rulesets.sector_war.rules.state import Armada, Battle, Fleet, Fleets, Party, Position, Unit, World


def name_of(world: World, unit: Unit) -> str:
    """Names a unit by its card and, from the second ship of that card on, its number."""
    card = world.cards[unit.card]
    return f"{card} {unit.number}" if unit.number > 1 else str(card)


def cards_of(world: World, units: Iterable[Unit]) -> list[Card]:
    return [world.cards[unit.card] for unit in units]


def counted(world: World, units: Iterable[Unit]) -> tuple[CardCount, ...]:
    return tally(cards_of(world, units))


def of_kind(world: World, units: Iterable[Unit], *kinds: Kind) -> list[Unit]:
    return [unit for unit in units if world.cards[unit.card].kind in kinds]


def characters_among(world: World, units: Iterable[Unit]) -> list[str]:
    """Lists the unique names of those units, each once."""
    return list(dict.fromkeys(card.unique for card in cards_of(world, units) if card.unique))


def ids_of(units: Iterable[Unit]) -> set[str]:
    return {unit.id for unit in units}


def points_of(world: World, units: Iterable[Unit]) -> int:
    """Adds up their cards' points. A ship's upgrades count only if they are among the units."""
    cards = world.cards
    return sum([cards[unit.card].points for unit in units])


def paid_for(units: Iterable[Unit]) -> int:
    return sum(unit.paid for unit in units)


def with_their_upgrades(units: Iterable[Unit]) -> list[Unit]:
    return [each for unit in units for each in (unit, *unit.upgrades)]


def everything_in(fleets: Iterable[Fleet]) -> list[Unit]:
    return list(chain.from_iterable(map(Fleet.everything, fleets)))


def fleets_at(world: World, player: str, system: str) -> list[Fleet]:
    return [fleet for fleet in world.armadas[player].fleets if fleet.at == system]


def units_at(world: World, player: str, system: str) -> list[Unit]:
    return everything_in(fleets_at(world, player, system))


def fleets_for(world: World, player: str, battle: Battle) -> list[Fleet]:
    """Lists the player's fleets that can fight that battle: those in its system or, for a skirmish, all."""
    if battle.is_skirmish:
        return list(world.armadas[player].fleets)
    return fleets_at(world, player, battle.system)


def units_for(world: World, player: str, battle: Battle) -> list[Unit]:
    return everything_in(fleets_for(world, player, battle))


def place_of(world: World, battle: Battle) -> str:
    """Names a battle's system, or gives "" for a skirmish."""
    return "" if battle.is_skirmish else world.chart.name(battle.system)


def players_by_system(world: World) -> dict[str, list[str]]:
    """Lists the players who have a fleet in each system, leaving out the systems that have none."""
    present: dict[str, list[str]] = {}
    for player in world.order:
        for system in dict.fromkeys(fleet.at for fleet in world.armadas[player].fleets):
            present.setdefault(system, []).append(player)
    return present


def meetings(position: Position) -> dict[str, list[Party]]:
    """Finds the systems in which enemies have fleets. Allies there are one party."""
    present = players_by_system(position.world)
    parties = {system: position.sides.teams_among(players) for system, players in present.items()}
    return {system: parties_there for system, parties_there in parties.items() if len(parties_there) > 1}


def is_friendly_ground(position: Position, player: str, system: str) -> bool:
    """Says whether the player or an ally controls that system."""
    return position.world.owners.get(system) in position.sides.team(player)


def depots_of(world: World, player: str) -> list[str]:
    return [system for system in world.depots if world.owners.get(system) == player]


def safe_depots(position: Position, player: str) -> list[str]:
    """Lists the depots of the player and their allies that have no enemy fleet (AR-24, AR-27)."""
    world = position.world
    present = players_by_system(world)
    team = set(position.sides.team(player))
    friendly = (system for system in world.depots if world.owners.get(system) in team)
    return [system for system in friendly if team.issuperset(present.get(system, ()))]


def is_fitting_out(position: Position, player: str) -> bool:
    """Says whether the player is still building their first armada, and so may buy and rearrange anywhere."""
    return not position.turn or player not in position.world.order


def fleet_with(fleets: Fleets, id: str) -> Fleet:
    """Finds the fleet that has that id itself, or holds the unit that does."""
    for fleet in fleets:
        if fleet.id == id:
            return fleet
    return next(fleet for fleet in fleets if id in ids_of(fleet.everything()))


def unit_with(fleets: Fleets, id: str) -> Unit:
    return next(unit for unit in everything_in(fleets) if unit.id == id)


def commander_of(world: World, fleet: Fleet) -> Unit | None:
    commanders = of_kind(world, fleet.everything(), "commander")
    return commanders[0] if commanders else None


def located(world: World, fleet: Fleet) -> FleetAt:
    return FleetAt(fleet.name, world.chart.name(fleet.at))


def serial_counter(player: str) -> str:
    """Names the counter that numbers a player's fleets and units. The journal stores this name."""
    return f"thing of {player}"


def fleet_id(player: str, serial: int) -> str:
    return f"{player}f{serial}"


def unit_id(player: str, serial: int) -> str:
    return f"{player}u{serial}"


def new_fleet(fleets: Fleets, id: str, system: str) -> Fleet:
    """Makes an empty fleet, with the first of "1st Fleet", "2nd Fleet" and so on that none of `fleets` has."""
    taken = {fleet.name for fleet in fleets}
    names = (f"{ordinal(number)} Fleet" for number in itertools.count(1))
    return Fleet(id, next(name for name in names if name not in taken), system)


def with_fleet(fleets: Fleets, changed: Fleet) -> Fleets:
    """Puts a changed fleet in place of the one with its id."""
    return tuple(changed if fleet.id == changed.id else fleet for fleet in fleets)


def with_ships(fleet: Fleet, change: Callable[[Unit], Unit]) -> Fleet:
    """Applies a change to each ship."""
    return replace(fleet, ships=tuple(map(change, fleet.ships)))


def with_units(fleets: Fleets, change: Callable[[Unit], Unit]) -> Fleets:
    """Applies a change to each ship, squadron and upgrade."""

    def changed(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(change(replace(unit, upgrades=changed(unit.upgrades))) for unit in units)

    return tuple(replace(fleet, ships=changed(fleet.ships), squadrons=changed(fleet.squadrons)) for fleet in fleets)


def strip(fleet: Fleet, ids: Container[str]) -> Fleet:
    """Takes those units out of a fleet, even if that empties it. A ship takes its upgrades with it."""

    def kept(units: Iterable[Unit]) -> tuple[Unit, ...]:
        left = (unit for unit in units if unit.id not in ids)
        return tuple(replace(unit, upgrades=kept(unit.upgrades)) if unit.upgrades else unit for unit in left)

    return replace(fleet, ships=kept(fleet.ships), squadrons=kept(fleet.squadrons))


def without(fleets: Fleets, ids: Container[str]) -> Fleets:
    """Takes those units out, and drops any fleet that has nothing left."""
    return drop_empty(strip(fleet, ids) for fleet in fleets)


def drop_empty(fleets: Iterable[Fleet]) -> Fleets:
    return tuple(fleet for fleet in fleets if fleet.ships or fleet.squadrons)


def reinforced(world: World, fleet: Fleet, to: str, units: Sequence[Unit]) -> Fleet:
    """Adds units to a fleet. Any upgrades among them go on its ship `to`."""
    upgrades = tuple(of_kind(world, units, *UPGRADES))
    ships = [replace(ship, upgrades=ship.upgrades + upgrades) if ship.id == to else ship for ship in fleet.ships]
    ships += of_kind(world, units, "ship")
    squadrons = (*fleet.squadrons, *of_kind(world, units, "squadron"))
    return replace(fleet, ships=tuple(ships), squadrons=squadrons)


def with_added(world: World, fleets: Fleets, to: str, units: Sequence[Unit]) -> Fleets:
    """Adds units to the fleet `to` or, if that is a ship, to it and its fleet."""
    return with_fleet(fleets, reinforced(world, fleet_with(fleets, to), to, units))


def repaired(fleet: Fleet, damage: int) -> Fleet:
    """Removes up to that much damage from each ship."""
    return with_ships(fleet, lambda ship: replace(ship, damage=max(0, ship.damage - damage)))


def kept_busy(fleet: Fleet, turn: int) -> Fleet:
    """Notes that its ships have not spent that turn taking a system (AR-13)."""
    return with_ships(fleet, lambda ship: replace(ship, busy_in=turn))


def change_fleets_at(armada: Armada, systems: Container[str], change: Callable[[Fleet], Fleet]) -> None:
    armada.fleets = tuple(change(fleet) if fleet.at in systems else fleet for fleet in armada.fleets)
