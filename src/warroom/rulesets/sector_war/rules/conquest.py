"""Taking systems (AR-13), going out of the war, and winning it (AR-26)."""

from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.rulesets.sector_war.rules.events.territory import (
    LastPlayersDefeated,
    PlayerDefeated,
    SectorConquered,
    SideConquered,
    SideDefeated,
    SystemTaken,
)
from warroom.rulesets.sector_war.rules.fleets import change_fleets_at, fleets_at, is_friendly_ground, players_by_system
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, Unit, World

# A ship that was busy in turn 3 waits through turn 4, and takes the system at the start of turn 5.
_TURNS_TO_TAKE = 2


class Takeover(NamedTuple):
    player: str
    # The first turn at whose start a ship of theirs has waited long enough.
    due: int


def takeovers(position: Position) -> dict[str, Takeover]:
    """Finds the systems that are changing hands. Of allies in one, whoever has waited longest takes it."""
    found = {}
    for system, players in players_by_system(position.world).items():
        if not system or position.sides.have_foes(players) or is_friendly_ground(position, players[0], system):
            continue
        claims = [
            Takeover(player, ship.busy_in + _TURNS_TO_TAKE)
            for player in players
            for ship in _occupying_ships(position.world, player, system)
        ]
        if claims:
            player, due = min(claims, key=lambda claim: claim.due)
            found[system] = Takeover(player, max(due, first_turn_to_take(position, system)))
    return found


def _occupying_ships(world: World, player: str, system: str) -> list[Unit]:
    return [ship for fleet in fleets_at(world, player, system) if not fleet.blockades for ship in fleet.ships]


def first_turn_to_take(position: Position, system: str) -> int:
    """Gives the first turn in which a system can change hands. A house rule can make that later for a capital."""
    world = position.world
    is_capital = world.capitals.get(world.owners.get(system, "")) == system
    return position.settings.safe_turns + 1 if is_capital else 1


def take_systems(context: Context[SectorWar]) -> None:
    game = context.game
    world = game.world
    for system, (player, due) in takeovers(game).items():
        if due <= game.turn:
            take_system(context, player, system)
    # Nobody blockades a system of their own side.
    for player in world.order:
        friendly = {system for system in world.owners if is_friendly_ground(game, player, system)}
        change_fleets_at(world.armadas[player], friendly, lambda fleet: replace(fleet, blockades=False))


def take_system(context: Context[SectorWar], player: str, system: str) -> None:
    world = context.game.world
    loser = context.players.get(world.owners.get(system, ""))
    world.owners[system] = player
    context.emit(SystemTaken(context.players[player], world.chart.name(system), system in world.depots, loser))


def is_at_stake(position: Position, system: str, winner: str) -> bool:
    """Says whether the house rules would give a system at once to that player, for winning a battle in it."""
    if position.settings.winners_take == "off" or is_friendly_ground(position, winner, system):
        return False
    return position.turn >= first_turn_to_take(position, system)


def release_systems(world: World, player: str) -> None:
    """Turns the player's systems neutral."""
    world.owners = {system: owner for system, owner in world.owners.items() if owner != player}


def put_out_the_beaten(context: Context[SectorWar]) -> None:
    game = context.game
    world = game.world
    for team in game.sides.teams_among(_beaten_players(game)):
        for player in team:
            world.out.append(player)
            world.armadas[player].fleets = ()
            release_systems(world, player)
        if side := game.sides.of(team[0]):
            context.emit(SideDefeated(side.mention, context.people(team), game.settings.defeat))
        else:
            context.emit(PlayerDefeated(context.players[team[0]], game.settings.defeat))


def is_everyone_beaten(position: Position) -> bool:
    return _beaten_players(position) == position.world.alive


def end_if_conquered(context: Context[SectorWar]) -> None:
    game = context.game
    if is_everyone_beaten(game):
        context.finish(LastPlayersDefeated())
    elif not game.sides.have_foes(game.world.alive):
        context.finish(SideConquered() if game.sides else SectorConquered())


def _beaten_players(position: Position) -> list[str]:
    """Lists those whose side holds no depot or, by the other house rule, none of its own capitals."""
    world = position.world

    def is_standing(player: str) -> bool:
        if position.settings.defeat == "capital":
            vital = [capital for owner, capital in world.capitals.items() if position.sides.are_friends(player, owner)]
        else:
            vital = world.depots
        return any(is_friendly_ground(position, player, system) for system in vital)

    return [player for player in world.alive if not is_standing(player)]
