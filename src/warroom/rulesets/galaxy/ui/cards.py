"""What the cards of the Now page show of a player's empire, orders and conflicts."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.engine.working import Term, Working
from warroom.rulesets.galaxy.rules.combatants import combatant
from warroom.rulesets.galaxy.rules.empire import (
    CP,
    army_cut,
    army_points,
    campaign_points,
    leave_from,
    penalty,
    penalty_for_numbers,
    planets_of,
)
from warroom.rulesets.galaxy.rules.events.movement import orders_in_words
from warroom.rulesets.galaxy.rules.events.setup import too_few_starts
from warroom.rulesets.galaxy.rules.events.wording import ANYONE, Reader
from warroom.rulesets.galaxy.rules.knowledge import survey_of
from warroom.rulesets.galaxy.rules.orders import Outlook, course_of
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.public_map import known_planets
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
    fleet = game.fleets[player]
    outlook = Outlook(fleet.location, known_planets(fleet.sightings, game.public_map), view.sides.team(player), leave)
    course = course_of(game.sealed_orders[player], outlook, game.chart, view.players)
    return sentence(orders_in_words(course, Reader(view.players.get(view.me or ""))))


def sealed_purchases(view: GalaxyView, player: str) -> str:
    game = view.game
    return bill_for(game.sealed_baskets[player], game.chart, game.settings).words()


class AllysPlans(NamedTuple):
    player: Player
    location: str
    # What they have sealed or are busy with, as sentences.
    plans: list[str]


def allies_plans(view: GalaxyView) -> list[AllysPlans]:
    game = view.game
    allies = [ally for ally in view.sides.allies(view.me or "") if ally in game.fleets]
    return [
        AllysPlans(view.players[ally], game.place_name(game.fleets[ally].location), list(_plans_of(view, ally)))
        for ally in allies
        if view.turn and game.fleets[ally].status != "out"
    ]


def _plans_of(view: GalaxyView, ally: str) -> Iterator[str]:
    game = view.game
    if view.outcome:
        return
    if ally in game.sealed_orders:
        yield f"Sealed: {sealed_orders(view, ally)}"
    elif ally in game.sealed_baskets:
        yield f"Buys {sealed_purchases(view, ally)}."
    elif view.phase != "conflicts":
        yield "Nothing sealed yet."
    for probe in game.fleets[ally].probes:
        yield f"A probe is bound for {game.place_name(probe.route[-1])}."
    if ally in game.encounters:
        yield "Has an attack or a challenge to settle there."
    for battle in game.battles.values():
        if ally in battle.players:
            foes = combatant(battle, battle.opponent(battle.party_of(ally)), view.players).name()
            fights = "Has fought" if battle.result else "Fights"
            yield f"{fights} {foes} at {game.place_name(battle.location)}."
    if ally in game.stakes:
        yield f"A win takes {game.place_name(game.stakes[ally])}."


def side_cp(view: GalaxyView) -> Working:
    """Adds up the CP of the viewer's side as they are now, which the leader board may not show."""
    friends = [friend for friend in view.confidants if friend in view.game.fleets]
    balances = {friend: view.game.accounts[friend].balances[CP] for friend in friends}
    terms = tuple(Term(str(view.players[friend]), str(cp), "GX-35") for friend, cp in balances.items())
    return Working("Your side's CP", sum(balances.values()), terms)


def goal(view: GalaxyView) -> str:
    """Says what it takes to win."""
    if view.sides:
        return f"A side wins with {view.game.target} CP for each of its players."
    return f"The first to {view.game.target} CP wins."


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
    """Gives the viewer's army against a party with no penalty. The other's penalty is secret until the battle is on."""
    rules = view.game.settings
    playing = view.game.participants
    for_numbers = max(penalty_for_numbers(view.me or "", foe, view.sides, playing, rules) for foe in playing)
    return army_points(army_cut(penalty(my_planets(view), rules).total + for_numbers, rules), rules)


class ThreatenedPlanet(NamedTuple):
    threat: Threat
    # Only its owner's side is shown the planet, and the D6 on which it would hold if it were left undefended.
    planet: Planet | None
    holds_on: int | None

    @property
    def is_attacked(self) -> bool:
        return self.threat.state == "attacked"


def threatened_planets(view: GalaxyView, defender: str) -> list[ThreatenedPlanet]:
    threatened = []
    for threat in view.game.threats:
        if view.sides.are_friends(defender, threat.owner):
            planet = view.game.planets.get(threat.location)
            needed = holds_on(planet, view.game.settings) if planet else None
            threatened.append(ThreatenedPlanet(threat, planet, needed))
    return threatened


def awaits_a_skirmish(view: GalaxyView) -> bool:
    """Whether the viewer has nothing to play or decide, and would be paired if a foe came free."""
    game = view.game
    if game.settings.skirmishes == "off" or view.phase != "conflicts" or my_fleet(view).status == "out":
        return False
    has_a_battle = any(view.me in battle.players for battle in game.battles.values())
    is_defending = any(task.kind == "defend" for task in view.tasks)
    return not has_a_battle and not is_defending and view.me not in game.encounters


def encounter_in_wait(view: GalaxyView) -> Encounter | None:
    """Gives the conflict that the viewer's fleet is in, if it waits for somebody else and so has no card."""
    encounter = view.game.encounters.get(view.me or "")
    if encounter is None or any(task.subject == encounter.subject for task in view.tasks):
        return None
    return encounter
