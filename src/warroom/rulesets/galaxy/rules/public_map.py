"""The house rule that shows everyone who holds each planet, and perhaps where each fleet is (GX-36)."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from warroom.rulesets.galaxy.rules.empire import in_play
from warroom.rulesets.galaxy.rules.state import MOMENTS_A_TURN, Galaxy, Sighting


class Holding(Struct, frozen=True):
    owner: str
    kind: str
    cp: int


class PublicMap(Struct, frozen=True):
    turn: int
    # By location, each planet that has an owner.
    planets: dict[str, Holding]
    # By player, their fleet's location. It is empty unless the house rule shows fleets.
    fleets: dict[str, str]


def public_map(game: Galaxy) -> PublicMap | None:
    if game.settings.public_map == "nothing" or not game.turn:
        return None
    # They are in the chart's order, since the order in which they were first visited is a secret.
    held = {place.id: planet for place in game.chart.places if (planet := game.planets.get(place.id)) and planet.owner}
    shown = in_play(game) if game.settings.public_map == "planets and fleets" else []
    return PublicMap(
        turn=game.turn,
        planets={location: Holding(planet.owner, planet.kind, planet.cp) for location, planet in held.items()},
        fleets={player: game.fleets[player].location for player in shown},
    )


def known_planets(sightings: Mapping[str, Sighting], public: PublicMap | None) -> Mapping[str, Sighting]:
    """Brings a player's sightings up to date with the public map, if there is one."""
    if public is None:
        return sightings
    now = public.turn * MOMENTS_A_TURN
    # A planet that the public map leaves out has no owner, and so no defences.
    known = {
        location: replace(seen, moment=now, owner="", has_defences=False, source="")
        for location, seen in sightings.items()
    }
    for location, held in public.planets.items():
        seen = sightings.get(location)
        has_defences = seen is not None and seen.has_defences and seen.owner == held.owner
        known[location] = Sighting(now, held.kind, held.cp, held.owner, has_defences)
    return known
