"""Galaxy: one fleet a player on a star chart, under fog of war. A large empire fights with a smaller army."""

from warroom.engine.ruleset import Ruleset, Secrecy
from warroom.rulesets.galaxy import upgrades
from warroom.rulesets.galaxy.lab import LAB_HINTS
from warroom.rulesets.galaxy.rules import (
    armies,
    battles,
    broadcasts,
    diplomacy,
    empire,
    latecomers,
    leaving,
    secret_tasks,
    settings,
    setup,
    state,
    turn,
    view,
)
from warroom.rulesets.galaxy.ui.exports import EXPORTS
from warroom.rulesets.galaxy.ui.interface import INTERFACE

RULESET = Ruleset(
    key="galaxy",
    title="Galaxy",
    blurb="One fleet each on a star chart, under fog of war. Large empires fight small. Made for Warhammer 40,000.",
    package=__name__,
    settings=settings.HouseRules,
    game=state.Galaxy,
    parts=(
        battles.BATTLES,
        turn.TURNS,
        broadcasts.Broadcasts(),
        latecomers.Latecomers(),
        armies.Armies(),
        diplomacy.Diplomacy(),
        setup.Setup(),
        leaving.Departures(),
        empire.LEDGER,
    ),
    view=view.build_view,
    standings=view.standings,
    upgrades=(upgrades.from_format_1,),
    secrecy=Secrecy(
        veils=(secret_tasks.DECISIONS, secret_tasks.GAMES),
        rolls_in_the_open=False,
        ending_is_secret=lambda campaign: True,
        governors=view.visible_governors,
        replace_governor=diplomacy.replace_governor,
    ),
    interface=INTERFACE,
    exports=EXPORTS,
    lab=LAB_HINTS,
)
