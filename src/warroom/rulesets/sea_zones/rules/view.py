"""What a seat sees of a Sea Zones campaign."""

from msgspec import Struct

from warroom.engine.sides import Sides
from warroom.engine.state import Campaign
from warroom.engine.view import View, Viewer
from warroom.kit.filings import Filing
from warroom.kit.ledger import Account
from warroom.kit.sealed_choices import visible
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, rp_of, xp_of
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import (
    Aim,
    BattleReport,
    Encounter,
    Fleet,
    Force,
    Round,
    SealedAims,
    SealedBid,
    SeaZones,
)


class VisibleGame(Struct, frozen=True):
    settings: HouseRules
    fleets: dict[str, Fleet]
    applicants: dict[str, Fleet]
    accounts: dict[str, Account]
    encounters: dict[str, Encounter]
    encounters_made: int
    filings: dict[str, Filing[BattleReport, EncounterResult]]
    champion: str
    sides: Sides
    round: Round
    handicaps: dict[str, int]
    # These hold only the viewer's own and their allies', unless they may see all secrets.
    sealed_bids: dict[str, SealedBid]
    sealed_forces: dict[str, Force]
    sealed_terrain: dict[str, str]
    sealed_aims: dict[str, SealedAims]
    secret_aims: dict[str, tuple[Aim, ...]]
    # None for a seat that has no fleet.
    my_xp: int | None
    my_rp: int | None


SeaZonesView = View[VisibleGame]


def build_view(campaign: Campaign[SeaZones], viewer: Viewer) -> VisibleGame:
    game = campaign.game
    player = viewer.player or ""
    has_fleet = player in game.fleets
    return VisibleGame(
        settings=game.settings,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        accounts=LEDGER.visible_accounts(campaign, viewer),
        encounters=dict(game.encounters),
        encounters_made=game.encounters_made,
        filings=dict(game.filings),
        champion=game.champion,
        sides=game.sides,
        round=game.round,
        handicaps=dict(game.handicaps),
        sealed_bids=visible(game.sealed_bids, viewer),
        sealed_forces=visible(game.sealed_forces, viewer),
        sealed_terrain=visible(game.sealed_terrain, viewer),
        sealed_aims=visible(game.sealed_aims, viewer),
        secret_aims=visible(game.secret_aims, viewer),
        my_xp=xp_of(game, player) if has_fleet else None,
        my_rp=rp_of(game, player) if has_fleet else None,
    )


def my_id(view: SeaZonesView) -> str:
    """Gives the viewer's player, or "" for a seat that does not play."""
    return view.me or ""


def my_fleet(view: SeaZonesView) -> Fleet:
    return view.game.fleets[my_id(view)]
