"""Convoy War: a fixed fleet wears down. Each turn every ship fights, escorts, raids or repairs."""

from warroom.engine.ruleset import Ruleset
from warroom.kit import awarded_score, paired_battles
from warroom.rulesets.convoy_war.lab import LAB_HINTS
from warroom.rulesets.convoy_war.rules import battles, fleets, resources, settings, state, turn, view
from warroom.rulesets.convoy_war.ui.interface import EXPORTS, INTERFACE

SCORE = awarded_score.AwardedScore[state.ConvoyWar](view.standings, "Victory Points", "Victory Point")
RULESET = Ruleset(
    key="convoy-war",
    title="Convoy War",
    blurb="A fixed fleet wears down. Each turn every ship fights, escorts, raids or repairs. Made for Dystopian Wars.",
    package=__name__,
    settings=settings.HouseRules,
    game=state.ConvoyWar,
    parts=(fleets.LOBBY, fleets.ROSTERS, battles.BATTLES, turn.TURNS, SCORE, resources.LEDGER),
    view=view.build_view,
    standings=SCORE.standings,
    upgrades=(paired_battles.upgrade_pairings,),
    interface=INTERFACE,
    exports=EXPORTS,
    lab=LAB_HINTS,
)
