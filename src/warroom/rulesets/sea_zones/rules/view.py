"""What a seat sees of a Sea Zones campaign, and the standings that follow from it."""

from msgspec import Struct

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible
from warroom.rulesets.sea_zones.rules.ledger import working
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, HouseRules
from warroom.rulesets.sea_zones.rules.state import (
    Account,
    Aim,
    Encounter,
    Fleet,
    Force,
    SealedAims,
    SealedBid,
    SeaZones,
)


class VisibleGame(Struct, frozen=True):
    settings: HouseRules
    fleets: dict[str, Fleet]
    applicants: dict[str, Fleet]
    encounters: dict[str, Encounter]
    encounters_made: int
    filings: dict[str, Filing[Account]]
    champion: str
    sealed_bids: dict[str, SealedBid]
    sealed_forces: dict[str, Force]
    sealed_terrain: dict[str, str]
    sealed_aims: dict[str, SealedAims]
    secret_aims: dict[str, tuple[Aim, ...]]
    my_xp: int | None
    my_rp: int | None


SeaZonesView = View[VisibleGame]


def view(campaign: Campaign[SeaZones], viewer: Viewer) -> VisibleGame:
    game = campaign.game
    mine = game.fleets.get(viewer.player or "")
    return VisibleGame(
        settings=game.settings,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        encounters=dict(game.encounters),
        encounters_made=game.encounters_made,
        filings=dict(game.filings),
        champion=game.champion,
        sealed_bids=visible(game.sealed_bids, viewer),
        sealed_forces=visible(game.sealed_forces, viewer),
        sealed_terrain=visible(game.sealed_terrain, viewer),
        sealed_aims=visible(game.sealed_aims, viewer),
        secret_aims=visible(game.secret_aims, viewer),
        my_xp=mine.xp if mine else None,
        my_rp=mine.rp if mine else None,
    )


def my_fleet(view: SeaZonesView) -> Fleet:
    return view.game.fleets[view.me or ""]


def standings(view: SeaZonesView) -> list[Standing]:
    """Control Points, then XP (SZ-37)."""
    figures, notes = {}, {}
    for player, fleet in view.game.fleets.items():
        terms = tuple(Term(zone, signed(points), "SZ-34") for zone, points in fleet.control.items())
        control = Working("Control Points", fleet.control_points, terms or (Term("None yet", "0", "SZ-34"),))
        figures[player] = (control, working("XP", fleet.xp_by_rule))
        won = sum(fleet.results.get(grade, 0) for grade in VICTORIES)
        notes[player] = f"{won} won, {fleet.results.get('draw', 0)} drawn, {fleet.results.get('defeat', 0)} lost"
    return rank(figures, notes, view.game.champion)
