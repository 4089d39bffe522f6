"""What a seat sees of a Sector War."""

from msgspec import Struct

from warroom.engine.sides import Sides
from warroom.engine.state import Campaign
from warroom.engine.view import View, Viewer
from warroom.kit.filings import Filing
from warroom.kit.ledger import Account
from warroom.kit.sealed_choices import visible
from warroom.rulesets.sector_war.rules.events.battles import BattleResult
from warroom.rulesets.sector_war.rules.funds import LEDGER
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.state import Armada, Battle, BattleReport, Course, OrderBid, SectorWar, World


class VisibleGame(Struct, frozen=True):
    settings: HouseRules
    turn: int
    sides: Sides
    world: World
    accounts: dict[str, Account]
    is_map_drawn: bool
    fleets: dict[str, int]
    applicants: dict[str, int]
    filings: dict[str, Filing[BattleReport, BattleResult]]
    sealed_orders: dict[str, tuple[Course, ...]]
    sealed_wagers: dict[str, dict[str, OrderBid]]
    ceilings: dict[str, dict[str, int]]

    def battle(self, battle_id: str) -> Battle:
        return self.world.battles[battle_id]


SectorWarView = View[VisibleGame]


def build_view(campaign: Campaign[SectorWar], viewer: Viewer) -> VisibleGame:
    game = campaign.game
    return VisibleGame(
        settings=game.settings,
        turn=game.turn,
        sides=game.sides,
        world=game.world,
        accounts=LEDGER.visible_accounts(campaign, viewer),
        is_map_drawn=game.is_map_drawn,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        filings=dict(game.filings),
        sealed_orders=visible(game.sealed_orders, viewer),
        sealed_wagers={system: visible(bids, viewer) for system, bids in game.sealed_wagers.items()},
        ceilings={war: visible(ceilings, viewer) for war, ceilings in game.ceilings.items()},
    )


def me(view: SectorWarView) -> str:
    """Gives the viewer's id as a player, or "" if they do not play."""
    return view.me or ""


def my_armada(view: SectorWarView) -> Armada:
    return view.game.world.armadas[me(view)]
