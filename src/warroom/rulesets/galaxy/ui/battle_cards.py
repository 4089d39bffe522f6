"""What the cards of the Now page and the desk show of a battle."""

from typing import NamedTuple

from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.combatants import combatant, combatants
from warroom.rulesets.galaxy.rules.empire import allies_hold_out
from warroom.rulesets.galaxy.rules.events.battles import Combatant, points_workings
from warroom.rulesets.galaxy.rules.natives import StandDown
from warroom.rulesets.galaxy.rules.retreats import backing_off_in_words
from warroom.rulesets.galaxy.rules.state import DRAW, Battle
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet


class PartyOnSheet(NamedTuple):
    combatant: Combatant
    points: Working
    # Its role, whether it can play, and its proxy.
    notes: list[str]


def sheet(view: GalaxyView, battle: Battle) -> list[PartyOnSheet]:
    both = combatants(battle, view.players)
    parties = zip(battle.parties, both, points_workings(both, battle.points), strict=True)
    return [PartyOnSheet(who, points, _notes(view, battle, party)) for party, who, points in parties]


def _notes(view: GalaxyView, battle: Battle, party: str) -> list[str]:
    notes = ["Defends" if party == battle.terms.defender else "Attacks"]
    answers = [battle.readiness.get(player) for player in battle.members(party)]
    if any(answers):
        notes.append("ready")
    elif None not in answers:
        notes.append("cannot play")
    proxy = view.proxies.get(party)
    if proxy and party in battle.fighters and proxy not in battle.players:
        notes.append(f"proxy {view.names([proxy])}")
    return notes


def party_name(view: GalaxyView, battle: Battle, party: str) -> str:
    return combatant(battle, party, view.players).name()


def may_give_up(battle: Battle, task: Task) -> bool:
    """Whether to offer "I cannot play it". A stand-in withdraws instead, so that the invader may still get a game."""
    return not battle.has_given_up(task.owners[0]) and StandDown not in task.offers


def successful_defender(view: GalaxyView, battle: Battle) -> str:
    """Names the planet's party if the report gives it the win, which the report's own words leave unsaid."""
    _, defender = battle.parties
    if battle.is_between_fleets or view.game.filings[battle.id].report != defender:
        return ""
    return party_name(view, battle, defender)


def own_retreat(view: GalaxyView, battle: Battle) -> str:
    """Says what the reported result would do to the viewer's own fleet, which the shared report cannot."""
    game = view.game
    me = view.me or ""
    has_lost = me in battle.fighters and game.filings[battle.id].report not in (DRAW, battle.party_of(me))
    if not has_lost or my_fleet(view).location != game.stakes.get(me, battle.location):
        return ""
    keeps_a_planet = any(
        planet.owner in view.confidants and location != battle.location for location, planet in game.planets.items()
    )
    is_too_soon = view.turn < game.settings.falls_from_turn
    is_safe = is_too_soon or keeps_a_planet or allies_hold_out(game.fleets, view.sides, me)
    return backing_off_in_words(my_fleet(view), game.chart, game.settings, is_safe=is_safe)


def prize(view: GalaxyView, player: str) -> str:
    """Says what a skirmish is worth to one of its players, as far as the viewer may know."""
    gains = [f"{view.game.settings.skirmish_cp} CP"] if view.game.settings.skirmish_cp else []
    if location := view.game.stakes.get(player):
        place = view.game.place_name(location)
        return f"A win earns you {listed([place, *gains])}. If you lose, your fleet backs off."
    return f"A win earns you {gains[0]}." if gains else "You have nothing at stake, but your opponent may."


def battles_in_wait(view: GalaxyView) -> list[Battle]:
    """Lists the viewer's battles that ask nothing of them just now, and so have no card."""
    asked = {task.subject for task in view.tasks}
    return [
        battle
        for battle in view.game.battles.values()
        if battle.id not in asked and any(view.me in lineup.seats for lineup in view.game.lineups[battle.id])
    ]
