"""What the cards of the Now page and the desk show of a battle."""

from typing import NamedTuple

from warroom.engine.tasks import Task
from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.events.battles import Combatant, points_workings
from warroom.rulesets.galaxy.rules.natives import StandDown
from warroom.rulesets.galaxy.rules.retreats import backing_off_in_words
from warroom.rulesets.galaxy.rules.sides import combatant, combatants
from warroom.rulesets.galaxy.rules.state import DRAW, Battle, Unit
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet, my_planets


class SideOfSheet(NamedTuple):
    combatant: Combatant
    points: Working
    # Its role, whether it can play, and its proxy.
    notes: list[str]
    army: tuple[Unit, ...]


def sheet(view: GalaxyView, battle: Battle) -> list[SideOfSheet]:
    both = combatants(battle, view.players)
    sides = zip(battle.sides, both, points_workings(both, battle.points), view.game.lineups[battle.id], strict=True)
    return [SideOfSheet(who, points, _notes(view, battle, side), lineup.army) for side, who, points, lineup in sides]


def _notes(view: GalaxyView, battle: Battle, side: str) -> list[str]:
    notes = ["Defends" if side == battle.terms.defender else "Attacks"]
    if side in battle.readiness:
        notes.append("ready" if battle.readiness[side] else "cannot play")
    proxy = view.proxies.get(side)
    if proxy and side in battle.fighters and proxy not in battle.sides:
        notes.append(f"proxy {view.names([proxy])}")
    return notes


def side_name(view: GalaxyView, battle: Battle, side: str) -> str:
    return combatant(battle, side, view.players).name()


def may_give_up(battle: Battle, task: Task) -> bool:
    """Whether to offer "I cannot play it". A stand-in withdraws instead, so that the invader may still get a game."""
    has_given_up = battle.readiness.get(task.owners[0]) is False
    return not has_given_up and StandDown not in task.offers


def successful_defender(view: GalaxyView, battle: Battle) -> str:
    """Names the planet's side if the report gives it the win, which the report's own words leave unsaid."""
    _, defender = battle.sides
    if battle.kind == "duel" or view.game.filings[battle.id].report != defender:
        return ""
    return side_name(view, battle, defender)


def own_retreat(view: GalaxyView, battle: Battle) -> str:
    """Says what the reported result would do to the viewer's own fleet, which a report that both sides read cannot."""
    game = view.game
    has_lost = view.me in battle.fighters and game.filings[battle.id].report not in (DRAW, view.me)
    if not has_lost or my_fleet(view).location != battle.location:
        return ""
    keeps_a_planet = any(location != battle.location for location in my_planets(view))
    return backing_off_in_words(my_fleet(view), game.chart, game.settings, has_planets=keeps_a_planet)


def battles_in_wait(view: GalaxyView) -> list[Battle]:
    """Lists the viewer's battles that ask nothing of them just now, and so have no card."""
    asked = {task.subject for task in view.tasks}
    return [
        battle
        for battle in view.game.battles.values()
        if battle.id not in asked and any(view.me in lineup.seats for lineup in view.game.lineups[battle.id])
    ]
