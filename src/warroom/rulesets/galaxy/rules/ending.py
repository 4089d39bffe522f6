"""When the campaign is over (GX-31), and what becomes of the conflicts that are still open then (CO-5)."""

from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.rulesets.galaxy.rules import results, skirmishes
from warroom.rulesets.galaxy.rules.empire import empires, scores
from warroom.rulesets.galaxy.rules.events.conflicts import ConflictLapsed
from warroom.rulesets.galaxy.rules.events.results import TargetReached, TooFewEmpiresLeft
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy

FEWEST_EMPIRES = 2


def end_if_over(context: Context[Galaxy]) -> None:
    game = context.game
    empires_left = len(game.sides.teams_among(empires(game)))
    if _is_target_reached(game):
        context.finish(TargetReached(game.target, has_sides=bool(game.sides)))
    elif empires_left < FEWEST_EMPIRES:
        context.finish(TooFewEmpiresLeft(empires_left, has_sides=bool(game.sides)))
    elif game.turn >= game.settings.last_turn:
        context.finish(LastTurnPlayed(game.turn, "GX-31"))


def _is_target_reached(game: Galaxy) -> bool:
    """Whether a player has the target, or a side has it for each of its members (CO-7)."""
    true_scores = scores(game)
    teams = game.sides.teams_among(true_scores)
    return any(sum(true_scores[player].cp for player in team) >= game.target * len(team) for team in teams)


def wind_up_conflicts(context: Context[Galaxy]) -> None:
    """Gives whatever is decided its results. Any other attack lapses, and nobody gives ground for it."""
    game = context.game
    _reopen_undecided_stakes(game)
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
            brief(context, _concerned(game, conflict), ConflictLapsed(game.place_name(conflict.location)))
    game.conflicts = {}
    game.battles = {}


def _reopen_undecided_stakes(game: Galaxy) -> None:
    """Lets an invasion lapse with the skirmish that was to decide it."""
    for battle in game.battles.values():
        if battle.kind == "skirmish" and not battle.result:
            for invasion in skirmishes.stakes_in(game, battle):
                invasion.stage = "pairing"
                invasion.fate = ""
                invasion.is_staked = False


def _has_results_due(conflict: Conflict) -> bool:
    return conflict.fate in ("occupied", "undefended", "fought") or bool(conflict.backing_off)


def _concerned(game: Galaxy, conflict: Conflict) -> tuple[str, ...]:
    if conflict.id in game.battles:
        return game.audience_of(conflict.id)
    return (*conflict.rivals, *conflict.invaders, conflict.owner)
