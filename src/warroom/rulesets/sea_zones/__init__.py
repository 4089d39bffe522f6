"""Sea Zones: no turns. Players challenge each other to Encounters, earn XP and buy Control Points."""

from warroom.engine.ruleset import Ruleset, Secrecy
from warroom.rulesets.sea_zones.lab import LAB_HINTS
from warroom.rulesets.sea_zones.rules.challenges import Challenges
from warroom.rulesets.sea_zones.rules.dockyard import Dockyard
from warroom.rulesets.sea_zones.rules.ledger import LEDGER
from warroom.rulesets.sea_zones.rules.lobby import LOBBY
from warroom.rulesets.sea_zones.rules.reporting import REPORTS, ending_would_score_secrets
from warroom.rulesets.sea_zones.rules.rounds import Rounds
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.standings import SCORE, standings
from warroom.rulesets.sea_zones.rules.state import SeaZones
from warroom.rulesets.sea_zones.rules.steps import Encounters
from warroom.rulesets.sea_zones.rules.victory import Victory
from warroom.rulesets.sea_zones.rules.view import build_view
from warroom.rulesets.sea_zones.ui.exports import EXPORTS, ROSTERS
from warroom.rulesets.sea_zones.ui.interface import INTERFACE
from warroom.rulesets.sea_zones.upgrades import to_format_2

RULESET = Ruleset(
    key="sea-zones",
    title="Sea Zones",
    blurb="No turns: challenge whom you like, when you like. Grow a small fleet, and race to three Control Points. "
    "Made for Dystopian Wars.",
    package=__name__,
    settings=HouseRules,
    game=SeaZones,
    parts=(LOBBY, REPORTS, Encounters(), Challenges(), Dockyard(), Victory(), Rounds(), ROSTERS, SCORE, LEDGER),
    view=build_view,
    standings=standings,
    upgrades=(to_format_2,),
    secrecy=Secrecy(ending_is_secret=ending_would_score_secrets),
    interface=INTERFACE,
    exports=EXPORTS,
    lab=LAB_HINTS,
)
