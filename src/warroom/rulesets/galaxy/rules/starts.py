"""Where fleets begin (GX-1, CO-4)."""

from math import ceil
from random import Random

from warroom.engine.context import Context
from warroom.kit.board import Graph, paths_from
from warroom.rulesets.galaxy.rules.events.setup import FleetPlaced
from warroom.rulesets.galaxy.rules.knowledge import brief, survey
from warroom.rulesets.galaxy.rules.state import HOME, Galaxy, Planet


def room_for_players(chart: Graph, starts: tuple[str, ...]) -> int:
    """Counts the places where a fleet could start. With no starts marked, any location can be one."""
    return len(starts or chart.places)


def spread_starts(chart: Graph, players: int, random: Random) -> tuple[str, ...]:
    """Picks starts on a chart that has none marked. Each is as far as it can be from those before it."""
    locations = random.sample(list(chart.by_id), len(chart.places))
    steps_to_a_start = dict.fromkeys(locations, len(locations))
    starts = []
    for _ in range(players):
        start = max(locations, key=lambda location: steps_to_a_start[location])
        starts.append(start)
        for location, path in paths_from(chart.neighbours, start).items():
            steps_to_a_start[location] = min(steps_to_a_start[location], len(path))
    return tuple(starts)


def sites_for_latecomer(game: Galaxy) -> list[str]:
    """Lists the third of the free locations that lie furthest from anyone.

    The dice choose among so many that a latecomer's home says little of where anybody else is.
    """
    taken = {location for location, planet in game.planets.items() if planet.owner}
    taken.update(fleet.location for fleet in game.fleets.values())
    taken.update(conflict.location for conflict in game.conflicts.values())
    paths_from_taken = [paths_from(game.chart.neighbours, location) for location in taken]

    def steps_from_anyone(location: str) -> int:
        return min(len(paths[location]) for paths in paths_from_taken)

    free = [location for location in game.chart.by_id if location not in taken]
    return sorted(free, key=steps_from_anyone, reverse=True)[: ceil(len(free) / 3)]


def place_fleet(game: Galaxy, player: str, start: str) -> None:
    """Puts a fleet at its start, which becomes a home planet unless the player is a rebel."""
    fleet = game.fleets[player]
    fleet.path = [start]
    if fleet.status == "empire":
        game.planets[start] = Planet(HOME, game.settings.home_cp, owner=player)


def show_start(context: Context[Galaxy], player: str, tick: int) -> None:
    start = context.game.fleets[player].location
    found = survey(context, player, start, tick)
    brief(context, [player], FleetPlaced(context.players[player], context.game.place_name(start), found))
