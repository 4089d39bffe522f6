"""What players learn, and when (GX-2): their briefings, and the sightings and contacts on their maps.

Whatever goes on one player's map goes on their allies' too (GX-33).
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.state import Player
from warroom.rulesets.galaxy.rules.empire import in_play
from warroom.rulesets.galaxy.rules.events.briefing import AnyBriefingEvent, BriefingItem
from warroom.rulesets.galaxy.rules.events.wording import Survey
from warroom.rulesets.galaxy.rules.planets import planet_at
from warroom.rulesets.galaxy.rules.state import MOMENTS_A_TURN, Contact, Galaxy, Sighting

# The ticks of a turn, which say how far it has got. Each step of a probe or a fleet adds one to theirs.
CONFLICTS = 0
RESULTS = 1
PURCHASES = 2
PROBES = 10
FLEETS = 30
ALL_ARRIVED = 48
LAST_RETREAT = 49
MOVED = 50


def moment(game: Galaxy, tick: int) -> int:
    return game.turn * MOMENTS_A_TURN + tick


def brief(context: Context[Galaxy], seats: Iterable[str], event: AnyBriefingEvent) -> None:
    """Tells those seats in secret, in their briefings and in their logs. Any seat that is "" is passed over."""
    readers = tuple(dict.fromkeys(filter(None, seats)))
    for seat in readers:
        add_to_briefing(context.game, seat, event)
    if readers:
        context.emit(event, *event.workings(), to=readers)


def add_to_briefing(game: Galaxy, seat: str, event: AnyBriefingEvent) -> None:
    if seat in game.fleets:
        game.fleets[seat].briefing.append(BriefingItem(game.turn, event))


def fleets_at(game: Galaxy, location: str) -> list[str]:
    return [player for player, fleet in game.fleets.items() if fleet.status != "out" and fleet.location == location]


def sight_planet(game: Galaxy, player: str, location: str, tick: int) -> Sighting:
    """Puts a planet on the player's map, as it is now."""
    planet = game.planets[location]
    sighting = Sighting(moment(game, tick), planet.kind, planet.cp, planet.owner, "defences" in planet.installed)
    for friend in game.friends_of(player):
        game.fleets[friend].sightings[location] = sighting
    return sighting


def spot_fleets(game: Galaxy, player: str, location: str, tick: int) -> list[str]:
    """Lists the other fleets at a location, and puts the foes' on the player's map in place of any that have gone."""
    others = [other for other in fleets_at(game, location) if other != player]
    for friend in game.friends_of(player):
        fleet = game.fleets[friend]
        fleet.contacts = {other: contact for other, contact in fleet.contacts.items() if contact.location != location}
    for other in others:
        if game.sides.are_foes(player, other):
            note_contact(game, player, other, Contact(moment(game, tick), location))
    return others


def note_contact(game: Galaxy, player: str, foe: str, contact: Contact) -> None:
    for friend in game.friends_of(player):
        game.fleets[friend].contacts[foe] = contact


def learn_allies_map(game: Galaxy, latecomer: str) -> None:
    """Gives a latecomer all that their side has learned so far."""
    for ally in game.friends_of(latecomer):
        if ally != latecomer:
            game.fleets[latecomer].sightings = dict(game.fleets[ally].sightings)
            game.fleets[latecomer].contacts = dict(game.fleets[ally].contacts)


def survey(context: Context[Galaxy], player: str, location: str, tick: int) -> Survey:
    """Lets the player learn the planet, owner, defences and fleets of a location."""
    planet_at(context, location)
    sighting = sight_planet(context.game, player, location, tick)
    others = spot_fleets(context.game, player, location, tick)
    return survey_of(sighting, context.players, others)


def survey_of(sighting: Sighting, players: Mapping[str, Player], other_fleets: Iterable[str] = ()) -> Survey:
    fleets = tuple(players[other] for other in other_fleets)
    return Survey(sighting.kind, sighting.cp, players.get(sighting.owner), sighting.has_defences, fleets)


def look_around(context: Context[Galaxy], tick: int) -> None:
    """Lets every player learn how things stand where their fleet is."""
    for player in in_play(context.game):
        survey(context, player, context.game.fleets[player].location, tick)


def share_map(game: Galaxy, giver: str, receiver: str, locations: Sequence[str]) -> None:
    """Copies what the giver knows of those locations, wherever it is from a later turn than what the receiver knows.

    The copy is dated by its turn alone, since its exact moments would spell out the giver's path.
    """
    source = game.fleets[giver]
    target = game.fleets[receiver]
    for player, contact in sorted(source.contacts.items()):
        if contact.location not in locations or game.sides.are_friends(player, receiver):
            continue
        if _is_later(contact, target.contacts.get(player), target.sightings.get(contact.location)):
            note_contact(game, receiver, player, Contact(contact.turn * MOMENTS_A_TURN, contact.location, giver))
    for location in locations:
        sighting = source.sightings.get(location)
        if sighting and _is_later(sighting, target.sightings.get(location)):
            hearsay = replace(sighting, moment=sighting.turn * MOMENTS_A_TURN, source=giver)
            for friend in game.friends_of(receiver):
                game.fleets[friend].sightings[location] = hearsay


def _is_later(offered: Sighting | Contact, *known: Sighting | Contact | None) -> bool:
    return all(each is None or each.turn < offered.turn for each in known)
