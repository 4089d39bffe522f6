"""Carrying out the sealed moves: probes, then fleets a step at a time, then scanners (GX-5 to GX-7, GX-20, GX-21)."""

from collections import Counter
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.engine.text import listed
from warroom.kit.board import Graph
from warroom.rulesets.galaxy.rules.empire import planets_of
from warroom.rulesets.galaxy.rules.knowledge import (
    FLEETS,
    MOVED,
    PROBES,
    brief,
    fleets_at,
    fleets_in_words,
    look_around,
    moment,
    spot_fleets,
    survey,
)
from warroom.rulesets.galaxy.rules.planets import planet_at
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, Orders, Probe


class Arrival(NamedTuple):
    """How a fleet's move ended."""

    orders: Orders
    is_short: bool = False
    has_backed_off: bool = False


def resolve(context: Context[Galaxy]) -> dict[str, Arrival]:
    game = context.game
    orders = {player: game.sealed_orders[player] for player in game.fleets if player in game.sealed_orders}
    game.sealed_orders = {}
    for player, fleet in game.fleets.items():
        fleet.briefing = []
        fleet.probes = [after for probe in fleet.probes if (after := _fly(context, player, probe))]
    arrivals = _move_fleets(context, orders)
    look_around(context, MOVED)
    for player in orders:
        game.fleets[player].misses_move = False
        _scan(context, player)
    return arrivals


def is_barred(context: Context[Galaxy], player: str, location: str) -> bool:
    """Whether defences there stop that player's fleet (GX-6)."""
    planet = planet_at(context, location)
    has_defences = "defences" in planet.installed and planet.owner != player
    return has_defences and player not in context.game.fleets[planet.owner].leave_for


def _path_back(fleet: Fleet) -> list[str]:
    """Gives the fleet's path once it has backed off. A fleet at its start stays there."""
    return fleet.path[:-1] or fleet.path


def if_backing_off(game: Galaxy, player: str) -> str:
    """Says where backing off would leave the player. It is for their eyes only."""
    has_planets = bool(planets_of(game.planets, player))
    return backing_off_in_words(game.fleets[player], game.chart, game.settings, has_planets=has_planets)


def backing_off_in_words(fleet: Fleet, chart: Graph, rules: HouseRules, *, has_planets: bool) -> str:
    path = _path_back(fleet)
    place = chart.by_id[path[-1]]
    text = f"The fleet stays at {place}, its start." if path == fleet.path else f"The fleet backs off to {place}."
    if fleet.status == "empire" and path[-1] == path[0] and not has_planets:
        fate = "turn rebel" if rules.rebels == "on" else "are eliminated"
        text += f" With no planet and nowhere further to go, you {fate}."
    return text


def back_off(context: Context[Galaxy], player: str, stage: int, why: str, rule: str) -> bool:
    """One location back along the path, unless the fleet has done that this turn already (GX-21)."""
    game, fleet = context.game, context.game.fleets[player]
    if fleet.backed_off_in == game.turn:
        return False
    name, was_at_start = f"The fleet of {context.players[player]}", len(fleet.path) == 1
    if not was_at_start:
        fleet.path = _path_back(fleet)
        fleet.arrived = moment(game, stage)
    fleet.backed_off_in, fleet.is_back_at_start = game.turn, fleet.location == fleet.path[0]
    place = game.chart.by_id[fleet.location]
    where = f"has nowhere further back to go than {place}" if was_at_start else f"backs off to {place}"
    brief(context, [player], f"{name} {why}, and {where}.", rule)
    return True


def _fly(context: Context[Galaxy], player: str, probe: Probe) -> Probe | None:
    """Gives the probe as it is afterwards, unless it is lost or has finished."""
    game, steps = context.game, context.game.settings.probe_steps
    for number, location in enumerate(probe.route[:steps], 1):
        seen, planet = survey(context, player, location, PROBES + number), game.planets[location]
        is_lost = "defences" in planet.installed and planet.owner != player
        end = " The defences destroyed it." if is_lost else " Its route ends here." * (number == len(probe.route))
        place = game.chart.by_id[location]
        brief(context, [player], f"A probe of {context.players[player]} reached {place}: {seen}{end}", "GX-29")
        if end:
            return None
    return Probe(probe.route[steps - 1], probe.route[steps:], is_launched=True)


def _move_fleets(context: Context[Galaxy], orders: dict[str, Orders]) -> dict[str, Arrival]:
    game, fleets = context.game, context.game.fleets
    arrivals = {player: Arrival(order) for player, order in orders.items()}
    absent = [player for player, order in orders.items() if order.is_absent and not fleets[player].misses_move]
    owners = {player: game.planets[fleets[player].location].owner for player in absent}

    def retire(player: str, stage: int, why: str) -> None:
        arrivals[player] = Arrival(orders[player], has_backed_off=back_off(context, player, stage, why, "GX-20"))

    for player in absent:
        if owners[player] not in ("", player):
            retire(player, FLEETS + 1, "has no orders at another player's planet")
    moving, entered = [player for player, order in orders.items() if order.path], set()
    for number in range(1, game.settings.fleet_steps + 1):
        for player in moving:
            fleets[player].path.append(orders[player].path[number - 1])
            fleets[player].arrived, fleets[player].is_back_at_start = moment(game, FLEETS + number), False
            entered.add(fleets[player].location)
        crowds = Counter(fleets[player].location for player in orders)
        for player in list(moving):
            location, has_more = fleets[player].location, number < len(orders[player].path)
            seen, barred = survey(context, player, location, FLEETS + number), is_barred(context, player, location)
            is_short = has_more and (barred or crowds[location] > 1 or number == game.settings.fleet_steps)
            verb = "was stopped by defences at" if barred else "stopped short at" if is_short else "entered"
            text = f"The fleet of {context.players[player]} {verb} {game.chart.by_id[location]}: {seen}"
            brief(context, [player], text, "GX-6" if barred else "GX-5")
            if is_short or not has_more:
                moving.remove(player)
                arrivals[player] = Arrival(orders[player], is_short)
    for player in absent:
        if not owners[player] and fleets[player].location in entered:
            spot_fleets(game, player, fleets[player].location, MOVED - 2)
            retire(player, MOVED - 1, "has no orders when another arrives")
    for player, arrival in arrivals.items():
        location = fleets[player].location
        later = [other for other in fleets_at(game, location) if fleets[other].arrived > fleets[player].arrived]
        if arrival.orders.path and later:
            text = f"{fleets_in_words(context, later)} came to {game.chart.by_id[location]} after {context.players[player]}."  # noqa: E501
            brief(context, [player], text, "GX-5")
        if not arrival.orders.path:
            place, seen = (
                game.chart.by_id[fleets[player].location],
                survey(context, player, fleets[player].location, MOVED),
            )
            verb = "is now" if arrival.has_backed_off else "held"
            brief(context, [player], f"The fleet of {context.players[player]} {verb} at {place}: {seen}", "GX-5")
    return arrivals


def _scan(context: Context[Galaxy], player: str) -> None:
    game, places = context.game, context.game.chart.by_id
    for location, planet in planets_of(game.planets, player).items():
        if "scanner" in planet.installed:
            found = [
                f"the fleet of {context.players[other]} at {places[near]}"
                for near in (location, *game.chart.neighbours[location])
                for other in spot_fleets(game, player, near, MOVED)
            ]
            text = f"The scanner of {context.players[player]} on {places[location]} sees {listed(found) or 'no fleet'}."
            brief(context, [player], text, "GX-28")
