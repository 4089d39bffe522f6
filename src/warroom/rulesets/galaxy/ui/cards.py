"""What the cards of the Now page show of a player's empire, orders and conflicts."""

from typing import NamedTuple

from warroom.engine.text import sentence
from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.empire import army_cut, army_points, campaign_points, leave_from, penalty, planets_of
from warroom.rulesets.galaxy.rules.events.movement import orders_in_words
from warroom.rulesets.galaxy.rules.events.setup import too_few_starts
from warroom.rulesets.galaxy.rules.events.wording import ANYONE
from warroom.rulesets.galaxy.rules.knowledge import survey_of
from warroom.rulesets.galaxy.rules.orders import course_of
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.purchases import bill_for
from warroom.rulesets.galaxy.rules.starts import room_for_players
from warroom.rulesets.galaxy.rules.state import Fleet, Planet
from warroom.rulesets.galaxy.rules.view import Encounter, GalaxyView, Threat, my_fleet, my_planets


class Empire(NamedTuple):
    fleet: Fleet
    planets: dict[str, Planet]
    cp: Working
    penalty: Working


def empire_of(view: GalaxyView, player: str) -> Empire:
    game = view.game
    fleet = game.fleets[player]
    owned = planets_of(game.planets, player)
    return Empire(fleet, owned, campaign_points(game.accounts[player], fleet, owned), penalty(owned, game.settings))


def sealed_orders(view: GalaxyView, player: str) -> str:
    game = view.game
    leave = game.leave_from if player == view.me else leave_from(game.fleets, player)
    course = course_of(game.sealed_orders[player], player, game.fleets[player], leave, game.chart, view.players)
    return sentence(orders_in_words(course))


def sealed_purchases(view: GalaxyView) -> str:
    game = view.game
    return bill_for(game.sealed_baskets[view.me or ""], game.chart, game.settings).words()


def shortage_of_starts(view: GalaxyView) -> str:
    """Says that an edited chart has too few starts, if it has."""
    game = view.game
    room = room_for_players(game.chart, game.starts)
    return too_few_starts(room, len(view.present)) if game.is_chart_edited and room < len(view.present) else ""


def planet_here(view: GalaxyView) -> str:
    """Describes the planet where the viewer's fleet is."""
    fleet = my_fleet(view)
    return survey_of(fleet.sightings[fleet.location], view.players).planet_in_words(ANYONE)


def least_points(view: GalaxyView) -> int:
    """Gives the viewer's army against a side with no penalty. The other's penalty is secret until the battle is on."""
    rules = view.game.settings
    return army_points(army_cut(penalty(my_planets(view), rules).total, rules), rules)


class ThreatenedPlanet(NamedTuple):
    threat: Threat
    # Only its owner is shown the planet, and the D6 on which it would hold if it were left undefended.
    planet: Planet | None
    holds_on: int | None

    @property
    def is_attacked(self) -> bool:
        return self.threat.state == "attacked"


def threatened_planets(view: GalaxyView, owner: str) -> list[ThreatenedPlanet]:
    threatened = []
    for threat in view.game.threats:
        if threat.owner == owner:
            planet = view.game.planets.get(threat.location)
            needed = holds_on(planet, view.game.settings) if planet else None
            threatened.append(ThreatenedPlanet(threat, planet, needed))
    return threatened


def invader_in(view: GalaxyView, conflict_id: str) -> str:
    return next(player for player, encounter in view.game.encounters.items() if encounter.subject == conflict_id)


def encounter_in_wait(view: GalaxyView) -> Encounter | None:
    """Gives the conflict that the viewer's fleet is in, if it waits for somebody else and so has no card."""
    encounter = view.game.encounters.get(view.me or "")
    if encounter is None or any(task.subject == encounter.subject for task in view.tasks):
        return None
    return encounter
