"""Tourney: dice pair the players each round, and each stakes glory on their game in secret."""

from tourney import rules, state
from warroom.engine.bots import LabHints
from warroom.engine.ruleset import Ruleset

RULESET = Ruleset(
    key="tourney",
    title="Tourney",
    blurb="Dice pair the players each round, and each stakes glory on their game.",
    package=__name__,
    settings=state.HouseRules,
    game=state.Tourney,
    parts=rules.PARTS,
    view=state.build_view,
    standings=lambda view: state.LEDGER.standings(view, "glory", "Glory", notes=view.game.fleets),
    upgrades=(state.upgrade_format_1,),
    lab=LabHints(
        endings={"last_round": "after the last round"},
        settings_to_outlast=lambda turns: state.HouseRules(rounds=min(99, turns + 3)),
    ),
)
