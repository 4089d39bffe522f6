"""When the campaign is over (GX-31), and what becomes of the conflicts that are still open then (CO-5)."""

from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.rulesets.galaxy.rules import results
from warroom.rulesets.galaxy.rules.empire import empires, scores
from warroom.rulesets.galaxy.rules.events.conflicts import ConflictLapsed
from warroom.rulesets.galaxy.rules.events.results import TargetReached, TooFewEmpiresLeft
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy

FEWEST_EMPIRES = 2


def end_if_over(context: Context[Galaxy]) -> None:
    game = context.game
    empires_left = len(empires(game))
    if any(score.cp >= game.target for score in scores(game).values()):
        context.finish(TargetReached(game.target))
    elif empires_left < FEWEST_EMPIRES:
        context.finish(TooFewEmpiresLeft(empires_left))
    elif game.turn >= game.settings.last_turn:
        context.finish(LastTurnPlayed(game.turn, "GX-31"))


def wind_up_conflicts(context: Context[Galaxy]) -> None:
    """Gives whatever is decided its results. Any other attack lapses, and nobody gives ground for it."""
    game = context.game
    if not any(_has_results_due(conflict) for conflict in game.conflicts.values()):
        # Views show no open conflict after the end, so there is nothing to put right.
        return
    for conflict in game.conflicts.values():
        if conflict.fate == "adjourned":
            conflict.stage = "battle"
            conflict.fate = ""
    results.take_effect(context, took_time=True)
    for conflict in game.conflicts.values():
        if conflict.stage != "done":
            brief(context, _parties(game, conflict), ConflictLapsed(game.place_name(conflict.location)))
    game.conflicts = {}
    game.battles = {}


def _has_results_due(conflict: Conflict) -> bool:
    return conflict.fate in ("occupied", "undefended", "fought") or bool(conflict.backing_off)


def _parties(game: Galaxy, conflict: Conflict) -> tuple[str, ...]:
    if conflict.id in game.battles:
        return game.audience_of(conflict.id)
    return (*conflict.rivals, *conflict.invaders, conflict.owner)
