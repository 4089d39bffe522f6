"""Sector War: fleets bought from one war chest move in secret between star systems, and fight over depots."""

from warroom.engine.ruleset import Ruleset
from warroom.kit.awarded_score import AwardedScore
from warroom.rulesets.sector_war.lab import LAB_HINTS
from warroom.rulesets.sector_war.rules.auctions import BiddingWars
from warroom.rulesets.sector_war.rules.battles import BATTLES
from warroom.rulesets.sector_war.rules.catalogue import Catalogue
from warroom.rulesets.sector_war.rules.funds import LEDGER
from warroom.rulesets.sector_war.rules.lobby import LOBBY
from warroom.rulesets.sector_war.rules.map_editing import SectorMaps
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.standings import standings
from warroom.rulesets.sector_war.rules.state import SectorWar
from warroom.rulesets.sector_war.rules.turn import TURNS
from warroom.rulesets.sector_war.rules.view import build_view
from warroom.rulesets.sector_war.ui.exports import EXPORTS, Printouts
from warroom.rulesets.sector_war.ui.interface import INTERFACE
from warroom.rulesets.sector_war.upgrades import upgrade_format_1

SCORE = AwardedScore[SectorWar](standings, "depots", "depot")
RULESET = Ruleset(
    key="sector-war",
    title="Sector War",
    blurb="Fleets from one war chest move in secret, and fight over depots. Made for Star Wars: Armada.",
    package=__name__,
    settings=HouseRules,
    game=SectorWar,
    parts=(LOBBY, SectorMaps(), BiddingWars(), BATTLES, TURNS, Catalogue(), Printouts(), SCORE, LEDGER),
    view=build_view,
    standings=SCORE.standings,
    upgrades=(upgrade_format_1,),
    interface=INTERFACE,
    exports=EXPORTS,
    lab=LAB_HINTS,
)
