"""Hex Conquest: a finite army spreads over a public map and fights for objectives. Every loss is permanent."""

from warroom.engine.ruleset import Ruleset
from warroom.kit.awarded_score import AwardedScore
from warroom.rulesets.hex_conquest.lab import LAB_HINTS
from warroom.rulesets.hex_conquest.rules.armies import LOBBY
from warroom.rulesets.hex_conquest.rules.battles import BATTLES
from warroom.rulesets.hex_conquest.rules.holdings import Holdings
from warroom.rulesets.hex_conquest.rules.map_setup import GridMaps
from warroom.rulesets.hex_conquest.rules.retreats import Retreats
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.rules.standings import standings
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.turns import TURNS
from warroom.rulesets.hex_conquest.rules.view import visible_game
from warroom.rulesets.hex_conquest.rules.winding_up import WindingUp
from warroom.rulesets.hex_conquest.ui.exports import EXPORTS
from warroom.rulesets.hex_conquest.ui.interface import INTERFACE
from warroom.rulesets.hex_conquest.upgrades import to_format_2

SCORE = AwardedScore[HexConquest](standings, "standing", is_itemised=True)
RULESET = Ruleset(
    key="hex-conquest",
    title="Hex Conquest",
    blurb="A finite army spreads over a map and fights for objectives. Losses are for good. For any game with points.",
    package=__name__,
    settings=HouseRules,
    game=HexConquest,
    # A leaver's holdings go before their battles are called off, so that an attacker can take the empty sector.
    parts=(TURNS, Holdings(), BATTLES, Retreats(), LOBBY, GridMaps(), WindingUp(), SCORE),
    view=visible_game,
    standings=SCORE.standings,
    upgrades=(to_format_2,),
    interface=INTERFACE,
    exports=EXPORTS,
    lab=LAB_HINTS,
)
