"""What a seat sees of a Convoy War, and the standings that follow from it."""

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import count, signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.end_vote import voters
from warroom.kit.fleet_battles import Fielded
from warroom.kit.ledger import Account
from warroom.kit.pairings import PairingsView
from warroom.kit.rosters import points_afloat
from warroom.kit.sealed_choices import visible
from warroom.rulesets.convoy_war.rules.resources import LEDGER
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import BattleResult, ConvoyWar, Fleet, NewModel, Orders


class Seen(PairingsView[Fleet, Fielded, BattleResult], frozen=True, kw_only=True):
    settings: HouseRules
    accounts: dict[str, Account]
    sealed_orders: dict[str, Orders]
    awaiting_consent: dict[str, tuple[NewModel, ...]]
    sealed_votes: dict[str, bool]
    voters: tuple[str, ...]


ConvoyView = View[Seen]


def build_view(campaign: Campaign[ConvoyWar], viewer: Viewer) -> Seen:
    game = campaign.game
    return Seen(
        **Seen.fields_from(game),
        settings=game.settings,
        accounts=LEDGER.visible_accounts(campaign, viewer),
        sealed_orders=visible(game.sealed_orders, viewer),
        awaiting_consent=dict(game.awaiting_consent),
        sealed_votes=visible(game.sealed_votes, viewer),
        voters=tuple(voters(campaign)),
    )


def my_fleet(view: ConvoyView) -> Fleet:
    return view.game.fleets[view.me or ""]


def my_account(view: ConvoyView) -> Account:
    return view.game.accounts[view.me or ""]


def fleet_points(fleet: Fleet) -> Working:
    return points_afloat(fleet.models, roster_rule="CW-1", loss_rule="CW-13")


def standings(view: ConvoyView) -> list[Standing]:
    """Ranks by Victory Points, and then by the larger surviving fleet (CW-19)."""
    rules = view.game.settings
    figures, notes = {}, {}
    for player, fleet in view.game.fleets.items():
        decisive = fleet.results.get("decisive", 0)
        marginal = fleet.results.get("marginal", 0)
        terms = (
            Term(
                f"{count(decisive, 'decisive win')} × {rules.decisive_vp}",
                signed(decisive * rules.decisive_vp),
                "CW-12",
            ),
            Term(
                f"{count(marginal, 'marginal win')} × {rules.marginal_vp}",
                signed(marginal * rules.marginal_vp),
                "CW-12",
            ),
        )
        victory_points = Working("Victory Points", decisive * rules.decisive_vp + marginal * rules.marginal_vp, terms)
        figures[player] = (victory_points, fleet_points(fleet))
        drawn, lost = fleet.results.get("draw", 0), fleet.results.get("defeat", 0)
        notes[player] = f"{decisive + marginal} won, {drawn} drawn, {lost} lost"
    return rank(figures, notes)
