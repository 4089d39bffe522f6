"""Taking systems (AR-13), going out of the war, and winning it (AR-26)."""

from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.rulesets.sector_war.rules.events.territory import (
    LastPlayersDefeated,
    PlayerDefeated,
    SectorConquered,
    SystemTaken,
)
from warroom.rulesets.sector_war.rules.fleets import change_fleets_at, depots_of, fleets_at, players_by_system
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, World

# A ship that was busy in turn 3 waits through turn 4, and takes the system at the start of turn 5.
_TURNS_TO_TAKE = 2


class Takeover(NamedTuple):
    player: str
    # The first turn at whose start a ship of theirs has waited long enough.
    due: int


def takeovers(world: World) -> dict[str, Takeover]:
    """Finds the systems that are changing hands."""
    found = {}
    for system, (player, *enemies) in players_by_system(world).items():
        if not system or enemies or world.owners.get(system) == player:
            continue
        ships = [ship for fleet in fleets_at(world, player, system) if not fleet.blockades for ship in fleet.ships]
        if ships:
            found[system] = Takeover(player, min(ship.busy_in for ship in ships) + _TURNS_TO_TAKE)
    return found


def take_systems(context: Context[SectorWar]) -> None:
    world = context.game.world
    for system, (player, due) in takeovers(world).items():
        if due <= context.game.turn:
            loser = context.players.get(world.owners.get(system, ""))
            world.owners[system] = player
            context.emit(SystemTaken(context.players[player], world.chart.name(system), system in world.depots, loser))
    # Nobody blockades a system of their own.
    for player in world.order:
        own_systems = {system for system, owner in world.owners.items() if owner == player}
        change_fleets_at(world.armadas[player], own_systems, lambda fleet: replace(fleet, blockades=False))


def release_systems(world: World, player: str) -> None:
    """Turns the player's systems neutral."""
    world.owners = {system: owner for system, owner in world.owners.items() if owner != player}


def put_out_the_beaten(context: Context[SectorWar]) -> None:
    world = context.game.world
    for player in _beaten_players(context.game):
        world.out.append(player)
        world.armadas[player].fleets = ()
        release_systems(world, player)
        context.emit(PlayerDefeated(context.players[player], context.game.settings.defeat))


def is_everyone_beaten(position: Position) -> bool:
    return _beaten_players(position) == position.world.alive


def end_if_conquered(context: Context[SectorWar]) -> None:
    if is_everyone_beaten(context.game):
        context.finish(LastPlayersDefeated())
    elif len(context.game.world.alive) == 1:
        context.finish(SectorConquered())


def _beaten_players(position: Position) -> list[str]:
    world = position.world
    if position.settings.defeat == "capital":
        return [player for player in world.alive if world.owners.get(world.capitals[player]) != player]
    return [player for player in world.alive if not depots_of(world, player)]
