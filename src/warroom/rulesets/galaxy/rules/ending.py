"""Winding up the open conflicts when the campaign ends (CO-5)."""

from warroom.engine.context import Context
from warroom.kit import reports
from warroom.rulesets.galaxy.rules import purchases, reporting, results
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.sides import audience
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy

_DECIDED = ("occupied", "undefended", "fought")


def wind_up(context: Context[Galaxy]) -> None:
    """Gives whatever is decided its results. Any other attack lapses, and nobody gives ground for it."""
    game = context.game
    reports.close_all(context)
    for subject, filing in reports.decided(context, game.filings):
        if filing.report is not None:
            reporting.accept(context, game.battles[subject], filing.report, filing.how)
    if not any(conflict.fate in _DECIDED or conflict.backing_off for conflict in game.conflicts.values()):
        # Views show no open conflict after the end, so there is nothing to put right.
        return
    for conflict in game.conflicts.values():
        if conflict.fate == "adjourned":
            conflict.stage = "battle"
            conflict.fate = ""
    results.take_effect(context, took_time=True)
    purchases.write_diary(context)
    for conflict in game.conflicts.values():
        if conflict.stage != "done":
            text = f"The campaign ended before the fight for {game.chart.by_id[conflict.location]} was decided."
            brief(context, _parties(game, conflict), f"{text} It lapses, and nobody gives ground.", "CO-5")
    game.conflicts = {}
    game.battles = {}


def _parties(game: Galaxy, conflict: Conflict) -> list[str]:
    if battle := game.battles.get(conflict.id):
        return list(audience(game, battle))
    return [player for player in (*conflict.rivals, *conflict.invaders, conflict.owner) if player]
