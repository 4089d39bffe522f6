"""Backing a fleet off along its path (GX-21), and saying beforehand where that would leave it."""

from warroom.engine.context import Context
from warroom.kit.board import Graph
from warroom.rulesets.galaxy.rules.empire import allies_hold_out, side_has_planets
from warroom.rulesets.galaxy.rules.events.movement import FleetBackedOff, RetreatCause
from warroom.rulesets.galaxy.rules.knowledge import brief, moment
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy


def back_off(context: Context[Galaxy], player: str, tick: int, cause: RetreatCause) -> bool:
    """Moves the fleet one location back. Gives False if it has backed off in this turn already, and so does not."""
    game = context.game
    fleet = game.fleets[player]
    if fleet.backed_off_in == game.turn:
        return False
    was_at_start = len(fleet.path) == 1
    if not was_at_start:
        fleet.path = _path_back(fleet)
        fleet.arrived = moment(game, tick)
    fleet.backed_off_in = game.turn
    fleet.is_back_at_start = fleet.location == fleet.path[0]
    place = game.place_name(fleet.location)
    brief(context, [player], FleetBackedOff(context.players[player], cause, place, was_at_start))
    return True


def _path_back(fleet: Fleet) -> list[str]:
    """Gives the fleet's path once it has backed off. A fleet at its start stays there."""
    return fleet.path[:-1] or fleet.path


def if_backing_off(game: Galaxy, player: str) -> str:
    """Says where backing off would leave the player. It is for their side's eyes only."""
    is_too_soon = game.turn < game.settings.falls_from_turn
    is_safe = is_too_soon or side_has_planets(game, player) or allies_hold_out(game.fleets, game.sides, player)
    return backing_off_in_words(game.fleets[player], game.chart, game.settings, is_safe=is_safe)


def backing_off_in_words(fleet: Fleet, chart: Graph, rules: HouseRules, *, is_safe: bool) -> str:
    """`is_safe` says that the player's empire would not fall, even with the fleet at its start."""
    path = _path_back(fleet)
    place = chart.by_id[path[-1]]
    text = f"The fleet stays at {place}, its start." if path == fleet.path else f"The fleet backs off to {place}."
    if fleet.status == "empire" and path[-1] == path[0] and not is_safe:
        fate = "turn rebel" if rules.rebels == "on" else "are eliminated"
        text += f" With no planet and nowhere further to go, you {fate}."
    return text
