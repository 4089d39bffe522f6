"""What players learn, and when (GX-2). Nothing else writes to a player's map."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.log import Line
from warroom.engine.state import Player
from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.planets import a_world, planet_at
from warroom.rulesets.galaxy.rules.state import MOMENTS_A_TURN, Contact, Fleet, Galaxy, Planet, Sighting

# How far a turn has got. Each step of a probe or a fleet adds one.
CONFLICTS, RESULTS, PURCHASES, PROBES, FLEETS, MOVED = 0, 1, 2, 10, 30, 50


def moment(game: Galaxy, stage: int) -> int:
    return game.turn * MOMENTS_A_TURN + stage


def brief(context: Context[Galaxy], players: Iterable[str], text: str, rule: str, *workings: Working) -> None:
    """Adds a line to those players' briefings, and to their logs."""
    readers = tuple(dict.fromkeys(players))
    for player in readers:
        if player in context.game.fleets:
            context.game.fleets[player].briefing.append(Line(text, context.game.turn, context.now, rule, workings))
    if readers:
        context.log(text, rule, *workings, to=readers)


def fleets_at(game: Galaxy, location: str) -> list[str]:
    return [player for player, fleet in game.fleets.items() if fleet.status != "out" and fleet.path[-1] == location]


def sighting_of(planet: Planet, at: int) -> Sighting:
    return Sighting(at, planet.kind, planet.cp, planet.owner, "defences" in planet.installed)


def survey(context: Context[Galaxy], player: str, location: str, stage: int) -> str:
    """The player learns the planet, owner, defences and fleets of a location. Gives that in words."""
    game = context.game
    sighting = game.fleets[player].sightings[location] = sighting_of(planet_at(context, location), moment(game, stage))
    others = spot_fleets(game, player, location, stage)
    company = f" {fleets_in_words(context, others)} {'is' if len(others) == 1 else 'are'} there." if others else ""
    return f"{in_words(sighting, context.players)}.{company}"


def spot_fleets(game: Galaxy, player: str, location: str, stage: int) -> list[str]:
    contacts = game.fleets[player].contacts
    others = [other for other in fleets_at(game, location) if other != player]
    for other in [other for other, contact in contacts.items() if contact.location == location]:
        del contacts[other]
    contacts.update(dict.fromkeys(others, Contact(moment(game, stage), location)))
    return others


def look_around(context: Context[Galaxy], stage: int) -> None:
    """Everyone knows how things stand where their fleet is."""
    for player, fleet in context.game.fleets.items():
        if fleet.status != "out":
            survey(context, player, fleet.location, stage)


def pass_on(giver: str, known: Fleet, learner: str, learning: Fleet, locations: list[str]) -> None:
    """Hearsay is dated by its turn alone, or it would spell out the giver's path. It replaces only what is older."""

    def is_news(turn: int, *others: Sighting | Contact | None) -> bool:
        return all(other is None or other.turn < turn for other in others)

    for player, contact in sorted(known.contacts.items()):
        own = learning.contacts.get(player), learning.sightings.get(contact.location)
        if contact.location in locations and player != learner and is_news(contact.turn, *own):
            learning.contacts[player] = Contact(contact.turn * MOMENTS_A_TURN, contact.location, giver)
    for location in locations:
        if (seen := known.sightings.get(location)) and is_news(seen.turn, learning.sightings.get(location)):
            learning.sightings[location] = replace(seen, moment=seen.turn * MOMENTS_A_TURN, source=giver)


def in_words(sighting: Sighting, players: Mapping[str, Player]) -> str:
    owner = f"held by {players[sighting.owner]}" if sighting.owner else "neutral"
    return f"{a_world(sighting.kind)} of {sighting.cp} CP, {owner}{', with defences' if sighting.has_defences else ''}"


def fleets_in_words(context: Context[Galaxy], players: list[str]) -> str:
    return f"The {'fleet' if len(players) == 1 else 'fleets'} of {context.names(players)}"
