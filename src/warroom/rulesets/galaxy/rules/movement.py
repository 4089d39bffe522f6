"""Carrying out the sealed moves: probes, then fleets a step at a time, then scanners (GX-5 to GX-7, GX-20)."""

from collections import defaultdict
from dataclasses import dataclass

from warroom.engine.context import Context
from warroom.rulesets.galaxy.rules.empire import planets_of
from warroom.rulesets.galaxy.rules.events.movement import (
    FleetReported,
    FleetsCameLater,
    ProbeReported,
    Progress,
    ScannedFleet,
    ScannerReported,
)
from warroom.rulesets.galaxy.rules.knowledge import (
    ALL_ARRIVED,
    FLEETS,
    LAST_RETREAT,
    MOVED,
    PROBES,
    brief,
    fleets_at,
    look_around,
    moment,
    spot_fleets,
    survey,
)
from warroom.rulesets.galaxy.rules.planets import is_defended_against, planet_at
from warroom.rulesets.galaxy.rules.retreats import back_off
from warroom.rulesets.galaxy.rules.state import Galaxy, Orders, Probe


@dataclass
class Voyage:
    """One fleet's orders, and how they turned out."""

    orders: Orders
    was_stopped_short: bool = False
    has_backed_off: bool = False


def carry_out_orders(context: Context[Galaxy]) -> dict[str, Voyage]:
    """Moves everything, and begins each player's new briefing. Gives the voyages by player."""
    game = context.game
    voyages = {player: Voyage(game.sealed_orders[player]) for player in game.fleets if player in game.sealed_orders}
    game.sealed_orders = {}
    for player, fleet in game.fleets.items():
        fleet.briefing = []
        flown = [_fly_probe(context, player, probe) for probe in fleet.probes]
        fleet.probes = [probe for probe in flown if probe]
    _move_fleets(context, voyages)
    for player, voyage in voyages.items():
        _report_arrival(context, player, voyage)
    look_around(context, MOVED)
    for player in voyages:
        game.fleets[player].misses_move = False
        _scan(context, player)
    return voyages


def is_barred(context: Context[Galaxy], player: str, location: str) -> bool:
    """Whether defences there stop that player's fleet (GX-6)."""
    game = context.game
    planet = planet_at(context, location)
    return is_defended_against(planet, player, game.sides) and player not in game.fleets[planet.owner].leave_for


def _fly_probe(context: Context[Galaxy], player: str, probe: Probe) -> Probe | None:
    """Gives the probe as it is after its move, or None if it is destroyed or has finished (GX-29)."""
    game = context.game
    steps = game.settings.probe_steps
    owner = context.players[player]
    for step, location in enumerate(probe.route[:steps], 1):
        found = survey(context, player, location, PROBES + step)
        place = game.place_name(location)
        if is_defended_against(game.planets[location], player, game.sides):
            brief(context, [player], ProbeReported(owner, place, found, "destroyed"))
            return None
        if step == len(probe.route):
            brief(context, [player], ProbeReported(owner, place, found, "finished"))
            return None
        brief(context, [player], ProbeReported(owner, place, found))
    return Probe(probe.route[steps - 1], probe.route[steps:], is_launched=True)


def _move_fleets(context: Context[Galaxy], voyages: dict[str, Voyage]) -> None:
    """Moves the fleets that have a path, and backs off those with no orders that must give way (GX-20)."""
    game = context.game
    idle_at_neutral_planets = []
    for player, voyage in voyages.items():
        fleet = game.fleets[player]
        if not voyage.orders.is_absent or fleet.misses_move:
            continue
        owner = game.planets[fleet.location].owner
        if not owner:
            idle_at_neutral_planets.append(player)
        elif game.sides.are_foes(player, owner):
            voyage.has_backed_off = back_off(context, player, FLEETS + 1, "no_orders_abroad")
    entered = _follow_paths(context, voyages)
    for player in idle_at_neutral_planets:
        location = game.fleets[player].location
        if game.sides.have_foes([player, *entered.get(location, ())]):
            spot_fleets(game, player, location, ALL_ARRIVED)
            voyages[player].has_backed_off = back_off(context, player, LAST_RETREAT, "no_orders_when_met")


def _follow_paths(context: Context[Galaxy], voyages: dict[str, Voyage]) -> dict[str, list[str]]:
    """Steps all the fleets together until each has stopped, and gives those that entered each location."""
    game = context.game
    moving = [player for player, voyage in voyages.items() if voyage.orders.path]
    entered: defaultdict[str, list[str]] = defaultdict(list)
    for step in range(1, game.settings.fleet_steps + 1):
        for player in moving:
            fleet = game.fleets[player]
            fleet.path.append(voyages[player].orders.path[step - 1])
            fleet.arrived = moment(game, FLEETS + step)
            fleet.is_back_at_start = False
            entered[fleet.location].append(player)
        present = defaultdict(list)
        for player in voyages:
            present[game.fleets[player].location].append(player)
        for player in list(moving):
            voyage = voyages[player]
            meets_a_foe = game.sides.have_foes(present[game.fleets[player].location])
            _enter(context, player, voyage, step, meets_a_foe=meets_a_foe)
            if voyage.was_stopped_short or step == len(voyage.orders.path):
                moving.remove(player)
    return entered


def _enter(context: Context[Galaxy], player: str, voyage: Voyage, step: int, *, meets_a_foe: bool) -> None:
    """Shows a fleet the location that it has stepped into, and decides whether it is stopped short there."""
    game = context.game
    location = game.fleets[player].location
    found = survey(context, player, location, FLEETS + step)
    meets_defences = is_barred(context, player, location)
    must_stop = meets_defences or meets_a_foe or step == game.settings.fleet_steps
    voyage.was_stopped_short = must_stop and step < len(voyage.orders.path)
    progress: Progress = "entered"
    if meets_defences:
        progress = "stopped_by_defences"
    elif voyage.was_stopped_short:
        progress = "stopped_short"
    brief(context, [player], FleetReported(context.players[player], progress, game.place_name(location), found))


def _report_arrival(context: Context[Galaxy], player: str, voyage: Voyage) -> None:
    """Tells a fleet that moved who came after it, and any other fleet how things stand where it is."""
    game = context.game
    fleet = game.fleets[player]
    place = game.place_name(fleet.location)
    if voyage.orders.path:
        later = [other for other in fleets_at(game, fleet.location) if game.fleets[other].arrived > fleet.arrived]
        if later:
            brief(context, [player], FleetsCameLater(context.players[player], place, context.people(later)))
    else:
        found = survey(context, player, fleet.location, MOVED)
        progress: Progress = "backed_off" if voyage.has_backed_off else "held"
        brief(context, [player], FleetReported(context.players[player], progress, place, found))


def _scan(context: Context[Galaxy], player: str) -> None:
    """Reports the fleets at and next to each of the player's scanners (GX-28)."""
    game = context.game
    for location, planet in planets_of(game.planets, player).items():
        if "scanner" not in planet.installed:
            continue
        found = []
        for nearby in (location, *game.chart.neighbours[location]):
            for other in spot_fleets(game, player, nearby, MOVED):
                found.append(ScannedFleet(context.players[other], game.place_name(nearby)))
        brief(context, [player], ScannerReported(context.players[player], game.place_name(location), tuple(found)))
